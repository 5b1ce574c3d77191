"""What each entry is worth, measured with sensible play in a small fight where it can matter."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean, variance
from typing import Any, NamedTuple

import attrs

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine import odds
from fortune_engine.flavor.reads import tags_read
from fortune_engine.mechanics.names import bare
from fortune_engine.odds.outcomes import Fighters
from fortune_engine.odds.simulated.runs import Ending, Job
from fortune_engine.testing.backward_traits import check_changes, own_situations
from fortune_engine.testing.findings import BalanceTable, Progress, Tables
from fortune_engine.testing.set_ups import brawl_for, heals_with, set_ups
from fortune_engine.testing.small_fights import SetUp
from fortune_engine.testing.stand_in_powers import with_stand_ins

_FIGHT_TAGS = {"attack", "close", "melee", "weapon", "far", "ranged", "soak", "healing"}
# An effect on one of these channels may be meant for what happens between fights.
_BEYOND_FIGHTS = {"advantage", "greens", "attribute", "deck", "forbid", "check-over", "reaction"}
_BEYOND_FIGHTS |= {"check-start", "draw", "encounter-end", "rest", "new-scene", "new-session"}
# If the first fights all go exactly as they do without an entry, it plays no part in them.
_TRIAL_RUNS, RUNS = 40, 400
_NEVER = "never came up"


class _Fights:
    """Plays set-ups. The fights with an entry and without it start from the same seeds."""

    def __init__(self, rules: fe.Rulebook) -> None:
        self.rules = rules
        self._played: dict[tuple[SetUp, str, int], list[Ending]] = {}

    def endings(self, set_up: SetUp, entry: f.Content | None, runs: int) -> list[Ending]:
        key = set_up, f"{entry.kind} {entry.id}" if entry else "", runs
        if key not in self._played:
            game = set_up.game(self.rules, entry)
            job = Job(
                self.rules, game._state, Fighters.of(game), odds.sensible_answer, set_up.tactics, fe.Rng(0)
            )
            (self._played[key],) = job(range(runs))
        return self._played[key]

    def wins(self, set_up: SetUp, entry: f.Content | None) -> list[int]:
        return [int(end.winner == fe.PLAYERS) for end in self.endings(set_up, entry, RUNS)]

    def _part_played(self, set_up: SetUp, entry: f.Content) -> int:
        """In how many of the first fights it changes anything."""
        pairs = zip(
            self.endings(set_up, entry, _TRIAL_RUNS), self.endings(set_up, None, _TRIAL_RUNS), strict=True
        )
        return sum(_course(holding) != _course(lacking) for holding, lacking in pairs)

    def worth(self, entry: f.Content) -> tuple[str, str]:
        """The points that it adds to the chance to win, and the set-up in which it does."""
        best, most = None, 0
        for set_up in dict.fromkeys(set_ups(self.rules, entry)):
            if most < _TRIAL_RUNS / 3 and (part := self._part_played(set_up, entry)) > 2 * most:
                best, most = set_up, part
        if best is None:
            # Brawls are long, so one is played only for what nothing else has explained.
            why, best = _why_no_part(self.rules, entry), brawl_for(self.rules, entry)
            if why != _NEVER or not self._part_played(best, entry):
                return why, ""
        pairs = zip(self.wins(best, entry), self.wins(best, None), strict=True)
        gains = [100 * (holding - lacking) for holding, lacking in pairs]
        margin = 2 * math.sqrt(variance(gains) / RUNS)
        return f"{round(fmean(gains)):+d} \N{PLUS-MINUS SIGN}{max(1, round(margin))}", str(best)


def _course(ending: Ending) -> object:
    return ending.outcome, ending.stop, ending.rounds, ending.down


def _why_no_part(rules: fe.Rulebook, entry: f.Content) -> str:
    if isinstance(entry, f.Gear) and entry.rating is not None:
        return "as a sword"
    checks_only = all(
        effect._channel in _BEYOND_FIGHTS and not _of_fights(effect) for effect in entry.effects
    )
    return "not for fights" if checks_only and not heals_with(rules, entry) else _NEVER


def _of_fights(effect: f.Effect) -> bool:
    tags = {*getattr(effect, "situation", ()), *tags_read(effect)}
    if isinstance(effect, f.Modifier) and {change.part for change in effect._changes} == {"smart"}:
        tags.add("smart")
    return not _FIGHT_TAGS.isdisjoint(tags) or (not tags and isinstance(effect, f.Modifier))


def balance(rules: fe.Rulebook, own: Sequence[f.Content], progress: Progress) -> Tables:
    fights = _Fights(with_stand_ins(rules))
    # The new rulebook has entries of its own.
    weighed = {(each.kind, each.id) for each in own if isinstance(each, tuple(_TABLES))}
    entries = [each for each in fights.rules.content if (each.kind, each.id) in weighed]
    rows: dict[_Table, list[tuple[str, ...]]] = {table: [] for table in _TABLES.values()}
    progress(0, len(entries))
    for done, entry in enumerate(entries, 1):
        table = next(table for kind, table in _TABLES.items() if isinstance(entry, kind))
        rows[table].append((bare(entry.id), *table.cells(fights, entry)))
        progress(done, len(entries))
    return tuple(BalanceTable(each.title, each.columns, tuple(rows[each])) for each in rows if rows[each])


def _trait(fights: _Fights, trait: f.Content) -> tuple[str, ...]:
    kind = "power" if isinstance(trait, f.Power) else trait.kind
    changes = zip(check_changes(fights.rules, trait), (*own_situations(trait), ""), strict=True)
    change, tag = max(changes, key=lambda pair: abs(pair[0]))
    check = f"{change * 100:+.1f} {tag}".strip() if abs(change) > 1e-9 else ""
    return kind, check, *fights.worth(trait)


def _item(fights: _Fights, item: f.Gear) -> tuple[str, ...]:
    return _damage(fights.rules, item), *fights.worth(item)


def _npc(fights: _Fights, npc: f.Npc) -> tuple[str, ...]:
    return _beaten(fights.rules, npc, 1), _beaten(fights.rules, npc, 3)


def _damage(rules: fe.Rulebook, item: f.Gear) -> str:
    """What one attack with it deals on average, exactly."""
    game, attack = SetUp().game(rules, item), fe.Attack("pc", "npc", weapon=item.id)
    if fe.why_not(game, attack):
        return ""
    lost = odds.move(game, attack).map(lambda after: game["npc"].health - after["npc"].health)
    return f"{float(lost.mean()):.2f}"


def _beaten(rules: fe.Rulebook, npc: f.Npc, party: int) -> str:
    pc = SetUp().game(rules, None)["pc"]
    pcs = [attrs.evolve(pc, id=f"pc-{n}", controller=f"pc-{n}") for n in range(party)]
    game = fe.new_game(rules, [*pcs, fe.create_npc(rules, template=npc.id, id="npc")])
    return f"{float(odds.assess(game, within=0.05, seed=0).players):.0%}"


class _Table(NamedTuple):
    title: str
    columns: tuple[str, ...]
    cells: Callable[[_Fights, Any], tuple[str, ...]]


_TRAITS = _Table(
    "Traits: points added to a check in their situation, and to the chance to win a fight",
    ("trait", "kind", "check", "fight", "set-up"),
    _trait,
)
_TABLES: dict[type[f.Content], _Table] = {
    f.Edge: _TRAITS,
    f.Hindrance: _TRAITS,
    f.Gear: _Table(
        "Gear: points added to the chance to win, by a weapon in place of the sword or an item beside it",
        ("gear", "damage", "fight", "set-up"),
        _item,
    ),
    f.Npc: _Table(
        "NPCs: how often PCs with 2 in each attribute and a sword beat one",
        ("NPC", "one PC wins", "three PCs win"),
        _npc,
    ),
}
