"""The GM's moves that change a character's sheet."""

from collections.abc import Callable

from fortune_engine.errors import BadValueError, IllegalMoveError
from fortune_engine.flavor.content import Condition
from fortune_engine.flavor.homebrew import Entry, id_of
from fortune_engine.flavor.references import Kind
from fortune_engine.game import gm_moves as moves
from fortune_engine.game.actions import absence, bad_target, no_effect, present
from fortune_engine.game.character import Character
from fortune_engine.game.checks import THE_GM
from fortune_engine.game.conditions import counter_value, lift_condition, set_counter, statuses, with_item
from fortune_engine.game.creation import equipped
from fortune_engine.game.damage import hit
from fortune_engine.game.events import Corrected, Given, Line, Taken
from fortune_engine.game.kit import ref_of
from fortune_engine.game.offers import called, carried
from fortune_engine.game.spending import luck_of, set_luck
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Deed, Table
from fortune_engine.game.wounds import Dying, die, inflict
from fortune_engine.mechanics.fortune import POOLS
from fortune_engine.mechanics.limits import brief, whole
from fortune_engine.mechanics.luck import award_luck
from fortune_engine.mechanics.names import Ref, bare, suggestion, to_tags, unknown
from fortune_engine.mechanics.values import changed


def _listed(move: moves.Give | moves.Take) -> list[tuple[Kind, Entry]]:
    lists: dict[Kind, tuple[Entry, ...]] = {"gear": move.gear, "edge": move.edge, "hindrance": move.hindrance}
    if not any(lists.values()):
        raise BadValueError(f"{type(move).__name__} needs gear=, edge= or hindrance=.")
    return [(kind, entry) for kind, entries in lists.items() for entry in entries]


def _transfer(table: Table, character: Character, event: type[Given | Taken], refs: list[Ref]) -> Deed:
    def deed() -> None:
        table.refit(character)
        for ref in refs:
            table.tell(event, table.ref(character.id), ref)

    return deed


def plan_give(table: Table, move: moves.Give) -> Deed:
    character = table[table.find(move.who)]
    found = [table.rules.find(kind, entry) for kind, entry in _listed(move)]
    richer = equipped(table.rules, character, edge=move.edge, hindrance=move.hindrance, gear=move.gear)
    if richer == character:
        raise no_effect(f"{character.name} has that already.")
    return _transfer(table, richer, Given, [Ref(content.id, content.name) for content in found])


def plan_take(table: Table, move: moves.Take) -> Deed:
    character, taken = table[table.find(move.who)], []
    for kind, entry in _listed(move):
        field = "gear" if kind == "gear" else f"{kind}s"
        held = getattr(character, field)
        refs = [ref_of(table.rules, kind, each.gear if kind == "gear" else each) for each in held]
        name = id_of(entry)
        places = called(name, range(len(refs)), refs.__getitem__)
        if not places:
            hint = suggestion(name, (bare(ref.id) for ref in refs))
            raise IllegalMoveError(
                f"{character.name} has no {kind} called {brief(name)}. {hint}", code="not-carried"
            )
        place = places[0]
        character = changed(character, **{field: held[:place] + held[place + 1 :]})
        taken.append(refs[place])
    return _transfer(table, character, Taken, taken)


def plan_harm(table: Table, move: moves.Harm) -> Deed:
    who, line = present(table, move.who), Line(THE_GM, whole(move.amount, "The harm"))
    occasion = Occasion(who, to_tags(move.tags))
    return lambda: hit(table, who, occasion, [line], direct=move.direct)


def plan_kill(table: Table, move: moves.Kill) -> Deed:
    who = present(table, move.who)
    if move.may_cheat or table.house.cheat_death:
        return lambda: table.stack.append(Dying(who, True))
    return lambda: die(table, who)


def _slot(table: Table, who: str, condition: Condition, gear: str | None) -> int | None:
    if condition.on_item != (gear is not None):
        where = "an item: name it with gear=" if condition.on_item else "a character, not on gear"
        raise bad_target(f"{condition.name} goes on {where}.")
    if gear is None:
        return None
    slot = carried(table, who, gear)[0].slot
    if slot is None:
        raise bad_target("Bare hands are not an item.")
    return slot


def plan_set_condition(table: Table, move: moves.SetCondition) -> Deed:
    who, condition = present(table, move.who), table.rules.find("condition", move.condition)
    slot = _slot(table, who, condition, move.gear)
    turns = None if move.turns is None else whole(move.turns, "The number of turns", 1)
    return lambda: inflict(table, who, slot, condition, turns)


def plan_clear_condition(table: Table, move: moves.ClearCondition) -> Deed:
    who = table.find(move.who)
    slots = (
        [item.slot for item in carried(table, who, move.gear)]
        if move.gear
        else [None, *range(len(table[who].gear))]
    )
    held = [(slot, status.id) for slot in slots for status in statuses(table[who], slot)]
    if found := called(move.condition, held, lambda each: ref_of(table.rules, "condition", each[1])):
        return lambda: lift_condition(table, who, *found[0])
    hint = suggestion(move.condition, (bare(condition) for _, condition in held))
    raise no_effect(f"{table.ref(who)} has no condition called {brief(move.condition)}. {hint}")


_Number = tuple[int, int, int | None, Callable[[int], None]]
"""A number's present value, its lowest, its highest, and how to set it."""


def _numbers(table: Table, who: str) -> dict[str, _Number]:
    """All that the GM can correct on one sheet. The Luck score is not here, for it never rises (L1)."""
    character, numbers = table[who], dict[str, _Number]()

    def put(**changes: object) -> None:
        table.put(changed(character, **changes))

    if not absence(table, who):
        numbers["health"] = (
            character.health,
            0,
            character.max_health,
            lambda n: put(health=n, ignoring_wound=False),
        )
    if character.npc:
        numbers["max-health"] = (
            character.max_health,
            1,
            None,
            lambda n: put(max_health=n, health=min(n, character.health)),
        )
    else:
        for pool in POOLS:
            setter = lambda n, pool=pool: put(fortune=changed(character.fortune, **{pool: n}))  # noqa: E731
            numbers[f"{pool}-fortune"] = getattr(character.fortune, pool), 0, None, setter
    if luck := character.luck:
        numbers["luck-points"] = luck.points, 0, luck.bonus, lambda n: put(luck=changed(luck, points=n))
    for slot, gear in [(item.slot, item.gear) for item in reversed(table.kit(who).items)]:
        if gear.uses and slot is not None:
            fill = lambda n, slot=slot: table.put(with_item(character, slot, uses=n))  # noqa: E731
            numbers[gear.id] = character.gear[slot].uses or 0, 0, gear.uses, fill
    for counter in table.rules.counters:
        move = lambda n, id=counter.id: set_counter(table, who, id, n)  # noqa: E731
        numbers[counter.id] = counter_value(character, counter.id), 0, counter.maximum, move
    return numbers


def plan_correct(table: Table, move: moves.Correct) -> Deed:
    who = table.find(move.who)
    numbers = _numbers(table, who)
    found = called(move.number, numbers, lambda name: Ref(name, name))
    if not found:
        raise unknown(f"number on {table.ref(who)}'s sheet", move.number, map(bare, numbers))
    name = found[0]
    before, lowest, highest, put = numbers[name]
    whole(move.value, f"{table.ref(who)}'s {bare(name)}", lowest, highest)

    def deed() -> None:
        put(move.value)
        table.tell(Corrected, table.ref(who), name, before, move.value)

    return deed


def plan_award(table: Table, move: moves.AwardLuck) -> Deed:
    """L3."""
    who = table.find(move.who)
    luck = award_luck(luck_of(table, who), points=move.points)
    return lambda: set_luck(table, who, luck, move.reason)
