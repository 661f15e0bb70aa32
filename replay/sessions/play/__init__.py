"""A game against the bots."""
