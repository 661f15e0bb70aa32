"""Help for one player at the dealer's table."""
