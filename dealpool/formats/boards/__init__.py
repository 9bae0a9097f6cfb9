"""Boards: a table as someone wrote it down, and its checks against a game's rules.

`shapes` reads text and `records` reads JSON. Both give a `Board`, which `fitting` makes a `Table`.
"""
