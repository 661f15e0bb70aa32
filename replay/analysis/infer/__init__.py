"""The house rules that explain a table's faults."""
