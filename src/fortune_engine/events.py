"""What happened in a move, as typed data that explains itself. Later releases may add kinds of event."""

from typing import Literal

import attrs

from fortune_engine.errors import printable
from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.cards import Deck, deck_in_words, show
from fortune_engine.mechanics.fortune import Pool
from fortune_engine.mechanics.names import Ref, spoken
from fortune_engine.mechanics.saved import added_in, saved_as
from fortune_engine.mechanics.wording import counted, listed

__all__ = [
    "AbilityUsed",
    "ActsAgain",
    "Attacked",
    "CameToNothing",
    "Cancelled",
    "CardReplaced",
    "CardsDrawn",
    "CharacterEvent",
    "CheckBegan",
    "CheckEnded",
    "ClockMoved",
    "ClockRemoved",
    "ConditionAdded",
    "ConditionLifted",
    "ContestEnded",
    "ControlChanged",
    "Corrected",
    "CounterMoved",
    "CriticalRolled",
    "D100Ended",
    "D100Rolled",
    "DeathCheated",
    "Died",
    "EncounterEnded",
    "EncounterStarted",
    "Entered",
    "Event",
    "FightStalled",
    "FortuneChanged",
    "Given",
    "GroupEnded",
    "Healed",
    "Hit",
    "HitRedirected",
    "Hurt",
    "Incapacitated",
    "ItemPassed",
    "Joined",
    "Left",
    "Line",
    "LuckChanged",
    "NobodyCanAct",
    "OrderChanged",
    "RealCardsSwitched",
    "Ref",
    "Renamed",
    "Reseeded",
    "Resisted",
    "Returned",
    "Revealed",
    "RoundStarted",
    "SceneChanged",
    "SessionStarted",
    "Soaked",
    "Taken",
    "TemporaryHealthChanged",
    "Treated",
    "Triggered",
    "TurnPassed",
    "TurnStarted",
    "UsesChanged",
    "Woke",
    "WoundIgnored",
]


@saved_as("line")
@attrs.frozen
class Line:
    """One term of a sum, with where it came from.

    Attributes:
        source: The edge, item or rule.
        amount: What it adds, or takes away.
        owner: The id of the character whose sheet it is on.
    """

    source: Ref
    amount: int
    owner: str | None = None

    def __str__(self) -> str:
        return f"{self.source} {self.amount:+d}"


Cause = Literal[
    "earned",
    "effect",
    "price",
    "redraw",
    "soak",
    "reroll",
    "add-degree",
    "negate-critical",
    "ignore-wound",
    "cheat-death",
    "new-session",
    "change-story",
    "burn-luck",
    "award-luck",
]
NearMisses = tuple[tuple[str, str], ...]


def _slips(near_misses: NearMisses) -> str:
    return "".join(f" Nothing looks for {tag!r}. Did you mean {near!r}?" for tag, near in near_misses)


def _sum(lines: tuple[Line, ...]) -> str:
    return ", ".join(map(str, lines))


def _verdict(succeeded: bool, critical: bool) -> str:
    return ("critical " if critical else "") + ("success" if succeeded else "failure")


def _left(health: int | None) -> str:
    return "" if health is None else f" (health {health})"


def _moves(change: int) -> str:
    return f"{'gains' if change >= 0 else 'loses'} {abs(change)}"


@saved_as("event", family=True)
@attrs.frozen
class Event:
    """The base of every event. `str(event)` is a plain English sentence."""

    def _words(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return printable(self._words())


@attrs.frozen
class CharacterEvent(Event):
    """An event about one character, `who`."""

    who: Ref


@saved_as("attacked")
@attrs.frozen
class Attacked(CharacterEvent):
    """An attack begins."""

    targets: tuple[Ref, ...]
    weapon: Ref
    far: bool

    def _words(self) -> str:
        reach = " from afar" if self.far else ""
        return f"{self.who} attacks {listed(self.targets)}{reach} ({self.weapon})."


@saved_as("ability-used")
@attrs.frozen
class AbilityUsed(CharacterEvent):
    """A power, an ability or a reaction is used, or a trait is paid for."""

    ability: Ref
    targets: tuple[Ref, ...] = ()

    def _words(self) -> str:
        aim = f" on {listed(self.targets)}" if self.targets else ""
        return f"{self.who} uses {self.ability}{aim}."


@saved_as("treated")
@attrs.frozen
class Treated(CharacterEvent):
    """A healing begins."""

    target: Ref
    method: Ref

    def _words(self) -> str:
        if self.who == self.target:
            return f"{self.who} tries to recover ({self.method})."
        return f"{self.who} treats {self.target} ({self.method})."


@saved_as("check-began")
@attrs.frozen
class CheckBegan(CharacterEvent):
    """A check is set up, with each source of advantage and of bonus Greens.

    Attributes:
        near_misses: Pairs of a tag that was given and that nothing looks for, and the one likely meant.
        deck: The deck for this check, if it is not the table's.
    """

    attribute: Attribute
    count: int
    situation: tuple[str, ...]
    advantage: tuple[Line, ...]
    bonus: tuple[Line, ...]
    near_misses: NearMisses = attrs.field(default=(), metadata=added_in(2))
    deck: Deck | None = attrs.field(default=None, metadata=added_in(2))

    def _words(self) -> str:
        terms = [counted(self.count, "card")]
        if self.deck:
            terms.append(f"a deck of {deck_in_words(self.deck)}")
        if self.advantage:
            terms.append(f"advantage: {_sum(self.advantage)}")
        if self.bonus:
            terms.append(f"bonus Greens: {_sum(self.bonus)}")
        purpose = " to soak" if "soak" in self.situation else ""
        check = f"{self.who} checks {self.attribute.title()}{purpose} ({'; '.join(terms)})."
        return check + _slips(self.near_misses)


@saved_as("cards-drawn")
@attrs.frozen
class CardsDrawn(CharacterEvent):
    """A hand is drawn. `total` is the net of the kept `cards` plus bonus Greens."""

    cards: tuple[int, ...]
    discarded: tuple[int, ...]
    total: int

    def _words(self) -> str:
        discards = f", discarding {show(self.discarded)}" if self.discarded else ""
        return f"{self.who} draws {show(self.cards)}{discards}: total {self.total}."


@saved_as("critical-rolled")
@attrs.frozen
class CriticalRolled(CharacterEvent):
    """A Major card sent a check to the d100, to see whether it is a critical."""

    roll: int
    score: int
    succeeded: bool
    critical: bool

    def _words(self) -> str:
        found = f"a {_verdict(self.succeeded, True)}" if self.critical else "no critical"
        return f"{self.who} rolls {self.roll} against Luck {self.score}: {found}."


@saved_as("check-ended")
@attrs.frozen
class CheckEnded(CharacterEvent):
    """A check is over. A total of 0 is a `tie`, which fails unless a house rule says otherwise."""

    cards: tuple[int, ...]
    total: int
    succeeded: bool
    greens: int
    critical: bool

    @property
    def tie(self) -> bool:
        """Whether the total is 0."""
        return self.total == 0

    def _words(self) -> str:
        verdict = _verdict(self.succeeded, self.critical)
        if self.tie:
            return f"{self.who}'s check is a tie, which counts as a {verdict}."
        margin = f" with {counted(self.greens, 'Green')}" if self.succeeded else ""
        return f"{self.who}'s check is a {verdict}{margin}."


@saved_as("d100-rolled")
@attrs.frozen
class D100Rolled(CharacterEvent):
    """A d100 is rolled for a test."""

    roll: int
    target: int

    def _words(self) -> str:
        return f"{self.who} rolls {self.roll} against {self.target}."


@saved_as("d100-ended")
@attrs.frozen
class D100Ended(CharacterEvent):
    """A d100 test is over. `degrees` are of success or of failure."""

    roll: int
    target: int
    succeeded: bool
    degrees: int
    critical: bool

    def _words(self) -> str:
        verdict = _verdict(self.succeeded, self.critical)
        return f"{self.who}'s test is a {verdict} by {counted(self.degrees, 'degree')}."


@saved_as("fortune-changed")
@attrs.frozen
class FortuneChanged(CharacterEvent):
    """A pool moved by `change`, and now stands at `points`.

    Attributes:
        reason: Why, in English.
        cause: Why, for programs: "earned", "effect", "price", or the move that spent it, such as "redraw".
        about: What a price was paid for, or the NPC for whom the GM spent it.
    """

    pool: Pool
    change: int
    points: int
    reason: str
    cause: Cause | None = attrs.field(default=None, eq=False, metadata=added_in(2))
    about: Ref | None = attrs.field(default=None, eq=False, metadata=added_in(2))

    def _words(self) -> str:
        return f"{self.who} {_moves(self.change)} {self.pool} fortune ({self.reason}; now {self.points})."


@saved_as("luck-changed")
@attrs.frozen
class LuckChanged(CharacterEvent):
    """Luck Points moved by `change`, or Luck was `burned`. `points` and `score` are what is left.

    Attributes:
        reason: Why, in English or in the words that a player or the GM gave.
        cause: Why, for programs: "price", or the move that did it, such as "reroll" or "new-session".
        about: What a price was paid for.
    """

    change: int
    burned: int
    points: int
    score: int
    reason: str
    cause: Cause | None = attrs.field(default=None, eq=False, metadata=added_in(2))
    about: Ref | None = attrs.field(default=None, eq=False, metadata=added_in(2))

    def _words(self) -> str:
        points = counted(self.points, "Luck Point")
        if self.burned:
            return f"{self.who} burns {self.burned} Luck ({self.reason}; now Luck {self.score}, {points})."
        plural = "" if abs(self.change) == 1 else "s"
        return f"{self.who} {_moves(self.change)} Luck Point{plural} ({self.reason}; now {self.points})."


@saved_as("hit")
@attrs.frozen
class Hit(CharacterEvent):
    """Damage is worked out line by line. It has not landed yet, and may be soaked.

    Attributes:
        near_misses: As for `CheckBegan`, among the tags of the GM's `Harm`.
    """

    lines: tuple[Line, ...]
    damage: int
    near_misses: NearMisses = attrs.field(default=(), metadata=added_in(2))

    def _words(self) -> str:
        return f"{self.who} is hit for {self.damage} ({_sum(self.lines)}).{_slips(self.near_misses)}"


@saved_as("soaked")
@attrs.frozen
class Soaked(CharacterEvent):
    """Some waiting damage is soaked, and `left` still waits."""

    amount: int
    left: int

    def _words(self) -> str:
        return f"{self.who} soaks {self.amount}, leaving {self.left}."


@saved_as("hurt")
@attrs.frozen
class Hurt(CharacterEvent):
    """Damage lands. `health` is what is left, or `None` where it is hidden."""

    damage: int
    health: int | None

    def _words(self) -> str:
        return f"{self.who} takes {self.damage} damage{_left(self.health)}."


@saved_as("healed")
@attrs.frozen
class Healed(CharacterEvent):
    """Health comes back. `amount` is what was really gained."""

    amount: int
    health: int | None

    def _words(self) -> str:
        return f"{self.who} regains {self.amount} health{_left(self.health)}."


@saved_as("incapacitated")
@attrs.frozen
class Incapacitated(CharacterEvent):
    """Someone falls at 0 health."""

    def _words(self) -> str:
        return f"{self.who} is incapacitated."


@saved_as("woke")
@attrs.frozen
class Woke(CharacterEvent):
    """Healing wakes someone."""

    def _words(self) -> str:
        return f"{self.who} is back on their feet."


@saved_as("wound-ignored")
@attrs.frozen
class WoundIgnored(CharacterEvent):
    """Burned Luck keeps a wound from having any effect."""

    def _words(self) -> str:
        return f"{self.who} ignores the wound."


@saved_as("died")
@attrs.frozen
class Died(CharacterEvent):
    """Someone dies."""

    def _words(self) -> str:
        return f"{self.who} dies."


@saved_as("death-cheated")
@attrs.frozen
class DeathCheated(CharacterEvent):
    """Burned Luck saves someone from death."""

    def _words(self) -> str:
        return f"{self.who} cheats death."


@saved_as("returned")
@attrs.frozen
class Returned(CharacterEvent):
    """Someone who cheated death comes back."""

    def _words(self) -> str:
        return f"{self.who} is back in play, at 0 health."


@saved_as("triggered")
@attrs.frozen
class Triggered(CharacterEvent):
    """A trigger fires. Its consequences follow. It is `innate` if its source is their type or template."""

    source: Ref
    innate: bool = attrs.field(default=False, eq=False, metadata=added_in(2))

    def _words(self) -> str:
        if self.who.name.rstrip("0123456789 ") == self.source.name:
            return f"{self.who}'s nature takes effect."
        return f"{self.who}'s {self.source}{' nature' if self.innate else ''} takes effect."


@saved_as("condition-added")
@attrs.frozen
class ConditionAdded(CharacterEvent):
    """A character, or an `item` of theirs, gets a condition."""

    condition: Ref
    turns: int | None
    item: Ref | None

    def _words(self) -> str:
        lasting = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        return f"{_bearer(self.who, self.item)} gains the condition {self.condition}{lasting}."


@saved_as("condition-lifted")
@attrs.frozen
class ConditionLifted(CharacterEvent):
    """A condition ends."""

    condition: Ref
    item: Ref | None

    def _words(self) -> str:
        return f"{_bearer(self.who, self.item)} loses the condition {self.condition}."


def _bearer(who: Ref, item: Ref | None) -> str:
    return f"{who}'s {item}" if item else str(who)


@saved_as("counter-moved")
@attrs.frozen
class CounterMoved(CharacterEvent):
    """A counter moved by `change`, and now stands at `value`."""

    counter: Ref
    change: int
    value: int

    def _words(self) -> str:
        return f"{self.who} {_moves(self.change)} {self.counter} (now {self.value})."


@saved_as("uses-changed")
@attrs.frozen
class UsesChanged(CharacterEvent):
    """An item's uses moved by `change`, and `uses` are left."""

    item: Ref
    change: int
    uses: int

    def _words(self) -> str:
        has = "now has" if self.change > 0 else "has"
        return f"{self.who}'s {self.item} {has} {counted(self.uses, 'use')} left."


@saved_as("given")
@attrs.frozen
class Given(CharacterEvent):
    """The GM or an effect gives gear or a trait."""

    content: Ref

    def _words(self) -> str:
        return f"{self.who} gains {self.content}."


@saved_as("taken")
@attrs.frozen
class Taken(CharacterEvent):
    """The GM or an effect takes gear or a trait."""

    content: Ref

    def _words(self) -> str:
        return f"{self.who} loses {self.content}."


@saved_as("corrected")
@attrs.frozen
class Corrected(CharacterEvent):
    """The GM sets a number."""

    number: str
    before: int
    value: int

    def _words(self) -> str:
        return f"The GM sets {self.who}'s {spoken(self.number)} from {self.before} to {self.value}."


@saved_as("joined")
@attrs.frozen
class Joined(CharacterEvent):
    """Someone joins the game."""

    summoner: Ref | None = None

    def _words(self) -> str:
        return f"{self.summoner} summons {self.who}." if self.summoner else f"{self.who} joins the game."


@saved_as("left")
@attrs.frozen
class Left(CharacterEvent):
    """Someone leaves the game."""

    def _words(self) -> str:
        return f"{self.who} leaves the game."


@saved_as("entered")
@attrs.frozen
class Entered(CharacterEvent):
    """A latecomer enters the encounter."""

    def _words(self) -> str:
        return f"{self.who} will act from the next round."


@saved_as("turn-started")
@attrs.frozen
class TurnStarted(CharacterEvent):
    """Someone's turn begins."""

    def _words(self) -> str:
        return f"It is {self.who}'s turn."


@saved_as("turn-passed")
@attrs.frozen
class TurnPassed(CharacterEvent):
    """Someone passes, or is `skipped` because they cannot act."""

    skipped: bool

    def _words(self) -> str:
        return f"{self.who} cannot act." if self.skipped else f"{self.who} passes."


@saved_as("encounter-started")
@attrs.frozen
class EncounterStarted(Event):
    """Turns begin."""

    order: tuple[Ref, ...]
    surprised: tuple[Ref, ...]

    def _words(self) -> str:
        surprise = f"; surprised: {listed(self.surprised)}" if self.surprised else ""
        return f"An encounter starts, in the order {', '.join(map(str, self.order))}{surprise}."


@saved_as("round-started")
@attrs.frozen
class RoundStarted(Event):
    """A round begins."""

    round: int

    def _words(self) -> str:
        return f"Round {self.round} begins."


@saved_as("nobody-can-act")
@attrs.frozen
class NobodyCanAct(Event):
    """The encounter waits for the GM."""

    def _words(self) -> str:
        return "Nobody can act, so play waits for the GM."


@saved_as("encounter-ended")
@attrs.frozen
class EncounterEnded(Event):
    """Turns end."""

    def _words(self) -> str:
        return "The encounter ends."


@saved_as("session-started")
@attrs.frozen
class SessionStarted(Event):
    """A new game session begins."""

    def _words(self) -> str:
        return "A new game session starts."


@saved_as("reseeded")
@attrs.frozen
class Reseeded(Event):
    """The GM starts the generator afresh."""

    def _words(self) -> str:
        return "The GM reseeds the deck."


@saved_as("cancelled")
@attrs.frozen
class Cancelled(Event):
    """The GM drops the pending action."""

    def _words(self) -> str:
        return "The GM cancels the action."


@saved_as("fight-stalled", since=2)
@attrs.frozen
class FightStalled(Event):
    """`autoplay` gives up on a fight, in which no health has changed for `quiet` rounds.

    It is a `stalemate` if it cannot end. Otherwise it has only gone on past the limit of rounds.
    """

    stalemate: bool
    quiet: int

    def _words(self) -> str:
        if not self.stalemate:
            return "The fight has gone on past the limit of rounds, though it may yet end."
        cause = f"Nobody has been hurt for {counted(self.quiet, 'round')}" if self.quiet else "Nobody can win"
        return f"{cause}, so the fight is a stalemate."


@saved_as("temporary-health-changed", since=2)
@attrs.frozen
class TemporaryHealthChanged(CharacterEvent):
    """Temporary health moved by `change`. `points` is what is left, or `None` where it is hidden."""

    change: int
    points: int | None

    def _words(self) -> str:
        left = "" if self.points is None else f" (now {self.points})"
        return f"{self.who} {_moves(self.change)} temporary health{left}."


@saved_as("control-changed", since=2)
@attrs.frozen
class ControlChanged(CharacterEvent):
    """Someone falls under the control of a `master` or, with none, is free again."""

    master: Ref | None

    def _words(self) -> str:
        return f"{self.master} controls {self.who}." if self.master else f"{self.who} is free of control."


@saved_as("resisted", since=2)
@attrs.frozen
class Resisted(CharacterEvent):
    """Someone is immune to the condition that an effect would give them."""

    condition: Ref

    def _words(self) -> str:
        return f"{self.who} is immune to {self.condition}."


@saved_as("item-passed", since=2)
@attrs.frozen
class ItemPassed(CharacterEvent):
    """An item goes from `who` to someone else. It is handed over, unless it is `taken` from them."""

    to: Ref
    item: Ref
    taken: bool

    def _words(self) -> str:
        if self.taken:
            return f"{self.to} takes {self.item} from {self.who}."
        return f"{self.who} hands {self.item} to {self.to}."


@saved_as("hit-redirected", since=2)
@attrs.frozen
class HitRedirected(CharacterEvent):
    """Someone takes the hit that was `meant_for` another."""

    meant_for: Ref

    def _words(self) -> str:
        return f"{self.who} takes the hit for {self.meant_for}."


@saved_as("came-to-nothing", since=2)
@attrs.frozen
class CameToNothing(CharacterEvent):
    """Someone's action is paid for, and does nothing: a reaction `cancelled` it, or it could not work."""

    cancelled: bool

    def _words(self) -> str:
        return f"{self.who}'s action {'is cancelled' if self.cancelled else 'comes to nothing'}."


@saved_as("card-replaced", since=2)
@attrs.frozen
class CardReplaced(CharacterEvent):
    """A held `card` takes the place of the `replaced` one, which makes the hand's `total`."""

    card: int
    replaced: int
    total: int

    def _words(self) -> str:
        return (
            f"{self.who} plays {show([self.card])} in place of {show([self.replaced])}: total {self.total}."
        )


@saved_as("acts-again", since=2)
@attrs.frozen
class ActsAgain(CharacterEvent):
    """Someone has an extra action, so it is still their turn."""

    def _words(self) -> str:
        return f"{self.who} acts again."


@saved_as("order-changed", since=2)
@attrs.frozen
class OrderChanged(Event):
    """A round begins with another order of turns."""

    order: tuple[Ref, ...]

    def _words(self) -> str:
        return f"The order is now {', '.join(map(str, self.order))}."


@saved_as("clock-moved", since=2)
@attrs.frozen
class ClockMoved(Event):
    """A clock is set, or moves by `change`. It now stands at `filled` of its `size`."""

    clock: Ref
    change: int
    filled: int
    size: int

    def _words(self) -> str:
        full = ", and is full" if self.filled == self.size else ""
        return f"The clock {self.clock} stands at {self.filled} of {self.size}{full}."


@saved_as("clock-removed", since=2)
@attrs.frozen
class ClockRemoved(Event):
    """The GM takes a clock off the table."""

    clock: Ref

    def _words(self) -> str:
        return f"The clock {self.clock} is put away."


@saved_as("revealed", since=2)
@attrs.frozen
class Revealed(CharacterEvent):
    """A hidden NPC comes into view."""

    def _words(self) -> str:
        return f"{self.who} is revealed."


@saved_as("renamed", since=2)
@attrs.frozen
class Renamed(CharacterEvent):
    """The GM corrects a name. `who` has the new one, and the same id."""

    before: str

    def _words(self) -> str:
        return f"{self.before} is now called {self.who}."


@saved_as("group-ended", since=2)
@attrs.frozen
class GroupEnded(Event):
    """A group check is over. It `succeeded` if at least half of its `members` have `passed`."""

    members: tuple[Ref, ...]
    passed: int
    succeeded: bool

    def _words(self) -> str:
        verdict = "succeeds" if self.succeeded else "fails"
        return f"The group {verdict}: {self.passed} of {len(self.members)} passed."


@saved_as("contest-ended", since=2)
@attrs.frozen
class ContestEnded(Event):
    """A contest is over. With no `winner`, it is a tie."""

    first: Ref
    second: Ref
    winner: Ref | None
    margin: int

    def _words(self) -> str:
        if self.winner is None:
            return f"Neither {self.first} nor {self.second} wins the contest."
        loser = self.second if self.winner == self.first else self.first
        return f"{self.winner} wins the contest with {loser}, by {self.margin}."


@saved_as("scene-changed", since=2)
@attrs.frozen
class SceneChanged(Event):
    """The game moves on to the next scene, whose `title` may be ""."""

    title: str

    def _words(self) -> str:
        return f"A new scene begins: {self.title.rstrip('.')}." if self.title else "A new scene begins."


@saved_as("real-cards-switched", since=2)
@attrs.frozen
class RealCardsSwitched(Event):
    """The GM switches real cards and dice `on` or off."""

    on: bool

    def _words(self) -> str:
        return "The table now uses real cards and dice." if self.on else "The engine now draws and rolls."
