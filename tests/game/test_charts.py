"""The charts that pages, notebooks and the manual share."""

import re
from fractions import Fraction

from fortune_engine import charts


def test_each_bar_is_as_long_as_its_chance_and_every_label_is_text():
    third = Fraction(1, 3)
    drawn = {
        charts.bars({"<t>": {"<a>": third}, "": [charts.Bar("b", 1, "<f>", "failure")]}): ["33.3", "100.0"],
        charts.shares({"<a>": {"success": third, "tie": 0, "failure": 2 * third}}): ["33.3", "66.7"],
    }
    for chart, widths in drawn.items():
        assert re.findall(r"width:([\d.]+)%", chart) == widths
        assert ("&lt;a&gt;" in chart, re.search("<[taf]>", chart)) == (True, None)


def test_a_grid_has_a_heading_for_each_row_and_column():
    table = charts.grid({"<a>": {"x": 0.25, "y": 1}})
    assert re.findall(r">([^<]+)<", table) == ["x", "y", "&lt;a&gt;", "25%", "100%"]
