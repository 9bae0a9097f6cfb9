"""How a command ends."""

DONE, NO, WRONG, INTERRUPTED = 0, 1, 2, 130
CLOSED_PIPE = 141  # as for a program that SIGPIPE ended
