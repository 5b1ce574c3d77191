"""Sensible play: try each choice on the machine, and take the one that leaves the best position.

`worth` says what a position is worth. `probes` finds where a choice leads, on sheets that `rounding` has
made alike so that the answers can be remembered. `turn` and `answer` choose, and `ranking` explains.
"""
