"""The limits on what the engine takes in, and on how much one move may do."""

MAX_CHARACTERS = 1_000
MAX_DECK = 200
MAX_NAME = 200
MAX_NOTE = 2_000
MAX_NUMBER = 1_000_000
MAX_LIST = 1_000
MAX_FILE_BYTES = 10_000_000
MAX_NESTING = 32
MAX_CHAIN = 100
# Each takes two levels of a save, which must stay within MAX_NESTING.
MAX_CALLED_CHECKS = 8
MAX_MOVE_STEPS = 200_000
