"""What is known about the table in one round. Nothing here judges."""
