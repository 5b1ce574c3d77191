"""The expected figures come from a chain that is worked out here, from the deck and the rules alone."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations
from statistics import fmean, stdev

import pytest

import fortune_engine as fe
from fortune_engine import odds

DECK = (2, 1, 1, 1, 1, -1, -1, -1, -1, -2)
THRIFTY = fe.Spend(redraw=True, luck_points=True)
FREE = fe.Spend(redraw=True, luck_points=True, burn=True)


def ann(more="", top=""):
    return fe.read_scene(f'{top}\n[[characters]]\nname = "Ann"\ntough = 1\nquick = 2\nsmart = 3\n{more}')


@cache
def after_a_check(cards, good, points, score, burns, may_reroll=True):
    """The chance of each (good fortune, Luck Points, Luck score), for one who tries each failure again."""
    ends, hands = Counter(), list(combinations(DECK, cards))

    def again(chance, *state):
        ends.update({end: chance * p for end, p in after_a_check(cards, *state).items()})

    for (net, botched), ways in Counter((sum(hand), -2 in hand) for hand in hands).items():
        chance = ways / len(hands)
        if net <= 0 and good:
            again(chance, good - 1, points, score, burns, may_reroll)
            continue
        critical = 1 - score / 100 if botched and net < 0 else 0
        if net <= 0 and may_reroll and (points or (burns and score)):
            left = (points - 1, score) if points else (0, max(0, score - 3))
            again(chance * (1 - critical), good, *left, burns, False)
            chance *= critical
        ends[good + (net >= 2), points, score] += chance
    return ends


def session_ends(score, hands, sessions, burns):
    states = {(0, 0, score): 1.0}
    for _ in range(sessions):
        start, states = states, Counter()
        for (good, _, left), p in start.items():
            states[good, left // 10, left] += p
        for cards in hands:
            start, states = states, Counter()
            for state, p in start.items():
                states.update({end: p * q for end, q in after_a_check(cards, *state, burns).items()})
        yield states


def assert_mean(values, expected):
    values = list(values)
    assert fmean(values) == pytest.approx(expected, abs=4 * stdev(values) / len(values) ** 0.5 + 1e-9)


def test_unspent_fortune_piles_up_as_the_cards_say():
    found = odds.evenings(ann(), checks=6, sessions=2, policy=fe.Spend(), runs=300, seed=1)
    rate = sum(fmean(sum(hand) >= 2 for hand in combinations(DECK, n)) for n in (1, 2, 3)) * 2
    for session in (1, 2):
        rows = [row for row in found.records() if row["session"] == session]
        assert [row["run"] for row in rows] == list(range(1, 301))
        for key in ("good_fortune", "bad_fortune"):
            assert_mean((row[key] for row in rows), session * rate)
    (flow,) = found.pcs
    assert (flow.good_earned, flow.bad_earned) == pytest.approx((rate, rate), abs=0.15)
    assert flow.success == pytest.approx((1 / 2 + 14 / 45 + 9 / 20) / 3, abs=0.03)
    assert (flow.good_spent, flow.out_of_points, flow.luck_lasts) == (0, None, None)


@pytest.mark.parametrize(("policy", "burns"), [(THRIFTY, False), (FREE, True)])
def test_spenders_agree_with_the_exact_chain(policy, burns):
    found = odds.evenings(ann("luck = 12"), checks=6, sessions=5, policy=policy, runs=150, seed=1)
    gone = []
    for session, states in enumerate(session_ends(12, (1, 2, 3, 1, 2, 3), 5, burns), 1):
        rows = [row for row in found.records() if row["session"] == session]
        for place, key in enumerate(("good_fortune", "luck_points", "luck")):
            assert_mean((row[key] for row in rows), sum(state[place] * p for state, p in states.items()))
        assert all((row["out_of_points_after"] is None) == (row["luck_points"] > 0) for row in rows)
        gone.append(sum(p for state, p in states.items() if not state[2]))
    assert found.pcs[0].luck_lasts == next((n for n, p in enumerate(gone, 1) if p >= 0.5), None)
    assert ("Luck is gone in session" if burns else "Luck ends at 12.") in str(found)


def test_one_luck_point_lasts_until_the_first_failure_that_it_may_reroll():
    asked = {"checks": 25, "sessions": 1, "attributes": "tough", "runs": 200, "seed": 1}
    (flow,) = odds.evenings(ann("luck = 10"), policy=fe.Spend(luck_points=True), **asked).pcs
    # Four Failures in ten, and the Major Failure when the d100 spares it.
    assert (flow.points_last, flow.out_of_points) == pytest.approx((1 / 0.41, 1), abs=0.45)


def test_house_rules_and_flavors_hold():
    charm = """[[homebrew.edges]]
name = "Charmed"
effects = [{ type = "on", moment = "new-session", then = [{ type = "change-fortune", good = 5 }] }]"""
    scene = odds.with_house_rules(ann('luck = 40\nedge = "Charmed"', charm), goal_oriented_luck=True)
    rows = odds.evenings(scene, checks=1, sessions=2, policy=fe.Spend(), runs=5, seed=1).records()
    assert {row["luck_points"] for row in rows} == {1}
    assert [row["good_earned"] >= 5 for row in rows] == [False, True] * 5


def test_a_fight_is_left_and_any_executor_gives_one_result():
    game, _ = fe.play(ann('luck = 30\n[[npcs]]\nname = "Orc"').new_game(seed=1), fe.StartEncounter())
    asked, done = {"checks": 2, "sessions": 2, "runs": 30, "seed": 1}, []
    with ThreadPoolExecutor(2) as pool:
        found = odds.evenings(game, executor=pool, progress=lambda *step: done.append(step), **asked)
    assert found == odds.evenings(ann("luck = 30"), **asked)
    assert done[-1] == (30, 30)


@pytest.mark.parametrize(
    "bad",
    [
        {"checks": 0},
        {"sessions": 1.5},
        {"runs": 0},
        {"attributes": ()},
        {"attributes": "wit"},
        {"progress": 1},
    ],
)
def test_bad_input(bad):
    with pytest.raises(fe.FortuneError, match=next(iter(bad)).removesuffix("s")):
        odds.evenings(ann(), **bad)


def test_it_needs_pcs_and_nothing_pending():
    with pytest.raises(fe.BadValueError, match="Only PCs"):
        odds.evenings(fe.read_scene('[[npcs]]\nname = "Orc"'))
    with pytest.raises(fe.BadValueError, match="pending"):
        odds.evenings(fe.play(ann().new_game(manual=True), fe.Check("ann", "quick"))[0])
