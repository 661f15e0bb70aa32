"""Settles what the words of the table leave open, so that later layers see only ordinary events."""
