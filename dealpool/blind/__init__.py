"""Blind play: choosing moves from what the player has seen, and from nothing else."""
