"""Reports and screens as lines of text."""
