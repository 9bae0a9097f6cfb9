"""Grading deals by simulated players who cannot see hidden cards. Nothing here knows a game."""
