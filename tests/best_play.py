"""The best that one PC can do against NPCs who only attack, by value iteration. It does not use the engine.

A fighter is (Tough, Quick, weapon rating, armor). The PC has Smart 6 - Tough - Quick. They may attack any foe
or give themself first aid, and spend good fortune and Luck Points, but never burn Luck.
"""

from functools import cache
from itertools import product

from oracles import DECK, kept_hands

# More good fortune than this is counted as this much, which moves no figure in its fourth place.
MOST_GOOD = 6


@cache
def hands(count, luck):
    """(chance, total, whether Luck may reroll it) for a hand."""
    found = {}
    for hand, chance in kept_hands(DECK, count).items():
        critical = (100 - luck) / 100 if luck and sum(hand) <= -1 and -2 in hand else 0
        for share, may_reroll in ((critical, False), (1 - critical, True)):
            found[sum(hand), may_reroll] = found.get((sum(hand), may_reroll), 0) + float(chance) * share
    return [(chance, *key) for key, chance in found.items() if chance]


def best_check(count, luck, then):
    """The value of a check by (good, points), given that of its end: then(Greens, good, points)."""

    @cache
    def draw(good, points, rerolled=False):
        value = 0
        for chance, total, may_reroll in hands(count, luck):
            earned = min(MOST_GOOD, good + (total >= 2))
            options = (
                [then(total + n, earned, points - n) for n in range(points + 1)]
                if total > 0
                else [then(0, good, points)]
            )
            if good:
                options.append(draw(good - 1, points, rerolled))
            if total <= 0 and points and may_reroll and not rerolled:
                options.append(draw(good, points - 1, True))
            value += chance * max(options)
        return value

    return draw


def best_chance(pc, npcs, good=0, luck=None):
    tough, quick, rating, armor = pc
    full, smart, points = tough + 3, 6 - tough - quick, (luck or 0) // 10
    order = sorted(range(-1, len(npcs)), key=lambda who: (-(quick if who < 0 else npcs[who][1]), who))
    purses = list(product(range(MOST_GOOD + 1), range(points + 1)))
    values = {}

    def value(turn, health, foes, good, points):
        if health <= 0 or not any(foes):
            return float(health > 0)
        return values.get((turn % len(order), health, foes, good, points), 0.0)

    def own_turn(turn, health, foes):
        def attack(at):
            def then(greens, good, points):
                left = max(0, foes[at] - (max(0, greens + rating - npcs[at][3]) if greens else 0))
                return value(turn + 1, health, (*foes[:at], left, *foes[at + 1 :]), good, points)

            return best_check(quick, luck, then)

        moves = [attack(at) for at in range(len(foes)) if foes[at]]
        if health < full:
            moves.append(
                best_check(
                    smart, luck, lambda n, *purse: value(turn + 1, min(full, health + n), foes, *purse)
                )
            )
        return lambda *purse: max(move(*purse) for move in moves)

    def foes_turn(turn, health, foes):
        _, cards, weapon, _ = npcs[order[turn]]
        if not foes[order[turn]]:
            return lambda *purse: value(turn + 1, health, foes, *purse)

        def hit(damage):
            soak = best_check(
                tough, luck, lambda n, *purse: value(turn + 1, health - max(0, damage - n), foes, *purse)
            )
            return lambda good, points: max(
                value(turn + 1, health - damage, foes, good, points),
                soak(good - 1, points) if good and damage else 0,
            )

        hits = [
            (chance, hit(max(0, total + weapon - armor) if total > 0 else 0))
            for chance, total, _ in hands(cards, None)
        ]
        return lambda *purse: sum(chance * each(*purse) for chance, each in hits)

    # A foe's health never rises, so each mix of them is solved after those below it.
    for foes in product(*(range(npc[0] + 4) for npc in npcs)):
        change = float(any(foes))
        while change > 1e-6:
            change = 0
            for health, turn in product(range(1, full + 1), reversed(range(len(order)))):
                worth = (own_turn if order[turn] < 0 else foes_turn)(turn, health, foes)
                for purse in purses:
                    key, new = (turn, health, foes, *purse), worth(*purse)
                    change, values[key] = max(change, abs(new - values.get(key, 0))), new
    return value(0, full, tuple(npc[0] + 3 for npc in npcs), good, points)
