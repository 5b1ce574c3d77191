"""The limits on what the engine takes in, and on how much one move may do."""

MAX_CHARACTERS = 1_000
MAX_DECK = 200
MAX_NAME = 200
MAX_NOTE = 2_000
MAX_PROSE = 20_000
MAX_NUMBER = 1_000_000
MAX_LIST = 1_000
MAX_FILE_BYTES = 10_000_000
MAX_CAST_BYTES = 8_000_000
# tomllib reads about a megabyte a second, and each part of a dotted key takes it many times longer.
MAX_TOML_LETTERS = 750_000
MAX_TOML_DOTS = 20_000
MAX_NESTING = 32
# The keys and the entries of lists in one flavor, or in one scene's homebrew.
MAX_VALUES = 100_000
TOO_MANY_VALUES = f"It holds too many values; the limit for a flavor is {MAX_VALUES:,}."
# A save may carry this many times the flavors that a game can take in, since older saves do.
SAVE_ROOM = 10
MAX_MISTAKES = 10
MAX_CHAIN = 100
MAX_FORMULA = 500
MAX_FORMULA_PARTS = 100
# A check called within another adds two levels to a save, which must stay within MAX_NESTING.
MAX_CALLED_CHECKS = 8
MAX_GAINED = 200
MAX_PICKS = 100
MAX_MOVE_STEPS = 200_000
MAX_FORMULA_WORK = 4_000_000
