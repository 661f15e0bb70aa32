"""From a score sheet's grid to the log of each game in it."""
