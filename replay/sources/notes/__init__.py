"""A score note, a chat or an email, as the tables that a sheet would have."""
