"""Content that can never apply, found by reading it."""

from collections.abc import Iterator, Sequence

from fortune_engine import flavor as f
from fortune_engine.flavor.formulas import tree_of
from fortune_engine.flavor.references import parts, references
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.testing.findings import Finding
from fortune_engine.testing.vantage import vantage

# That someone starts with a thing does not make it do anything.
_STARTERS = (f.CharacterType, f.Npc, f.GenreRule)
_NEEDS_A_HAND = (f.CardKept, f.Succeeded, f.Failed, f.Critical)


def dead_content(rules: Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    named = {
        (meant.kind, meant.id)
        for entry in rules.content
        for wanted, name in references(entry.effects if isinstance(entry, _STARTERS) else entry)
        for meant in rules._lookup.meanings(wanted, name, entry.flavor)
    }
    for entry in own:
        if _idle(entry) and (entry.kind, entry.id) not in named:
            yield Finding(
                "never-applies", entry.id, "It does nothing, and nothing asks for it. Give it an effect."
            )
        for effect in entry.effects:
            for fault in _faults(rules, entry, effect):
                yield Finding("never-applies", entry.id, f"Its {type(effect).__name__} {fault}.")
        if isinstance(entry, f.Clock | f.HealingMethod):
            for fault in _answers_nothing(entry):
                yield Finding("never-applies", entry.id, f"It {fault}.")
        if isinstance(entry, f.Clock) and any(each.aim == "target" for each in entry.then):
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
    for requirement in effect.when:
        yield from _never_holds(rules, entry, effect, requirement)
    if getattr(effect, "situation", ()) and not sees.tags and isinstance(effect, f.On | f.Modifier):
        yield f"has a situation, but {channel} has no tags"
    if getattr(effect, "reach", None) == "opponent" and not sees.other_party:
        yield f"reaches the opponent, but {channel} has none"
    if isinstance(effect, f.On):
        if not sees.other_party and any(consequence.aim == "target" for consequence in effect.then):
            yield f"aims at the target, but {channel} has none"
        if not effect.then:
            yield "has no consequences"
        yield from _answers_nothing(effect)
    if isinstance(effect, f.Reaction) and effect.whose == "self" and f.TakeHit() in effect.then:
        yield 'takes a hit that is already yours. Use whose="ally"'
    if not sees.damage and any(getattr(each, "per_damage", 0) for each in parts(effect, f.Consequence)):
        yield "has a per_damage=, but it is consulted when there is no damage"
    if isinstance(effect, f.DamageDealt | f.DamageTaken) and effect.percent == 100:
        yield "has a percent of 100, which changes nothing"
    if isinstance(effect, f.Ability | f.Reaction) and effect.cost and effect.cost.counter:
        yield from _beyond_maximum(rules, entry, effect.cost.counter, effect.cost.amount)
    aims = {consequence.aim for consequence in parts(effect, f.Consequence)}
    if (
        isinstance(effect, f.Ability)
        and effect.target == "foe"
        and effect.rating is None
        and aims == {"self"}
    ):
        yield 'takes a foe, but all that it does falls on its user. Add aim="target"'
    if getattr(effect, "amount", None) == 0:
        yield "has an amount of 0"
    changes: list[f.Refill | f.Drain] = [*parts(effect, f.Refill), *parts(effect, f.Drain)]
    for change in changes:
        gear = rules._meant(f.Gear, change.gear, entry.flavor) if change.gear else entry
        if isinstance(gear, f.Gear) and gear.uses is None:
            yield f"changes the uses of {gear.id}, which has no uses="


def _never_holds(
    rules: Rulebook, entry: f.Content, effect: f.Effect, requirement: f.Requirement
) -> Iterator[str]:
    channel, sees = effect._channel, vantage(effect)
    if f.Not(requirement) in effect.when:
        yield f"asks both that {requirement.describe()} and the opposite"
    if isinstance(requirement, f.Failed) and any(isinstance(other, f.Succeeded) for other in effect.when):
        yield "asks for a check that both succeeded and failed"
    # A modifier of the deck is shown each kind of card in turn.
    shown = channel == "deck" and isinstance(requirement, f.CardKept)
    if isinstance(requirement, _NEEDS_A_HAND) and not sees.cards and not shown:
        yield f"asks whether {requirement.describe()}, but it is consulted when no cards are drawn"
    if sees.succeeded is not None and isinstance(requirement, f.Failed if sees.succeeded else f.Succeeded):
        yield f"asks whether {requirement.describe()}, but it answers a {'hit' if sees.succeeded else 'miss'}"
    if isinstance(requirement, f.DamageAtLeast) and requirement.amount and not sees.damage:
        yield "asks about damage, but it is consulted when there is none"
    if getattr(requirement, "of", None) == "target" and not sees.other_party:
        yield f"asks about the target, but {channel} has none"
    if isinstance(requirement, f.CounterAtLeast):
        yield from _beyond_maximum(rules, entry, requirement.counter, tree_of(requirement.amount).span[0])
    if isinstance(requirement, f.ClockAtLeast):
        clock = rules._meant(f.Clock, requirement.clock, entry.flavor)
        if clock and tree_of(requirement.amount).span[0] > clock.size:
            yield f"needs {clock.name} at {requirement.amount}, but its size is {clock.size}"


def _answers_nothing(holder: f.On | f.Clock | f.HealingMethod) -> Iterator[str]:
    """Abilities and reactions refuse these themselves."""
    for kind, cues in ((f.TakeHit, '"hit"'), (f.CancelAction, '"ability", to="attack" or to="hit"')):
        if any(parts(holder, kind)):
            yield f"has a {kind.__name__}, which works only in a Reaction with to={cues}"


def _beyond_maximum(rules: Rulebook, entry: f.Content, name: str, amount: int) -> Iterator[str]:
    counter = rules._meant(f.Counter, name, entry.flavor)
    if counter and amount > counter.maximum:
        yield f"needs {amount} {counter.name}, but the maximum is {counter.maximum}"
