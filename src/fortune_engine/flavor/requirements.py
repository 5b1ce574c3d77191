"""Requirements: what must hold for an effect to apply."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal, get_args

import attrs

from fortune_engine.flavor.context import Actor, Context
from fortune_engine.flavor.references import names
from fortune_engine.mechanics.cards import CARD_NAMES, to_card
from fortune_engine.mechanics.names import one_of, spoken, to_id
from fortune_engine.mechanics.validation import check_type, flag, several, whole
from fortune_engine.mechanics.wording import counted, listed

Party = Literal["self", "target", "actor"]
Holder = Literal["self", "target", "actor", "item"]
_PARTIES: tuple[Party, ...] = get_args(Party)
_HOLDERS: tuple[Holder, ...] = get_args(Holder)

_SUBJECTS = {"self": "you", "target": "the other party", "actor": "whoever acts", "item": "the item"}


def _party(value: Party) -> Party:
    return one_of(value, _PARTIES, "party")


def _holder(value: Holder) -> Holder:
    return one_of(value, _HOLDERS, "holder")


def _tag(value: str) -> str:
    return to_id(value, "A tag")


def _card(value: int) -> int:
    return to_card(value)


def _number(value: int) -> int:
    return whole(value, "A requirement's number")


def _whom(context: Context, of: Party) -> Actor | None:
    if of == "self":
        return context.who
    return context.target if of == "target" else context.actor


def _has(of: Holder) -> str:
    return "you have" if of == "self" else f"{_SUBJECTS[of]} has"


def _is(of: Holder) -> str:
    return "you are" if of == "self" else f"{_SUBJECTS[of]} is"


@attrs.frozen
class Requirement(ABC):
    """A test for an effect's `when=`. Subclass it with `@attrs.frozen` to write your own."""

    @abstractmethod
    def holds(self, context: Context) -> bool:
        """Whether it holds. It must depend on `context` and this object's fields alone."""

    @abstractmethod
    def describe(self) -> str:
        """Words that can follow "if"."""

    def _opposite(self) -> str:
        return f"it is not so that {self.describe()}"


def to_requirements(value: Requirement | Iterable[Requirement]) -> tuple[Requirement, ...]:
    given: tuple[Requirement, ...] = several(value)
    for entry in given:
        check_type(entry, Requirement, "Each entry of when=")
    return given


@attrs.frozen
class _Stock(Requirement):
    @abstractmethod
    def _words(self) -> str:
        """The words, with "[so|not so]" where they differ for `Not`."""

    def _pick(self, side: int) -> str:
        before, _, rest = self._words().partition("[")
        choices, _, after = rest.partition("]")
        return before + choices.split("|")[side] + after

    def describe(self) -> str:
        return self._pick(0)

    def _opposite(self) -> str:
        return self._pick(1)


@attrs.frozen
class Tagged(_Stock):
    """The situation has this tag. Use it to ask for two tags at once, or for the lack of one."""

    tag: str = attrs.field(converter=_tag)

    def holds(self, context: Context) -> bool:
        return self.tag in context.tags

    def _words(self) -> str:
        return f"it [involves|does not involve] {spoken(self.tag)}"


@attrs.frozen
class CardKept(_Stock):
    """The final hand holds this card: -2, -1, 1 or 2."""

    card: int = attrs.field(converter=_card)

    def holds(self, context: Context) -> bool:
        return self.card in context.cards

    def _words(self) -> str:
        return f"the hand [holds|lacks] a {CARD_NAMES[self.card]} card"


@attrs.frozen
class Succeeded(_Stock):
    """The check succeeded, with at least this many Greens."""

    greens: int = attrs.field(default=0, converter=_number)

    def holds(self, context: Context) -> bool:
        return context.succeeded is True and context.greens >= self.greens

    def _words(self) -> str:
        margin = f" with {counted(self.greens, 'Green')} or more" if self.greens else ""
        return f"the check [succeeded|did not succeed]{margin}"


@attrs.frozen
class Failed(_Stock):
    """The check failed, or was a tie that counts as a failure."""

    def holds(self, context: Context) -> bool:
        return context.succeeded is False

    def _words(self) -> str:
        return "the check [failed|did not fail]"


@attrs.frozen
class Critical(_Stock):
    """The check ended as a critical. Only a character with Luck has them."""

    def holds(self, context: Context) -> bool:
        return context.critical

    def _words(self) -> str:
        return "it [was|was not] a critical"


@attrs.frozen
class DamageAtLeast(_Stock):
    """`Context.damage` is this much or more."""

    amount: int = attrs.field(converter=_number)

    def holds(self, context: Context) -> bool:
        return context.damage >= self.amount

    def _words(self) -> str:
        return f"the damage is [at least|under] {self.amount}"


@attrs.frozen
class InEncounter(_Stock):
    """An encounter is running."""

    def holds(self, context: Context) -> bool:
        return context.in_encounter

    def _words(self) -> str:
        return "[an|no] encounter is running"


@attrs.frozen
class Has(_Stock):
    """Someone has this type, edge, hindrance, gear or condition; or the item is or has it."""

    name: str = attrs.field(metadata=names("possession"))
    of: Holder = attrs.field(default="self", kw_only=True, converter=_holder)

    def holds(self, context: Context) -> bool:
        holder = context.item if self.of == "item" else _whom(context, self.of)
        return holder is not None and holder.has(self.name)

    def _words(self) -> str:
        lacks = "you lack" if self.of == "self" else f"{_SUBJECTS[self.of]} lacks"
        return f'[{_has(self.of)}|{lacks}] "{spoken(self.name)}"'


@attrs.frozen
class Is(_Stock):
    """Someone, or the item, has this tag: `Is("undead", of="target")`."""

    tag: str = attrs.field(converter=_tag)
    of: Holder = attrs.field(default="self", kw_only=True, converter=_holder)

    def holds(self, context: Context) -> bool:
        holder = context.item if self.of == "item" else _whom(context, self.of)
        return holder is not None and self.tag in holder.tags

    def _words(self) -> str:
        return f"{_is(self.of)} [|not ]{spoken(self.tag)}"


@attrs.frozen
class CounterAtLeast(_Stock):
    """Someone's counter stands at this much or more."""

    counter: str = attrs.field(metadata=names("counter"))
    amount: int = attrs.field(default=1, converter=_number)
    of: Party = attrs.field(default="self", kw_only=True, converter=_party)

    def holds(self, context: Context) -> bool:
        whom = _whom(context, self.of)
        return whom is not None and whom.counter(self.counter) >= self.amount

    def _words(self) -> str:
        return f"{_has(self.of)} [at least|less than] {self.amount} {spoken(self.counter)}"


@attrs.frozen
class ClockAtLeast(_Stock):
    """A clock is filled this far or more."""

    clock: str = attrs.field(metadata=names("clock"))
    amount: int = attrs.field(default=1, converter=_number)

    def holds(self, context: Context) -> bool:
        return context.clock(self.clock) >= self.amount

    def _words(self) -> str:
        return f'the clock "{spoken(self.clock)}" is [at least at|under] {self.amount}'


@attrs.frozen
class HealthAtMost(_Stock):
    """Someone has this much health or less. With `percent`, the amount is a percentage of their maximum."""

    amount: int = attrs.field(converter=_number)
    of: Party = attrs.field(default="self", kw_only=True, converter=_party)
    percent: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        flag(self.percent, "percent")

    def holds(self, context: Context) -> bool:
        whom = _whom(context, self.of)
        if whom is None:
            return False
        if whom.npc and not self.amount:
            return not whom.standing  # Anyone can see that, while an NPC's health is secret.
        return whom.health <= (self.amount * whom.max_health // 100 if self.percent else self.amount)

    def _words(self) -> str:
        return f"{_has(self.of)} [at most|more than] {self.amount}{'%' if self.percent else ''} health"


@attrs.frozen
class Allied(_Stock):
    """Someone is on your side."""

    of: Party = attrs.field(default="target", kw_only=True, converter=_party)

    def holds(self, context: Context) -> bool:
        whom = _whom(context, self.of)
        return whom is not None and whom.side == context.who.side

    def _words(self) -> str:
        return f"{_is(self.of)} [|not ]on your side"


@attrs.frozen
class GivenBy(_Stock):
    """Someone has a condition, and `giver` was the last to give it to them, as with a mark or a taunt."""

    condition: str = attrs.field(metadata=names("condition"))
    giver: Party = attrs.field(default="target", converter=_party)
    of: Party = attrs.field(default="self", kw_only=True, converter=_party)

    def holds(self, context: Context) -> bool:
        bearer, giver = _whom(context, self.of), _whom(context, self.giver)
        return bearer is not None and giver is not None and bearer.giver(self.condition) == giver.id

    def _words(self) -> str:
        return f'{_SUBJECTS[self.giver]} [gave|did not give] {_SUBJECTS[self.of]} "{spoken(self.condition)}"'


@attrs.frozen
class Unhurt(_Stock):
    """Someone is at full health."""

    of: Party = attrs.field(default="self", kw_only=True, converter=_party)

    def holds(self, context: Context) -> bool:
        whom = _whom(context, self.of)
        return whom is not None and not whom.hurt

    def _words(self) -> str:
        return f"{_is(self.of)} [unhurt|hurt]"


@attrs.frozen(kw_only=True)
class FortuneAtLeast(_Stock):
    """Someone holds at least this much good and bad fortune."""

    good: int = attrs.field(default=0, converter=_number)
    bad: int = attrs.field(default=0, converter=_number)
    of: Party = attrs.field(default="self", converter=_party)

    def holds(self, context: Context) -> bool:
        whom = _whom(context, self.of)
        if whom is None:
            return False
        # A pool that is not asked about is not read, so that exact odds can leave it out.
        return (not self.good or whom.fortune.good >= self.good) and (
            not self.bad or whom.fortune.bad >= self.bad
        )

    def _words(self) -> str:
        pools = [f"{n} {pool}" for pool, n in (("good", self.good), ("bad", self.bad)) if n]
        return f"{_has(self.of)} [at least|less than] {listed(pools) or 0} fortune"


@attrs.frozen
class UsesLeft(_Stock):
    """The item has at least this many uses left, or never runs out."""

    amount: int = attrs.field(default=1, converter=_number)

    def holds(self, context: Context) -> bool:
        item = context.item
        return item is not None and (item.uses is None or item.uses >= self.amount)

    def _words(self) -> str:
        return f"the item has [at least|fewer than] {counted(self.amount, 'use')} left"


@attrs.frozen
class Not(Requirement):
    """The opposite of a requirement."""

    requirement: Requirement

    def __attrs_post_init__(self) -> None:
        to_requirements([self.requirement])

    def holds(self, context: Context) -> bool:
        return not self.requirement.holds(context)

    def describe(self) -> str:
        return self.requirement._opposite()

    def _opposite(self) -> str:
        return self.requirement.describe()


@attrs.frozen
class AnyOf(Requirement):
    """At least one of a list of requirements holds."""

    requirements: tuple[Requirement, ...] = attrs.field(converter=to_requirements)

    def holds(self, context: Context) -> bool:
        return any(requirement.holds(context) for requirement in self.requirements)

    def describe(self) -> str:
        return "either " + listed((requirement.describe() for requirement in self.requirements), "or")

    def _opposite(self) -> str:
        return listed(requirement._opposite() for requirement in self.requirements)
