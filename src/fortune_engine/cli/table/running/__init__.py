"""Starting a game, playing its moves and keeping it saved."""
