"""Encounters and turns (K7, K8, K10)."""

from collections.abc import Container, Iterable
from functools import partial
from typing import Literal

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import (
    ActsAgain,
    Entered,
    Fled,
    NobodyCanAct,
    OrderChanged,
    RoundStarted,
    TurnPassed,
    TurnStarted,
)
from fortune_engine.game.effects.bound_conditions import lapse
from fortune_engine.game.effects.expiry import close_turn, count_turn, reach
from fortune_engine.game.effects.fleeing import fleeing
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.effects.recent_history import rounds_counted, turn_has_ended
from fortune_engine.game.effects.stat_changes import modified, score
from fortune_engine.game.effects.trigger_firing import fire, fire_for_all, is_heard
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import asker
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.durations import FLEETING, Until
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as

# How many rounds may go by with everyone helpless before play waits for the GM.
_IDLE_ROUNDS = 10


def in_order(table: Table, ids: Iterable[str]) -> tuple[str, ...]:
    """By Quick and initiative; ties go to PCs, then to whoever joined the game first (K7, X4)."""
    return tuple(sorted(ids, key=partial(_place, table)))


def _place(table: Table, who: str) -> tuple[int, bool, int]:
    initiative = modified(table, "initiative", who, Occasion(who), score(table, who, "quick"))
    return -initiative, table[who].npc, table.index.places[who]


def set_extra(table: Table, extra: Literal["owed", "taken"]) -> None:
    table.encounter = attrs.evolve(running(table), extra=extra)


def running(table: Table) -> Encounter:
    if table.encounter is None:
        raise IllegalMoveError("No encounter is running. The GM can start one.", code="no-encounter")
    return table.encounter


def check_no_encounter(table: Table, what: str) -> None:
    if table.encounter:
        raise IllegalMoveError(
            say("{what} must wait until the encounter ends.", what=what), code="in-encounter"
        )


def check_turn(table: Table, who: str) -> None:
    if table.encounter and (turn := table.encounter.turn) != who:
        if turn and (asker() is GM or not table[turn].hidden):
            message = say("It is {turn}'s turn, not {who}'s.", turn=table.ref(turn), who=table.ref(who))
        else:
            message = say("It is not {who}'s turn: the table waits for the GM.", who=table.ref(who))
        raise IllegalMoveError(message, code="not-your-turn")


def enter(table: Table, who: str) -> None:
    """A latecomer takes their place in the order, and sits out the rest of this round."""
    old = running(table)
    mine = _place(table, who)
    place = next((n for n, other in enumerate(old.order) if _place(table, other) > mine), len(old.order))
    table.encounter = attrs.evolve(
        old,
        order=(*old.order[:place], who, *old.order[place:]),
        position=old.position + (place <= old.position),
        late=tuple(sorted((*old.late, who))),
    )
    table.tell(Entered, table.ref(who))
    # What a summons brings could summon in its turn, without end.
    if not table[who].summoned:
        fire(table, "encounter-start", who)


def withdraw(table: Table, leaving: Container[str]) -> None:
    if old := table.encounter:
        order, late = (tuple(who for who in ids if who not in leaving) for ids in (old.order, old.late))
        position = old.position - sum(who in leaving for who in old.order[: old.position + 1])
        table.encounter = attrs.evolve(
            old, order=order, position=position, waiting=old.turn is None or old.turn in leaving, late=late
        )


def flee(table: Table, who: str, *, forced: bool = False) -> None:
    table.put(attrs.evolve(table[who], fled=True))
    withdraw(table, {who})
    table.tell(Fled, table.ref(who), forced)


def rout(table: Table) -> None:
    """All whose `flees_when` holds leave together. Then it is tested again for the rest."""
    while going := fleeing(table):
        for who in going:
            flee(table, who)


def _winds_up(table: Table, over: tuple[Until, ...]) -> bool:
    """End what lasted until now, or no longer holds, and say whether that may have set something off."""
    channels = table.index.channels
    if "fleeting" in channels:
        for until in over:
            reach(table, table, until)
    return ("bound" in channels and lapse(table)) or bool(table.stack)


@saved_as("move-over")
@inner_value
class MoveOver(Frame):
    """Lies under all that a move sets going. The turn passes if the move took it, or its owner has fallen."""

    takes_turn: bool

    def run(self, table: Table) -> None:
        if _winds_up(table, ("action",) if table.encounter else FLEETING):
            table.stack.insert(0, self)
            return
        table.paid = ()
        if table.encounter:
            if table.index.wavering:
                rout(table)
            turn = table.encounter.turn
            if turn is None or not can_act(table, turn):
                _end_turn(table, turn, 0)
            elif self.takes_turn and table.encounter.extra == "owed":
                set_extra(table, "taken")
                table.tell(ActsAgain, table.ref(turn))
            elif self.takes_turn:
                _end_turn(table, turn, 0)


def begin_move(table: Table, ending: Frame) -> None:
    table.stack.append(ending)
    if table.envelope.results:
        table.envelope.results = ()


def _end_turn(table: Table, who: str | None, idle: int) -> None:
    table.stack.append(TurnOver(idle) if idle else _NEXT_TURN)
    if who and table[who].standing:
        fire(table, "turn-end", who)


@saved_as("turn-over")
@inner_value
class TurnOver(Frame):
    """Find who is next. `idle` counts the turns in a row that the helpless have lost."""

    idle: int

    def run(self, table: Table) -> None:
        table.paid, encounter = (), running(table)
        order, position, late, turn = encounter.order, encounter.position, encounter.late, encounter.turn
        if turn:
            close_turn(table, [turn])
        if _winds_up(table, ("action", "turn")):
            table.stack.insert(0, self)  # What the end of a condition sets off comes first.
            return
        if (self.idle and _idle_too_long(table, order, self.idle)) or not _worth_a_round(table, order):
            table.tell(NobodyCanAct)
            table.encounter = attrs.evolve(encounter, waiting=True)
            return
        if table.rules._lookup.remembered:
            turn_has_ended(table, turn)
        passed, new_round = encounter.passed, False
        while True:
            position += 1
            if position == len(order):
                _count_round(table, encounter)
                if "fleeting" in table.index.channels:
                    reach(table, table, "round")
                position, late, table.envelope.round = 0, (), table.envelope.round + 1
                table.tell(RoundStarted, table.envelope.round)
                passed, new_round = rounds_counted(table, passed + 1), True
            if position == 0 and (encounter.shifted or table.rules._lookup.shifts_order):
                order = _reordered(table, order)
            who = order[position]
            if who in late:
                continue
            count_turn(table, who)
            if table[who].standing or _stirs(table, who):
                break
            close_turn(table, [who])
        table.encounter = Encounter(order, position, False, late, "none", encounter.shifted, passed)
        table.tell(TurnStarted, table.ref(who))
        kit = table.index.kits[who]
        if new_round and "round-start" in table.index.channels:
            start_round(table)
        if (
            kit.helpless
            or not table[who].standing
            or is_heard(table, "turn-start", who)
            or table.stack
            or "bound" in table.index.channels
        ):
            # The conditions of those who were passed over may have set something off as they ended.
            ended, table.stack[:] = table.stack[:], [TurnBegun(self.idle)]
            fire(table, "turn-start" if table[who].standing else "turn-down", who)
            table.stack += ended


_NEXT_TURN = TurnOver(0)


def _stirs(table: Table, who: str) -> bool:
    """Whether some trigger answers the turn of one who is down. They take it, if that gets them up."""
    return is_heard(table, "turn-down", who) and table[who].incapacitated and not table[who].away


def start_round(table: Table) -> None:
    fire_for_all(table, "round-start", [who for who in running(table).order if table[who].standing])


def _reordered(table: Table, old: tuple[str, ...]) -> tuple[str, ...]:
    if (order := in_order(table, old)) != old:
        now, before = ([who for who in each if not table[who].hidden] for each in (order, old))
        table.tell(OrderChanged, tuple(map(table.ref, order)), now == before)
    return order


def _count_round(table: Table, encounter: Encounter) -> None:
    """A bystander has no turns, so their timed conditions count each round as it ends (K8)."""
    if len(encounter.order) < len(table):
        bystanders = [who for who in table if who not in encounter.fighters]
        for who in bystanders:
            count_turn(table, who)
        close_turn(table, bystanders)


def _idle_too_long(table: Table, order: tuple[str, ...], idle: int) -> bool:
    """Someone who has just been freed still gets a turn, unless a trigger stuns them anew each time."""
    excess = idle - _IDLE_ROUNDS * len(order)
    return excess > 0 and (excess > len(order) or not any(map(partial(can_act, table), order)))


def _worth_a_round(table: Table, order: tuple[str, ...]) -> bool:
    """Whether anyone can act, or might once a timed condition runs out."""
    cast, kits = table.characters, table.index.kits
    for who in order:  # noqa: SIM110 - Every turn asks this, and any() is slower.
        if cast[who].standing and (kits[who].timed or not kits[who].helpless):
            return True
    return False


@saved_as("turn-begun")
@inner_value
class TurnBegun(Frame):
    """The start-of-turn triggers are done. Whoever cannot act by now is skipped."""

    idle: int

    def run(self, table: Table) -> None:
        if _winds_up(table, ("action",)):
            table.stack.insert(0, self)
            return
        table.paid = ()
        who = running(table).turn
        if who is None:
            _end_turn(table, None, self.idle + 1)
        elif not can_act(table, who):
            table.tell(TurnPassed, table.ref(who), True)
            _end_turn(table, who, self.idle + 1)


TURN_TAKEN, TURN_KEPT = MoveOver(True), MoveOver(False)
