"""Showing the cast, the clocks and what happens."""
