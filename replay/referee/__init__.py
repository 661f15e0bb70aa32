"""What is known about the table, the checks, and the report."""
