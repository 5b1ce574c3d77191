"""Events: what happened, as typed data that explains itself."""

import attrs

from fortune_engine.errors import printable
from fortune_engine.mechanics.cards import show
from fortune_engine.mechanics.fortune import Pool
from fortune_engine.mechanics.names import Attribute, Ref, counted, listed, spoken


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


def _sum(lines: tuple[Line, ...]) -> str:
    return ", ".join(map(str, lines))


def _verdict(succeeded: bool, critical: bool) -> str:
    return ("critical " if critical else "") + ("success" if succeeded else "failure")


def _left(health: int | None) -> str:
    return "" if health is None else f" (health {health})"


def _moves(change: int) -> str:
    return f"{'gains' if change >= 0 else 'loses'} {abs(change)}"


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


@attrs.frozen
class Attacked(CharacterEvent):
    """An attack begins."""

    targets: tuple[Ref, ...]
    weapon: Ref
    far: bool

    def _words(self) -> str:
        return f"{self.who} attacks {listed(self.targets)} {'from afar ' * self.far}({self.weapon})."


@attrs.frozen
class AbilityUsed(CharacterEvent):
    """A power, an ability or a reaction is used, or a trait is paid for."""

    ability: Ref
    targets: tuple[Ref, ...] = ()

    def _words(self) -> str:
        return f"{self.who} uses {self.ability}{f' on {listed(self.targets)}' * bool(self.targets)}."


@attrs.frozen
class Treated(CharacterEvent):
    """A healing begins."""

    target: Ref
    method: Ref

    def _words(self) -> str:
        if self.who == self.target:
            return f"{self.who} tries to recover ({self.method})."
        return f"{self.who} treats {self.target} ({self.method})."


@attrs.frozen
class CheckBegan(CharacterEvent):
    """A check is set up, with each source of advantage and of bonus Greens."""

    attribute: Attribute
    count: int
    situation: tuple[str, ...]
    advantage: tuple[Line, ...]
    bonus: tuple[Line, ...]

    def _words(self) -> str:
        terms = [counted(self.count, "card")]
        terms += [f"advantage: {_sum(self.advantage)}"] * bool(self.advantage)
        terms += [f"bonus Greens: {_sum(self.bonus)}"] * bool(self.bonus)
        purpose = " to soak" if "soak" in self.situation else ""
        return f"{self.who} checks {self.attribute.title()}{purpose} ({'; '.join(terms)})."


@attrs.frozen
class CardsDrawn(CharacterEvent):
    """A hand is drawn. `total` is the net of the kept `cards` plus bonus Greens."""

    cards: tuple[int, ...]
    discarded: tuple[int, ...]
    total: int

    def _words(self) -> str:
        discards = f", discarding {show(self.discarded)}" * bool(self.discarded)
        return f"{self.who} draws {show(self.cards)}{discards}: total {self.total}."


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
        return (
            f"{self.who}'s check is a {verdict}"
            + f" with {counted(self.greens, 'Green')}" * self.succeeded
            + "."
        )


@attrs.frozen
class D100Rolled(CharacterEvent):
    """A d100 is rolled for a test."""

    roll: int
    target: int

    def _words(self) -> str:
        return f"{self.who} rolls {self.roll} against {self.target}."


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


@attrs.frozen
class FortuneChanged(CharacterEvent):
    """A pool moved by `change`, and now stands at `points`."""

    pool: Pool
    change: int
    points: int
    reason: str

    def _words(self) -> str:
        return f"{self.who} {_moves(self.change)} {self.pool} fortune ({self.reason}; now {self.points})."


@attrs.frozen
class LuckChanged(CharacterEvent):
    """Luck Points moved by `change`, or Luck was `burned`. `points` and `score` are what is left."""

    change: int
    burned: int
    points: int
    score: int
    reason: str

    def _words(self) -> str:
        points = counted(self.points, "Luck Point")
        if self.burned:
            return f"{self.who} burns {self.burned} Luck ({self.reason}; now Luck {self.score}, {points})."
        plural = "s" * (abs(self.change) != 1)
        return f"{self.who} {_moves(self.change)} Luck Point{plural} ({self.reason}; now {self.points})."


@attrs.frozen
class Hit(CharacterEvent):
    """Damage is worked out line by line. It has not landed yet, and may be soaked."""

    lines: tuple[Line, ...]
    damage: int

    def _words(self) -> str:
        return f"{self.who} is hit for {self.damage} ({_sum(self.lines)})."


@attrs.frozen
class Soaked(CharacterEvent):
    """Some waiting damage is soaked, and `left` still waits."""

    amount: int
    left: int

    def _words(self) -> str:
        return f"{self.who} soaks {self.amount}, leaving {self.left}."


@attrs.frozen
class Hurt(CharacterEvent):
    """Damage lands. `health` is what is left, or `None` where it is hidden."""

    damage: int
    health: int | None

    def _words(self) -> str:
        return f"{self.who} takes {self.damage} damage{_left(self.health)}."


@attrs.frozen
class Healed(CharacterEvent):
    """Health comes back. `amount` is what was really gained."""

    amount: int
    health: int | None

    def _words(self) -> str:
        return f"{self.who} regains {self.amount} health{_left(self.health)}."


@attrs.frozen
class Incapacitated(CharacterEvent):
    """Someone falls at 0 health."""

    def _words(self) -> str:
        return f"{self.who} is incapacitated."


@attrs.frozen
class Woke(CharacterEvent):
    """Healing wakes someone."""

    def _words(self) -> str:
        return f"{self.who} is back on their feet."


@attrs.frozen
class WoundIgnored(CharacterEvent):
    """Burned Luck keeps a wound from having any effect."""

    def _words(self) -> str:
        return f"{self.who} ignores the wound."


@attrs.frozen
class Died(CharacterEvent):
    """Someone dies."""

    def _words(self) -> str:
        return f"{self.who} dies."


@attrs.frozen
class DeathCheated(CharacterEvent):
    """Burned Luck saves someone from death."""

    def _words(self) -> str:
        return f"{self.who} cheats death."


@attrs.frozen
class Returned(CharacterEvent):
    """Someone who cheated death comes back."""

    def _words(self) -> str:
        return f"{self.who} is back in play, at 0 health."


@attrs.frozen
class Triggered(CharacterEvent):
    """A trigger fires. Its consequences follow."""

    source: Ref

    def _words(self) -> str:
        return f"{self.who}'s {self.source} takes effect."


@attrs.frozen
class ConditionAdded(CharacterEvent):
    """A character, or an `item` of theirs, gets a condition."""

    condition: Ref
    turns: int | None
    item: Ref | None

    def _words(self) -> str:
        lasting = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        return f"{_bearer(self.who, self.item)} gains the condition {self.condition}{lasting}."


@attrs.frozen
class ConditionLifted(CharacterEvent):
    """A condition ends."""

    condition: Ref
    item: Ref | None

    def _words(self) -> str:
        return f"{_bearer(self.who, self.item)} loses the condition {self.condition}."


def _bearer(who: Ref, item: Ref | None) -> str:
    return f"{who}'s {item}" if item else str(who)


@attrs.frozen
class CounterMoved(CharacterEvent):
    """A counter moved by `change`, and now stands at `value`."""

    counter: Ref
    change: int
    value: int

    def _words(self) -> str:
        return f"{self.who} {_moves(self.change)} {self.counter} (now {self.value})."


@attrs.frozen
class UsesChanged(CharacterEvent):
    """An item's uses moved by `change`, and `uses` are left."""

    item: Ref
    change: int
    uses: int

    def _words(self) -> str:
        return f"{self.who}'s {self.item} {'now ' * (self.change > 0)}has {counted(self.uses, 'use')} left."


@attrs.frozen
class Given(CharacterEvent):
    """The GM gives gear or a trait."""

    content: Ref

    def _words(self) -> str:
        return f"{self.who} gains {self.content}."


@attrs.frozen
class Taken(CharacterEvent):
    """The GM takes gear or a trait."""

    content: Ref

    def _words(self) -> str:
        return f"{self.who} loses {self.content}."


@attrs.frozen
class Corrected(CharacterEvent):
    """The GM sets a number."""

    number: str
    before: int
    value: int

    def _words(self) -> str:
        return f"The GM sets {self.who}'s {spoken(self.number)} from {self.before} to {self.value}."


@attrs.frozen
class Joined(CharacterEvent):
    """Someone joins the game."""

    summoner: Ref | None = None

    def _words(self) -> str:
        return f"{self.summoner} summons {self.who}." if self.summoner else f"{self.who} joins the game."


@attrs.frozen
class Left(CharacterEvent):
    """Someone leaves the game."""

    def _words(self) -> str:
        return f"{self.who} leaves the game."


@attrs.frozen
class Entered(CharacterEvent):
    """A latecomer enters the encounter."""

    def _words(self) -> str:
        return f"{self.who} will act from the next round."


@attrs.frozen
class TurnStarted(CharacterEvent):
    """Someone's turn begins."""

    def _words(self) -> str:
        return f"It is {self.who}'s turn."


@attrs.frozen
class TurnPassed(CharacterEvent):
    """Someone passes, or is `skipped` because they cannot act."""

    skipped: bool

    def _words(self) -> str:
        return f"{self.who} cannot act." if self.skipped else f"{self.who} passes."


@attrs.frozen
class EncounterStarted(Event):
    """Turns begin."""

    order: tuple[Ref, ...]
    surprised: tuple[Ref, ...]

    def _words(self) -> str:
        surprise = f"; surprised: {listed(self.surprised)}" * bool(self.surprised)
        return f"An encounter starts, in the order {', '.join(map(str, self.order))}{surprise}."


@attrs.frozen
class RoundStarted(Event):
    """A round begins."""

    round: int

    def _words(self) -> str:
        return f"Round {self.round} begins."


@attrs.frozen
class NobodyCanAct(Event):
    """The encounter waits for the GM."""

    def _words(self) -> str:
        return "Nobody can act, so play waits for the GM."


@attrs.frozen
class EncounterEnded(Event):
    """Turns end."""

    def _words(self) -> str:
        return "The encounter ends."


@attrs.frozen
class SessionStarted(Event):
    """A new game session begins."""

    def _words(self) -> str:
        return "A new game session starts."


@attrs.frozen
class Reseeded(Event):
    """The GM starts the generator afresh."""

    def _words(self) -> str:
        return "The GM reseeds the deck."


@attrs.frozen
class Cancelled(Event):
    """The GM drops the pending action."""

    def _words(self) -> str:
        return "The GM cancels the action."
