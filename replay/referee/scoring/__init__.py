"""Re-scoring a round, and holding the scorekeeper's numbers against that."""
