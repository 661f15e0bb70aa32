"""Courses, their pages and their questions."""
