"""A round that records only how it ended. Could some legal play have left this table?"""
