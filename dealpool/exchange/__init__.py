"""Files of deals: reading them as people save them, importing them, and exporting a pool."""

FORMAT_VERSION = 1
"""Of exported rows and of the static index. Every earlier version must stay readable."""
