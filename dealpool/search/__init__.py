"""The searches, and the door through which every solver is called. Nothing here knows a game.

A search keeps all its state in one record, its workspace. So it can stop when its slice of work is
over and go on at the next call, and Python and the browser can both run it.
"""
