"""Flavors as plain files. What a file may say is worked out from the classes, in `vocabulary`."""

from fortune_engine.flavor.data.editor_schema import flavor_schema
from fortune_engine.flavor.data.flavor_files import load_flavor, read_flavor

__all__ = ["flavor_schema", "load_flavor", "read_flavor"]
