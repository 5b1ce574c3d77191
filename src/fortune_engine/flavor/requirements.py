"""Requirements: what must hold for an effect to apply. Each stock one is short for a formula."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.context import Context
from fortune_engine.flavor.formulas import SELF, TARGET, Amount, Whether, Who, to_amount, to_who
from fortune_engine.flavor.formulas.logic import Denial, Joined
from fortune_engine.flavor.formulas.lookups import subject
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, Node, Opaque, Voice, pick
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.cards import to_card
from fortune_engine.mechanics.names import spoken, to_id
from fortune_engine.mechanics.saved import WrittenAsText
from fortune_engine.mechanics.validation import check_type, flag, several
from fortune_engine.mechanics.wording import counted, listed

Holder = Literal["item"] | Who


def _holder(value: str) -> Holder:
    return "item" if isinstance(value, str) and value.strip().lower() == "item" else Who(value)


def _tag(value: str) -> str:
    return to_id(value, "A tag")


def _card(value: int) -> int:
    return to_card(value)


def _number(value: int | str) -> Amount:
    return to_amount(value, "A requirement's number")


@attrs.frozen
class Requirement(ABC):
    """A test for an effect's `when=`. Subclass it with `@attrs.frozen` to write your own."""

    @abstractmethod
    def holds(self, context: Context) -> bool:
        """Whether it holds. It must depend on `context` and this object's fields alone."""

    @abstractmethod
    def describe(self) -> str:
        """Words that can follow "if"."""

    @property
    def _tree(self) -> Node:
        """What it asks, for all that reads an effect without running it."""
        return Opaque("test", self.holds, self.describe)

    def _text(self) -> str:
        raise BadValueError(
            f"A consequence may wait in a save, so its when= cannot hold a {type(self).__name__}. "
            "Write a formula, or move it to the effect's when=."
        )

    def _words(self, voice: Voice, so: bool = True) -> str:
        return self._tree.words(voice, so)


@attrs.frozen
class _Short(Requirement):
    @abstractmethod
    def _says(self) -> str:
        """The formula that it is short for, with `{of}` for whom it asks about."""

    @cached_property
    def _formula(self) -> Whether:
        of = getattr(self, "of", SELF)
        if isinstance(of, Who) and not of.single:
            return Whether(f"any({of}, {self._says().replace('{of}', 'each')})")
        return Whether(self._says().replace("{of}", f"({of})"))

    def _text(self) -> str:
        return super()._text() if isinstance(self._tree, Opaque) else self._formula

    @property
    def _tree(self) -> Node:
        # An author's subclass may hold by a test of its own.
        return (
            self._formula.tree
            if type(self).holds is _Short.holds
            else Opaque("test", self.holds, self.describe)
        )

    def holds(self, context: Context) -> bool:
        return self._formula.holds(context)

    def describe(self) -> str:
        return self._words(Voice())

    def _said(self) -> str | None:
        """Its words, as `facts` has them, if those of its formula are roundabout."""
        return None

    def _words(self, voice: Voice, so: bool = True) -> str:
        voice, of = voice._replace(target=OTHER_PARTY), getattr(self, "of", SELF)
        if type(self).describe is not _Short.describe:
            return Opaque("test", self.holds, self.describe).words(voice, so)
        if isinstance(of, Who) and of.single and (said := self._said()):
            return subject(of.tree, voice).fill(pick(said, so))
        return self._formula.tree.words(voice, so)


@attrs.frozen
class Holds(_Short, WrittenAsText):
    """A formula in a `when=`."""

    formula: Whether = attrs.field(converter=Whether)

    def _says(self) -> str:
        return self.formula

    def _words(self, voice: Voice, so: bool = True) -> str:
        return self.formula.tree.words(voice, so)

    def __str__(self) -> str:
        return str(self.formula)


When = Requirement | str | Iterable[Requirement | str]


def _requirement(value: Requirement | str) -> Requirement:
    if isinstance(value, str):
        return Holds(value)
    check_type(value, Requirement, "Each entry of when=")
    return value


def to_requirements(value: When) -> tuple[Requirement, ...]:
    return tuple(map(_requirement, several(value)))


def to_formulas(value: When) -> tuple[Holds, ...]:
    """Requirements as text, which a save can hold."""
    return tuple(each if isinstance(each, Holds) else Holds(each._text()) for each in to_requirements(value))


def all_of(requirements: Iterable[Requirement]) -> Node:
    return Joined(True, tuple(each._tree for each in requirements))


def if_words(requirements: Iterable[Requirement], voice: Voice) -> str:
    return f"if {listed(each._words(voice) for each in requirements)}"


@attrs.frozen
class Tagged(_Short):
    """The situation has this tag. Use it to ask for two tags at once, or for the lack of one."""

    tag: str = attrs.field(converter=_tag)

    def _says(self) -> str:
        return f"{self.tag!r} in tags"


@attrs.frozen
class CardKept(_Short):
    """The final hand holds this card: -2, -1, 1 or 2."""

    card: int = attrs.field(converter=_card)

    def _says(self) -> str:
        return f"{self.card} in cards"


@attrs.frozen
class Succeeded(_Short):
    """The check succeeded, with at least this many Greens."""

    greens: Amount = attrs.field(default=0, converter=_number)

    def _says(self) -> str:
        return f"succeeded and greens >= ({self.greens})" if self.greens else "succeeded"

    def _said(self) -> str | None:
        if self.greens and isinstance(self.greens, int):
            return f"the check [succeeded|did not succeed] with {counted(self.greens, 'Green')} or more"
        return None


@attrs.frozen
class Failed(_Short):
    """The check failed, or was a tie that counts as a failure."""

    def _says(self) -> str:
        return "failed"


@attrs.frozen
class Critical(_Short):
    """The check ended as a critical. Only a character with Luck has them."""

    def _says(self) -> str:
        return "critical"


@attrs.frozen
class DamageAtLeast(_Short):
    """`Context.damage` is this much or more."""

    amount: Amount = attrs.field(converter=_number)

    def _says(self) -> str:
        return f"damage >= ({self.amount})"


@attrs.frozen
class InEncounter(_Short):
    """An encounter is running."""

    def _says(self) -> str:
        return "in_encounter"


@attrs.frozen
class Has(_Short):
    """Someone has this type, edge, hindrance, gear or condition; or the item is or has it."""

    name: str = attrs.field(metadata=names("possession"))
    of: Holder = attrs.field(default=SELF, kw_only=True, converter=_holder)

    def _says(self) -> str:
        return f"{{of}}.has({self.name!r})"


@attrs.frozen
class Is(_Short):
    """Someone, or the item, has this tag: `Is("undead", of="target")`."""

    tag: str = attrs.field(converter=_tag)
    of: Holder = attrs.field(default=SELF, kw_only=True, converter=_holder)

    def _says(self) -> str:
        return f"{self.tag!r} in {{of}}.tags"


@attrs.frozen
class CounterAtLeast(_Short):
    """Someone's counter stands at this much or more."""

    counter: str = attrs.field(metadata=names("counter"))
    amount: Amount = attrs.field(default=1, converter=_number)
    of: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)

    def _says(self) -> str:
        return f"{{of}}.counter({self.counter!r}) >= ({self.amount})"


@attrs.frozen
class ClockAtLeast(_Short):
    """A clock is filled this far or more."""

    clock: str = attrs.field(metadata=names("clock"))
    amount: Amount = attrs.field(default=1, converter=_number)

    def _says(self) -> str:
        return f"clock({self.clock!r}) >= ({self.amount})"


@attrs.frozen
class HealthAtMost(_Short):
    """Someone has this much health or less. With `percent`, the amount is a percentage of their maximum."""

    amount: Amount = attrs.field(converter=_number)
    of: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)
    percent: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        flag(self.percent, "percent")

    def _says(self) -> str:
        if not self.amount:
            # Anyone can see that an NPC is down, while its health is secret.
            return "not {of}.standing if {of}.npc else {of}.health <= 0"
        return f"{{of}}.health <= ({self.amount})" + (" * {of}.max_health / 100" if self.percent else "")

    def _said(self) -> str | None:
        said = f"{{who}} {{has}} [at most|more than] {self.amount}{'%' * self.percent} health"
        return said if isinstance(self.amount, int) else None


@attrs.frozen
class Allied(_Short):
    """Someone is on your side."""

    of: Who = attrs.field(default=TARGET, kw_only=True, converter=to_who)

    def _says(self) -> str:
        return "{of}.side == self.side"

    def _said(self) -> str:
        return "{who} {be} [|not ]on your side"


@attrs.frozen
class GivenBy(_Short):
    """Someone has a condition, and `giver` was the last to give it to them, as with a mark or a taunt."""

    condition: str = attrs.field(metadata=names("condition"))
    giver: Who = attrs.field(default=TARGET, converter=to_who)
    of: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)

    def _says(self) -> str:
        return f"{{of}}.giver({self.condition!r}) in ({self.giver})"

    def _said(self) -> str:
        giver = self.giver.words(Voice(target=OTHER_PARTY))
        return f'{giver} [gave|did not give] {{whom}} "{spoken(self.condition)}"'


@attrs.frozen
class Unhurt(_Short):
    """Someone is at full health."""

    of: Who = attrs.field(default=SELF, kw_only=True, converter=to_who)

    def _says(self) -> str:
        return "not {of}.hurt" + (" and any({of})" if self.of.single and self.of != SELF else "")

    def _said(self) -> str:
        return "{who} {be} [unhurt|hurt]"


@attrs.frozen(kw_only=True)
class FortuneAtLeast(_Short):
    """Someone holds at least this much good and bad fortune."""

    good: Amount = attrs.field(default=0, converter=_number)
    bad: Amount = attrs.field(default=0, converter=_number)
    of: Who = attrs.field(default=SELF, converter=to_who)

    def _says(self) -> str:
        # A pool that is not asked about is not read, so that exact odds can leave it out.
        pools = (("good", self.good), ("bad", self.bad))
        return " and ".join(f"{{of}}.fortune.{pool} >= ({n})" for pool, n in pools if n) or "{of} in anyone"


@attrs.frozen
class UsesLeft(_Short):
    """The item has at least this many uses left, or never runs out."""

    amount: Amount = attrs.field(default=1, converter=_number)

    def _says(self) -> str:
        return f"item.uses >= ({self.amount})"

    def _said(self) -> str | None:
        if isinstance(self.amount, int):
            return f"the item has [at least|fewer than] {counted(self.amount, 'use')} left"
        return None


@attrs.frozen
class Not(Requirement):
    """The opposite of a requirement."""

    requirement: Requirement = attrs.field(converter=_requirement)

    def holds(self, context: Context) -> bool:
        return not self.requirement.holds(context)

    def describe(self) -> str:
        return self._words(Voice())

    @property
    def _tree(self) -> Node:
        return Denial(self.requirement._tree)

    def _text(self) -> str:
        return f"not ({self.requirement._text()})"

    def _words(self, voice: Voice, so: bool = True) -> str:
        return self.requirement._words(voice, not so)


@attrs.frozen
class AnyOf(Requirement):
    """At least one of a list of requirements holds."""

    requirements: tuple[Requirement, ...] = attrs.field(converter=to_requirements)

    def holds(self, context: Context) -> bool:
        return any(requirement.holds(context) for requirement in self.requirements)

    def describe(self) -> str:
        return self._words(Voice())

    @property
    def _tree(self) -> Node:
        return Joined(False, tuple(each._tree for each in self.requirements))

    def _text(self) -> str:
        return " or ".join(f"({each._text()})" for each in self.requirements) or "false"

    def _words(self, voice: Voice, so: bool = True) -> str:
        said = [each._words(voice, so) for each in self.requirements]
        return "either " + listed(said, "or") if so else listed(said)
