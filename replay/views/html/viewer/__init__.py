"""A game as one page to step through."""
