"""Advice on a check that is part of a contest, a group check or a task."""

import fortune_engine as fe
from fortune_engine import odds
from helpers import after, duel, waiting

ANN = {"fortune": fe.Fortune(good=1)}
ORC_FIRST = fe.Contest(fe.Check("orc", "tough"), fe.Check("ann", "tough"))
GROUP = fe.Together([fe.Check("bob", "tough"), fe.Check("ann", "tough")])


def advice(game):
    assert odds.sensible_answer(game) == odds.rank(game, fe.GM)[0].move
    return [(each.move, each.why) for each in odds.rank(game, fe.GM)]


def test_a_failure_that_wins_the_contest_is_kept():
    game = waiting(duel(ann=ANN, orc={"tough": 2}), ORC_FIRST, [-2, -1], [1, -1])
    assert advice(game)[0] == (fe.Accept(), "100% to win the contest")


def test_a_success_that_only_ties_wins_nothing():
    game = waiting(duel(ann=ANN, orc={"tough": 2}), ORC_FIRST, [1, 1], [1, 1])
    # Only a Success with the Major Success beats 2, which is 4 of the 45 hands.
    assert dict(advice(game)) == {fe.Accept(): "0% to win the contest", fe.Redraw(): "9% to win the contest"}


def test_a_rival_who_is_yet_to_draw_is_counted():
    contest = fe.Contest(fe.Check("ann", "tough"), fe.Check("orc", "tough"))
    game = waiting(duel(ann=ANN, orc={"tough": 2}), contest, [1, -1])
    # Two cards come to less than 0 in 14 of the 45 hands.
    assert dict(advice(game))[fe.Accept()] == "31% to win the contest"
    assert all(each.guess for each in odds.rank(game, "ann"))


def test_nothing_is_spent_for_a_group_that_has_passed_and_it_is_for_one_that_has_not():
    passed, failing = (waiting(duel(ann=ANN, bob={}), GROUP, cards, [1, -1]) for cards in ([1, 1], [1, -1]))
    assert advice(passed)[0] == (fe.Accept(), "100% that the group passes")
    assert advice(failing)[0] == (fe.Redraw(), "31% that the group passes")


def test_a_policy_sees_the_parts_that_are_over():
    def fortune_left(cards):
        game = waiting(duel(ann=ANN, bob={}, manual=True), GROUP, cards)
        return fe.play(game, fe.Drew([1, -1]), policy=odds.sensible_answer)[0]["ann"].fortune.good

    assert (fortune_left([1, 1]), fortune_left([1, -1])) == (1, 0)


def test_a_degree_is_bought_for_a_task_only_while_it_is_needed():
    def answer(size):
        game = after(duel(ann={"luck": 40}), fe.SetClock("Dig", size=size))
        return odds.sensible_answer(waiting(game, fe.Check("ann", "tough", clock="dig"), [1, 1]))

    assert (answer(2), answer(3)) == (fe.Accept(), fe.AddDegree())


def test_ask_lets_a_critical_failure_go_once_the_group_has_passed():
    def answer(cards):
        return fe.Ask()(
            waiting(duel(ann={"luck": fe.Luck(40, points=0)}, bob={}), GROUP, cards, [-2, -1], 90)
        )

    assert (answer([1, 1]), answer([1, -1])) == (fe.Accept(), None)
