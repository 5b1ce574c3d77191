"""Sensible play against the best that is possible."""

import pytest

import fortune_engine as fe
from best_play import best_chance
from fortune_engine import odds
from generated import ARMOR, WEAPONS

RULES = fe.load_rules()

# A fighter is (Tough, Quick, weapon rating, armor). Then come the PC's good fortune, their Luck, and the most
# that they can win, where that was worked out separately from tests/best_play.py.
FIGHTS = [
    ((2, 2, 2, 1), [(2, 2, 2, 1)], 1, None, 0.6774),
    ((2, 2, 2, 1), [(2, 2, 2, 1)], 1, 42, 0.9381),
    ((1, 3, 2, 0), [(2, 2, 2, 0), (1, 1, 1, 0)], 2, None, 0.4181),
    ((2, 1, 1, 1), [(3, 3, 2, 1)], 2, 20, None),
    ((1, 2, 2, 2), [(4, 3, 3, 1)], 3, None, None),
    ((3, 2, 2, 0), [(1, 2, 1, 0), (1, 3, 2, 0)], 1, None, None),
]


def gear(fighter):
    return WEAPONS[fighter[2]] + ARMOR[fighter[3]]


def against_attackers(game, who):
    return odds.sensible_move(game, who) if who == "pc" else odds.random_foe(game, who)


@pytest.mark.parametrize(("pc", "npcs", "good", "luck", "known"), FIGHTS)
def test_sensible_play_is_within_3_points_of_the_best(pc, npcs, good, luck, known):
    best = best_chance(pc, npcs, good, luck)
    assert known is None or best == pytest.approx(known, abs=1e-4)
    tough, quick = pc[:2]
    sheet = {"gear": gear(pc), "luck": luck, "fortune": fe.Fortune(good)}
    cast = [fe.create_character(RULES, "PC", tough=tough, quick=quick, smart=6 - tough - quick, **sheet)]
    cast += [
        fe.create_npc(RULES, f"NPC {n}", tough=each[0], quick=each[1], gear=gear(each))
        for n, each in enumerate(npcs)
    ]
    result = odds.fight(
        fe.new_game(RULES, cast),
        tactics=against_attackers,
        policy={fe.GM: fe.Spend()},
        tolerance=0.01,
        budget=10**8,
    )
    assert best - 0.03 <= result.players <= best + 1e-4
