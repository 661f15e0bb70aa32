"""What the players of a game missed."""
