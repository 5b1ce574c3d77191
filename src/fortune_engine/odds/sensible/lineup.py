"""The line-up: a cast with nothing of the fight so far on its sheets. It lasts from turn to turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from statistics import median_low, mode
from typing import NamedTuple

import attrs

from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.model.admission import with_genre_counters
from fortune_engine.game.model.character import GM, Character, Item, nameless
from fortune_engine.game.model.kit import kit_of
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.odds.sensible.circumstances import STURDY, Build, Circumstances, Finder, no_support
from fortune_engine.odds.sensible.crowds import roughly
from fortune_engine.odds.sensible.repertoire import all_means_of
from fortune_engine.odds.sensible.tuning import Tuning
from fortune_engine.odds.sensible.what_effects_read import can_be_set_up, raised_by, tokens_of

_RIVALS = 4
_LASTING = ("id", "npc", "type", "tough", "quick", "smart", "edges", "hindrances", "tags", "flees_when")

lasting = attrgetter(*_LASTING, "own_side", "own_max_health")
"""All that `at_rest` keeps of a sheet, besides its gear."""


def at_rest(rules: Rulebook, character: Character) -> Character:
    """Unhurt, with no condition, and with all that pays for their abilities."""
    full = {item.slot: item.gear.uses for item in kit_of(rules, character).items}
    sheet = Character(
        **{field: getattr(character, field) for field in _LASTING},
        name=character.id,
        health=character.own_max_health,
        max_health=character.own_max_health,
        gear=tuple(Item(item.gear, full.get(slot)) for slot, item in enumerate(character.gear)),
        conditions=(),
        counters=(),
        fortune=Fortune(),
        luck=None,
        side=character.own_side,
        controller=GM if character.npc else character.id,
        summoner=None,
        dead=False,
        away=False,
        ignoring_wound=False,
    )
    paying = sorted(tokens_of(rules._lookup, kit_of(rules, sheet)).currencies)
    counters = tuple((id, rules.find("counter", id).maximum) for id in paying)
    return with_genre_counters(rules, attrs.evolve(sheet, counters=counters))


def kinds_of(cast: Iterable[Character]) -> list[list[Character]]:
    """Those who are alike go together. The rarest come first, since a crowd's leader is one of a kind."""
    kinds = defaultdict[Character, list[Character]](list)
    for each in cast:
        kinds[nameless(each)].append(each)
    return sorted(kinds.values(), key=len)


def _sweeps(rules: Rulebook, character: Character) -> bool:
    """Whether they have an attack that strikes several."""
    return any(each.attacks and (each.area or "foes" in each.also) for each in all_means_of(rules, character))


class Bond(NamedTuple):
    """So much of the support of some fighters who are alike hangs on a partner, and falls with either end."""

    alike: frozenset[str]
    partner: str
    support: float


Out = frozenset[str]
"""Those of a line-up's `counted_on` who have fallen."""


class Lineup:
    """Gives each fighter their circumstances. `support` is by id. For other ids it is `newcomers`, by side.

    `favours` are what an aura adds to each friend's attack. The side loses that with the friend, too.

    Attributes:
        counted_on: The ids of those in a bond, with such an aura, or for whom a friend may set a foe up.
    """

    def __init__(
        self,
        rules: Rulebook,
        tuning: Tuning,
        cast: tuple[Character, ...],
        support: Mapping[str, Finder],
        newcomers: Mapping[str, Finder],
        bonds: Sequence[Bond] = (),
        favours: Sequence[Bond] = (),
    ) -> None:
        self.rules, self._cast, self._support, self._newcomers = rules, cast, support, newcomers
        self.tuning, self._bonds = tuning, bonds
        self._favours = {(each.alike, each.partner): each.support for each in favours}
        self.counted_on = {c.id for c in cast if can_be_set_up(rules._lookup, kit_of(rules, c))}
        self.counted_on.update(who for bond in bonds for who in (*bond.alike, bond.partner))
        self.counted_on.update(who for each in favours for who in each.alike)
        self._raised = frozenset(id for c in cast for id in raised_by(rules._lookup, kit_of(rules, c)))
        sides = Counter(c.side for c in cast)
        self._foes_at_first = {
            c.id: roughly(len(cast) - sides[c.side]) for c in cast if not _sweeps(rules, c)
        }
        self.circumstances = lru_cache(4_096)(self._circumstances)
        self._shared = lru_cache(256)(self._of_side)
        self._at_first = lru_cache(256)(self._side_at_first)

    def _circumstances(self, who: str, side: str, crowd: int, area_size: int, out: Out) -> Circumstances:
        # Everyone who is told of a smaller crowd must be weighed anew, and to most it makes no difference.
        crowd = self._foes_at_first.get(who, crowd)
        support = self._support.get(who, self._newcomers.get(side, no_support))
        # Two friends' support may come from one and the same move of their partner's, so it is not added up.
        lent = [bond.support for bond in self._bonds if bond.partner == who and bond.alike - out]
        lost = [bond.support for bond in self._bonds if who in bond.alike and bond.partner in out]
        favoured = sum(n for (alike, to), n in self._favours.items() if to == who and alike - out - {who})
        joint = favoured + max([0.0, *lent]) - max([0.0, *lost])
        return self._shared(side, crowd, min(crowd, area_size), out, support, joint)

    def _of_side(
        self, side: str, crowd: int, caught: int, out: Out, support: Finder, joint: float
    ) -> Circumstances:
        usual, foes = self._at_first(side)
        kinds = sorted(filter(None, ([c for c in alike if c.id not in out] for alike in foes)), key=len)
        rivals = tuple((alike[0], len(alike)) for alike in kinds[:: 1 + max(0, len(kinds) - 1) // _RIVALS])
        return attrs.evolve(usual, rivals=rivals, crowd=crowd, caught=caught, support=support, joint=joint)

    def _side_at_first(self, side: str) -> tuple[Circumstances, list[list[Character]]]:
        """What no fall changes, and the kinds of their foes."""
        ours, theirs = ([c for c in self._cast if (c.side == side) == friend] for friend in (True, False))
        builds = self._build(theirs), self._build(ours)
        usual = Circumstances((), *builds, band=len(ours) or 1, raised=self._raised)
        return usual, kinds_of(theirs)

    def _build(self, cast: list[Character]) -> Build:
        if not cast:
            return STURDY
        worn = (kit_of(self.rules, each).armor for each in cast)
        armor = median_low([pieces[0].gear.armor if pieces else 0 for pieces in worn])
        health = min(STURDY.health, max(each.max_health for each in cast))
        return Build(armor, health, mode(each.tags for each in cast))
