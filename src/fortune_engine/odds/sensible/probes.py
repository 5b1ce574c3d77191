"""Probes: what a choice does, tried on a table of a few rounded sheets, and remembered.

A probe depends on its key alone, so what is remembered never changes what is chosen.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import attrs

from fortune_engine.errors import EffectError, IllegalMoveError, LimitError, UnknownNameError
from fortune_engine.flavor.homebrew import Entry, Homebrew
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.creation import create_npc
from fortune_engine.game.model.character import NPCS, PLAYERS, Character, with_numbers
from fortune_engine.game.rules.checks import begin_check
from fortune_engine.game.rules.damage import soak_check
from fortune_engine.game.rules.hands import PLAIN
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.odds.sensible.changes import UNTOUCHED, Prospects, prospects
from fortune_engine.odds.sensible.circumstances import STURDY, Build
from fortune_engine.odds.sensible.look_ahead import (
    ClockMoves,
    clocks_moved,
    do,
    endings,
    extra_action,
    pass_turns,
    skip_ahead,
    small_table,
    summoned,
)
from fortune_engine.odds.sensible.repertoire import Means
from fortune_engine.odds.sensible.rounded_time import Time
from fortune_engine.odds.sensible.singling_out import singling_out

ME, OTHER, _BYSTANDER, _STRANGER = "me", "other", "bystander", "stranger"
_REMEMBERED = 12_000
COMPANY = 4
"""The most friends who join someone in a probe."""


@attrs.frozen(eq=False)
class Look:
    """A rounded sheet. There is one of these for each, which makes it quick to look things up by.

    Attributes:
        company: The friends who must be there too, since they change what this one does or suffers.
    """

    sheet: Character
    company: tuple["Look", ...] = ()


class Probe(NamedTuple):
    """What may come to the one who chooses and to the other party, and who may be summoned.

    Attributes:
        extra: The chance that it brings an extra action.
    """

    own: Prospects = UNTOUCHED
    other: Prospects = UNTOUCHED
    summoned: tuple[tuple[Character, float], ...] = ()
    success: float = 0.0
    extra: float = 0.0
    clocks: ClockMoves = ()


def facing(sheet: Character, singled: bool) -> Character:
    """The sheet, with its conditions singling out the other party of a probe, or else a stranger."""
    return singling_out(sheet, lambda _: OTHER if singled else _STRANGER)


def _stand_in(rules: Rulebook, build: Build) -> Character:
    """An ordinary armed foe."""
    gear: list[Entry] = ["core:sword", *([Homebrew("Armor", armor=build.armor)] if build.armor else [])]
    npc = create_npc(rules, "Stand-in", tough=2, quick=3, smart=2, max_health=build.health, gear=gear)
    return with_numbers(npc, tags=build.tags)


class Probes:
    """The probes of one rulebook, at one time."""

    def __init__(self, rules: Rulebook, time: Time) -> None:
        self.rules, self._time = rules, time
        self.look = lru_cache(_REMEMBERED)(Look)
        # A sheet looks the same in any circumstances, so all its forms share these.
        self.looks_of: Callable[[Character], dict[object, Look]] = lru_cache(2_000)(lambda _: {})
        self.move = lru_cache(_REMEMBERED)(self._move)
        self.frames = lru_cache(_REMEMBERED)(self._frames)
        self.turn = lru_cache(_REMEMBERED)(self._turn)
        self.brought = lru_cache(_REMEMBERED)(self._brought)
        self.soak = lru_cache(_REMEMBERED)(self._soak)
        self._seated = lru_cache(_REMEMBERED)(_seated)
        self.stand_in = lru_cache(16)(partial(_stand_in, rules))
        self._foe = self.look(self.stand_in(STURDY))

    def joined(self, look: Look, company: tuple[Look, ...]) -> Look:
        return self.look(look.sheet, company[:COMPANY]) if company else look

    def _move(
        self, me: Look, means: Means, other: Look | None, friend: bool, aimed: bool, reacting: bool = False
    ) -> Probe | None:
        """`None` if the rules refuse it. With no `other`, it is done to oneself or to nobody.

        An `other` who is not `aimed` at only stands by, while it is done to a foe if it needs one.
        """
        cast = [self._seated(me, ME, _side(me, True))]
        if other:
            cast.append(self._seated(other, OTHER, _side(me, friend)))
        if not other or (not aimed and means.whom != "nobody"):
            cast.append(self._seated(self._foe, _BYSTANDER, _side(me, False)))
        cast += self._company(me, other, friend)
        target = ME if not other else OTHER if aimed else _BYSTANDER
        move = means.at(ME, [] if means.whom == "nobody" else [target])
        return self._tried(cast, other is not None, lambda table: do(table, move), means.option, reacting)

    def _frames(
        self, me: Look, other: Look | None, friend: bool, frames: tuple[Frame, ...], paid: tuple[str, ...]
    ) -> Probe:
        """The rest of an action, whose frames name only `ME` and `OTHER`. `ME` has `paid` for traits."""

        def begin(table: Table) -> None:
            table.stack, table.paid = list(frames), tuple((ME, trait) for trait in paid)

        cast = [
            self._seated(me, ME, _side(me, True)),
            *([self._seated(other, OTHER, _side(me, friend))] if other else []),
            *self._company(me, other, friend),
        ]
        return self._tried(cast, other is not None, begin) or Probe()

    def _company(self, me: Look, other: Look | None, friend: bool) -> list[Character]:
        company = [(each, _side(me, friend)) for each in (other.company if other else ())]
        company += [(each, _side(me, True)) for each in me.company]
        return [self._seated(each, f"friend-{n}", side) for n, (each, side) in enumerate(company)]

    def _turn(self, me: Look) -> Probe:
        """What the start and the end of a turn bring, such as poison."""

        def begin(table: Table) -> None:
            skip_ahead(table)
            pass_turns(ME, table, 1)

        return self._tried(self._with_a_foe(me), True, begin) or Probe()

    def _with_a_foe(self, me: Look) -> list[Character]:
        return [self._seated(me, ME, _side(me, True)), self._seated(self._foe, OTHER, _side(me, False))]

    def _brought(self, me: Look, event: Callable[[Table], None]) -> Probe:
        """What comes of something that happens to `ME` unasked."""
        friend = self._seated(self._foe, _BYSTANDER, _side(me, True))
        return self._tried([*self._with_a_foe(me), friend], True, event) or Probe()

    def _soak(self, me: Look) -> float:
        """The Greens of a check to soak, on average."""
        table = self._table(self._with_a_foe(me))
        try:
            begin_check(table, soak_check(ME, (OTHER,)), PLAIN)
            ended = endings(table, (ME,))
        except (EffectError, LimitError):
            return 0.0
        return sum(chance * end.envelope.results[0].degrees for chance, end in ended if end.envelope.results)

    def _table(self, cast: list[Character]) -> Table:
        fighting, passed, clocks = self._time
        table = small_table(self.rules, cast, fighting=fighting)
        table.envelope.results, table.clocks = (), clocks
        if table.encounter and passed:
            table.encounter = attrs.evolve(table.encounter, passed=passed)
        return table

    def _tried(
        self,
        cast: list[Character],
        paired: bool,
        begin: Callable[[Table], None],
        option: str | None = None,
        reacting: bool = False,
    ) -> Probe | None:
        table = self._table(cast)
        try:
            begin(table)
            ended = endings(table, (ME, OTHER), option=option, reacting=(OTHER,) * reacting)
        except (IllegalMoveError, UnknownNameError):
            return None
        except (EffectError, LimitError):
            # An effect may fail only on so small a table. If it is really at fault, play will show it.
            return Probe()
        return Probe(
            prospects(cast[0], ended),
            prospects(cast[1], ended) if paired else UNTOUCHED,
            summoned({c.id for c in cast}, ended),
            sum(
                chance for chance, end in ended if end.envelope.results and end.envelope.results[0].succeeded
            ),
            extra_action(ended),
            clocks_moved(self._time.clocks, ended),
        )


def _side(me: Look, friend: bool) -> str:
    """Whoever chooses is on the players' side only if they really are, since an effect may aim at that."""
    return PLAYERS if (me.sheet.side == PLAYERS) == friend else NPCS


def _seated(look: Look, id: str, side: str) -> Character:
    sheet = singling_out(look.sheet, lambda who: ME if who == OTHER and id != ME else who)
    return with_numbers(sheet, id=id, side=side)
