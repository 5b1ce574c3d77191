"""A character's sheet, ready to show."""

from collections.abc import Iterator
from typing import overload

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.flight_points import flight_in_words
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.character import AUDIENCE, GM, Character, Seat, Status
from fortune_engine.game.model.index import index_of
from fortune_engine.game.model.sheet_checks import check_sheet
from fortune_engine.game.play.catalogues import Catalogue, catalogue
from fortune_engine.game.play.described import Described
from fortune_engine.game.play.game import Game, unsealed
from fortune_engine.game.play.holdings import Holdings
from fortune_engine.game.play.layout import Block, LaidOut, Row
from fortune_engine.game.play.secrecy import Glimpse
from fortune_engine.game.play.view import View, view
from fortune_engine.game.stack.table import State, Table
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.luck import Luck
from fortune_engine.mechanics.names import Ref, spoken
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import instance
from fortune_engine.mechanics.wording import counted

__all__ = ["Catalogue", "Described", "Sheet", "catalogue", "sheet"]


@saved_as("sheet")
@attrs.frozen(kw_only=True)
class Sheet(LaidOut):
    """A character, ready to show. `str`, `markdown`, `messages` and `dumps` all take it.

    Attributes:
        id: The character's id.
        name: What events and labels call them.
        npc: They are an NPC.
        secret: The seat may not read this sheet. It has what a `Glimpse` has, and the rest is empty.
        side: Whom they fight for now.
        standing: They are still in the fight.
        down: They are incapacitated.
        dead: They are dead.
        away: They cheated death, and are out of play until the encounter ends.
        hurt: They have lost health.
        ignoring_wound: They burned Luck to keep acting at 0 health.
        hidden: They do not exist for the players yet.
        controlled: They act for someone else's side and seat.
        master: Whoever controls them, if the seat knows of that character.
        controller: The seat that moves them now.
        type: A PC's character type, or an NPC's template.
        tags: What they are, such as "undead".
        tough: Their Tough as it stands now.
        quick: Their Quick as it stands now.
        smart: Their Smart as it stands now.
        own_tough: Their Tough when nothing changes it.
        own_quick: Their Quick when nothing changes it.
        own_smart: Their Smart when nothing changes it.
        health: The health that they have left.
        max_health: The most that they can have.
        temporary_health: It is lost before health.
        fortune: A PC's two pools.
        luck: Their Luck, if they have any.
        edges: Their edges and powers.
        hindrances: Their hindrances.
        gear: Each item, with its uses and its own conditions.
        conditions: Their conditions, with the turns left.
        counters: Their counters, with values and maxima.
        genre_rules: The rules that hold for every PC.
        spent: The abilities, options and triggers that have yet to recharge.
        fled: They fled or yielded, and are out of play until the encounter ends.
        flight: When an NPC flees or yields, as a sentence.
        description: How they look and seem. Only the GM's sheet of an NPC has it.
        notes: Anything else to remember, with the same readers as the description.
    """

    id: str
    name: str
    npc: bool
    secret: bool
    side: str
    standing: bool
    down: bool
    dead: bool
    away: bool = False
    hurt: bool
    ignoring_wound: bool = False
    hidden: bool = False
    controlled: bool = False
    master: Ref | None = None
    controller: Seat | None = None
    type: Described | None = None
    tags: tuple[str, ...] = ()
    tough: int | None = None
    quick: int | None = None
    smart: int | None = None
    own_tough: int | None = None
    own_quick: int | None = None
    own_smart: int | None = None
    health: int | None = None
    max_health: int | None = None
    temporary_health: int | None = None
    fortune: Fortune | None = None
    luck: Luck | None = None
    edges: tuple[Described, ...] = ()
    hindrances: tuple[Described, ...] = ()
    gear: tuple[Described, ...] = ()
    conditions: tuple[Described, ...] = ()
    counters: tuple[Described, ...] = ()
    genre_rules: tuple[Described, ...] = ()
    spent: tuple[Ref, ...] = ()
    fled: bool = False
    flight: str | None = None
    description: str = ""
    notes: str = ""

    @property
    def title(self) -> str:
        """The first line: "Ann (Guard, side: players)"."""
        return f"{self.name} ({f'{self.type.name}, ' if self.type else ''}side: {self.side})"

    @property
    def state(self) -> tuple[str, ...]:
        """How they are, in phrases. Health comes first: `("health 0/5", "down", "Dread 2")`."""
        seeming = "hurt" if self.hurt else "unhurt"
        phrases = [
            seeming if self.secret else f"health {self.health}/{self.max_health}",
            self.temporary_health and f"{self.temporary_health} temporary health",
            self.down and "down",
            self.dead and "dead",
            self.away and "out of play",
            self.fled and "out of the fight",
            self.ignoring_wound and "ignoring the wound",
            self.hidden and "hidden",
            self.controlled and (f"controlled by {self.master.name}" if self.master else "controlled"),
            *(condition.label for condition in self.conditions),
            *(f"{counter.name} {counter.value}" for counter in self.counters if counter.value),
            *(f"{ability.name} is spent" for ability in self.spent),
        ]
        return tuple(str(phrase) for phrase in phrases if phrase)

    @property
    def pools(self) -> tuple[str, ...]:
        """Their fortune and their Luck, a phrase for each that they have."""
        phrases = [
            self.fortune and f"fortune {self.fortune.good} good, {self.fortune.bad} bad",
            self.luck and f"Luck {self.luck.score}, {counted(self.luck.points, 'point')}",
        ]
        return tuple(str(phrase) for phrase in phrases if phrase)

    @property
    def summary(self) -> str:
        """The `state` and the `pools` on one line."""
        return "; ".join([", ".join(self.state), *self.pools])

    @property
    def lines(self) -> tuple[str, ...]:
        """All that stands between the `title` and the `entries`."""
        lines = [] if self.secret else [", ".join(map(self._attribute, ATTRIBUTES))]
        lines.append(self.summary)
        if self.luck:
            lines.append(f"Lucky: {_numbers(self.luck.lucky)}; Unlucky: {_numbers(self.luck.unlucky)}")
        if self.tags:
            lines.append(f"Is: {', '.join(map(spoken, self.tags))}")
        if self.flight:
            lines.append(self.flight)
        notes = self.notes and f"Notes: {self.notes}"
        return (*lines, *filter(None, f"{self.description}\n{notes}".splitlines()))

    @property
    def entries(self) -> tuple[Described, ...]:
        """All that they hold, in the order shown. An item's conditions follow it."""
        gear = [entry for item in self.gear for entry in (item, *item.conditions)]
        traits = [*([self.type] if self.type else []), *self.edges, *self.hindrances]
        return (*traits, *gear, *self.conditions, *self.counters, *self.genre_rules)

    def _attribute(self, attribute: str) -> str:
        now, own = getattr(self, attribute), getattr(self, f"own_{attribute}")
        return f"{attribute.title()} {now}" + ("" if now == own else f" (normally {own})")

    def _blocks(self) -> Iterator[Block]:
        yield Row("title", self.title), *(Row("fact", line) for line in self.lines)
        yield from (entry._rows(f"{entry.noun}: {entry.label}") for entry in self.entries)


def _numbers(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, sorted(numbers))) or "none"


_NOT_GIVEN = "<not given>"


@overload
def sheet(game: Game, who: str, *, seat: Seat = AUDIENCE) -> Sheet: ...
@overload
def sheet(game: Rulebook, who: Character) -> Sheet: ...
def sheet(game: Game | Rulebook, who: str | Character, *, seat: Seat = _NOT_GIVEN) -> Sheet:
    """Someone's sheet, with names, descriptions and effects in words.

    Args:
        game: The game. For a character who is in none, give the rulebook.
        who: An id or a name. With a rulebook, the `Character` itself, which is then shown whole.
        seat: Who is to see it: a player, `GM` or by default `AUDIENCE`. An NPC's sheet is `secret` to all
            but the GM and its controller, and a hidden NPC is as unknown as a name that nobody has.
    """
    if isinstance(game, Rulebook):
        character = instance(who, Character, "With a rulebook in place of a game, the character")
        check_sheet(character)
        if seat not in (_NOT_GIVEN, GM):
            raise BadValueError("A seat has a meaning only in a game. Give the game, and the character's id.")
        state = State((character,), None, (), (), index_of(game, (character,)))
        game, who, seat = unsealed(game, state), character.id, GM
    instance(game, Game, "The game")
    known = game if seat is GM else view(game, AUDIENCE if seat is _NOT_GIVEN else seat)
    seen = known[instance(who, str, "A character's id")]
    return _glimpsed(game, known, seen) if isinstance(seen, Glimpse) else _whole(game, known, seen)


def _glimpsed(game: Game, known: Game | View, seen: Glimpse) -> Sheet:
    return Sheet(
        id=seen.id,
        name=known.name_of(seen.id),
        npc=True,
        secret=True,
        side=seen.side,
        standing=seen.standing,
        down=not (seen.standing or seen.dead or seen.fled),
        fled=seen.fled,
        dead=seen.dead,
        hurt=seen.hurt,
        conditions=Holdings(game.rules, game[seen.id]).conditions(map(Status, seen.conditions)),
    )


def _whole(game: Game, known: Game | View, who: Character) -> Sheet:
    held, thrall = Holdings(game.rules, who), who.thrall
    masters = (Ref(c.id, known.name_of(c.id)) for c in known if c.id == thrall.master) if thrall else iter(())
    return Sheet(
        id=who.id,
        name=known.name_of(who.id),
        npc=who.npc,
        secret=False,
        side=who.side,
        standing=who.standing,
        down=who.incapacitated and not who.away,
        dead=who.dead,
        away=who.away,
        hurt=who.health < who.max_health,
        ignoring_wound=who.ignoring_wound,
        hidden=who.hidden,
        controlled=thrall is not None,
        master=next(masters, None),
        controller=who.controller,
        type=next(iter(held.all_of("type", "npc")), None),
        tags=who.tags,
        tough=game.attribute(who.id, "tough"),
        quick=game.attribute(who.id, "quick"),
        smart=game.attribute(who.id, "smart"),
        own_tough=who.tough,
        own_quick=who.quick,
        own_smart=who.smart,
        health=who.health,
        max_health=who.max_health,
        temporary_health=who.temporary_health,
        fortune=None if who.npc else who.fortune,
        luck=who.luck,
        edges=held.all_of("edge"),
        hindrances=held.all_of("hindrance"),
        gear=held.gear(),
        conditions=held.conditions(who.conditions),
        counters=held.counters(Table(game.rules, game._state)),
        genre_rules=held.genre_rules(),
        spent=held.spent(),
        fled=who.fled,
        flight=flight_in_words(who.flees_when) if who.flees_when else None,
        description=who.description,
        notes=who.notes,
    )
