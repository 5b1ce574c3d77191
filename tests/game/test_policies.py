import pytest

import fortune_engine as fe
from helpers import duel, waiting

RICH = {"fortune": fe.Fortune(2, 2), "luck": 40}
TABLE = duel(ann=RICH, bob=RICH, manual=True, npcs_soak=True)
FAILED, PASSED = (fe.Check("ann", "quick"), [1, -1]), (fe.Check("ann", "quick"), [1, 1])
HIT = (fe.Harm("ann", 1, direct=False),)


@pytest.mark.parametrize(
    ("flags", "steps", "answer"),
    [
        ("", FAILED, fe.Accept()),
        ("redraw", FAILED, fe.Redraw()),
        ("redraw luck_points", PASSED, fe.Accept()),
        ("luck_points", FAILED, fe.Reroll()),
        ("redraw luck_points", FAILED, fe.Redraw()),
        ("redraw luck_points", (fe.Correct("ann", "good-fortune", 0), *FAILED), fe.Reroll()),
        ("luck_points", (fe.Correct("ann", "luck-points", 0), *FAILED), fe.Accept()),
        ("soak", HIT, fe.Soak()),
        ("redraw", HIT, fe.Accept()),
        ("redraw", (fe.Check("orc", "quick"), [1, -1]), fe.Accept()),
        ("redraw gm", (fe.Check("orc", "quick"), [1, -1]), fe.Redraw()),
        ("soak gm", (fe.Harm("orc", 1, direct=False),), fe.Soak()),
    ],
)
def test_what_spend_chooses_and_play_does_the_same(flags, steps, answer):
    policy, game = fe.Spend(**dict.fromkeys(flags.split(), True)), waiting(TABLE, *steps)
    assert policy(game) == answer
    *earlier, last = steps
    for given in (policy, lambda game: policy(game)):
        played, _ = fe.play(
            waiting(TABLE, *earlier), fe.Drew(last) if isinstance(last, list) else last, policy=given
        )
        assert played.characters == fe.play(game, answer)[0].characters


def test_spend_has_no_answer_when_no_decision_is_pending():
    assert fe.Spend()(TABLE) is None


@pytest.mark.parametrize(
    ("policy", "asks"),
    [({"Ann": fe.Spend()}, False), ({"bob": fe.Spend(), fe.GM: fe.Spend()}, True), (lambda game: None, True)],
)
def test_a_seat_without_an_answer_is_asked(policy, asks):
    assert (fe.play(TABLE, *HIT, policy=policy)[0].pending is not None) == asks


def test_a_policy_cannot_preview_the_deck():
    seen = []
    for seed in (1, 2):
        fe.play(fe.new_game(TABLE.rules, TABLE, seed=seed), *HIT, policy=seen.append)
    assert seen[0] == seen[1]
    assert isinstance(fe.play(seen[0], fe.Soak())[0].pending, fe.CardsWanted)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda game: 1 / 0, "<lambda> failed: ZeroDivisionError"),
        (lambda game: "soak", r"chose 'soak', which is not among Accept\(\), Soak"),
        (lambda game: fe.Redraw(), "chose Redraw.*does not answer"),
        (lambda game: fe.BurnLuck("bob", 40, "x"), "chose BurnLuck"),
    ],
)
def test_a_bad_policy_is_named(policy, message):
    with pytest.raises(fe.PolicyError, match=message):
        fe.play(TABLE, *HIT, policy=policy)


def test_a_policy_cannot_slip_in_a_move_of_the_gms():
    with pytest.raises(fe.PolicyError, match=r"chose Cancel\(\), which is not among"):
        fe.play(
            duel(ann={"fortune": fe.Fortune(1)}), fe.Check("ann", "quick"), policy=lambda game: fe.Cancel()
        )
