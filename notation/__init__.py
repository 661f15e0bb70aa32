"""Cards, events and diagnostics, and the files that hold them. Knows no rule."""
