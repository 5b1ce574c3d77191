"""The public surface is a promise. Record additions with `python tests/test_public_surface.py`."""

import inspect
import re
from pathlib import Path

import attrs
from typer.main import get_command

import fortune_engine as fe
from fortune_engine import flavor, odds, testing
from fortune_engine.cli import commands
from fortune_engine.flavor.hooks import HOOKS

RECORD = Path(__file__).with_name("public_surface.txt")
MODULES = [fe, fe.events, fe.text, flavor, odds, testing]
# Only the engine makes these, so their constructors are not promised.
NOT_MADE_BY_USERS = {
    *(fe.Game, fe.Character, fe.Rulebook, fe.Scene, fe.View, fe.Glimpse, fe.Usable),
    *(odds.FightOdds, odds.Simulation, odds.Outcome, odds.Advice, testing.Review),
    *(flavor.Actor, flavor.Carried, flavor.Context),
}
SPECIAL = ("__getitem__", "__contains__", "__iter__", "__call__")


def signature(function):
    """Names, order, kinds and defaults. Annotations print differently by version, so mypy has them."""
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    return re.sub(r"<function (\S+) at \w+>", r"\1", str(inspect.Signature(bare)))


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("fortune_engine")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    names |= {field.name for field in attrs.fields(kind)} if attrs.has(kind) else set()
    for name in sorted(name for name in names if name[0] != "_" or name in SPECIAL):
        member = inspect.getattr_static(kind, name, None)
        yield name + (signature(member) if inspect.isfunction(member) else "")


def names_of(module):
    for name in module.__all__:
        thing, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isfunction(thing):
            yield path + signature(thing)
        elif inspect.isclass(thing) and thing.__module__.startswith("fortune_engine"):
            yield path + ("" if thing in NOT_MADE_BY_USERS else signature(thing))
            yield from (f"{path}.{member}" for member in members(thing))
            yield from (
                f"{path} is a {base.__name__}"
                for base in thing.__mro__[1:]
                if base.__name__ in module.__all__
            )
            yield from [f"{path}.code = {thing.code}"] if issubclass(thing, fe.FortuneError) else []
        else:
            yield path


def flags_of(command, path):
    yield from (f"{path} {flag}" for parameter in command.params for flag in parameter.opts)
    for name, below in getattr(command, "commands", {}).items():
        yield f"{path} {name}"
        yield from flags_of(below, f"{path} {name}")


def surface():
    names = [line for module in MODULES for line in names_of(module)]
    return [*names, *(f"hook {hook}" for hook in HOOKS), *flags_of(get_command(commands.app), "fortune")]


def test_nothing_promised_is_gone_or_changed():
    assert [line for line in RECORD.read_text().splitlines() if line not in set(NOW)] == []


def test_nothing_is_public_by_accident():
    assert sorted(set(NOW) - set(RECORD.read_text().splitlines())) == []


NOW = surface()

if __name__ == "__main__":
    RECORD.write_text("\n".join(NOW) + "\n")
