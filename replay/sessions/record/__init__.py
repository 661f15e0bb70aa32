"""Keeping the score at the table."""
