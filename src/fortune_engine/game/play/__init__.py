"""What a tool calls: the game, `play`, policies, legal moves, labels and views."""
