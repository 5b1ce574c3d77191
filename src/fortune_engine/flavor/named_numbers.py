"""The steps that give a number to those within them: one that is worked out, and one that is rolled."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.consequences import Consequence, in_words, to_change, to_consequences
from fortune_engine.flavor.formulas import SELF, Amount, Formula, to_amount, tree_of
from fortune_engine.flavor.formulas.facts import PICKED, ROLLED, VALUE
from fortune_engine.mechanics.limits import MAX_PICKS
from fortune_engine.mechanics.names import given_id, spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import whole

_GIVEN_BY = {PICKED: 'a "pick" of a number', ROLLED: 'a "roll-dice"', VALUE: 'a "let" of that name'}


def _name(value: str) -> str:
    return given_id(value, "A value's name")


@saved_as("let")
@attrs.frozen
class Let(Consequence):
    """Work a number out once. In `then`, `value('name')` is that number, whatever has changed meanwhile.

    Attributes:
        name: What formulas and sheets call it.
        value: A formula.
        then: The steps that read it.
    """

    _nests = True
    name: str = attrs.field(converter=_name)
    value: Amount = attrs.field(converter=to_change)
    then: tuple[Consequence, ...] = attrs.field(converter=to_consequences)

    def __attrs_post_init__(self) -> None:
        self._check_depth()

    @property
    def _gives(self) -> str:
        return f"{VALUE}({self.name!r})"

    def describe(self) -> str:
        each = "" if self.aim == SELF else f"for {self._whom}, "
        value = tree_of(self.value).words(self.aim.voice)
        return f'{each}{value} is noted as "{spoken(self.name)}" (then {in_words(self.then)})'


def _dice(value: int | str) -> Amount:
    return to_amount(value, "dice", 1)


def _chance(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "A chance")


@saved_as("roll-dice")
@attrs.frozen(kw_only=True)
class RollDice(Consequence):
    """Plain dice, which no Luck and no modifier changes. In what follows, `rolled` is their total.

    Attributes:
        sides: How many sides each has, from 2 to 100.
        dice: How many are rolled.
        chance: `then` happens only if the total is at most this. With a d100, that is a percentage.
        then: What happens.
        otherwise: What happens if the `chance` fails.
    """

    _nests = True
    sides: int = 100
    dice: Amount = attrs.field(default=1, converter=_dice)
    chance: Amount | None = attrs.field(default=None, converter=_chance)
    then: tuple[Consequence, ...] = attrs.field(default=(), converter=to_consequences)
    otherwise: tuple[Consequence, ...] = attrs.field(default=(), converter=to_consequences)

    def __attrs_post_init__(self) -> None:
        whole(self.sides, "The sides of a die", 2, 100)
        if isinstance(self.dice, int):
            whole(self.dice, "The number of dice", 1, MAX_PICKS)
        if self.otherwise and self.chance is None:
            raise BadValueError("otherwise= is for a chance that fails, so it needs chance=.")
        if not (self.then or self.otherwise):
            raise BadValueError("A roll needs then=, to say what comes of it.")
        self._check_depth()

    def _given(self, numbers: Mapping[str, Any]) -> Self | None:
        bounds = {"dice": min(MAX_PICKS, numbers.get("dice", 0)), "chance": max(0, numbers.get("chance", 0))}
        return super()._given({key: bounds[key] for key in numbers})

    @property
    def _gives(self) -> str:
        return ROLLED

    def describe(self) -> str:
        dice = f"{self.dice}d{self.sides}".removeprefix("1" if self.dice == 1 else "")
        if not isinstance(self.dice, int):
            dice = f"as many d{self.sides} as {self.dice.words(self.aim.voice)}"
        results = in_words(self.then)
        if self.chance is not None:
            most = tree_of(self.chance).words(self.aim.voice)
            results = f"on {f'({most})' if ', or else' in most else most} or less, {results}"
        results += f"; otherwise {in_words(self.otherwise)}" if self.otherwise else ""
        return f"{self._does('roll')} {'a ' * (self.dice == 1)}{dice} ({results})"


def check_named_numbers(value: object) -> None:
    """Refuse a formula that reads a number which no step around it gives."""
    for name in _not_given(value):
        giver = _GIVEN_BY[name.partition("(")[0]]
        raise BadValueError(f"A formula reads {name}, which is known only within the then= of {giver}.")


def _not_given(value: object) -> Iterator[str]:
    if isinstance(value, Formula):
        reads = (read for read in value.reads if read.fact in _GIVEN_BY)
        yield from sorted(f"{VALUE}({read.name!r})" if read.name else read.fact for read in reads)
    elif isinstance(value, tuple):
        yield from (name for each in value for name in _not_given(each))
    for field in getattr(type(value), "__attrs_attrs__", ()):
        given = (
            getattr(value, "_gives", None) if field.name in ("then", "otherwise", "cost", "only") else None
        )
        yield from (name for name in _not_given(getattr(value, field.name)) if name != given)
