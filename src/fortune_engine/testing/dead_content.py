"""Content that can never apply, found by reading it."""

from collections.abc import Iterator, Sequence

from fortune_engine import flavor as f
from fortune_engine.flavor.choices import Asking
from fortune_engine.flavor.formulas import Read
from fortune_engine.flavor.formulas.facts import AGAINST, OF_THE_DRAW
from fortune_engine.flavor.moments import BEFORE
from fortune_engine.flavor.reaction_steps import ReactionStep
from fortune_engine.flavor.reads import bounds_of, reads_of
from fortune_engine.flavor.references import parts, references
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.testing.findings import Finding
from fortune_engine.testing.visible_facts import vantage

# That someone starts with a thing does not make it do anything.
_STARTERS = (f.CharacterType, f.Npc, f.GenreRule)
_PAID = ("good", "bad", "luck-points", "burn", "uses", "health")
_OTHER_PARTY = {"target", "opponent", "attacker"}


def dead_content(rules: Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    named = {
        (meant.kind, meant.id)
        for entry in rules._lookup.in_play
        for wanted, name in references(entry.effects if isinstance(entry, _STARTERS) else entry)
        for meant in rules._lookup.meanings(wanted, name, entry.flavor)
    }
    for entry in own:
        if _idle(entry) and named.isdisjoint((entry.kind, id) for id in entry._ids):
            yield Finding(
                "never-applies", entry.id, "It does nothing, and nothing asks for it. Give it an effect."
            )
        for effect in (each for whole in entry.effects for each in whole._singly):
            for fault in _faults(rules, entry, effect):
                yield Finding("never-applies", entry.id, f"Its {type(effect).__name__} {fault}.")
        if isinstance(entry, f.Clock | f.HealingMethod):
            for fault in _answers_nothing(entry):
                yield Finding("never-applies", entry.id, f"It {fault}.")
        if isinstance(entry, f.Clock) and any(map(_needs_a_target, entry.then)):
            advice = 'Use aim="players", "npcs" or "everyone".'
            yield Finding("never-applies", entry.id, f"It aims at the target, but a clock has none. {advice}")


def _idle(entry: f.Content) -> bool:
    match entry:
        case f.Gear():
            does = entry.rating is not None or entry.armor
        case f.Condition():
            does = entry.helpless
        case f.HealingMethod():
            does = entry._restores or bool(entry.then)
        case f.CharacterType():
            does = bool(entry.gear or entry.counters or entry.tags)
        case f.GenreRule():
            does = bool(entry.counters or entry.lacks)
        case _:
            # The GM can move a clock, and say what it means.
            does = isinstance(entry, f.Npc | f.Clock)
    return not does and not entry.effects


def _faults(rules: Rulebook, entry: f.Content, effect: f.Effect) -> Iterator[str]:
    channel, sees = effect._channel, vantage(effect)
    yield from dict.fromkeys(_never_holds(rules, entry, effect))
    if getattr(effect, "situation", ()) and not sees.tags and isinstance(effect, f.On | f.Modifier):
        yield f"has a situation, but {channel} has no tags"
    if isinstance(effect, f.Modifier) and effect.reach.among <= _OTHER_PARTY and not sees.other_party:
        yield f"reaches the opponent, but {channel} has none"
    if isinstance(effect, f.On):
        if not sees.other_party and any(map(_needs_a_target, effect.then)):
            yield f"aims at the target, but {channel} has none"
        if not effect.then:
            yield "has no consequences"
        if effect.moment not in BEFORE:
            yield from _answers_nothing(effect)
    if isinstance(effect, f.Reaction) and effect.whose == "self" and f.TakeHit() in effect.then:
        yield 'takes a hit that is already yours. Use whose="ally"'
    attacks = getattr(effect, "rating", None) is not None or any(parts(effect, f.MakeAttack))
    blind = (each for each in parts(effect, f.Consequence) if not (attacks and each._looks_back))
    if not sees.damage and any("damage" in each._facts for each in blind):
        yield "has a consequence that goes by the damage, but it is consulted when there is no damage"
    if isinstance(effect, f.Modifier):
        yield from _changes_nothing(effect)
    for price in parts(effect, f.Cost):
        if price.counter:
            yield from _beyond_maximum(rules, entry, price.counter, price._least.amount)
    yield from dict.fromkeys(_misses_its_mark(rules, entry, effect))
    aims = {consequence.aim for consequence in parts(effect, f.Consequence)}
    if (
        isinstance(effect, f.Ability)
        and effect.target == "foe"
        and effect.rating is None
        and aims == {"self"}
        and not any({read.fact, read.of} & _OTHER_PARTY for read in reads_of((effect.then, effect.otherwise)))
    ):
        yield 'takes a foe, but all that it does falls on its user. Add aim="target"'
    changes: list[f.Refill | f.Drain] = [*parts(effect, f.Refill), *parts(effect, f.Drain)]
    for change in () if any(pick.what == "item" for pick in parts(effect, f.Pick)) else changes:
        gear = rules._meant(f.Gear, change.gear, entry.flavor) if change.gear else entry
        if isinstance(gear, f.Gear) and gear.uses is None:
            yield f"changes the uses of {gear.id}, which has no uses="


def _misses_its_mark(rules: Rulebook, entry: f.Content, effect: f.Effect) -> Iterator[str]:
    for read in sorted((read for read in reads_of(effect) if read.name), key=str):
        if read.fact in ("words", "number") and all(
            each.name != read.name for each in parts(rules._lookup.in_play, f.Remember)
        ):
            yield f'reads {read.name!r}, but no "remember" step has that name'
        if (
            read.fact == "paid"
            and read.name not in _PAID
            and not rules._meant(f.Counter, str(read.name), entry.flavor)
        ):
            yield f"asks what was paid of {read.name!r}, which is no counter and none of {', '.join(_PAID)}"
    picks = any(pick.what == "item" for pick in parts(effect, f.Pick))
    for step in parts(effect, f.Consequence):
        if isinstance(step, f.AddCondition | f.LiftCondition):
            on_item = getattr(rules._meant(f.Condition, step.condition, entry.flavor), "on_item", False)
        else:
            on_item = isinstance(step, f.Refill | f.Drain) or (isinstance(step, f.Lose) and not step._named)
        if on_item and not (picks or getattr(step, "gear", None)) and step.aim.among <= AGAINST:
            yield "has a step for someone else's item, and does not say which. Give it gear=, or pick an item"
        if isinstance(step, f.Transform) and step.aim == "self" and entry.kind in ("type", "genre"):
            yield "transforms a PC, but only an NPC can be. Give a condition with set-attributes"


def _turns(consequence: f.Consequence) -> bool:
    return isinstance(consequence, f.Pick) and consequence.among != "self"


def _needs_a_target(consequence: f.Consequence) -> bool:
    passed_on = (
        consequence._inner
        if isinstance(consequence, Asking | f.Let | f.RollDice) and not _turns(consequence)
        else ()
    )
    return consequence.aim.among <= _OTHER_PARTY or (
        consequence.aim == "self" and any(map(_needs_a_target, passed_on))
    )


def _changes_nothing(modifier: f.Modifier) -> Iterator[str]:
    for way, amount, _ in modifier._changes:
        if (way, amount) in (("add", 0), ("percent", 100)):
            yield "has an amount of 0" if way == "add" else "has a percent of 100, which changes nothing"
        for read in () if isinstance(amount, int) else amount.reads:
            if why := _unseen(modifier, read):
                yield f"goes by {read.fact if read.of is None else read.of}, but {why}"


def _unseen(effect: f.Effect, read: Read) -> str | None:
    """Why there is nothing to read where the effect is consulted, if that is so."""
    sees = vantage(effect)
    # A modifier of the deck is shown each kind of card in turn.
    if read.fact in OF_THE_DRAW and not sees.cards and (effect._channel, read.fact) != ("deck", "cards"):
        return "it is consulted when no cards are drawn"
    if read.fact == "damage" and not sees.damage:
        return "it is consulted when there is no damage"
    if read.of in _OTHER_PARTY and not sees.other_party:
        return f"that takes a target, and {effect._channel} has none"
    return None


def _never_holds(rules: Rulebook, entry: f.Content, effect: f.Effect) -> Iterator[str]:
    succeeded = vantage(effect).succeeded
    bounds = [(requirement, read) for requirement in effect.when for read in bounds_of(requirement)]
    wanted = {read.fact for _, read in bounds if read.least}
    if {"succeeded", "failed"} <= wanted:
        yield "asks for a check that both succeeded and failed"
    for requirement, read in bounds:
        asks, least = f"asks whether {requirement.describe()}, but", read.least or 0
        if read.least is not None and any(
            other[:3] == read[:3] and other.most is not None and other.most < least for _, other in bounds
        ):
            yield f"asks both that {requirement.describe()} and the opposite"
        if least <= 0:
            continue
        if why := _unseen(effect, read):
            yield f"{asks} {why}"
        if succeeded is not None and read.fact == ("failed" if succeeded else "succeeded"):
            yield f"{asks} it answers a {'hit' if succeeded else 'miss'}"
        if read.fact == "counter":
            yield from _beyond_maximum(rules, entry, str(read.name), least)
        clock = rules._meant(f.Clock, str(read.name), entry.flavor) if read.fact == "clock" else None
        if clock and least > clock.size:
            yield f"needs {clock.name} at {least}, but its size is {clock.size}"


def _answers_nothing(holder: f.On | f.Clock | f.HealingMethod) -> Iterator[str]:
    """Abilities and reactions refuse these themselves."""
    yield from dict.fromkeys(
        f"has a {step._needs.replace(' works', ', which works', 1)}" for step in parts(holder, ReactionStep)
    )


def _beyond_maximum(rules: Rulebook, entry: f.Content, name: str, amount: int) -> Iterator[str]:
    counter = rules._meant(f.Counter, name, entry.flavor)
    if counter and amount > rules._lookup.ceiling(counter):
        yield f"needs {amount} {counter.name}, but the maximum is {counter.maximum}"
