"""The limits on input. Anything past one is refused at once, by a message that names it."""

MAX_LINE_MOVES = 2_000
MAX_ROW_BYTES = 64 * 1024
MAX_BODY_BYTES = 64 * 1024
MAX_ARRAY_BYTES = 32 * 1024 * 1024
MAX_TAG_CHARACTERS = 64
MAX_SEED_CHARACTERS = 200
MAX_SCHEDULE_DAYS = 36_600
MAX_BUDGET = 1_000
MAX_JOBS = 1_024
