"""How much better than usual a hand of cards is for whoever drew it, in each of a few ways.

It is a rough guess, in strength, and needs no probe. Over all the hands of a draw, each merit comes to 0.
"""

import math
from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from operator import mul, sub
from typing import NamedTuple

import attrs

from fortune_engine.game.effects.payers import can_pay_fortune
from fortune_engine.game.model.character import Character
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

    tests/benchmarks/fit_card_luck.py fits them. Most are in strength, of which a fighter has about 220.
    """

    # A point that is held, and one that the cards earn.
    good: float = 38
    bad: float = 34
    luck_point: float = 24
    good_earned: float = 36
    bad_earned: float = 28

    # A success, leaving aside any damage. A check is called if another's effect asks for it.
    hit: float = 39
    healing: float = 125
    called: float = 37
    other: float = 74
    redraw: float = 22
    """What it costs to draw again after a failure."""

    steepness: float = 0.2
    """The log-odds are this times the lead, over the root of all strength."""

    # How the trials of a fight correct the guess.
    step: float = 0.15
    """The most that one fight moves a weight."""
    seen_of_a_position: float = 10
    """A weight's first steps are no longer than if the squares of its errors had come to this already."""
    seen_of_a_check: float = 0.002
    """The same, for the weights of a kind of check."""
    memory: float = 0.9
    """The share of what a later draw shows that is laid to the one before it."""


FITTED = Yardstick()

USUAL_WEIGHTS = 1.0, 1.0, 0.0, 0.0, 0.0
"""Of the merits: what a hand does, the fortune that it earns, its success, its Greens, whom it fells."""

# The strength that stands for a success or a fall, and for a Green.
_AN_EVENT, _A_GREEN = 100, 30
_TARGETS, _POINTS_COUNTED = 4, 4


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


@lru_cache(maxsize=1_024)
def _strength(health: int, points: int) -> int:
    return max(1, round(100 * math.sqrt(health)) + points) if health > 0 else 0


def _points(character: Character, stick: Yardstick) -> int:
    if character.npc:
        return 0
    fortune, luck = character.fortune, character.luck
    return _held(fortune.good, fortune.bad, luck.points if luck else 0, stick)


@lru_cache(maxsize=1_024)
def _held(good: int, bad: int, luck: int, stick: Yardstick) -> int:
    held = stick.good * min(good, _POINTS_COUNTED) + stick.luck_point * min(luck, _POINTS_COUNTED)
    return round(held - stick.bad * min(bad, _POINTS_COUNTED))


def strength(character: Character, stick: Yardstick = FITTED) -> int:
    """A rough measure, which needs no probe. It is whole, so that sums of it do not drift."""
    return _strength(character.health or 1, _points(character, stick)) if character.standing else 0


def kind_of_check(terms: Terms) -> Hashable:
    """Who makes it, with what, and at whom."""
    purpose, occasion = terms.purpose, terms.occasion
    what = purpose.origin.source.id if isinstance(purpose, Branching) else type(purpose).__name__
    return occasion.who, what, occasion.targets[:1]


def merits_of(table: Table, terms: Terms, hand: tuple[int, ...], stick: Yardstick) -> tuple[float, ...]:
    stakes = _stakes(table, terms, table.characters[terms.occasion.who], stick)
    net = sum(keep(hand, terms.count, terms.advantage)[0])
    return _merits(terms.deck_at(table), terms.count, terms.advantage, stakes, stick)[net]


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
def _merits(
    deck: Deck, count: int, advantage: int, stakes: _Stakes, stick: Yardstick
) -> dict[int, tuple[float, ...]]:
    """For each sum of the kept cards."""
    nets = _nets(deck, count, advantage)
    shares = [ways / nets.total() for ways in nets.values()]

    def mean(rows: dict[int, tuple[float, ...]]) -> list[float]:
        return [sum(map(mul, column, shares)) for column in zip(*rows.values(), strict=True)]

    done = {net: _done(max(0, net + stakes.bonus), stakes) for net in nets}
    if stakes.redraws:
        harm, *others = mean(done)
        again = harm - stick.redraw, *others
        done |= {net: max(done[net], again) for net in nets if net + stakes.bonus <= 0}
    earned = {"good": stick.good_earned, "bad": -stick.bad_earned, None: 0}
    merits = {net: (row[0], earned[pool_earned(net)] * stakes.earns, *row[1:]) for net, row in done.items()}
    usual = mean(merits)
    return {net: tuple(map(sub, row, usual)) for net, row in merits.items()}


def _done(greens: int, stakes: _Stakes) -> tuple[float, ...]:
    """The merits of so many Greens, but for the fortune that they earn."""
    if body := stakes.soaking:
        worth, felled = -float(_lost(body, -greens)), -_falls(body, -greens)
    elif greens:
        worth = stakes.success + sum([_lost(body, greens) for body in stakes.struck])
        felled = sum([_falls(body, greens) for body in stakes.struck])
    else:
        worth, felled = 0.0, 0
    return worth, _AN_EVENT * (greens > 0), _A_GREEN * greens, _AN_EVENT * felled


def _falls(body: tuple[int, int, int], more: int) -> bool:
    return body[2] + more >= body[0]


def _lost(body: tuple[int, int, int], more: int) -> int:
    health, points, damage = body
    return _strength(health, points) - _strength(health - max(0, damage + more), points)


@lru_cache(maxsize=256)
def _nets(deck: Deck, count: int, advantage: int) -> Counter[int]:
    nets = Counter[int]()
    for hand, ways in possible_hands(deck, hand_size(deck, count, advantage)):
        nets[sum(keep(hand, count, advantage)[0])] += ways
    return nets
