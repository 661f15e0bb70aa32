"""A whole game: seats, the deal and the totals from round to round, and the report."""
