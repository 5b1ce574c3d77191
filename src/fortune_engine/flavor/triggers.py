"""Triggers: effects that answer a moment with consequences."""

import inspect
from abc import abstractmethod
from collections.abc import Iterable

import attrs

from fortune_engine.flavor.channels import MOMENTS, Moment
from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.effects import Situational, sentence
from fortune_engine.mechanics.names import one_of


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
    def _channel(self) -> Moment:
        return _moment(self.moment)

    def __str__(self) -> str:
        return sentence(", ".join([MOMENTS[self.moment].words, *self._clauses()]) + ": " + self.describe())


@attrs.frozen
class On(Trigger):
    """The stock trigger: `On("turn-start", [DealHarm(1)], when=Has("in-sunlight"))`."""

    then: tuple[Consequence, ...] = attrs.field(converter=to_consequences)

    def consequences(self, context: Context) -> Iterable[Consequence]:
        return self.then

    def describe(self) -> str:
        return in_words(self.then)
