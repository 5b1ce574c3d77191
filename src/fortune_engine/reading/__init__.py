"""Reading files and values as people type them, within the limits. Scenes, saves and flavors share it."""
