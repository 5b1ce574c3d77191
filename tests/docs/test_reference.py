"""The reference pages list all that the source has."""

import ast
import re
from pathlib import Path
from typing import get_args

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import flavor
from fortune_engine.flavor.data.vocabulary import FAMILIES, TABLES, keys_of, stock
from fortune_engine.flavor.formulas import facts
from fortune_engine.flavor.formulas.selectors import WALKS
from fortune_engine.flavor.hooks import CONTENT_HOOKS, HOOKS
from fortune_engine.flavor.stats import STATS
from fortune_engine.mechanics import limits
from fortune_engine.mechanics.durations import UNTILS
from fortune_engine.odds import outcomes
from fortune_engine.odds.exact import explorer
from fortune_engine.odds.simulated import headcount, run_log, simulator
from fortune_engine.storage import scenes
from fortune_engine.testing.findings import Code

DOCS = Path(__file__).parents[2] / "docs"
SOURCE = Path(fe.__file__).parent
TYPES = {word: kind for family in FAMILIES for word, kind in stock(family).items()}

# The row of limits.md that gives each limit starts with these words.
LIMIT_ROWS = {
    (limits, "MAX_CHARACTERS"): "Characters",
    (limits, "MAX_DECK"): "Cards",
    (limits, "MAX_NAME"): "Letters in a name",
    (limits, "MAX_NOTE"): "Letters in a note",
    (limits, "MAX_PROSE"): "Letters in the notes",
    (limits, "MAX_NUMBER"): "A number",
    (limits, "MAX_LIST"): "Entries",
    (limits, "MAX_FILE_BYTES"): "Bytes in",
    (limits, "MAX_CAST_BYTES"): "Bytes that the sheets",
    (limits, "SAVE_ROOM"): "Times those two",
    (limits, "MAX_MISTAKES"): "Mistakes",
    (limits, "MAX_GAINED"): "Items, edges",
    (limits, "MAX_TOML_LETTERS"): "Letters in a TOML file",
    (limits, "MAX_TOML_DOTS"): "Dots in a TOML file",
    (limits, "MAX_VALUES"): "Values",
    (limits, "MAX_NESTING"): "Levels of nesting",
    (limits, "MAX_CALLED_CHECKS"): "Levels of `CallCheck`",
    (limits, "MAX_PICKS"): "Times that one",
    (limits, "MAX_FORMULA"): "Letters in a formula",
    (limits, "MAX_FORMULA_PARTS"): "Parts of a formula",
    (limits, "MAX_CHAIN"): "Triggers",
    (limits, "MAX_FORMULA_WORK"): "Work of the formulas",
    (limits, "MAX_MOVE_STEPS"): "Steps of the machine",
    (explorer, "DEFAULT_BUDGET"): "Steps for exact odds",
    (explorer, "MAX_BUDGET"): "The largest `budget=`",
    (outcomes, "MAX_ROUNDS"): "Rounds in a fight",
    (outcomes, "STALEMATE_ROUNDS"): "Rounds in a row",
    (outcomes, "MAX_MOVES_IN_A_ROUND"): "Moves",
    (simulator, "MAX_RUNS"): "Fights that `assess`",
    (headcount, "MAX_COPIES"): "Copies",
    (run_log, "ROWS_KEPT"): "Figures of health",
}


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def rows(text):
    return [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line[:2] == "| "
    ]


def quoted(text):
    """The words that a page sets as code."""
    return {word for span in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"[\w-]+", span)}


def codes_in_source():
    """Each `code="..."` in a call, and each `code = "..."` in a class."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case (
                    ast.keyword(arg="code", value=ast.Constant(str(code)))
                    | ast.Assign(targets=[ast.Name("code")], value=ast.Constant(str(code)))
                    | ast.AnnAssign(target=ast.Name("code"), value=ast.Constant(str(code)))
                ):
                    yield code


def test_the_errors_page_lists_every_code_and_no_other():
    cells = (cell for row in rows(page("reference/errors.md")) for cell in row[:2])
    listed = {cell.strip("`") for cell in cells if re.fullmatch("`[a-z-]+`", cell)}
    assert listed == set(codes_in_source())


def test_the_errors_page_gives_each_class_its_code():
    listed = {(row[0].partition(",")[0], row[1]) for row in rows(page("reference/errors.md"))}
    errors = {(f"`{name}`", f"`{getattr(fe, name).code}`") for name in fe.__all__ if name.endswith("Error")}
    assert errors - listed == set()


@pytest.mark.parametrize(
    "words", [TYPES, get_args(flavor.Moment), STATS, UNTILS], ids=["types", "moments", "stats", "untils"]
)
def test_the_effects_page_has_the_whole_vocabulary(words):
    assert set(words) - quoted(page("reference/effects.md")) == set()


def test_the_effects_page_has_every_key():
    keys = {key for kind in TYPES.values() for key in keys_of(kind)}
    assert keys - quoted(page("reference/effects.md")) == set()


@pytest.mark.parametrize(("table", "kind"), TABLES.items())
def test_the_effects_page_has_the_keys_of_each_kind_of_entry(table, kind):
    entries = rows(page("reference/effects.md").partition("## Entries")[2].partition("\n## ")[0])
    (row,) = (row for row in entries if table in quoted(row[0]))
    assert quoted(row[1]) == keys_of(kind).keys() - keys_of(flavor.Content).keys()


def test_the_python_page_has_each_hook_and_each_name_that_is_no_type():
    text = page("reference/python-flavors.md")
    assert {*flavor.__all__, *HOOKS} - {kind.__name__ for kind in TYPES.values()} - quoted(text) == set()
    assert all([f"`{hook}`", f"`{kind.__name__}`"] in rows(text) for hook, kind in CONTENT_HOOKS.items())


@pytest.mark.parametrize("seen", [flavor.Context, flavor.Actor, flavor.Carried])
def test_the_python_page_has_all_that_an_effect_can_see(seen):
    section = page("reference/python-flavors.md").partition("## The context")[2]
    assert {name for name in vars(seen) if not name.startswith("_")} - quoted(section) == set()


def test_the_formulas_page_has_the_whole_language():
    names = [*facts.OF_THE_TABLE, *facts.OF_A_CHARACTER, *facts.OF_AN_ITEM, *facts.SELECTORS, *facts.SAME_AS]
    words = {word for name in (*names, *WALKS) for word in name.split(".")}
    assert words - quoted(page("reference/formulas.md")) == set()


def test_the_formats_page_has_every_key_of_a_scene():
    keys = {*scenes._TOP, *scenes._PC, *scenes._NPC, *attrs.fields_dict(fe.HouseRules)}
    assert keys - quoted(page("reference/formats.md")) == set()


def test_the_flavor_guide_has_every_finding():
    assert set(get_args(Code)) - quoted(page("guides/flavor.md")) == set()


@pytest.mark.parametrize(("module", "name"), LIMIT_ROWS, ids=[name for _, name in LIMIT_ROWS])
def test_the_limits_page_has_each_figure(module, name):
    start = LIMIT_ROWS[module, name]
    figures = [row[1] for row in rows(page("reference/limits.md")) if row[0].startswith(start)]
    assert figures == [f"{getattr(module, name):,}"]


def test_no_limit_is_left_out():
    files = [SOURCE / "mechanics" / "limits.py", *SOURCE.glob("odds/*.py")]
    defined = {name for path in files for name in re.findall(r"^MAX_\w+", path.read_text("utf-8"), re.M)}
    assert defined - {name for _, name in LIMIT_ROWS} == set()
