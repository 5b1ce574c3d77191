"""What every effect shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.formulas import SELF, Formula, Read, Who
from fortune_engine.flavor.formulas.lookups import tag_in_words
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, THE_TARGET, Subject, Voice, named
from fortune_engine.flavor.requirements import Requirement, all_of, if_words, to_requirements
from fortune_engine.mechanics.names import to_tags
from fortune_engine.mechanics.validation import check_type, several
from fortune_engine.mechanics.wording import listed


@attrs.frozen
class Effect(ABC):
    """The base of modifiers, triggers and abilities. `str(effect)` gives all of it in words.

    Attributes:
        when: A formula, or a list of formulas and requirements that must all hold.
    """

    when: tuple[Requirement, ...] = attrs.field(default=(), kw_only=True, converter=to_requirements)

    @abstractmethod
    def describe(self) -> str:
        """What it does, as a phrase. `str()` adds its situation and requirements."""

    @property
    @abstractmethod
    def _channel(self) -> Channel:
        """Where the rules look for it: a stat, a moment, "ability", "reaction" or "response"."""

    @property
    def _singly(self) -> "tuple[Effect, ...]":
        """One that answers several moments or cues, as one effect for each."""
        return (self,)

    @cached_property
    def _asks(self) -> frozenset[Read]:
        """What its own keywords read. Its consequences speak for themselves."""
        amounts = (held.tree for held in attrs.astuple(self, recurse=False) if isinstance(held, Formula))
        return frozenset(read for tree in (all_of(self.when), *amounts) for read in tree.asks(SELF.among))

    def _fits(self, context: Context) -> bool:
        for requirement in self.when:  # noqa: SIM110 - A fight asks this thousands of times, and all() is slower.
            if not requirement.holds(context):
                return False
        return True

    def _clauses(self) -> list[str]:
        return [if_words(self.when, self._voice)] if self.when else []

    @property
    def _voice(self) -> Voice:
        return Voice()

    def __str__(self) -> str:
        return sentence(", ".join([self.describe(), *self._clauses()]))


@attrs.frozen
class Situational(Effect):
    situation: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)

    def _involves(self, tags: tuple[str, ...]) -> bool:
        for tag in self.situation:  # A fight asks this thousands of times, and a set is slower.
            if tag in tags:
                return True
        return not self.situation

    def _fits(self, context: Context) -> bool:
        return self._involves(context.tags) and super()._fits(context)

    def _where(self) -> list[str]:
        tags = (f"{tag} range" if tag in ("close", "far") else tag_in_words(tag) for tag in self.situation)
        return [f"when it involves {listed(tags, 'or')}"] if self.situation else []

    def _clauses(self) -> list[str]:
        return [*self._where(), *super()._clauses()]


def someone(whose: Who) -> Subject:
    """How a sentence names any one of those whom a selector takes in."""
    short = {"ally": "an ally", "allies": "an ally", "foe": "a foe", "foes": "a foe"}
    if whose in ("anyone", "everyone"):
        return named("anyone")
    if whose in ("anyone - self", "everyone - self"):
        return named("anyone else")
    return named(
        short.get(whose) or (whose.words() if whose.single else f"one of {whose.tree.crowd(Voice())}")
    )


def sentence(words: str) -> str:
    if OTHER_PARTY in words:
        words = words.replace(THE_TARGET, OTHER_PARTY)  # One name for one person.
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def to_effects(value: Effect | Iterable[Effect]) -> tuple[Effect, ...]:
    given: tuple[Effect, ...] = several(value)
    for entry in given:
        if isinstance(entry, Consequence):
            name = type(entry).__name__
            raise BadValueError(
                f"Each entry of effects= must be of type Effect, and {name} is a consequence. "
                f'Did you mean Ability(then=[{name}(...)]) or On("turn-start", [{name}(...)])?'
            )
        if isinstance(entry, Requirement):
            raise BadValueError(f"{type(entry).__name__} is a requirement, so it goes in an effect's when=.")
        check_type(entry, Effect, "Each entry of effects=")
    return given
