"""Narration, lessons and the tutor."""
