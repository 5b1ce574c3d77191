"""The GM's moves."""

from collections.abc import Iterable

import attrs

from fortune_engine.flavor.homebrew import Entry
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.moves import Move, one_or_more
from fortune_engine.game.model.sheet_checks import check_sheet
from fortune_engine.mechanics.durations import Until
from fortune_engine.mechanics.field_checks import checked_by
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.saved import LongNumber, saved_as
from fortune_engine.mechanics.validation import several


def _entries(value: Entry | Iterable[Entry] | None) -> tuple[Entry, ...]:
    return several(value)


def _if_named(value: str | Iterable[str] | None) -> tuple[str, ...] | None:
    """An empty list means nobody, so it is kept apart from naming no list."""
    return None if value is None else one_or_more(value)


@attrs.frozen
class GmMove(Move):
    """A move that only the GM may make."""


@saved_as("join")
@attrs.frozen
class Join(GmMove):
    """Bring a character into the game. If an encounter is running, they enter it in the next round.

    Attributes:
        count: That many copies of an NPC join, numbered on from any that are there: Goblin 1, Goblin 2.
    """

    character: Character = attrs.field(metadata=checked_by(lambda sheet, _: check_sheet(sheet)))
    count: int = attrs.field(default=1, kw_only=True)


@saved_as("leave")
@attrs.frozen
class Leave(GmMove):
    """Take a character out of the game, with whatever they summoned. Their other NPCs pass to the GM."""

    who: str


@attrs.frozen
class _Transfer(GmMove):
    who: str
    gear: tuple[Entry, ...] = attrs.field(default=(), kw_only=True, converter=_entries)
    edge: tuple[Entry, ...] = attrs.field(default=(), kw_only=True, converter=_entries)
    hindrance: tuple[Entry, ...] = attrs.field(default=(), kw_only=True, converter=_entries)


@saved_as("give")
@attrs.frozen
class Give(_Transfer):
    """Give `gear`, an `edge` or a `hindrance`. Each keyword takes one or several."""


@saved_as("take")
@attrs.frozen
class Take(_Transfer):
    """Take `gear`, an `edge` or a `hindrance` away."""


@saved_as("harm")
@attrs.frozen
class Harm(GmMove):
    """Deal damage. It skips armor and soak unless `direct=False`. `tags` meet vulnerabilities."""

    who: str
    amount: int
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)
    direct: bool = attrs.field(default=True, kw_only=True)


@saved_as("kill")
@attrs.frozen
class Kill(GmMove):
    """Kill a character. With `may_cheat`, one who has Luck may burn it to survive."""

    who: str
    may_cheat: bool = attrs.field(default=False, kw_only=True)


@saved_as("rest")
@attrs.frozen
class Rest(GmMove):
    """Grant a rest to those named, or by default to every PC. `method` may be a flavor's own kind of rest."""

    who: tuple[str, ...] | None = attrs.field(default=None, converter=_if_named)
    method: str = attrs.field(default="core:rest", kw_only=True)


@saved_as("set-condition")
@attrs.frozen
class SetCondition(GmMove):
    """Give a condition to a character, or to an item of their `gear`, for some `turns` or `until` a time.

    Attributes:
        condition: A flavor's, or an invented one: `Homebrew("Prone")`. With a situation, that gives
            disadvantage in it.
    """

    who: str
    condition: Entry
    turns: int | None = attrs.field(default=None, kw_only=True)
    until: Until | None = attrs.field(default=None, kw_only=True)
    gear: str | None = attrs.field(default=None, kw_only=True)


@saved_as("clear-condition")
@attrs.frozen
class ClearCondition(GmMove):
    """Lift a condition from a character, or from an item of their `gear`."""

    who: str
    condition: str
    gear: str | None = attrs.field(default=None, kw_only=True)


@saved_as("correct")
@attrs.frozen
class Correct(GmMove):
    """Set a number in the books. It sets off no trigger.

    Attributes:
        number: "health", "good-fortune", "bad-fortune", "luck-points", "temporary-health", an NPC's
            "max-health" or attribute, the name of a counter,
            or the name of a carried item, for its uses. Of several copies that means the first
            that has another number, and "pistol#2" names the second.
    """

    who: str
    number: str
    value: int


@saved_as("award-luck")
@attrs.frozen
class AwardLuck(GmMove):
    """Award Luck Points, up to the maximum, for a reason that the event records."""

    who: str
    reason: str
    points: int = attrs.field(default=1, kw_only=True)


@saved_as("reseed")
@attrs.frozen
class Reseed(GmMove):
    """Start the generator afresh. With no seed it takes a secret one."""

    seed: LongNumber | str | None = attrs.field(
        default=None, repr=False, metadata=checked_by(lambda seed, _: Rng(seed))
    )


@saved_as("cancel")
@attrs.frozen
class Cancel(GmMove):
    """Drop the rest of the pending action. What has happened, and what was paid, stands."""


@saved_as("start-encounter")
@attrs.frozen
class StartEncounter(GmMove):
    """Start taking turns, among `who` or else all the living. The `surprised` miss the first round.

    A side's name among the surprised, such as "players", means all who are on it. Left out, they are
    those whom the scene says are surprised.
    """

    who: tuple[str, ...] | None = attrs.field(default=None, converter=_if_named)
    surprised: tuple[str, ...] | None = attrs.field(default=None, kw_only=True, converter=_if_named)


@saved_as("enter-encounter")
@attrs.frozen
class EnterEncounter(GmMove):
    """Bring a bystander into the running encounter, from the next round.

    It also brings back someone who fled or yielded, and they then fight to the last.
    """

    who: str


@saved_as("withdraw")
@attrs.frozen
class Withdraw(GmMove):
    """Someone flees or yields: out of the encounter until it ends, and neither down nor dead (K10)."""

    who: str


@saved_as("end-encounter")
@attrs.frozen
class EndEncounter(GmMove):
    """Stop taking turns. Timed conditions end, summons leave, and whoever is out of play comes back."""


@saved_as("new-session")
@attrs.frozen
class NewSession(GmMove):
    """Start a new game session, which refreshes Luck Points."""


def _parts(value: Iterable[Move]) -> tuple[Move, ...]:
    return several(value)


@saved_as("together")
@attrs.frozen
class Together(GmMove):
    """A group check, which passes if at least half of its `parts` succeed (G1). It takes no turn.

    The parts are all `Check`s, or all `LuckTest`s and `D100Test`s. `game.results` then holds each part's
    result, and last the whole's.
    """

    parts: tuple[Move, ...] = attrs.field(converter=_parts)


@saved_as("contest")
@attrs.frozen
class Contest(GmMove):
    """Two checks, or two d100 tests, against each other (G2). It takes no turn.

    `game.results` then holds both results, and last the whole's, which succeeded if the `first` won.
    """

    first: Move
    second: Move


@saved_as("reveal")
@attrs.frozen
class Reveal(GmMove):
    """Let the players know of a hidden NPC."""

    who: str


@saved_as("amend")
@attrs.frozen
class Amend(GmMove):
    """Correct someone's name or attributes. Their id stays, and a PC's attributes must still add up to 6.

    Maximum health follows Tough, unless an NPC's was set apart. The order follows from the next round.
    """

    who: str
    name: str | None = attrs.field(default=None, kw_only=True)
    tough: int | None = attrs.field(default=None, kw_only=True)
    quick: int | None = attrs.field(default=None, kw_only=True)
    smart: int | None = attrs.field(default=None, kw_only=True)


@saved_as("set-clock")
@attrs.frozen
class SetClock(GmMove):
    """Make a clock, which needs a `size`, or change one. A flavor's effects answer if this fills it (X6).

    Attributes:
        secret: True keeps it from the players, and False shows it to them (S2).
    """

    clock: str
    size: int | None = attrs.field(default=None, kw_only=True)
    filled: int | None = attrs.field(default=None, kw_only=True)
    secret: bool | None = attrs.field(default=None, kw_only=True)


@saved_as("remove-clock")
@attrs.frozen
class RemoveClock(GmMove):
    """Take a clock off the table. A flavor's is only emptied, and is as secret as it was."""

    clock: str


@saved_as("use-real-cards")
@attrs.frozen
class UseRealCards(GmMove):
    """Switch `game.manual` on or off. A draw that waits when it goes off is made by the generator."""

    on: bool = True
