"""The referee and everything built on it. The public names are in `replay.api`."""
