"""The GM's moves that run the table: the cast, encounters, game sessions and the generator."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import islice

import attrs

from fortune_engine.errors import AmbiguousNameError, BuildError, IllegalMoveError, UnknownNameError, say
from fortune_engine.events import (
    Cancelled,
    EncounterEnded,
    EncounterStarted,
    Incapacitated,
    RealCardsSwitched,
    Reseeded,
    RoundStarted,
    SessionStarted,
)
from fortune_engine.game.effects.expiry import wear_off
from fortune_engine.game.effects.recent_history import forget
from fortune_engine.game.effects.spending import Reason, set_luck
from fortune_engine.game.effects.stat_changes import modified
from fortune_engine.game.effects.trigger_firing import fire_for_all
from fortune_engine.game.model import gm_moves as moves
from fortune_engine.game.model.admission import admitted, check_cast, check_headcount
from fortune_engine.game.model.character import NPCS, PLAYERS
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.model.newcomer_checks import check_arrivals
from fortune_engine.game.model.numbering import free_copies
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.actor_and_targets import bad_target, no_effect, present
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.hidden_namesakes import in_the_way, make_way
from fortune_engine.game.rules.joining_and_leaving import join, leave
from fortune_engine.game.rules.time_passing import leaves_with, pass_session
from fortune_engine.game.rules.turns import (
    TURN_KEPT,
    MoveOver,
    TurnOver,
    begin_move,
    check_no_encounter,
    enter,
    flee,
    in_order,
    running,
    start_round,
)
from fortune_engine.game.rules.wounds import Falling, come_back
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.luck import refresh_luck
from fortune_engine.mechanics.names import is_known, slug
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.sides import side_meant
from fortune_engine.mechanics.validation import whole


@plans(moves.Join, aside=True)
def plan_join(table: Table, move: moves.Join) -> Deed:
    model = admitted(table.rules, move.character, in_encounter=table.encounter is not None)
    check_headcount(len(table) + whole(move.count, "The count", 1))
    if move.count > 1 and not model.npc:
        raise BuildError(say("{who} is a PC, and only NPCs come several at once.", who=model.name))
    taken = table if model.hidden else table.index.refs.seen
    newcomers = [model] if move.count == 1 else list(islice(free_copies(model, taken), move.count))
    check_cast([*table.values(), *newcomers], making_way=in_the_way(table, newcomers))
    check_arrivals(table.values(), newcomers)

    def deed() -> None:
        make_way(table, newcomers)
        join(table, *newcomers)

    return deed


@plans(moves.Leave, aside=True)
def plan_leave(table: Table, move: moves.Leave) -> Deed:
    who = table.find(move.who)
    return lambda: leave(table, {who})


def surprised_as(table: Table, name: str, among: Iterable[str]) -> list[str]:
    """The character with this name or, if there is none, all who are on the side with it."""
    sides = {PLAYERS, NPCS, *(character.side for character in table.values())}
    if (side := side_meant(slug(name))) in sides and not is_known(table.find, name):
        return [who for who in among if table[who].side == side]
    return [table.find(name)]


def remembered_surprise(table: Table, among: Collection[str]) -> set[str]:
    """Those whom the scene caught unawares (S1). Some may have left or died since."""
    found: set[str] = set()
    for name in table.surprised:
        with suppress(UnknownNameError, AmbiguousNameError):
            found.update(surprised_as(table, name, among))
    return found.intersection(among)


@plans(moves.StartEncounter, may_take_turn=True)
def plan_start(table: Table, move: moves.StartEncounter) -> Deed:
    check_no_encounter(table, "A new encounter")
    living = (character.id for character in table.values() if not character.dead)
    order = in_order(table, living if move.who is None else {present(table, name) for name in move.who})
    if not order:
        raise no_effect("There is nobody to take part in an encounter.")
    if move.surprised is None:
        surprised = remembered_surprise(table, order)
    else:
        surprised = {who for name in move.surprised for who in surprised_as(table, name, order)}
    if outside := sorted(surprised - set(order)):
        raise bad_target(say("{who} is surprised, but not in the encounter.", who=table.ref(outside[0])))

    def deed() -> None:
        begin_move(table, TurnOver(0))
        table.encounter, table.surprised = Encounter(order, -1, True, ()), ()
        late = tuple(
            who
            for who in sorted(order)
            if modified(table, "surprise", who, Occasion(who), who in surprised) > 0
        )
        table.encounter, table.envelope.round = Encounter(order, -1, True, late), 1
        table.tell(EncounterStarted, tuple(map(table.ref, order)), tuple(map(table.ref, late)))
        table.tell(RoundStarted, 1)
        start_round(table)
        fire_for_all(table, "encounter-start", order)

    return deed


@plans(moves.EnterEncounter, aside=True)
def plan_enter(table: Table, move: moves.EnterEncounter) -> Deed:
    who = table.find(move.who)
    fled = table[who].fled
    if (who if fled else present(table, who)) in running(table).order:
        raise no_effect(say("{who} is in the encounter already.", who=table.ref(who)))

    def deed() -> None:
        if fled:
            table.put(attrs.evolve(table[who], fled=False, flees_when=None))
        enter(table, who)

    return deed


@plans(moves.Withdraw, aside=True)
def plan_withdraw(table: Table, move: moves.Withdraw) -> Deed:
    who = present(table, move.who)
    if who not in running(table).fighters or not table[who].standing:
        raise no_effect(
            say("{who} is not standing in the fight, and so cannot leave it.", who=table.ref(who))
        )
    return lambda: flee(table, who)


@plans(moves.EndEncounter)
def plan_end(table: Table, move: moves.EndEncounter) -> Deed:
    fled = [character.id for character in table.values() if character.fled]
    order = (*running(table).order, *fled)

    def deed() -> None:
        table.encounter, table.envelope.round = None, 0
        for who in fled:
            table.put(attrs.evolve(table[who], fled=False))
        table.tell(EncounterEnded)
        forget(table)
        leave(table, {character.id for character in table.values() if leaves_with("encounter", character)})
        wear_off(table, table)
        for who in table:
            if table[who].away:
                come_back(table, who)
        fire_for_all(table, "encounter-end", (who for who in order if who in table))

    return deed


@plans(moves.NewSession)
def plan_session(table: Table, move: moves.NewSession) -> Deed:
    """Luck Points come back, unless Luck is goal-oriented (L2, L3), and timed conditions end (K8)."""

    def deed() -> None:
        table.tell(SessionStarted)
        pass_session(table)
        for character in table.values():
            if character.luck and not character.dead:
                luck = refresh_luck(character.luck, goal_oriented=table.house.goal_oriented_luck)
                if luck.points != character.luck.points:
                    set_luck(table, character.id, luck, Reason("new-session", "a new game session"))
        fire_for_all(table, "new-session", table)

    return deed


@plans(moves.Reseed, at_any_time=True)
def plan_reseed(table: Table, move: moves.Reseed) -> Deed:
    def deed() -> None:
        table.envelope.rng = Rng(move.seed)
        table.tell(Reseeded)

    return deed


@plans(moves.UseRealCards, at_any_time=True)
def plan_real_cards(table: Table, move: moves.UseRealCards) -> Deed:
    def deed() -> None:
        table.envelope.manual = move.on
        table.tell(RealCardsSwitched, move.on)

    return deed


@plans(moves.Cancel, at_any_time=True)
def plan_cancel(table: Table, move: moves.Cancel) -> Deed:
    if not table.stack:
        raise IllegalMoveError("Nothing is pending, so there is nothing to cancel.", code="nothing-pending")

    def deed() -> None:
        bottom, falling = table.stack[0], [frame.who for frame in table.stack if isinstance(frame, Falling)]
        # The action's turn is given back, but a turn that was already passing still passes.
        table.stack[:] = [TURN_KEPT if isinstance(bottom, MoveOver) else bottom]
        table.tell(Cancelled)
        for who in falling:
            table.tell(Incapacitated, table.ref(who))

    return deed
