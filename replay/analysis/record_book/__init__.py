"""Wins, averages and records over many games."""
