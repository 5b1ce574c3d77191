"""Content that can never apply, found by reading it."""

from collections.abc import Iterator, Sequence

from fortune_engine import flavor as f
from fortune_engine.flavor.channels import MOMENTS, Channel
from fortune_engine.flavor.references import parts, references
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.testing.findings import Finding

_NEEDS_A_HAND = (f.CardKept, f.Succeeded, f.Failed, f.Critical)
# The channels on which an effect sees no tags; no other party; no cards; and some damage.
_UNTAGGED = {moment for moment, facts in MOMENTS.items() if not facts.tags}
_ALONE = {moment for moment, facts in MOMENTS.items() if not facts.other_party}
_BEFORE_THE_DRAW: set[Channel] = {"advantage", "greens", "forbid", "ability"}
_BEFORE_THE_DRAW |= {moment for moment, facts in MOMENTS.items() if not facts.cards}
_WITH_DAMAGE: set[Channel] = {
    "armor",
    "reaction",
    *(moment for moment, facts in MOMENTS.items() if facts.damage),
}


def dead_content(rules: Rulebook, own: Sequence[f.Content]) -> Iterator[Finding]:
    named = {
        (meant.kind, meant.id)
        for entry in rules.content
        for wanted, name in references(entry)
        if not isinstance(entry, f.CharacterType | f.Npc)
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
        case _:
            does = isinstance(entry, f.Npc)
    return not does and not entry.effects


def _faults(rules: Rulebook, entry: f.Content, effect: f.Effect) -> Iterator[str]:
    channel = effect._channel
    for requirement in effect.when:
        if f.Not(requirement) in effect.when:
            yield f"asks both that {requirement.describe()} and the opposite"
        if isinstance(requirement, f.Failed) and any(isinstance(other, f.Succeeded) for other in effect.when):
            yield "asks for a check that both succeeded and failed"
        if isinstance(requirement, _NEEDS_A_HAND) and channel in _BEFORE_THE_DRAW:
            yield f"asks whether {requirement.describe()}, but it is consulted when no cards are drawn"
        if isinstance(requirement, f.DamageAtLeast) and requirement.amount and channel not in _WITH_DAMAGE:
            yield "asks about damage, but it is consulted when there is none"
        if getattr(requirement, "of", None) == "target" and channel in _ALONE:
            yield f"asks about the target, but {channel} has none"
        if isinstance(requirement, f.CounterAtLeast):
            yield from _beyond_maximum(rules, entry, requirement.counter, requirement.amount)
    if isinstance(effect, f.On):
        if effect.situation and channel in _UNTAGGED:
            yield f"has a situation, but {channel} has no tags"
        if channel in _ALONE and any(consequence.aim == "target" for consequence in effect.then):
            yield f"aims at the target, but {channel} has none"
        if not effect.then:
            yield "has no consequences"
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


def _beyond_maximum(rules: Rulebook, entry: f.Content, name: str, amount: int) -> Iterator[str]:
    counter = rules._meant(f.Counter, name, entry.flavor)
    if counter and amount > counter.maximum:
        yield f"needs {amount} {counter.name}, but the maximum is {counter.maximum}"
