"""Settling a dispute about some cards: what `upcard ask` answers."""
