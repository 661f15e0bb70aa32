"""Questions on fresh random cards."""
