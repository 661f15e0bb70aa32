"""A log as text: from bytes through the grammar to events, and back."""
