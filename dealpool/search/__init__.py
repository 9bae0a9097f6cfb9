"""What every game's search is built from. Nothing here knows a game.

A search keeps all its state in one NumPy record, its workspace, with the parts here as fields.
Compiled code passes a record as a single pointer, and its arrays have constant sizes.
"""
