"""The GM's menus."""
