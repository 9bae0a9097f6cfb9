"""How a command ends."""

# `NO` is a negative answer, such as no deal or a fault found. `WRONG` is bad input or a failure.
DONE, NO, WRONG, INTERRUPTED = 0, 1, 2, 130
CLOSED_PIPE = 141  # as for a program that SIGPIPE ended
