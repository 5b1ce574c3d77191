"""Exact odds: every answer of chance is followed, for one move or for a whole fight."""
