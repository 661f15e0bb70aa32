"""The table move by move: snapshots, what is open to a player, and a game judged as it is played."""
