"""Files of deals, from text to records and back. Nothing here touches a pool or a solver."""

FORMAT_VERSION = 1
"""The version of exported rows and the static index. Every earlier one must stay readable."""
