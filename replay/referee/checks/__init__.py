"""The rules of play: each check with its message, and the handler that applies its move."""
