"""What a flavor's content does: modifiers, triggers, conditions, counters, uses and prices."""
