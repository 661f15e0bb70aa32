"""From any path to games with their rules."""
