"""Sensible play against the best that is possible, and against plain play in the shipped scenes."""

from pathlib import Path

import pytest

import fortune_engine as fe
from best_play import best_chance
from fortune_engine import odds
from generated import ARMOR, WEAPONS

RULES = fe.load_rules()
ROOT = Path(__file__).parents[2]
SCENES = [*sorted(ROOT.glob("flavors/*/scene.toml")), ROOT / "docs/examples/ambush.toml"]
EVERYTHING = fe.Spend(redraw=True, soak=True, luck_points=True, reactions=True, gm=True)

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


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.parent.name)
def test_each_side_does_at_least_as_well_as_with_plain_tactics_and_all_spending(path):
    scene = fe.load_scene(path)

    def players_win(players, npcs):
        def policy(tactics):
            return odds.sensible_answer if tactics is odds.sensible_move else EVERYTHING

        seats = {who.id: policy(players) for who in scene.characters if not who.npc} | {fe.GM: policy(npcs)}
        report = odds.assess(scene, players=players, npcs=npcs, policy=seats, within=0.1, seed=1)
        return report.players

    # The runs are few, so each figure is good to 10 points. tests/benchmarks/tactics.py gives closer ones.
    plain, noise = players_win(odds.weakest_foe, odds.weakest_foe), 0.1
    assert players_win(odds.sensible_move, odds.weakest_foe) >= plain - noise
    assert players_win(odds.weakest_foe, odds.sensible_move) <= plain + noise
