"""Reports in the forms that build servers read."""
