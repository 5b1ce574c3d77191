"""How a rule waits: the table on which a move is worked out, and the frames on its stack."""
