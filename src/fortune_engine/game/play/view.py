"""What each seat may see, of a game and of its events. Both are built from allow-lists."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import attrs

from fortune_engine import events as kinds
from fortune_engine.events import CharacterEvent, Event, Line
from fortune_engine.flavor.references import parts
from fortune_engine.game.model.character import AUDIENCE, GM, Character, Seat, may_read
from fortune_engine.game.model.pending import Decision, Pending, is_secret_from
from fortune_engine.game.model.table_clock import TableClock
from fortune_engine.game.play.game import Game
from fortune_engine.mechanics.names import Ref, is_known
from fortune_engine.mechanics.roster import Roster
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import instance, several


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


@saved_as("view")
@attrs.frozen(slots=False)
class View:
    """What one seat may see of a game. It is safe to send to that player, and has no generator.

    `view["raider"]` is a `Character` or a `Glimpse`. The other fields are those of `Game`.

    Attributes:
        seat: Whose view it is.
        characters: The sheets that they may read: every PC's, and those of the NPCs that they control.
        others: Everyone else who is not hidden.
        turn: `None` also while it is a hidden NPC's.
        pending: What is pending, unless that is a secret. A decision that is not theirs has no options.
    """

    seat: Seat
    revision: int
    round: int
    turn: str | None
    order: tuple[str, ...]
    characters: tuple[Character, ...]
    others: tuple[Glimpse, ...]
    pending: Pending | None
    clocks: tuple[TableClock, ...] = ()

    def __iter__(self) -> Iterator[Character | Glimpse]:
        return iter((*self.characters, *self.others))

    def __getitem__(self, who: str) -> Character | Glimpse:
        return self._by_id[self._roster.find(who)]

    def __contains__(self, who: str) -> bool:
        return is_known(self.__getitem__, who)

    def name_of(self, who: str) -> str:
        """What events and labels call someone, as `Game.name_of` gives it."""
        return self._roster[self._roster.find(who)].name

    @cached_property
    def _by_id(self) -> dict[str, Character | Glimpse]:
        return {each.id: each for each in self}

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self, {character.id for character in self.characters if character.hidden})


def _seat(game: Game, who: Seat) -> Seat:
    instance(game, Game, "The game")
    return who if who in (GM, AUDIENCE) else game[who].id


def view(game: Game, who: Seat) -> View:
    """What a player, `GM` or `AUDIENCE` may see of a game. For all but the GM, a hidden NPC is not in it."""
    seat, pending = _seat(game, who), game.pending
    known = {c.id: c for c in game.characters if seat is GM or not c.hidden}
    if pending and is_secret_from(seat, pending, game[pending.about]):
        pending = None
    if isinstance(pending, Decision) and seat not in (GM, pending.who):
        pending = attrs.evolve(pending, options=())
    others = tuple(
        Glimpse(
            c.id,
            c.name,
            c.side,
            c.standing,
            c.dead,
            c.health < c.max_health,
            tuple(s.id for s in c.conditions),
        )
        for c in known.values()
        if not may_read(seat, c)
    )
    sheets = tuple(character for character in game.characters if may_read(seat, character))
    turn, order = game.turn if game.turn in known else None, tuple(who for who in game.order if who in known)
    return View(seat, game.revision, game.round, turn, order, sheets, others, pending, game.clocks)


# What happens in plain sight, whoever it happens to. Any other event about a hidden sheet is left out.
_IN_PLAIN_SIGHT = (
    *(kinds.Attacked, kinds.AbilityUsed, kinds.Treated, kinds.CardsDrawn, kinds.CheckEnded, kinds.Soaked),
    *(kinds.D100Rolled, kinds.D100Ended, kinds.Incapacitated, kinds.Woke, kinds.Died),
    *(kinds.Joined, kinds.Left, kinds.Entered, kinds.TurnStarted, kinds.TurnPassed),
    *(kinds.ControlChanged, kinds.Resisted, kinds.ItemPassed, kinds.HitRedirected, kinds.CameToNothing),
    *(kinds.CardReplaced, kinds.ActsAgain, kinds.Revealed, kinds.Renamed),
)
_UNSEEN = Ref("unseen", "something unseen")


def view_events(game: Game, events: Iterable[Event], who: Seat) -> tuple[Event, ...]:
    """The events as a player, `GM` or `AUDIENCE` may see them. `game` is the one that came with them.

    An NPC's health, counters and uses are left out, and its traits and armor go unnamed. Nothing
    mentions an NPC that was hidden at the time.
    """
    seat = _seat(game, who)
    readable = {character.id for character in game.characters if may_read(seat, character)}
    given: tuple[object, ...] = several(events)
    told = [instance(event, Event, "Each event") for event in given]
    if seat is GM:
        return tuple(told)
    seen = (_seen(event, readable.__contains__) for event in filter(None, map(_without_hidden, told)))
    return tuple(event for event in seen if event is not None)


def _without_hidden(event: Event) -> Event | None:
    """A list of characters loses its hidden ones. An event that would make no sense without them goes."""

    def shown(refs: tuple[Ref, ...]) -> tuple[Ref, ...]:
        return tuple(ref for ref in refs if not ref.hidden)

    if isinstance(event, kinds.EncounterStarted):
        return kinds.EncounterStarted(shown(event.order), shown(event.surprised))
    if isinstance(event, kinds.OrderChanged):
        return kinds.OrderChanged(shown(event.order))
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
        shown = event if known else attrs.evolve(event, situation=(), near_misses=(), deck=None)
        return attrs.evolve(shown, advantage=veiled(event.advantage), bonus=veiled(event.bonus))
    if known or isinstance(event, _IN_PLAIN_SIGHT):
        return event
    if isinstance(event, kinds.Hurt | kinds.Healed):
        return attrs.evolve(event, health=None)
    if isinstance(event, kinds.TemporaryHealthChanged):
        return attrs.evolve(event, points=None)
    if isinstance(event, kinds.ConditionAdded | kinds.ConditionLifted) and event.item is None:
        return event
    return None
