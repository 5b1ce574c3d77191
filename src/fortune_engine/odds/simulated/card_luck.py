"""How much better than usual a hand of cards is for whoever drew it.

Any measure would do, if all but the hand is known before the draw, since its mean is then 0. The closer it
goes with winning, the fewer runs an estimate needs. These weights were fitted to fights in eleven scenes.
"""

import math
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from fortune_engine.game.model.character import Character
from fortune_engine.game.rules.attack_hits import Strike
from fortune_engine.game.rules.consequence_plans import Branching
from fortune_engine.game.rules.damage import Soaking
from fortune_engine.game.rules.hands import Terms
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import Deck, hand_size, keep, possible_hands

# Merits are whole numbers, so that chances are fractions which add up exactly. All the rest are in Greens.
_GREEN = 50_000
_SUCCESS, _FELLING, _SURVIVING, _FORTUNE = 3, 3, 8, 2
# The odds go as the ratio of the sides' strengths, to this power.
_STEEPNESS = 2.5
# There are too many larger hands to average over, so they are left out.
_LARGEST_HAND = 16


class _Stakes(NamedTuple):
    """What a check's cards can bring.

    Attributes:
        success: What any success is worth, besides its Greens.
        enough: The total that fells the target, or that keeps whoever soaks standing.
        prize: What that is worth. No more Greens count, unless it is 0.
        earns: The cards earn fortune.
    """

    bonus: int
    success: int
    enough: int
    prize: int
    earns: bool


def strength(character: Character) -> int:
    """A rough measure, which needs no probe. It is whole, so that sums of it do not drift."""
    return round(100 * math.sqrt(character.health + 2)) if character.standing else 0


def above_usual(table: Table, terms: Terms, hand: tuple[int, ...], strengths: list[int]) -> int:
    """It is more for each target, and the closer and the smaller the `strengths` of the two sides are."""
    ours, theirs = strengths
    if len(hand) > _LARGEST_HAND or ours <= 0 or theirs <= 0:
        return 0
    merit = _above_usual(terms.deck_at(table), terms.count, terms.advantage, _stakes(table, terms), hand)
    return round(_weight(ours, theirs, len(terms.occasion.targets)) * merit)


@lru_cache(maxsize=4_096)
def _weight(ours: int, theirs: int, targets: int) -> float:
    odds: float = (ours / theirs) ** _STEEPNESS
    return 4 * odds / (1 + odds) ** 2 * math.sqrt((targets or 1) * 1_000 / (ours + theirs))


def _stakes(table: Table, terms: Terms) -> tuple[int, int, int, int, bool]:
    """The fields of a `_Stakes`, since a plain tuple is quicker to make."""
    purpose, targets, me = terms.purpose, terms.occasion.targets, table.characters[terms.occasion.who]
    if isinstance(purpose, Soaking):
        enough = purpose.blow.occasion.damage - me.health + 1
        return terms.bonus, 0, enough, _SURVIVING * (enough > 0), not me.npc
    # A failure that can be drawn again costs only the fortune.
    success = 1 if me.fortune.good else _SUCCESS
    strike = purpose.strike if isinstance(purpose, Branching) else purpose
    if isinstance(strike, Strike) and len(targets) == 1:
        armor = table.index.kits[targets[0]].armor
        enough = table.characters[targets[0]].health + (armor[0].gear.armor if armor else 0) - strike.rating
        return terms.bonus, success, enough if enough > 1 else 1, _FELLING, not me.npc
    return terms.bonus, success, 0, 0, not me.npc


@lru_cache(maxsize=8_192)
def _above_usual(
    deck: Deck, count: int, advantage: int, stakes: tuple[int, int, int, int, bool], hand: tuple[int, ...]
) -> int:
    named = _Stakes(*stakes)
    return _merit(sum(keep(hand, count, advantage)[0]), named) - _usual_merit(deck, count, advantage, named)


def _merit(net: int, stakes: _Stakes) -> int:
    total, merit = net + stakes.bonus, _FORTUNE * ((net >= 2) - (net <= -2)) * stakes.earns
    if total > 0:
        merit += stakes.success
        merit += stakes.enough + stakes.prize if stakes.prize and total >= stakes.enough else total
    return _GREEN * merit


@lru_cache(maxsize=2_048)
def _usual_merit(deck: Deck, count: int, advantage: int, stakes: _Stakes) -> int:
    nets = _nets(deck, count, advantage)
    return round(Fraction(sum(_merit(net, stakes) * ways for net, ways in nets.items()), nets.total()))


@lru_cache(maxsize=256)
def _nets(deck: Deck, count: int, advantage: int) -> Counter[int]:
    nets = Counter[int]()
    for hand, ways in possible_hands(deck, hand_size(deck, count, advantage)):
        nets[sum(keep(hand, count, advantage)[0])] += ways
    return nets
