"""Odds of many checks in a row: races between clocks, and whole campaigns."""
