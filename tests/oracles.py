"""The rules worked out a second time, by brute force and with icepool. Nothing here uses the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import icepool

DECK = (-2, -1, -1, -1, -1, 1, 1, 1, 1, 2)


def mixed(branches):
    """Merge (chance, distribution) pairs into one distribution."""
    total = Counter()
    for chance, distribution in branches:
        for value, share in distribution.items():
            total[value] += chance * share
    return {value: share for value, share in total.items() if share}


@cache
def kept_hands(deck, count, advantage=0):
    """Deal every set of physical cards, and discard by D4."""
    dealt = [sorted(hand) for hand in combinations(deck, min(len(deck), count + abs(advantage)))]
    kept = Counter(tuple(hand[-count:] if advantage > 0 else hand[:count]) for hand in dealt)
    return {hand: Fraction(ways, len(dealt)) for hand, ways in kept.items()}


def net(deck, count, advantage=0):
    return mixed((chance, {sum(hand): 1}) for hand, chance in kept_hands(deck, count, advantage).items())


def check(deck, count, *, advantage=0, bonus=0, ties=False, good=0, bad=0, redraw=False, luck=None, points=0):
    """(succeeded, Greens, critical, good, bad, points) for a PC who rerolls with any points given."""

    @cache
    def attempt(good, points, rerolled):
        branches = []
        for hand, chance in kept_hands(deck, count, advantage).items():
            total, critical = sum(hand) + bonus, Fraction(0)
            if luck is not None and total >= 1 and 2 in hand:
                critical = Fraction(luck, 100)
            if luck is not None and total <= -1 and -2 in hand:
                critical = Fraction(100 - luck, 100)
            won = total > 0 or (ties and total == 0)
            for is_critical, share in ((True, critical), (False, 1 - critical)):
                if not won and redraw and good:
                    result = attempt(good - 1, points, rerolled)
                elif not won and points and not rerolled and not is_critical:
                    result = attempt(good, points - 1, True)
                else:
                    pools = good + (sum(hand) >= 2), bad + (sum(hand) <= -2)
                    result = {(won, max(total, 0), is_critical, *pools, points): 1}
                branches.append((chance * share, result))
        return mixed(branches)

    return attempt(good, points, False)


def health_after_attack(deck, *, quick, rating, tough, armor, good, soak, redraw, ties, attribute_bonus):
    """An NPC attacks a PC who is at full health."""
    health, branches = tough + 3, []
    for total, chance in net(deck, quick).items():
        total += (quick - 1) * attribute_bonus
        damage = max(0, total + rating - armor) if total > 0 or (ties and total == 0) else 0
        soaks = {0: 1}
        if damage and soak and good:
            results = check(
                deck, tough, bonus=(tough - 1) * attribute_bonus, ties=ties, good=good - 1, redraw=redraw
            )
            soaks = mixed((share, {result[1]: 1}) for result, share in results.items())
        branches += [(chance * share, {max(0, health - max(0, damage - n)): 1}) for n, share in soaks.items()]
    return mixed(branches)


def icepool_net(deck, count, advantage=0):
    hand = icepool.Deck(deck).deal(min(len(deck), count + abs(advantage)))
    return (hand.highest(count) if advantage > 0 else hand.lowest(count)).sum()


def as_fractions(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def icepool_duel(deck=DECK, *, quick=(2, 2), health=(5, 5), rating=(0, 0), armor=(0, 0)):
    """The exact chance that the first fighter, who strikes first, wins with no spending."""

    def damage(side):
        dealt = icepool_net(deck, quick[side])
        return dealt.map(lambda n: max(0, n + rating[side] - armor[1 - side]) if n > 0 else 0).simplify()

    mine, theirs = damage(0), damage(1)

    def one_round(me, foe, dealt, taken):
        if me == 0 or foe == 0:
            return me, foe
        return (me, 0) if dealt >= foe else (max(0, me - taken), foe - dealt)

    end = icepool.map(
        lambda state, a, b: one_round(*state, a, b),
        icepool.Die([health]),
        mine,
        theirs,
        repeat="inf",
        star=False,
    )
    return as_fractions(end.map(lambda me, foe: foe == 0, star=True)).get(True, 0)


def icepool_soaking_duel():
    """The exact chance that the PC wins the reference duel by soaking, written as the rules read."""
    cards = icepool_net(DECK, 2)

    def one_round(state, mine, theirs, soak):
        me, foe, good = state
        if me == 0 or foe == 0:
            return state
        foe, good = max(0, foe - max(0, mine)), good + (mine >= 2)
        damage = max(0, theirs) if foe else 0
        if damage and good:
            damage, good = max(0, damage - max(0, soak)), good - 1 + (soak >= 2)
        return max(0, me - damage), foe, good

    end = icepool.map(one_round, icepool.Die([(5, 5, 0)]), cards, cards, cards, repeat="inf", star=False)
    return as_fractions(end.map(lambda me, foe, good: foe == 0, star=True))[True]


def icepool_soaking_duel_tuned(rounds=50):
    """The same duel, tuned by hand: outcomes are merged, steps cached, and it stops within 1e-9."""
    cards = icepool_net(DECK, 2).map(lambda n: max(n, 0)).simplify()

    def defend(me, foe, good, taken):
        if taken == 0 or good == 0:
            return max(0, me - taken), foe, good
        return cards.map(lambda n: (max(0, me - max(0, taken - n)), foe, good - 1 + (n >= 2)))

    def attack(me, foe, good, dealt):
        if dealt >= foe:
            return me, 0, 0
        return cards.map(lambda taken: defend(me, foe - dealt, good + (dealt >= 2), taken))

    @cache
    def one_round(me, foe, good):
        if me == 0 or foe == 0:
            return min(me, 1), min(foe, 1), 0
        return cards.map(lambda dealt: attack(me, foe, good, dealt))

    end = icepool.Die([(5, 5, 0)]).map(one_round, star=True, repeat=rounds)
    return as_fractions(end.map(lambda me, foe, good: foe == 0, star=True))[True]
