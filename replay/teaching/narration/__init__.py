"""A game told step by step, with the rule behind each move."""
