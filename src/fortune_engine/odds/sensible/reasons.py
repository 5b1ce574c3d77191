"""Why a move is good or bad: what it leads to on the real table, if nobody spends anything more."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import attrs

from fortune_engine.flavor.references import Kind, parts
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.clocks import clocks_of
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.moves import CheatDeath, IgnoreWound, Move, PermitCheatDeath
from fortune_engine.game.plans.group_checks import gathering_under
from fortune_engine.game.rules.choosing import Choosing
from fortune_engine.game.rules.damage import Blow
from fortune_engine.game.rules.hands import Terms
from fortune_engine.game.rules.interruptions import Opening
from fortune_engine.game.rules.wounds import Falling
from fortune_engine.game.stack.questions import ACCEPT
from fortune_engine.game.stack.rewriting import named_in
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.wording import listed, singular
from fortune_engine.odds.exact.explorer import Node
from fortune_engine.odds.sensible.changes import SheetChange, prospects, sheet_at
from fortune_engine.odds.sensible.joint_checks import chance_of_the_whole
from fortune_engine.odds.sensible.look_ahead import (
    Endings,
    Skipped,
    clocks_moved,
    do,
    endings,
    extra_action,
    reach_of_an_answer,
)

_PEOPLE_NAMED = 4
_PLAIN_TO_SEE: dict[type[Move], str] = {
    IgnoreWound: "fights on as if unwounded",
    PermitCheatDeath: "may burn Luck to live",
    CheatDeath: "lives",
}


def why(
    table: Table, move: Move, who: str, success_shown: bool, unnamed: Collection[str]
) -> tuple[str, set[str]]:
    """A line such as "31% success; Orc loses 0.6 health, 9% down", and all on whom its figures rest.

    `who` is the one who chooses.
    """
    if (plain := _PLAIN_TO_SEE.get(type(move))) or (move == ACCEPT and isinstance(table.stack[-1], Falling)):
        return f"{table.ref(who)} {plain or 'is down'}", {who}
    start = Table(table.rules, table.freeze())
    start.envelope.results = ()
    if move == ACCEPT:
        del start.stack[: reach_of_an_answer(start)]
        if isinstance(start.stack[-1], Choosing):
            # Left waiting, it would be answered with its first free option.
            start.stack.pop().run(start)
    else:
        do(start, move)
    node = Node(start.freeze(), 0, start.envelope.results)
    # A reaction is to someone else's action, whose check then comes first.
    first = top.occasion.who if table.stack and isinstance(top := table.stack[-1], Opening) else who
    ended = _endings(table, node, who, first, skipped := Skipped())
    # Each of the others makes their own checks in a look of their own.
    looks = dict.fromkeys(table, ended) | {other: _endings(table, node, other, first) for other in skipped}
    # What was paid is in the label, so it is left out. A healing with no check is over by then, and counts.
    alike = defaultdict[str, list[Ref]](list)
    for other in (other for other in table if other not in unnamed):
        if all(end.characters.get(other) is table[other] for _, end in looks[other]):
            continue
        if words := _what_happens(
            table, attrs.evolve(sheet_at(start, table[other]), health=table[other].health), looks[other]
        ):
            alike[words].append(table.ref(other))
    lines = [f"{_people(refs)} {words}" for words, refs in alike.items()] + _summons(table, ended)
    lines += _besides(start, ended, unnamed)
    aimed_at = [table.ref(other) for other in _targets(node) if other != who and other not in unnamed]
    if not lines and aimed_at:
        lines = [f"no change for {listed(aimed_at)}"]
    if not lines and table.stack and isinstance(table.stack[-1], Blow):
        lines = [f"{table.ref(who)} is not hurt"]
    chances = _success(node, ended, degrees=not lines) if success_shown else []
    whole = gathering_under(table)
    if whole and (won := chance_of_the_whole(table, move)) is not None:
        goes_well = "to win the contest" if whole.contest else "that the group passes"
        chances = [f"{_percent(won)} {goes_well}"]
    line = "; ".join([*chances, *lines])
    concerned = {ref.id for refs in alike.values() for ref in refs} | named_in(node.state.stack)
    concerned |= {trial.who for trial in whole.trials[whole.begun :]} if whole else set()
    return line or "nothing changes", concerned.intersection(table)


def _endings(table: Table, node: Node, minded: str, first: str, skipped: Skipped | None = None) -> Endings:
    copy = Table(table.rules, node.state)
    copy.envelope.results = node.results
    return endings(copy, (minded,), first, skipped=skipped)


def _targets(node: Node) -> tuple[str, ...]:
    strikes = (part for part in parts(node.state.stack, Terms) if part.occasion.attack)
    return next((terms.occasion.targets for terms in strikes), ())


def _people(refs: list[Ref]) -> str:
    if len(refs) > _PEOPLE_NAMED:
        return f"each of {refs[0]} and {len(refs) - 1} others"
    return f"each of {listed(refs)}" if len(refs) > 1 else str(refs[0])


def _success(node: Node, ended: Endings, *, degrees: bool) -> list[str]:
    results = [(chance, end.envelope.results[0]) for chance, end in ended if end.envelope.results]
    if len(results) < len(ended):
        return []
    words = [f"{_percent(sum(chance for chance, result in results if result.succeeded))} success"]
    if degrees and (mean := sum(chance * result.degrees for chance, result in results if result.succeeded)):
        words.append(f"{'Greens' if any(parts(node.state.stack, Terms)) else 'degrees'} {mean:.1f}")
    return words


def _what_happens(table: Table, before: Character, ended: Endings) -> str:
    future, words = prospects(before, ended), []
    sheets = [(chance, sheet_at(end, before)) for chance, end in ended]
    temporary = any(c.temporary_health > before.temporary_health for _, c in sheets)
    gains = "gains {:.1f} temporary health" if temporary else "regains {:.1f} health"
    if abs(lost := future.damage) > 1e-9:
        words.append(f"loses {lost:.1f} health" if lost > 0 else gains.format(-lost))
    if dies := sum(chance for chance, c in sheets if c.dead and not before.dead):
        words.append(f"{_percent(dies)} dead")
    elif down := sum(chance for chance, c in sheets if before.standing and not c.standing):
        words.append(f"{_percent(down)} down")
    chances = defaultdict[str, float](float)
    for change, chance in future.changes:
        for phrase in _phrases(table.rules, before, change.sheet) if change.sheet else ():
            chances[phrase] += chance
    words += [
        phrase if chance > 1 - 1e-9 else f"{phrase} ({_percent(chance)})"
        for phrase, chance in chances.items()
    ]
    return ", ".join(words)


def _phrases(rules: Rulebook, before: Character, change: SheetChange) -> Iterator[str]:
    held = {status.id: status.entry for status in (*before.conditions, *(s for _, s in change.added))}

    def condition(slot: int | None, id: str) -> str:
        on = "" if slot is None else f" on {ref_of(rules, 'gear', before.gear[slot].gear)}"
        return f"{ref_of(rules, 'condition', held.get(id, id))}{on}"

    yield from (f"gets {condition(slot, status.id)}" for slot, status in change.added)
    yield from (f"is rid of {condition(slot, id)}" for slot, id in change.lifted)
    for id, points in change.counters:
        counter = singular(str(ref_of(rules, "counter", id)), points)
        yield f"{'gains' if points > 0 else 'loses'} {abs(points)} {counter}"
    for slot, uses in change.uses:
        item = ref_of(rules, "gear", before.gear[slot].gear)
        yield f"refills {item}" if uses > 0 else f"drains {item}"
    yield from (f"loses {ref_of(rules, 'gear', before.gear[slot].gear)}" for slot in change.dropped)
    yield from (f"gets {ref_of(rules, 'gear', item.gear)}" for item in change.gained)
    kinds: tuple[Kind, Kind] = "edge", "hindrance"
    shape = dict(change.shape)
    for kind, old in zip(kinds, (before.edges, before.hindrances), strict=True):
        new = shape.get(f"{kind}s", old)
        yield from (f"gets {ref_of(rules, kind, trait)}" for trait in new if trait not in old)
        yield from (f"loses {ref_of(rules, kind, trait)}" for trait in old if trait not in new)
    if "type" in shape:
        yield "changes shape"
    if change.recharged:
        yield "recharges"
    if change.turned:
        yield "changes sides"


def _besides(before: Table, ended: Endings, unnamed: Collection[str]) -> list[str]:
    clocks = clocks_of(before)
    lines = [
        "it works on something unseen" if id in unnamed else f"{clocks[id].name} moves {change:+.1f}"
        for id, change in clocks_moved(before.clocks, ended)
    ]
    if (extra := extra_action(ended)) and not extra_action([(1, before)]):
        lines.append(f"an extra action ({_percent(extra)})")
    return lines


def _summons(table: Table, ended: Endings) -> list[str]:
    chances = defaultdict[str, float](float)
    for chance, end in ended:
        for c in end.values():
            if c.summoned and c.standing and not (c.id in table and table[c.id].standing):
                chances[str(end.ref(c.id))] += chance
    return [f"{name} joins ({_percent(chance)})" for name, chance in chances.items()]


def _percent(chance: float) -> str:
    """Only what is certain or impossible is shown as 100% or 0%."""
    chance = round(chance, 9)
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
