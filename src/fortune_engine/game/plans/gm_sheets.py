"""The GM's moves that change a character's sheet."""

from functools import partial
from typing import TypeVar

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError, say
from fortune_engine.events import Given, Line, Taken
from fortune_engine.flavor.content import Condition, Content
from fortune_engine.flavor.homebrew import Entry, id_of
from fortune_engine.flavor.references import Kind
from fortune_engine.game.effects.acquiring import fire_for
from fortune_engine.game.effects.conditions import lift_condition, neediest, statuses
from fortune_engine.game.effects.creation import equipped
from fortune_engine.game.effects.finding_by_name import carried
from fortune_engine.game.effects.secrets import reveal
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.situations import near_misses, tags_for
from fortune_engine.game.effects.spending import Reason, luck_of, set_luck
from fortune_engine.game.effects.trigger_firing import Firing
from fortune_engine.game.model import gm_moves as moves
from fortune_engine.game.model.character import Character, Status
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.newcomer_checks import check_bulk
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.plans.actor_and_targets import bad_target, no_effect, present
from fortune_engine.game.plans.planners import plans
from fortune_engine.game.rules.checks import THE_GM
from fortune_engine.game.rules.damage import hit
from fortune_engine.game.rules.wounds import Dying, die, inflict
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.durations import to_until
from fortune_engine.mechanics.luck import award_luck
from fortune_engine.mechanics.names import Ref, bare, called, copies_called, is_known, suggestion
from fortune_engine.mechanics.validation import clipped, whole

T = TypeVar("T")


def _listed(move: moves.Give | moves.Take) -> list[tuple[Kind, Entry]]:
    lists: dict[Kind, tuple[Entry, ...]] = {"gear": move.gear, "edge": move.edge, "hindrance": move.hindrance}
    if not any(lists.values()):
        raise BadValueError(say("{move} needs gear=, edge= or hindrance=.", move=type(move).__name__))
    return [(kind, entry) for kind, entries in lists.items() for entry in entries]


def _transfer(
    table: Table,
    character: Character,
    event: type[Given | Taken],
    refs: list[Ref],
    things: list[Content | None],
) -> Deed:
    def deed() -> None:
        floor, shifts = len(table.stack), len(character.gear) < len(table[character.id].gear)
        for thing in things if event is Taken else ():
            fire_for(table, "lost", character.id, thing)
        for place, frame in enumerate(table.stack[floor:] if shifts else (), floor):
            # The places of their items are about to change.
            if isinstance(frame, Firing) and frame.origin.who == character.id:
                table.stack[place] = attrs.evolve(frame, origin=attrs.evolve(frame.origin, slot=None))
        refit(table, character)
        for thing in things if event is Given else ():
            fire_for(table, "gained", character.id, thing)
        for ref in refs:
            table.tell(event, table.ref(character.id), ref)

    return deed


@plans(moves.Give, aside=True)
def plan_give(table: Table, move: moves.Give) -> Deed:
    character = table[table.find(move.who)]
    found = [table.rules.find(kind, entry) for kind, entry in _listed(move)]
    richer = equipped(table.rules, character, edge=move.edge, hindrance=move.hindrance, gear=move.gear)
    if richer == character:
        raise no_effect(say("{who} has that already.", who=table.ref(character.id)))
    check_bulk((table.characters | {richer.id: richer}).values())
    return _transfer(table, richer, Given, [content._ref for content in found], [*found])


@plans(moves.Take, aside=True)
def plan_take(table: Table, move: moves.Take) -> Deed:
    character = table[table.find(move.who)]
    held: dict[Kind, tuple[Entry, ...]] = {"edge": character.edges, "hindrance": character.hindrances}
    held["gear"] = tuple(item.gear for item in character.gear)
    refs = {kind: [ref_of(table.rules, kind, each) for each in entries] for kind, entries in held.items()}
    # Copies keep the numbers that they had before the move, however many are taken.
    taken: dict[tuple[Kind, int], Ref] = {}
    for kind, entry in _listed(move):
        name, own = id_of(entry), refs[kind]
        places = [p for p in copies_called(name, range(len(own)), own.__getitem__) if (kind, p) not in taken]
        if not places:
            hint = suggestion(name, (bare(ref.id) for p, ref in enumerate(own) if (kind, p) not in taken))
            raise IllegalMoveError(
                say(
                    "{who} has no {kind} called {name!r}. {hint}",
                    who=table.ref(character.id),
                    kind=kind,
                    name=clipped(name),
                    hint=hint,
                ),
                code="not-carried",
            )
        taken[kind, places[0]] = own[places[0]]

    def left(kind: Kind, things: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(thing for place, thing in enumerate(things) if (kind, place) not in taken)

    poorer = attrs.evolve(
        character,
        edges=left("edge", character.edges),
        hindrances=left("hindrance", character.hindrances),
        gear=left("gear", character.gear),
    )
    return _transfer(
        table, poorer, Taken, list(taken.values()), [table.rules._held(k, held[k][p]) for k, p in taken]
    )


@plans(moves.Harm, aside=True)
def plan_harm(table: Table, move: moves.Harm) -> Deed:
    who, line = present(table, move.who), Line(THE_GM, whole(move.amount, "The harm"))
    occasion = Occasion(who, tags_for(table, who, move.tags))
    return lambda: hit(
        table, who, occasion, [line], direct=move.direct, slips=near_misses(table, who, move.tags)
    )


@plans(moves.Kill, aside=True)
def plan_kill(table: Table, move: moves.Kill) -> Deed:
    who = present(table, move.who)
    if move.may_cheat or table.house.cheat_death:
        return lambda: table.stack.append(Dying(who, True))
    return lambda: die(table, who)


def _slots(table: Table, who: str, condition: Condition, gear: str | None) -> list[int | None]:
    if condition.on_item != (gear is not None):
        where = say("an item: name it with gear=" if condition.on_item else "a character, not on gear")
        raise bad_target(say("{condition} goes on {where}.", condition=condition._ref, where=where))
    if gear is None:
        return [None]
    slots: list[int | None] = [item.slot for item in carried(table.index, who, gear) if item.slot is not None]
    if not slots:
        raise bad_target("Bare hands are not an item.")
    return slots


def _condition_meant(table: Table, given: Entry) -> Entry:
    """While someone has an invented condition, its name is enough."""
    if not isinstance(given, str) and given.bonus:
        raise BadValueError(
            "Only a flavor's Boost gives a bonus. Invent a condition with a situation instead."
        )
    if isinstance(given, str) and not is_known(partial(table.rules.find, "condition"), given):
        invented = [s.homebrew for c in table.values() for s in c.conditions if s.homebrew]
        return next(iter(called(given, invented, lambda each: Ref(each.id, each.name))), given)
    return given


@plans(moves.SetCondition, aside=True)
def plan_set_condition(table: Table, move: moves.SetCondition) -> Deed:
    who, entry = present(table, move.who), _condition_meant(table, move.condition)
    condition, homebrew = table.rules.find("condition", entry), None if isinstance(entry, str) else entry
    slots = _slots(table, who, condition, move.gear)
    turns = None if move.turns is None else whole(move.turns, "The number of turns", 1)
    status = Status(condition.id, turns, homebrew=homebrew, until=to_until(move.until))
    return partial(inflict, table, who, neediest(table[who], slots, status), condition, status)


@plans(moves.ClearCondition, aside=True)
def plan_clear_condition(table: Table, move: moves.ClearCondition) -> Deed:
    who = table.find(move.who)
    slots = (
        [item.slot for item in carried(table.index, who, move.gear)]
        if move.gear
        else [None, *range(len(table[who].gear))]
    )
    held = [(slot, status) for slot in slots for status in statuses(table[who], slot)]
    if found := called(move.condition, held, lambda each: ref_of(table.rules, "condition", each[1].entry)):
        return partial(lift_condition, table, who, found[0][0], found[0][1].id)
    hint = suggestion(move.condition, (bare(status.id) for _, status in held))
    raise no_effect(
        say(
            "{who} has no condition called {condition!r}. {hint}",
            who=table.ref(who),
            condition=clipped(move.condition),
            hint=hint,
        )
    )


@plans(moves.AwardLuck, at_any_time=True)
def plan_award(table: Table, move: moves.AwardLuck) -> Deed:
    """The points stop at the maximum, and the event records the reason (L3)."""
    who = table.find(move.who)
    luck = award_luck(luck_of(table, who), points=move.points)
    return lambda: set_luck(table, who, luck, Reason("award-luck", move.reason))


@plans(moves.Reveal, at_any_time=True)
def plan_reveal(table: Table, move: moves.Reveal) -> Deed:
    who = table.find(move.who)
    if not table[who].hidden:
        raise no_effect(say("{who} is not hidden.", who=table.ref(who)))
    return partial(reveal, table, who)
