"""What each entry is worth, from the exact odds."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine import odds
from fortune_engine.flavor.references import parts, references
from fortune_engine.mechanics.attributes import ATTRIBUTES
from fortune_engine.mechanics.names import bare
from fortune_engine.testing.findings import BalanceTable, Code, Finding

_TOLERANCE, _BUDGET, _RUNS = 1e-4, 40_000, 300
_POINTS = 2
_REACTING = fe.Spend(reactions=True)
_WRONG_WAY: dict[str, tuple[int, Code, str]] = {
    "edge": (-1, "edge-hurts", "worse"),
    "hindrance": (1, "hindrance-helps", "better"),
}
# The rules set these tags themselves, so a duel cannot be staged with them.
_NOT_OF_AN_ATTACK = {*ATTRIBUTES, "soak", "healing", "ability", "power"}


class _Chance(NamedTuple):
    value: float
    exact: bool = True

    def __str__(self) -> str:
        return f"{self.value:.1%}" if self.exact else f"~{self.value:.0%}"

    def over(self, base: "_Chance") -> str:
        points = (self.value - base.value) * 100
        return f"{round(points, 1) + 0.0:+.1f}" if self.exact else f"~{round(points):+d}"


def _counters(rules: fe.Rulebook, trait: f.Content) -> dict[str, int]:
    """Some of each counter that a trait reads or spends. One that it only moves starts at 0."""
    reading = [
        part
        for part in parts(trait.effects, object)
        if isinstance(part, f.Modifier | f.Requirement | f.Price)
    ]
    found = (
        rules._meant(f.Counter, name, trait.flavor) for kind, name in references(reading) if kind == "counter"
    )
    return {counter.id: min(counter.maximum, _POINTS) for counter in found if counter}


def _game(
    rules: fe.Rulebook, entry: f.Content | None = None, counters: dict[str, int] | None = None
) -> fe.Game:
    """The typical PC against their twin, with one thing changed. The twin is whatever a trait looks for."""
    held = {entry.kind: entry.id} if entry else {}
    armed = isinstance(entry, f.Gear) and entry.rating is not None
    gear = [*([] if armed else ["core:sword"]), *filter(None, [held.get("gear")])]
    edge, hindrance = held.get("edge"), held.get("hindrance")
    pc = fe.create_character(
        rules,
        "PC",
        tough=2,
        quick=2,
        smart=2,
        edge=edge,
        hindrance=hindrance,
        gear=gear,
        counters=counters or {},
    )
    if isinstance(entry, f.Npc):
        return fe.new_game(rules, [pc, fe.create_npc(rules, template=entry.id, id="npc")], seed=0)
    asked = [each for effect in (entry.effects if entry else ()) for each in effect.when]
    tags = [each.tag for each in asked if isinstance(each, f.Is) and each.of == "target"]
    twin = fe.create_npc(rules, "NPC", tough=2, quick=2, smart=2, gear="core:sword", tags=tags)
    return fe.new_game(rules, [pc, twin], seed=0)


@attrs.frozen
class _Duelling:
    """Tactics: every attack has the `situation`, and the PC uses `ability` whenever they can."""

    situation: tuple[str, ...] = ()
    ability: str | None = None

    def __call__(self, game: fe.Game, who: str) -> Sequence[fe.Move]:
        foes = [c.id for c in game.characters if c.standing and c.side != game[who].side]
        if who == "pc" and self.ability:
            uses = (fe.Use(who, self.ability, aim) for aim in (*foes, None))
            if use := next((use for use in uses if fe.why_not(game, use) is None), None):
                return [use]
        return [fe.Attack(who, foe, situation=self.situation) for foe in foes]


def _wins(game: fe.Game, tactics: odds.Tactics = odds.random_foe) -> _Chance:
    try:
        return _Chance(
            float(
                odds.fight(
                    game, policy=_REACTING, tactics=tactics, tolerance=_TOLERANCE, budget=_BUDGET
                ).players
            )
        )
    except fe.BudgetError:
        return _Chance(
            float(odds.simulate(game, runs=_RUNS, seed=0, policy=_REACTING, tactics=tactics).players),
            exact=False,
        )


def _best_wins(game: fe.Game, situation: tuple[str, ...]) -> _Chance:
    """An ability is a choice, so it counts only if using it beats the sword."""
    abilities = dict.fromkeys(move.ability for move in fe.legal_moves(game, "pc") if isinstance(move, fe.Use))
    return max(_wins(game, _Duelling(situation, ability)) for ability in (None, *abilities))


def _succeeds(game: fe.Game, tag: str) -> _Chance:
    check = fe.Check("pc", tag) if tag in ATTRIBUTES else fe.Check("pc", "smart", situation=tag)
    if fe.why_not(game, check):
        return _Chance(0)
    return _Chance(float(odds.move(game, check).chance(lambda after: after.results[0].succeeded)))


def _sign(effect: f.Effect) -> int:
    """Whether an effect helps (1) or hurts (-1) its holder, or 0 where that cannot be read off."""
    if isinstance(effect, f.Ability | f.Reaction):
        return 1
    helps = (f.Advantage, f.BonusGreens, f.Damage, f.Armor, f.Healing, f.Recovery)
    if not isinstance(effect, (*helps, f.Disadvantage, f.Vulnerability)):
        return 0
    flips = [effect.amount < 0, not isinstance(effect, helps), effect.reach in ("foes", "opponent")]
    return -1 if sum(flips) % 2 else 1


def _goes_wrong(trait: f.Content, changes: list[float]) -> bool:
    """A trade is no fault: the trait must do nothing that goes its proper way."""
    read = set(map(_sign, trait.effects))
    measured = {1 if change > 0 else -1 for change in changes if abs(change) > 10 * _TOLERANCE}
    return (read | measured) - {0} == {_WRONG_WAY[trait.kind][0]} and bool(measured or 0 not in read)


def _traits(
    rules: fe.Rulebook, traits: Iterable[f.Content], usual: _Chance
) -> tuple[BalanceTable, list[Finding]]:
    rows, findings, unaided = [], [], _succeeds(_game(rules), "smart")
    for trait in traits:
        counters = _counters(rules, trait)
        game, without = _game(rules, trait, counters), _game(rules, None, counters)
        base, plain = (_wins(without), _succeeds(without, "smart")) if counters else (usual, unaided)
        tags = tuple(
            dict.fromkeys(tag for effect in trait.effects for tag in getattr(effect, "situation", ())[:1])
        )
        wins = _best_wins(game, tuple(tag for tag in tags if tag not in _NOT_OF_AN_ATTACK))
        checks = [_succeeds(game, tag) for tag in (*tags, "smart")]
        check = max(checks, key=lambda chance: abs(chance.value - plain.value))
        held = [f"{points} {bare(counter)}" for counter, points in counters.items()]
        kind = "power" if isinstance(trait, f.Power) else trait.kind
        rows.append((bare(trait.id), kind, ", ".join([*tags, *held]), check.over(plain), wins.over(base)))
        if _goes_wrong(
            trait, [c.value - plain.value for c in checks] + ([wins.value - base.value] if wins.exact else [])
        ):
            _, code, verb = _WRONG_WAY[trait.kind]
            findings.append(Finding(code, trait.id, f"Whoever has it does {verb} than without it."))
    title = f"Traits, in their own situation: points added to a check ({unaided}) and to a duel ({usual})"
    return BalanceTable(title, ("trait", "kind", "situation", "check", "duel"), tuple(rows)), findings


def _damage(game: fe.Game, item: f.Gear) -> str:
    attack = fe.Attack("pc", "npc", weapon=item.id)
    if fe.why_not(game, attack):
        return ""
    lost = odds.move(game, attack).map(lambda after: game["npc"].health - after["npc"].health)
    return f"{float(lost.mean()):.2f}"


def _gear(rules: fe.Rulebook, gear: Iterable[f.Gear], base: _Chance) -> BalanceTable:
    games = [(item, _game(rules, item)) for item in gear if item.rating is not None or item.armor]
    rows = tuple((bare(item.id), _damage(game, item), _wins(game).over(base)) for item, game in games)
    title = f"Weapons in place of the sword, and armor beside it: points added to a duel ({base})"
    return BalanceTable(title, ("gear", "damage per attack", "duel"), rows)


def balance(rules: fe.Rulebook, own: Sequence[f.Content]) -> tuple[list[BalanceTable], list[Finding]]:
    """Every duel is fought by a PC with 2 in each attribute and a sword, who spends no fortune."""
    base = _wins(_game(rules))
    traits, findings = _traits(rules, (entry for entry in own if entry.kind in _WRONG_WAY), base)
    gear = _gear(rules, (entry for entry in own if isinstance(entry, f.Gear)), base)
    rows = tuple(
        (bare(entry.id), str(_wins(_game(rules, entry)))) for entry in own if isinstance(entry, f.Npc)
    )
    npcs = BalanceTable(
        "NPCs, against a PC with 2 in each attribute and a sword", ("NPC", "the PC wins"), rows
    )
    return [table for table in (traits, gear, npcs) if table.rows], findings
