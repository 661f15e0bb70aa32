"""What a player can expect from a draw."""
