"""Reading typed lines: actions, foes, tags and real cards."""
