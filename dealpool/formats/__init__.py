"""Files of deals, from text to records and back. Nothing here touches a pool or a solver."""

FORMAT_VERSION = 1
"""Of exported rows and of the static index. Every earlier version must stay readable."""
