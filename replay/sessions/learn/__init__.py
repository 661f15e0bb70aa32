"""Taking a course or a drill."""
