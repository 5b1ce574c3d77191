"""Gaining, losing and passing on gear and traits in the middle of play."""

from functools import partial

import attrs

from fortune_engine.errors import BuildError, LimitError
from fortune_engine.events import Given, ItemPassed, Taken, Transformed, Woke
from fortune_engine.flavor.choices import May, OneOf
from fortune_engine.flavor.content import Content, Npc
from fortune_engine.flavor.formulas import SELF
from fortune_engine.flavor.homebrew import Entry, Homebrew, memory
from fortune_engine.flavor.lookup import EVERY_FLAVOR
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.sheet_consequences import Gain, Loot, Lose, Remember, Timed, Transform
from fortune_engine.flavor.variants import variants
from fortune_engine.game.effects.acquiring import fire_for
from fortune_engine.game.effects.bound_conditions import bound
from fortune_engine.game.effects.conditions import lift_condition, outlasts, put_status, status_of
from fortune_engine.game.effects.consequence_targets import amount_of, might_be_among, plan_consequence
from fortune_engine.game.effects.creation import create_npc, equipped
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import Item, Status
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.newcomer_checks import has_room_for
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.consequence_plans import holder_meant, slots_meant
from fortune_engine.game.stack.rewriting import rewritten
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.limits import MAX_GAINED, MAX_LIST
from fortune_engine.mechanics.names import bare

_OF_A_SHAPE = (
    *("type", "tough", "quick", "smart", "health", "max_health", "health_bonus"),
    *("edges", "hindrances", "gear", "counters", "tags", "flees_when"),
)


def remove_item(table: Table, who: str, slot: int) -> Item:
    """The items after it move up, so whatever waits to use one of them is told its new place."""

    def follow(part: object) -> object:
        if (
            isinstance(part, Occasion | Origin)
            and part.who == who
            and part.slot is not None
            and part.slot >= slot
        ):
            return attrs.evolve(part, slot=None if part.slot == slot else part.slot - 1)
        return part

    gear = table[who].gear
    refit(table, attrs.evolve(table[who], gear=gear[:slot] + gear[slot + 1 :]))
    table.stack[:] = rewritten(tuple(table.stack), follow)
    table.toil += len(table.stack)
    return gear[slot]


def has_room(table: Table, who: str) -> bool:
    return len(table[who].gear) < MAX_LIST


def pass_item(table: Table, who: str, slot: int, to: str, *, taken: bool) -> None:
    """It keeps its uses and its conditions (S3)."""
    gear = table.rules._held("gear", table[who].gear[slot].gear)
    fire_for(table, "lost", who, gear)
    item = remove_item(table, who, slot)
    refit(table, attrs.evolve(table[to], gear=(*table[to].gear, item)))
    table.tell(ItemPassed, table.ref(who), table.ref(to), ref_of(table.rules, "gear", item.gear), taken)
    fire_for(table, "gained", to, gear)


def _meant(table: Table, origin: Origin, consequence: Gain | Lose) -> Content | None:
    found = (
        # What was picked has its whole id, and may be any flavor's.
        table.rules._lookup.meanings(kind, name, EVERY_FLAVOR if ":" in name else origin.flavor)
        for kind, name in consequence._named.items()
    )
    return next((content for meanings in found for content in meanings), None)


@plan_consequence.register
def _gain(gain: Gain, table: Table, origin: Origin, who: str) -> Deed | None:
    c = table[who]
    # Each gain makes the kit anew, and what is gained may itself give more.
    held = c.gear if gain.gear else c.edges if gain.edge else c.hindrances
    if len(held) >= MAX_GAINED or (content := _meant(table, origin, gain)) is None:
        return None
    if choices := list(variants(content)):
        return _ask_which(table, origin, who, gain, choices)
    try:
        richer = equipped(table.rules, table[who], **{content.kind: content.id})
    except (BuildError, LimitError):
        return None

    slot, timer = (
        len(c.gear) if gain.gear else None,
        Homebrew("Lent" if gain.gear else content.name, times="loan"),
    )
    loan = attrs.evolve(_timed(gain, table, origin, who, timer), words=() if gain.gear else (content.id,))
    old = None if gain.gear else status_of(c, None, loan.id)

    def deed() -> None:
        if richer != c:
            refit(table, richer)
            table.tell(Given, table.ref(who), content._ref)
            fire_for(table, "gained", who, content)
        if gain.turns or gain.until or gain.as_long_as:
            put_status(table, who, slot, old, loan)
        elif old:
            # It is theirs for good, so the loan goes without taking it back.
            refit(table, attrs.evolve(c, conditions=tuple(s for s in c.conditions if s is not old)))

    return deed if richer != c or (old and not outlasts(old, loan)) else None


def _timed(step: Timed, table: Table, origin: Origin, who: str, held: Homebrew) -> Status:
    turns = amount_of(table, origin, who, step.turns or 0) or None
    return bound(Status(held.id, turns, homebrew=held, until=step.until), step, origin)


@plan_consequence.register
def _remember(step: Remember, table: Table, origin: Origin, who: str) -> Deed | None:
    new = _timed(step, table, origin, who, memory(step.name))
    old = status_of(table[who], None, new.id)
    kept = new if step.replace or old is None else old
    words = {*kept.words, *(word for each in step.word for word in _words_meant(table, origin, each))}
    number = kept.level if step.number is None else amount_of(table, origin, who, step.number)
    new = attrs.evolve(new, words=tuple(sorted(words))[:MAX_LIST], level=number)
    if not (words or number):
        return partial(lift_condition, table, who, None, new.id) if old else None
    full = old is None and len(table[who].conditions) >= MAX_LIST
    return None if new == old or full else partial(put_status, table, who, None, old, new)


def _words_meant(table: Table, origin: Origin, word: str) -> list[str]:
    if word == "item":
        holder = (origin.item or origin).who
        return [bare(table[holder].gear[slot].id) for slot in slots_meant(table, origin, None, holder)]
    if word == "ability":
        ids = (bare(offer.ref.id) for offer in table.kit(origin.actor or origin.who).abilities)
        return [id for id in ids if origin.recalled and id in origin.recalled.tags]
    return [word]


@plan_consequence.register
def _transform(step: Transform, table: Table, origin: Origin, who: str) -> Deed | None:
    template, old = table.rules._meant(Npc, step.npc, origin.flavor), table[who]
    if not (template and old.npc and has_room_for(table.values(), template)):
        return None

    def deed() -> None:
        for slot in reversed(range(len(old.gear))):
            remove_item(table, who, slot)
        model = create_npc(table.rules, old.name, template=template.id, id=who)
        shape = {name: getattr(model, name) for name in _OF_A_SHAPE}
        conditions = tuple(
            s for s in table[who].conditions if not (s.homebrew and s.homebrew.times == "loan")
        )
        refit(table, attrs.evolve(table[who], conditions=conditions, **shape))
        table.recast()
        table.encounter = table.encounter and attrs.evolve(table.encounter, shifted=True)
        table.tell(Transformed, table.ref(who), template._ref)
        if old.incapacitated:
            table.tell(Woke, table.ref(who))

    return deed


def _ask_which(table: Table, origin: Origin, who: str, gain: Gain, choices: list[Content]) -> Deed | None:
    own = attrs.evolve(gain, aim=SELF)
    gains = (
        attrs.evolve(own, edge=c.id) if gain.edge else attrs.evolve(own, hindrance=c.id) for c in choices
    )
    return plan_consequence(OneOf([May(gain) for gain in gains]), table, origin, who)


@plan_consequence.register
def _lose(lose: Lose, table: Table, origin: Origin, who: str) -> Deed | None:
    if not (lose.edge or lose.hindrance):
        who = holder_meant(origin, lose.gear, who)
        slots = slots_meant(table, origin, lose.gear, who)
        return partial(_drop, table, who, slots[0]) if slots else None
    trait = _meant(table, origin, lose)
    if trait is None or (trait.kind, trait.id) not in table.kit(who).holdings:
        return None
    return partial(_forget, table, who, trait)


def _drop(table: Table, who: str, slot: int) -> None:
    table.tell(Taken, table.ref(who), ref_of(table.rules, "gear", table[who].gear[slot].gear))
    fire_for(table, "lost", who, table.rules._held("gear", table[who].gear[slot].gear))
    remove_item(table, who, slot)


def _forget(table: Table, who: str, trait: Content) -> None:
    def others(kind: Kind, held: tuple[Entry, ...]) -> tuple[Entry, ...]:
        def goes(entry: Entry) -> bool:
            found = table.rules._held(kind, entry)
            return kind == trait.kind and found is not None and trait.id in found._ids

        return tuple(entry for entry in held if not goes(entry))

    c = table[who]
    table.tell(Taken, table.ref(who), trait._ref)
    for entry in c.edges if trait.kind == "edge" else c.hindrances:
        if (held := table.rules._held(trait.kind, entry)) and trait.id in held._ids:
            fire_for(table, "lost", who, held)
    refit(table, attrs.evolve(c, edges=others("edge", c.edges), hindrances=others("hindrance", c.hindrances)))


@plan_consequence.register
def _loot(loot: Loot, table: Table, origin: Origin, who: str) -> Deed | None:
    kit = table.kit(who)
    best_first = [item.slot for item in (*kit.weapons, *kit.items) if item.slot is not None]
    slots = slots_meant(table, origin, loot.gear, who) if loot.gear or origin.item else best_first
    to = next(iter(might_be_among(table, origin, loot.to)), who)
    if not slots or who == to or absence(table, to) or not has_room(table, to):
        return None
    return partial(pass_item, table, who, slots[0], to, taken=who != origin.who)
