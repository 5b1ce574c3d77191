"""Superheroes, a flavor for fortune-engine. All of it is in flavor.toml."""

from pathlib import Path

from fortune_engine.flavor import load_flavor

flavor = load_flavor(Path(__file__).with_name("flavor.toml"))
