"""Triggers: effects that answer a moment with consequences."""

import inspect
from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property

import attrs

from fortune_engine.flavor.channels import Moment
from fortune_engine.flavor.consequences import Consequence, in_words, to_consequences, to_switch
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.effects import Situational, sentence, someone
from fortune_engine.flavor.formulas import SELF, Amount, Who, to_who
from fortune_engine.flavor.formulas.facts import OF_THIS_ACTION
from fortune_engine.flavor.limited_use import check_uses, terms_of_use, to_recharge, to_uses
from fortune_engine.flavor.moments import BEFORE, MOMENTS
from fortune_engine.flavor.reaction_steps import CancelAction, ReactionStep, TakeHit, check_steps
from fortune_engine.flavor.references import parts
from fortune_engine.mechanics.durations import Until
from fortune_engine.mechanics.names import one_of, spoken
from fortune_engine.mechanics.validation import several

_OF_ITS_OWN = {
    "counter": ("counter-rose", "counter-fell", "before-counter-rises", "before-counter-falls"),
    "condition": ("condition-gained", "condition-ended"),
    **dict.fromkeys(("edge", "hindrance", "gear"), ("gained", "lost")),
}


def _moment(value: Moment) -> Moment:
    return one_of(value, tuple(MOMENTS), "moment")


def _moments(value: Moment | Iterable[Moment]) -> tuple[Moment, ...]:
    given: tuple[Moment, ...] = several(value)
    return tuple(map(_moment, given))


@attrs.frozen
class Trigger(Situational):
    """Answers a moment. To write your own, subclass it with `@attrs.frozen`.

    Attributes:
        moment: What it answers. Pass it first, or set it in your subclass: `moment = "down"`.
        situation: It fires only when the situation has one of these tags.
        whose: Whose moment it answers, as a selector. Of someone else's, you hear only while you stand.
    """

    moment: Moment = attrs.field(converter=_moment)
    whose: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)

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

    @property
    def _moments(self) -> tuple[Moment, ...]:
        return (self._channel,)

    def _keeps_to(self, kind: str) -> bool:
        """Whether it hears only of the entry that has it. It hears of others if it names any, or anyone."""
        if self.situation or kind not in _OF_ITS_OWN:
            return False
        asks_which = self.whose != SELF or any(read.fact == "tags" and not read.of for read in self._asks)
        return not asks_which and any(moment in _OF_ITS_OWN[kind] for moment in self._moments)

    def _where(self) -> list[str]:
        return [] if all(MOMENTS[moment].about for moment in self._moments) else super()._where()

    def __str__(self) -> str:
        moments = " or ".join(map(self._moment_in_words, self._moments))
        return sentence(", ".join([moments, *self._clauses()]) + ": " + self.describe())

    def _moment_in_words(self, moment: Moment) -> str:
        subject, facts = someone(self.whose), MOMENTS[moment]
        return subject.fill(
            facts.about if facts.about and self.situation else facts.words,
            the="the" if self.whose == SELF else subject.whose,
            name=('" or "' if '"' in facts.about else " or ").join(map(spoken, self.situation)),
        )


@attrs.frozen
class On(Trigger):
    """The stock trigger: `On("turn-start", [DealHarm(1)], when=Has("in-sunlight"))`.

    Attributes:
        recharge: As for an `Ability`, and so are `uses`, `per_target` and `shared`. A time when it
            could change nothing does not count.
        also: More moments that it answers. They share its uses.
    """

    then: tuple[Consequence, ...] = attrs.field(converter=to_consequences)
    recharge: int | Until | None = attrs.field(default=None, kw_only=True, converter=to_recharge)
    uses: Amount = attrs.field(default=1, kw_only=True, converter=to_uses)
    per_target: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    shared: bool = attrs.field(default=False, kw_only=True, converter=to_switch)
    also: tuple[Moment, ...] = attrs.field(default=(), kw_only=True, converter=_moments)

    def __attrs_post_init__(self) -> None:
        check_uses(self.uses, self.recharge, self.per_target, self.shared)
        if BEFORE.issuperset(self._moments):
            check_steps(self.then, "hit")
        else:
            # A trigger that a reaction sets off can still turn a hit aside, or cancel it.
            check_steps(
                [s for s in parts(self.then, ReactionStep) if type(s) not in (TakeHit, CancelAction)], None
            )

    @property
    def _moments(self) -> tuple[Moment, ...]:
        return tuple(dict.fromkeys((self.moment, *self.also)))

    @property
    def _singly(self) -> "tuple[On, ...]":
        return (
            tuple(attrs.evolve(self, moment=each, also=()) for each in self._moments)
            if self.also
            else (self,)
        )

    def _clauses(self) -> list[str]:
        return [
            *super()._clauses(),
            *terms_of_use(None, self.recharge, self.uses, self.per_target, self.shared),
        ]

    @cached_property
    def _patient(self) -> "On":
        """An ability's moment is noted before its price is settled, so a test of that waits for the steps."""
        if "ability-used" not in self._moments or not any(read.fact in OF_THIS_ACTION for read in self._asks):
            return self
        steps = [attrs.evolve(step, when=(*self.when, *step.when)) for step in self.then]
        return attrs.evolve(self, when=(), then=steps)

    def consequences(self, context: Context) -> Iterable[Consequence]:
        return self.then

    def describe(self) -> str:
        return in_words(self.then)
