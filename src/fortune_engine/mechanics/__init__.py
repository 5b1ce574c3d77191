"""Cards, d100, fortune and Luck: values and arithmetic, with no game."""
