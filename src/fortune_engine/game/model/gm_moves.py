"""The GM's moves."""

from collections.abc import Iterable

import attrs

from fortune_engine.flavor.homebrew import Entry
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.moves import Move, one_or_more
from fortune_engine.game.model.soundness import check_sheet
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.shapes import LongNumber, checked_by
from fortune_engine.mechanics.validation import several


def _entries(value: Entry | Iterable[Entry] | None) -> tuple[Entry, ...]:
    return several(value)


@attrs.frozen
class GmMove(Move):
    """A move that only the GM may make."""


@saved_as("join")
@attrs.frozen
class Join(GmMove):
    """Bring a character into the game. If an encounter is running, they enter it in the next round."""

    character: Character = attrs.field(metadata=checked_by(lambda sheet, _: check_sheet(sheet)))


@saved_as("leave")
@attrs.frozen
class Leave(GmMove):
    """Take a character out of the game, with whatever they summoned."""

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
    """Grant a rest to those named, or to every PC. `method` may be a flavor's own kind of rest."""

    who: tuple[str, ...] = attrs.field(default=(), converter=one_or_more)
    method: str = attrs.field(default="core:rest", kw_only=True)


@saved_as("set-condition")
@attrs.frozen
class SetCondition(GmMove):
    """Give a condition to a character, or to an item of their `gear`, perhaps for some `turns`."""

    who: str
    condition: str
    turns: int | None = attrs.field(default=None, kw_only=True)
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
        number: "health", "good-fortune", "bad-fortune", "luck-points", an NPC's "max-health", the name of
            a counter, or the name of a carried item, for its uses. Of several copies that means the first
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
    """Start taking turns, among `who` or else all the living. The `surprised` miss the first round."""

    who: tuple[str, ...] = attrs.field(default=(), converter=one_or_more)
    surprised: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=one_or_more)


@saved_as("enter-encounter")
@attrs.frozen
class EnterEncounter(GmMove):
    """Bring a bystander into the running encounter, from the next round."""

    who: str


@saved_as("end-encounter")
@attrs.frozen
class EndEncounter(GmMove):
    """Stop taking turns. Timed conditions end, summons leave, and those who cheated death come back."""


@saved_as("new-session")
@attrs.frozen
class NewSession(GmMove):
    """Start a new game session, which refreshes Luck Points."""
