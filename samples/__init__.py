"""Made-up games to try."""
