"""For testing flavors and tools. It needs the `testing` extra."""

from fortune_engine.testing.scripts import script

__all__ = ["script"]
