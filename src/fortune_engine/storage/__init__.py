"""Saves, their schema, and scene files. cattrs is imported only when a save is read or written."""
