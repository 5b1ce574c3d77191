"""The GM's moves that run the table: the cast, encounters, game sessions and the generator."""

from fortune_engine.errors import IllegalMoveError
from fortune_engine.events import (
    Cancelled,
    EncounterEnded,
    EncounterStarted,
    Incapacitated,
    Reseeded,
    RoundStarted,
    SessionStarted,
)
from fortune_engine.game.effects.firing import fire_for_all
from fortune_engine.game.effects.spending import set_luck
from fortune_engine.game.effects.statuses import wear_off
from fortune_engine.game.model import gm_moves as moves
from fortune_engine.game.model.admission import admitted, check_cast
from fortune_engine.game.model.encounter import Encounter
from fortune_engine.game.plans.parties import bad_target, no_effect, present
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.cast import join, leave
from fortune_engine.game.rules.turns import TURN_KEPT, MoveOver, check_no_encounter, enter, in_order, running
from fortune_engine.game.rules.wounds import Falling, come_back
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.luck import refresh_luck
from fortune_engine.mechanics.rng import Rng


@plans(moves.Join)
def plan_join(table: Table, move: moves.Join) -> Deed:
    character = admitted(table.rules, move.character, table, in_encounter=table.encounter is not None)
    check_cast([*table.values(), character])
    return lambda: join(table, character)


@plans(moves.Leave)
def plan_leave(table: Table, move: moves.Leave) -> Deed:
    who = table.find(move.who)
    return lambda: leave(table, {who})


@plans(moves.StartEncounter)
def plan_start(table: Table, move: moves.StartEncounter) -> Deed:
    check_no_encounter(table, "A new encounter")
    named = {present(table, name) for name in move.who}
    order = in_order(table, named or [character.id for character in table.values() if not character.dead])
    surprised = {table.find(name) for name in move.surprised}
    if not order:
        raise no_effect("There is nobody to take part in an encounter.")
    if outside := sorted(surprised - set(order)):
        raise bad_target(f"{table.ref(outside[0])} is surprised, but not in the encounter.")

    def deed() -> None:
        late = tuple(sorted(surprised))
        table.encounter, table.round = Encounter(order, -1, True, late), 1
        table.tell(EncounterStarted, tuple(map(table.ref, order)), tuple(map(table.ref, late)))
        table.tell(RoundStarted, 1)
        fire_for_all(table, "encounter-start", order)

    return deed


@plans(moves.EnterEncounter)
def plan_enter(table: Table, move: moves.EnterEncounter) -> Deed:
    who = present(table, move.who)
    if who in running(table).order:
        raise no_effect(f"{table.ref(who)} is in the encounter already.")
    return lambda: enter(table, who)


@plans(moves.EndEncounter)
def plan_end(table: Table, move: moves.EndEncounter) -> Deed:
    order = running(table).order

    def deed() -> None:
        table.encounter, table.round = None, 0
        table.tell(EncounterEnded)
        leave(table, {character.id for character in table.values() if character.summoner})
        wear_off(table, table)
        for who in table:
            if table[who].away:
                come_back(table, who)
        fire_for_all(table, "encounter-end", (who for who in order if who in table))

    return deed


@plans(moves.NewSession)
def plan_session(table: Table, move: moves.NewSession) -> Deed:
    """Luck Points come back, unless Luck is goal-oriented (L2, L3), and timed conditions end (K8).

    An unfinished fight carries on, with its conditions.
    """

    def deed() -> None:
        table.tell(SessionStarted)
        if table.encounter is None:
            wear_off(table, table)
        for character in table.values():
            if character.luck and not character.dead:
                luck = refresh_luck(character.luck, goal_oriented=table.house.goal_oriented_luck)
                if luck.points != character.luck.points:
                    set_luck(table, character.id, luck, "a new game session")
        fire_for_all(table, "new-session", table)

    return deed


@plans(moves.Reseed, at_any_time=True)
def plan_reseed(table: Table, move: moves.Reseed) -> Deed:
    def deed() -> None:
        table.rng = Rng(move.seed)
        table.tell(Reseeded)

    return deed


@plans(moves.Cancel, at_any_time=True)
def plan_cancel(table: Table, move: moves.Cancel) -> Deed:
    if not table.stack:
        raise IllegalMoveError("Nothing is pending, so there is nothing to cancel.", code="nothing-pending")

    def deed() -> None:
        bottom, top = table.stack[0], table.stack[-1]
        # The action's turn is given back, but a turn that was already passing still passes.
        table.stack[:] = [TURN_KEPT if isinstance(bottom, MoveOver) else bottom]
        table.tell(Cancelled)
        if isinstance(top, Falling):
            table.tell(Incapacitated, table.ref(top.who))

    return deed
