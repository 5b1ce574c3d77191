"""How much better than usual a hand of cards is for whoever drew it.

Any measure would do, if all but the hand is known before the draw, since its mean is then 0. The closer it
goes with winning, the fewer runs an estimate needs. This one guesses how far the hand moves the players'
chance, by what it does to their lead in strength.
"""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import attrs

from fortune_engine.game.effects.payers import can_pay_fortune
from fortune_engine.game.model.character import PLAYERS, Character
from fortune_engine.game.plans.heal import Mending
from fortune_engine.game.rules.attack_hits import Strike
from fortune_engine.game.rules.consequence_plans import Branching
from fortune_engine.game.rules.damage import Soaking
from fortune_engine.game.rules.hands import Terms
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import Deck, hand_size, keep, possible_hands
from fortune_engine.mechanics.fortune import pool_earned


@attrs.frozen(eq=False)
class Yardstick:
    """The numbers of the guess. They change how many runs are needed, and never the odds.

    tests/benchmarks/fit_card_luck.py fits them. Most are in strength, of which a fighter has about 250.
    """

    # A point that is held, and one that the cards earn.
    good: float = 66
    bad: float = 43
    luck_point: float = 62
    good_earned: float = 72
    bad_earned: float = 56

    # A success, leaving aside any damage. A check is called if another's effect asks for it.
    hit: float = 58
    healing: float = 180
    called: float = 37
    other: float = 140
    redraw: float = 43
    """What it costs to draw again after a failure."""

    steepness: float = 0.177
    """The log-odds are this times the lead, over the root of all strength."""
    trust: float = 0.9
    """The share that counts of the log-odds which earlier fights showed."""


FITTED = Yardstick()

# Luck is a whole number, so that chances are fractions which add up exactly. About this much is worth a win.
_A_WIN = 10**6
# There are too many larger hands to average over, so they are left out. So are more targets than this.
_LARGEST_HAND, _TARGETS = 16, 4
_POINTS_COUNTED = 4


class _Stakes(NamedTuple):
    """What a check's cards can bring. A body is its health, the strength of its points, and a hit on it.

    Attributes:
        success: What any success is worth.
        struck: The bodies that a success hits, with its Greens added.
        soaking: The body whose hit the Greens lessen.
    """

    bonus: int
    earns: bool
    redraws: bool
    success: float = 0
    struck: tuple[tuple[int, int, int], ...] = ()
    soaking: tuple[int, int, int] | None = None


def _strength(health: int, points: int) -> int:
    return max(1, round(100 * math.sqrt(health + 1)) + points) if health > 0 else 0


def _points(character: Character, stick: Yardstick) -> int:
    if character.npc:
        return 0
    fortune, luck = character.fortune, character.luck.points if character.luck else 0
    held = stick.good * min(fortune.good, _POINTS_COUNTED) + stick.luck_point * min(luck, _POINTS_COUNTED)
    return round(held - stick.bad * min(fortune.bad, _POINTS_COUNTED))


def strength(character: Character, stick: Yardstick = FITTED) -> int:
    """A rough measure, which needs no probe. It is whole, so that sums of it do not drift."""
    return _strength(character.health or 1, _points(character, stick)) if character.standing else 0


def strengths(cast: Iterable[Character], stick: Yardstick = FITTED) -> list[int]:
    """That of everyone else, and that of the players' side."""
    found = [0, 0]
    for character in cast:
        found[character.own_side == PLAYERS] += strength(character, stick)
    return found


def handicap(cast: Iterable[Character], won: float, fights: int, stick: Yardstick = FITTED) -> float:
    """What strength misses of the players' log-odds, if they `won` this share of so many fights."""
    theirs, ours = strengths(cast, stick)
    log_odds = math.log((won * fights + 1) / ((1 - won) * fights + 1))
    return stick.trust * log_odds - stick.steepness * (ours - theirs) / math.sqrt(ours + theirs or 1)


def share_won(fights: Iterable[tuple[str | None, int]]) -> float:
    """The players' share of a few fights, less their luck. Each is given as its winner and its cards."""
    return min(1.0, max(0.0, fmean([(winner == PLAYERS) - cards / _A_WIN for winner, cards in fights])))


def above_usual(
    table: Table,
    terms: Terms,
    hand: tuple[int, ...],
    sides: list[int],
    handicap: float,
    stick: Yardstick = FITTED,
) -> int:
    """For the players' side, whoever draws. `sides` has the `strengths`."""
    theirs, ours = sides
    if len(hand) > _LARGEST_HAND or ours <= 0 or theirs <= 0:
        return 0
    me, net = table.characters[terms.occasion.who], sum(keep(hand, terms.count, terms.advantage)[0])
    stakes = _stakes(table, terms, me, stick)
    merit = _merits(terms.deck_at(table), terms.count, terms.advantage, stakes, stick)[net]
    steepness = stick.steepness / math.sqrt(ours + theirs)
    closeness = (1 - math.tanh((handicap + steepness * (ours - theirs)) / 2) ** 2) / 4
    return round(_A_WIN * closeness * steepness * (merit if me.side == PLAYERS else -merit))


def _stakes(table: Table, terms: Terms, me: Character, stick: Yardstick) -> _Stakes:
    purpose, targets = terms.purpose, terms.occasion.targets[:_TARGETS]
    usual = terms.bonus, not me.npc, can_pay_fortune(table, me.id) or bool(me.luck and me.luck.points)
    if isinstance(purpose, Soaking):
        return _Stakes(*usual, soaking=(me.health, _points(me, stick), purpose.blow.occasion.damage))
    if isinstance(purpose, Mending):
        return _Stakes(*usual, stick.healing)
    strike = purpose.strike if isinstance(purpose, Branching) else purpose
    if not isinstance(strike, Strike):
        called = isinstance(purpose, Branching) and purpose.origin.who != me.id
        return _Stakes(*usual, stick.called if called else stick.other * max(1, len(targets)))
    struck = []
    for who in targets:
        foe, armor = table.characters[who], table.index.kits[who].armor
        struck.append(
            (foe.health, _points(foe, stick), strike.rating - (armor[0].gear.armor if armor else 0))
        )
    return _Stakes(*usual, stick.hit * len(targets), tuple(struck))


@lru_cache(maxsize=4_096)
def _merits(deck: Deck, count: int, advantage: int, stakes: _Stakes, stick: Yardstick) -> dict[int, float]:
    """For each sum of the kept cards, how much more strength than usual it is worth."""
    nets = _nets(deck, count, advantage)

    def mean(merits: dict[int, float]) -> float:
        return sum([merits[net] * ways for net, ways in nets.items()]) / nets.total()

    done = {net: _done(max(0, net + stakes.bonus), stakes) for net in nets}
    if stakes.redraws:
        again = mean(done) - stick.redraw
        done |= {net: max(done[net], again) for net in nets if net + stakes.bonus <= 0}
    earned = {"good": stick.good_earned, "bad": -stick.bad_earned, None: 0}
    merits = {net: done[net] + earned[pool_earned(net)] * stakes.earns for net in nets}
    usual = mean(merits)
    return {net: merit - usual for net, merit in merits.items()}


def _done(greens: int, stakes: _Stakes) -> float:
    if stakes.soaking:
        return -_lost(stakes.soaking, -greens)
    return stakes.success + sum([_lost(body, greens) for body in stakes.struck]) if greens else 0


def _lost(body: tuple[int, int, int], more: int) -> int:
    health, points, damage = body
    return _strength(health, points) - _strength(health - max(0, damage + more), points)


@lru_cache(maxsize=256)
def _nets(deck: Deck, count: int, advantage: int) -> Counter[int]:
    nets = Counter[int]()
    for hand, ways in possible_hands(deck, hand_size(deck, count, advantage)):
        nets[sum(keep(hand, count, advantage)[0])] += ways
    return nets
