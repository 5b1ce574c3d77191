"""The manual's page for a flavor that is written as data."""

import re
import runpy
from pathlib import Path

import fortune_engine as fe
from fortune_engine.flavor import read_flavor

HOOK = Path(__file__).parents[2] / "docs/hooks/flavor_pages.py"
PIRATES = """
id = "pirates"
name = "Pirates"

[[clocks]]
name = "Storm"
size = 4

[[genre_rules]]
name = "Age of Sail"
lacks = ["grenade"]
"""


def test_clocks_and_genre_rules_have_their_sections():
    rules = fe.load_rules(plugins=[read_flavor(PIRATES)])
    page = runpy.run_path(HOOK)["flavor_page"](rules, rules.flavors[-1], "## How it plays\n")
    assert re.findall("^## (.*)", page, re.MULTILINE) == ["How it plays", "Genre rules", "Clocks"]
    for fact in ('id="clock-storm"', "from 0 to 4", "Age of Sail", "grenade"):
        assert fact in page
