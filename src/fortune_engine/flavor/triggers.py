"""Triggers: effects that answer a moment with consequences."""

import inspect
from abc import abstractmethod
from collections.abc import Iterable
from typing import Literal

import attrs

from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.effects import Situational, sentence
from fortune_engine.mechanics.names import one_of

Moment = Literal[
    "check-over",
    "hit-dealt",
    "hit-taken",
    "hurt",
    "down",
    "healed",
    "counter-rose",
    "counter-fell",
    "turn-start",
    "turn-end",
    "encounter-start",
    "encounter-end",
    "new-session",
]

MOMENTS: dict[Moment, str] = {
    "check-over": "after your check",
    "hit-dealt": "after your attack hits",
    "hit-taken": "after you are hit",
    "hurt": "after you take damage",
    "down": "when you are incapacitated",
    "healed": "after you regain health",
    "counter-rose": "when the counter rises",
    "counter-fell": "when the counter falls",
    "turn-start": "at the start of your turn",
    "turn-end": "at the end of your turn",
    "encounter-start": "when an encounter starts",
    "encounter-end": "when an encounter ends",
    "new-session": "at each new game session",
}


def _moment(value: Moment) -> Moment:
    return one_of(value, tuple(MOMENTS), "moment")


@attrs.frozen
class Trigger(Situational):
    """Answers a moment. To write your own, subclass it with `@attrs.frozen`.

    Attributes:
        moment: What it answers. Pass it first, or set it in your subclass: `moment = "down"`.
        situation: It fires only when the situation has one of these tags.
    """

    moment: Moment = attrs.field(converter=_moment)

    def __init_subclass__(cls) -> None:
        # A modifier's `stat` needs no annotation, so authors leave it off here too. attrs would ignore that.
        if isinstance(vars(cls).get("moment"), str):
            cls.__annotations__ = inspect.get_annotations(cls) | {"moment": Moment}

    @abstractmethod
    def consequences(self, context: Context) -> Iterable[Consequence]:
        """What happens, in order. It must depend on `context` and this object's fields alone."""

    @property
    def _channel(self) -> str:
        return _moment(self.moment)

    def __str__(self) -> str:
        return sentence(", ".join([MOMENTS[self.moment], *self._clauses()]) + ": " + self.describe())


@attrs.frozen
class On(Trigger):
    """The stock trigger: `On("turn-start", [DealHarm(1)], when=Has("in-sunlight"))`."""

    then: tuple[Consequence, ...] = attrs.field(converter=to_consequences)

    def consequences(self, context: Context) -> Iterable[Consequence]:
        return self.then

    def describe(self) -> str:
        return in_words(self.then)
