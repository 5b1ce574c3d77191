"""What every effect shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import attrs

from fortune_engine.flavor.context import Context
from fortune_engine.flavor.requirements import Requirement, to_requirements
from fortune_engine.mechanics.limits import instance, several
from fortune_engine.mechanics.names import listed, spoken, to_tags


@attrs.frozen
class Effect(ABC):
    """The base of modifiers, triggers and abilities. `str(effect)` gives all of it in words.

    Attributes:
        when: Requirements that must all hold.
    """

    when: tuple[Requirement, ...] = attrs.field(default=(), kw_only=True, converter=to_requirements)

    @abstractmethod
    def describe(self) -> str:
        """What it does, as a phrase. `str()` adds its situation and requirements."""

    @property
    @abstractmethod
    def _channel(self) -> str:
        """Where the rules look for it: a stat, a moment, "ability" or "reaction"."""

    def _fits(self, context: Context) -> bool:
        return all(requirement.holds(context) for requirement in self.when)

    def _clauses(self) -> list[str]:
        return [f"if {listed(requirement.describe() for requirement in self.when)}"] if self.when else []

    def __str__(self) -> str:
        return sentence(", ".join([self.describe(), *self._clauses()]))


@attrs.frozen
class Situational(Effect):
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)

    def _fits(self, context: Context) -> bool:
        if self.situation and set(self.situation).isdisjoint(context.tags):
            return False
        return super()._fits(context)

    def _where(self) -> list[str]:
        return [f"when it involves {listed(map(spoken, self.situation), 'or')}"] if self.situation else []

    def _clauses(self) -> list[str]:
        return [*self._where(), *super()._clauses()]


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def to_effects(value: Effect | Iterable[Effect]) -> tuple[Effect, ...]:
    given: tuple[object, ...] = several(value)
    return tuple(instance(entry, Effect, "Each entry of effects=") for entry in given)  # type: ignore[type-abstract]
