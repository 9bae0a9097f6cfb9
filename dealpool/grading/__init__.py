"""Grading deals by simulated players who cannot see hidden cards."""
