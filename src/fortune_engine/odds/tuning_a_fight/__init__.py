"""`tune`: finding small edits to the foes that make a fight as hard as the GM wants."""
