"""The luck of the cards may be any measure at all, so long as it comes to nothing on average."""

import gc
from statistics import correlation, fmean, stdev

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.simulated.card_luck import Judge, Learner
from fortune_engine.odds.simulated.draw_log import DrawLog
from fortune_engine.odds.simulated.hand_merits import kind_of_check
from fortune_engine.testing import script
from helpers import duel
from one_line_plans import FIGHTS, default_job

GAME = duel(ann={"gear": "sword", "health": 2, "fortune": fe.Fortune(1, 1)}, manual=True)
DRAWS = {
    "a PC's attack": ([fe.Attack("ann", "orc", advantage=1)], 1),
    "an NPC's attack": ([fe.Attack("orc", "ann")], -1),
    "a soak": ([fe.Attack("orc", "ann"), [1, 1], fe.Soak()], 1),
    "a healing": ([fe.Heal("ann", "ann")], 1),
    "a check": ([fe.Check("ann", "smart")], 1),
}


def luck_of_each_hand(steps, weights=None):
    """And the ways in which each is drawn."""
    table = table_of(script(GAME, *steps, finish=False)[0])
    drawing, luck = table.stack[-1], {}
    judge = Judge(0.5, checks={kind_of_check(drawing.terms): weights} if weights else {})
    for hand, _ in drawing.outcomes(table):
        log = DrawLog(table)
        log.note(table, drawing.terms, hand)
        luck[hand] = judge.luck(log.draws)
    return luck, dict(drawing.outcomes(table))


@pytest.mark.parametrize("weights", [None, (0.3, -2.0, 1.5, 0.7, 4.0)])
@pytest.mark.parametrize("steps", [steps for steps, _ in DRAWS.values()], ids=DRAWS)
def test_it_is_nothing_on_average_whatever_the_judge_has_learnt(steps, weights):
    luck, hands = luck_of_each_hand(steps, weights)
    assert len(set(luck.values())) > 1
    # Each is rounded to a whole number.
    assert abs(sum(luck[hand] * ways for hand, ways in hands.items())) <= sum(hands.values()) / 2


@pytest.mark.parametrize(("steps", "sign"), DRAWS.values(), ids=DRAWS)
def test_it_favours_whoever_draws_well(steps, sign):
    luck, hands = luck_of_each_hand(steps)
    assert sign * luck[max(hands, key=sum)] > 1_000 > 0 > sign * luck[min(hands, key=sum)]


def test_a_judge_who_has_seen_some_fights_explains_more_of_others():
    """Hits on the queen decide this fight, which strength alone does not show."""
    _, job = default_job(fe.load_scene(FIGHTS["hive"]), seed=1, runs=1)
    keepers = [job.keeper(job.state, job.rng_of(number)) for number in range(300)]
    won = [job.fight(keeper, None, 40).winner == fe.PLAYERS for keeper in keepers]
    learner = Learner(Judge())
    for number in [*range(150)] * 2:
        learner.learn(keepers[number].log.draws, won[number])
    before, after = ([each.luck(t.log.draws) for t in keepers[150:]] for each in (Judge(), learner.judge))
    assert 1 - correlation(after, won[150:]) ** 2 < 0.7 * (1 - correlation(before, won[150:]) ** 2)
    assert abs(fmean(after)) < 3 * stdev(after) / 150**0.5


@pytest.mark.parametrize("collecting", [True, False])
def test_a_simulation_leaves_the_cycle_collector_as_it_was_even_if_it_fails(collecting):
    (gc.enable if collecting else gc.disable)()
    try:
        with pytest.raises(fe.PolicyError):
            odds.simulate(GAME, runs=1, tactics=lambda game, who: 1 / 0)
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
