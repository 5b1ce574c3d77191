"""Sensible play: try each choice on the machine, and take the one that leaves the best position.

`worth` says what a fighter is worth, `support` finds what they do for their side, and `tuning` has the
numbers. `probes` finds where a choice leads, on sheets that are rounded so that the answers can be
remembered. `aiming` and `set_up_chains` weigh the moves of a turn, `turn` and `answer` choose, and
`ranking` explains.
"""
