"""What a seat may know (S2). Every view, sheet, log entry and piece of advice is filtered here.

Each filter is an allow-list, so whatever is new stays secret until it is let through.
"""

from collections.abc import Callable, Iterable, Iterator

import attrs

from fortune_engine import events as kinds
from fortune_engine.events import CharacterEvent, Event, Line
from fortune_engine.flavor.references import parts
from fortune_engine.game.model.character import GM, OPEN_TABLE, Character, Seat, may_read, unnoted
from fortune_engine.game.model.pending import CardsWanted, Decision, Pending, is_secret_from
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as


@saved_as("glimpse")
@attrs.frozen
class Glimpse:
    """What anyone at the table can see of an NPC. `conditions` holds their ids."""

    id: str
    name: str
    side: str
    standing: bool
    dead: bool
    hurt: bool
    conditions: tuple[str, ...]
    fled: bool = False


def seen_cast(characters: Iterable[Character], seat: Seat) -> Iterator[Character | Glimpse]:
    """The sheets that a seat may read, and a glimpse of everyone else who is not hidden."""
    for c in characters:
        if may_read(seat, c):
            yield _as_its_player_sees(c, seat) if c.npc and seat is not GM else c
        elif not c.hidden:
            conditions = tuple(status.id for status in c.conditions if not status.private)
            yield Glimpse(
                c.id, c.name, c.side, c.standing, c.dead, c.health < c.max_health, conditions, c.fled
            )


def _as_its_player_sees(npc: Character, seat: Seat) -> Character:
    """An NPC's notes stay the GM's. So does its point of flight (K10), unless all sheets are open."""
    return unnoted(npc if seat == OPEN_TABLE or not npc.flees_when else attrs.evolve(npc, flees_when=None))


def seen_clocks(clocks: Iterable[TableClock], seat: Seat) -> tuple[TableClock, ...]:
    return tuple(clock for clock in clocks if seat is GM or not clock.secret)


def seen_pending(pending: Pending, about: Character, seat: Seat) -> Pending | None:
    """What the table waits for, with options only for whoever may take them."""
    if is_secret_from(seat, pending, about):
        return None
    pending = attrs.evolve(pending, secret=False)
    if isinstance(pending, Decision) and seat not in (GM, pending.who):
        return attrs.evolve(pending, options=())
    if isinstance(pending, CardsWanted) and pending.deck and not may_read(seat, about):
        return None
    return pending


# What happens in plain sight, whoever it happens to. Any other event about a secret sheet is left out.
_IN_PLAIN_SIGHT = (
    *(kinds.Attacked, kinds.AbilityUsed, kinds.Treated, kinds.CardsDrawn, kinds.CheckEnded, kinds.Soaked),
    *(kinds.DiceRolled, kinds.D100Rolled, kinds.D100Ended, kinds.Incapacitated, kinds.Woke, kinds.Died),
    *(kinds.Joined, kinds.Left, kinds.Entered, kinds.Fled, kinds.TurnStarted, kinds.TurnPassed),
    *(kinds.ControlChanged, kinds.Resisted, kinds.ItemPassed, kinds.HitRedirected, kinds.CameToNothing),
    *(kinds.CardReplaced, kinds.ActsAgain, kinds.Revealed, kinds.Renamed),
)
_UNSEEN = Ref("unseen", "something unseen")


def seen_events(events: Iterable[Event], readable: Callable[[str], bool]) -> tuple[Event, ...]:
    """Events as a player or the audience sees them. `readable` says whose sheets are open to that seat."""
    seen = (_seen(event, readable) for event in filter(None, map(_without_hidden, events)))
    return tuple(filter(None, seen))


def _without_hidden(event: Event) -> Event | None:
    """A list of characters loses its hidden ones. An event that would make no sense without them goes."""

    def shown(refs: tuple[Ref, ...]) -> tuple[Ref, ...]:
        return tuple(ref for ref in refs if not ref.hidden)

    if isinstance(event, kinds.EncounterStarted):
        return kinds.EncounterStarted(shown(event.order), shown(event.surprised))
    if isinstance(event, kinds.OrderChanged):
        return None if event.secret else kinds.OrderChanged(shown(event.order))
    if isinstance(event, kinds.Attacked | kinds.AbilityUsed) and shown(event.targets):
        event = attrs.evolve(event, targets=shown(event.targets))
    return None if any(ref.hidden for ref in parts(event, Ref)) else event


def _seen(event: Event, readable: Callable[[str], bool]) -> Event | None:
    def veiled(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(
            line if line.owner is None or readable(line.owner) else Line(_UNSEEN, line.amount)
            for line in lines
        )

    if not isinstance(event, CharacterEvent):
        return event
    known = readable(event.who.id)
    if isinstance(event, kinds.Hit):
        return attrs.evolve(event, lines=veiled(event.lines), near_misses=())
    if isinstance(event, kinds.CheckBegan):
        shown = event if known else attrs.evolve(event, situation=(), near_misses=(), deck=None, called=False)
        return attrs.evolve(shown, advantage=veiled(event.advantage), bonus=veiled(event.bonus))
    if known or isinstance(event, _IN_PLAIN_SIGHT):
        return event
    if isinstance(event, kinds.Hurt | kinds.Healed):
        return attrs.evolve(event, health=None)
    if isinstance(event, kinds.Transformed):
        return attrs.evolve(event, template=None)
    if isinstance(event, kinds.TemporaryHealthChanged):
        return attrs.evolve(event, points=None)
    if isinstance(event, kinds.ConditionAdded | kinds.ConditionLifted) and event.item is None:
        return event
    return None
