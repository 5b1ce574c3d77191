"""The consequences that change what someone holds, or whom they obey (X2)."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.consequences import Consequence, Lasting, to_count, to_switch
from fortune_engine.flavor.formulas import (
    SELF,
    TARGET,
    Amount,
    Formula,
    Whether,
    Who,
    to_amount,
    to_who,
    tree_of,
)
from fortune_engine.flavor.formulas.facts import PICKED
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, Voice
from fortune_engine.flavor.references import Kind, names
from fortune_engine.mechanics.durations import Until, to_until
from fortune_engine.mechanics.names import given_id, spoken, to_tags
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed

BEST_ITEM = "the best weapon, or else an item,"


@attrs.frozen(kw_only=True, slots=False)
class Timed(Lasting):
    """It lasts for good, unless `turns`, `until` or `as_long_as` says otherwise."""

    turns: Amount | None = attrs.field(default=None, converter=to_count)
    until: Until | None = attrs.field(default=None, converter=to_until)

    @property
    def _term(self) -> str:
        return self._lasting(self.turns, self.until, own=self.aim == SELF)


@attrs.frozen(kw_only=True, slots=False)
class _Holding(Consequence):
    gear: str | None = attrs.field(default=None, metadata=names("gear"))
    edge: str | None = attrs.field(default=None, metadata=names("edge"))
    hindrance: str | None = attrs.field(default=None, metadata=names("hindrance"))

    def __attrs_post_init__(self) -> None:
        if len(self._named) > 1:
            raise BadValueError(
                f"{type(self).__name__} takes one of gear=, edge= and hindrance=, not several."
            )

    @property
    def _named(self) -> dict[Kind, str]:
        given: dict[Kind, str | None] = {"gear": self.gear, "edge": self.edge, "hindrance": self.hindrance}
        return {kind: name for kind, name in given.items() if name is not None}

    @property
    def _what(self) -> str:
        return listed(f'the {kind} "{spoken(name)}"' for kind, name in self._named.items()) or "the item"


@saved_as("gain")
@attrs.frozen(kw_only=True)
class Gain(_Holding, Timed):
    """Get an item of `gear`, an `edge` or a `hindrance`: for good, or with `turns` or `until` for a while."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        self._check_timing(self.turns, self.until)
        if not self._named:
            raise BadValueError("Gain needs gear=, edge= or hindrance=.")

    def describe(self) -> str:
        return f"{self._does('gain')} {self._what}{self._term}"


@saved_as("lose")
@attrs.frozen(kw_only=True)
class Lose(_Holding):
    """Lose one copy of some `gear`, an `edge` or a `hindrance`. With none named, lose `Context.item`."""

    def describe(self) -> str:
        if not self._named and self.aim == "self":
            return "the item is lost"  # A picked item may be anyone's.
        return f"{self._does('lose')} {self._what}"


@saved_as("loot")
@attrs.frozen(kw_only=True)
class Loot(Consequence):
    """Take an item from someone, with its uses and conditions. It aims at the target, unless told otherwise.

    Attributes:
        gear: What to take. The default is the item that was picked, their best weapon, or their first item.
        to: Who gets it. With `aim="self"` and `to="target"`, it is a gift.
    """

    aim: Who = attrs.field(default=TARGET, converter=to_who)
    gear: str | None = attrs.field(default=None, metadata=names("gear"))
    to: Who = attrs.field(default=SELF, converter=to_who)

    def describe(self) -> str:
        what = f'"{spoken(self.gear)}"' if self.gear else BEST_ITEM
        taker = "you take" if self.to == SELF else f"{self.to.words(Voice(target=OTHER_PARTY))} gets"
        return f"{taker} {what} from {self._whom}"


def _number(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "The number to remember")


def _name(value: str) -> str:
    return given_id(value, "A memory's name")


@saved_as("remember")
@attrs.frozen
class Remember(Timed):
    """Keep words or a number on someone's sheet, for `self.words('name')` and `self.number('name')`.

    Attributes:
        name: What formulas and sheets call it.
        word: Tags or ids to add. `"item"` and `"ability"` stand for the id of the one in use.
        number: It takes the place of the last one. It is never below 0.
        replace: What was there before is forgotten.
    """

    name: str = attrs.field(converter=_name)
    word: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    number: Amount | None = attrs.field(default=None, kw_only=True, converter=_number)
    replace: bool = attrs.field(default=False, kw_only=True, converter=to_switch)

    def __attrs_post_init__(self) -> None:
        self._check_timing(self.turns, self.until)
        if not (self.word or self.replace) and self.number is None:
            raise BadValueError("Remember needs word= or number=. To forget, give only replace = true.")

    def _given(self, numbers: Mapping[str, Any]) -> Self | None:
        return super()._given({key: max(0, number) for key, number in numbers.items()})

    def _formulas(self) -> Iterable[Formula]:
        # It finds the ability by the occasion's tags, which are kept only if something reads them.
        return *super()._formulas(), *([Whether("'ability' in tags")] if "ability" in self.word else [])

    def describe(self) -> str:
        stand_ins = {"item": "the item", "ability": "that ability", PICKED: "what was picked"}
        words = listed(stand_ins.get(word) or spoken(word) for word in self.word)
        name = f'{self._whose_own} "{spoken(self.name)}"'
        changes = [
            words and (f"{name} becomes {words}" if self.replace else f"{words} is added to {name}"),
            self.number is not None and f"{name} becomes {tree_of(self.number).words(self.aim.voice)}",
        ]
        return (listed(filter(None, changes)) or f"{name} is forgotten") + self._term


@saved_as("transform")
@attrs.frozen
class Transform(Consequence):
    """An NPC takes on the whole sheet of the template `npc`, unhurt, even if it is down.

    It keeps its name, side, conditions and place in the turn order. A PC has a condition for another shape.
    """

    npc: str = attrs.field(metadata=names("npc"))

    def describe(self) -> str:
        return f'{self._does("turn")} into "{spoken(self.npc)}", at full health'


@saved_as("cleanse")
@attrs.frozen
class Cleanse(Consequence):
    """End each of someone's conditions that has one of these `tags`. With none, end them all."""

    tags: tuple[str, ...] = attrs.field(default=(), converter=to_tags)

    def describe(self) -> str:
        kind = f"{listed(map(spoken, self.tags), 'or')} " if self.tags else ""
        return f"{self._does('lose')} every {kind}condition"


@saved_as("take-control")
@attrs.frozen
class TakeControl(Lasting):
    """Give a condition. While it lasts, its bearer acts for your side and seat (X2).

    It aims at the target, unless told otherwise. `turns` and `until` are as for `AddCondition`.
    """

    condition: str = attrs.field(metadata=names("condition"))
    turns: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)
    until: Until | None = attrs.field(default=None, kw_only=True, converter=to_until)
    aim: Who = attrs.field(default=TARGET, kw_only=True, converter=to_who)

    def __attrs_post_init__(self) -> None:
        self._check_timing(self.turns, self.until)

    def describe(self) -> str:
        ends = self._lasting(self.turns, self.until)
        return f'you control {self._whom} while "{spoken(self.condition)}" lasts{ends and ","}{ends}'
