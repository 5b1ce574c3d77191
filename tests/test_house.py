"""What docs/architecture.md promises: the layout holds, and a forgotten place fails a test."""

import ast
import graphlib
import sys
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

import fortune_engine as fe
from fortune_engine import flavor, odds, testing
from fortune_engine.flavor.moments import MOMENTS
from fortune_engine.game.model.moves import Answer
from fortune_engine.game.plans.planners import PLANNERS
from fortune_engine.game.rules.consequence_plans import plan_consequence
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.mechanics.saved import SAVED, members

SOURCE = Path(fe.__file__).parent
TREES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in SOURCE.rglob("*.py")
}
PUBLIC = {module.__name__: module for module in (fe, fe.events, flavor, odds, testing)}


def imports(tree):
    """Each (module, name) that is imported from the engine, wherever the import stands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("fortune_engine"):
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names if alias.name.startswith("fortune_engine"))


def leaves(base):
    below = [
        kind
        for kind in base.__subclasses__()
        if kind.__module__ in TREES and getattr(sys.modules[kind.__module__], kind.__name__, None) is kind
    ]
    return {leaf for kind in below for leaf in leaves(kind)} or {base}


def test_no_import_goes_in_a_circle():
    graph = {
        here: {
            f"{module}.{name}" if f"{module}.{name}" in TREES else module for module, name in imports(tree)
        }
        for here, tree in TREES.items()
    }
    graphlib.TopologicalSorter(graph).prepare()


def test_the_command_uses_only_the_public_paths():
    private = [
        (here, module, name)
        for here, tree in TREES.items()
        for module, name in imports(tree)
        if here.startswith("fortune_engine.cli") and not module.startswith("fortune_engine.cli")
        if f"{module}.{name}" not in PUBLIC
        and not (module in PUBLIC and name in (None, *PUBLIC[module].__all__))
    ]
    assert private == []


def test_no_two_files_have_one_name():
    names = Counter(path.name for path in SOURCE.rglob("*.py") if path.stem != "__init__")
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("base", [fe.Move, fe.Event, flavor.Consequence, Purpose])
def test_each_kind_has_a_tag_of_its_own(base):
    # A rulebook puts an AddCondition in place of each Grant, so none is saved or carried out.
    assert leaves(base) - {flavor.Grant} == set(members(base).values())


def test_no_two_classes_that_the_schema_defines_share_a_tag():
    families = tuple(kind for kind, saved in SAVED.items() if saved.family)
    tags = [saved.tag for kind, saved in SAVED.items() if saved.family or not issubclass(kind, families)]
    assert len(tags) == len(set(tags))


@pytest.mark.parametrize(
    ("base", "module"), [(fe.Move, fe), (fe.Event, fe.events), (flavor.Consequence, flavor)]
)
def test_each_kind_is_exported(base, module):
    assert {kind.__name__ for kind in leaves(base)} - set(module.__all__) == set()


def test_each_move_has_a_planner_or_answers_a_question():
    assert leaves(fe.Move) - leaves(Answer) == set(PLANNERS)


def test_each_move_that_needs_no_text_and_no_number_is_listed():
    named = {
        node.attr
        for node in ast.walk(TREES["fortune_engine.game.play.legal_moves"])
        if isinstance(node, ast.Attribute)
    }
    spelt_out_by_the_mover = {
        *(fe.D100Test, fe.ChangeStory, fe.BurnLuck, fe.Join, fe.Leave, fe.Give, fe.Take, fe.Harm, fe.Kill),
        *(fe.SetCondition, fe.ClearCondition, fe.Correct, fe.AwardLuck, fe.Reseed, fe.EnterEncounter),
        *(
            fe.Withdraw,
            fe.HandOver,
            fe.Together,
            fe.Contest,
            fe.Amend,
            fe.SetClock,
            fe.RemoveClock,
            fe.UseRealCards,
        ),
    }
    assert {kind for kind in PLANNERS if kind.__name__ not in named} == spelt_out_by_the_mover


def test_each_consequence_has_a_plan():
    assert leaves(flavor.Consequence) - set(plan_consequence.registry) == {flavor.Grant}


FIRING = ("fire", "happen(", "impends(", "partial(happen,")


def test_each_moment_has_its_facts_and_some_rule_fires_it():
    fired = {
        part.value
        for tree in TREES.values()
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and ast.unparse(call).startswith(FIRING)
        for part in ast.walk(call)
        if isinstance(part, ast.Constant)
    }
    assert set(get_args(flavor.Moment)) == set(MOMENTS) <= fired
