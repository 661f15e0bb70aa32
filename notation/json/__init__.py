"""A log as JSON: its models and schema, a streaming reader, and a writer."""
