"""Odds outside a fight, campaigns and house rules, from the command."""

import json
from itertools import combinations, product
from pathlib import Path
from statistics import fmean

import pytest

from fortune_engine.cli import main

DECK = (2, 1, 1, 1, 1, -1, -1, -1, -1, -2)
TWO_CARDS = [sum(hand) for hand in combinations(DECK, 2)]
HIT, HIT_OR_TIE = 14 / 45, 31 / 45
PLAIN = "--players plain --npcs plain"


@pytest.fixture
def check(capsys, duel):
    """Ask about a line, which has spaces in it."""

    def ask(line, more="--json", status=0):
        with pytest.raises(SystemExit) as stop:
            main(["odds", "duel.toml", "--check", line, *more.split()])
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return err if status else json.loads(out) if "--json" in more else out

    return ask


def test_a_check_counts_the_edge_that_fits_and_what_can_be_spent(check, duel):
    duel(ann='fortune = { good = 1 }\nedge = { name = "Keen", situation = "noticing" }')
    unspent, spent = (each["chances"]["success"] for each in check("ann smart"))
    assert (unspent, spent) == pytest.approx((HIT, 1 - (1 - HIT) ** 2))
    best_two = fmean(sum(sorted(hand)[1:]) > 0 for hand in combinations(DECK, 3))
    out = check("ann smart noticing", "")
    assert "advantage: Keen +1" in out
    assert ["nothing", f"{best_two:.1%}", f"{1 - best_two:.1%}"] in [
        line.split() for line in out.splitlines()
    ]


def test_a_contest_and_a_group_check(check):
    wins = fmean(ann > orc for ann, orc in product(TWO_CARDS, DECK))
    ties = fmean(ann == orc for ann, orc in product(TWO_CARDS, DECK))
    chances = check("ann quick vs orc smart")[0]["chances"]
    assert chances == pytest.approx({"Ann wins": wins, "Tie": ties, "Orc wins": 1 - wins - ties})
    assert check("ann and orc quick")[0]["chances"]["success"] == pytest.approx(1 - (1 - HIT) ** 2)


def test_a_race_between_two_clocks(check):
    line = "ann quick for escape 1; orc quick for pursuit 1"
    found = check(line, "--json --runs 400 --seed 1")[0]
    assert found["chances"]["escape"] == pytest.approx(1 / (2 - HIT), abs=0.07)
    assert "Pursuit fills first" in check(line, "--runs 5")


def test_too_many_ways_to_spend_leave_the_plain_figure(check, duel, monkeypatch):
    monkeypatch.setattr("fortune_engine.cli.check_odds._BUDGET", 1)
    out = check("ann quick", "")
    assert ("31.1%" in out, "too many ways to spend" in out) == (True, True)


@pytest.mark.parametrize(
    ("line", "more", "cause"),
    [
        ("bo quick", "", "Name Ann or Orc"),
        ("ann quick; orc quick", "", "is for a race"),
        ("ann quick", "duel.toml duel.toml", "one file, or a party and a scene"),
        ("ann quick", "--house-rule ties_suceed", "Did you mean 'ties_succeed'?"),
        ("ann quick", "--house-rule ties_succeed=false", "nothing to compare"),
    ],
)
def test_a_bad_question_is_refused(check, line, more, cause):
    assert cause in check(line, more, status=1)


def test_a_check_takes_no_option_of_a_fight(check):
    assert "--rest is for a fight" in check("ann quick", "--rest", status=2)


def test_a_house_rule_is_compared_with_its_absence_whatever_the_file_says(check, duel, fortune):
    duel(top="[house_rules]\nties_succeed = true")
    cards = json.loads(fortune("odds --cards 2 --house-rule Ties-Succeed --json").out)
    for found in (check("ann quick", "--house-rule ties_succeed --json"), cards):
        unspent = {
            each["house_rule"]: each["chances"]["success"] for each in found if each["spending"] == "nothing"
        }
        assert unspent == pytest.approx({False: HIT, True: HIT_OR_TIE})
    assert "nothing, with deck 54.5%" in " ".join(
        fortune("odds --cards 1 --house-rule deck={success=5}").out.split()
    )
    assert "from 1 to 5" in fortune("odds --cards 6 --house-rule ties_succeed").err


def test_a_house_rule_in_a_fight(fortune, duel):
    # With a sword and 1 health each, the first hit wins.
    duel(ann='health = 1\ngear = "sword"', orc='health = 1\ngear = "sword"')
    asked = f"odds duel.toml {PLAIN} --house-rule ties_succeed"
    exact = json.loads(fortune(f"{asked} --budget 100000 --json").out)
    assert [each["players"]["value"] for each in exact] == pytest.approx(
        [1 / (2 - HIT), 1 / (2 - HIT_OR_TIE)]
    )
    _, tried = json.loads(fortune(f"{asked} --runs 200 --seed 1 --json").out)
    assert (tried["file"], tried["house_rule"]) == ("duel.toml", True)
    assert tried["difference"]["value"] == pytest.approx(1 / (2 - HIT_OR_TIE) - 1 / (2 - HIT), abs=0.1)
    assert "without ties_succeed" in fortune(f"{asked} --runs 5").out
    Path("rat.toml").write_text('[[npcs]]\nname = "Rat"\nhealth = 1')
    assert "\nWith ties_succeed\n2 fights" in fortune(f"{asked} rat.toml --in-a-row --within 20").out
    assert "--html is not for" in fortune(f"{asked} rat.toml --in-a-row --html a.html").err


def test_evenings(fortune, duel):
    duel(ann="luck = 10")
    asked = "evenings duel.toml --checks 12 --sessions 3 --runs 5 --seed 1"
    thrifty, free = json.loads(fortune(f"{asked} --json").out)
    assert (thrifty["spend"], thrifty["luck_left"], thrifty["luck_lasts"]) == ("thrifty", 10, None)
    assert (free["who"], free["luck_lasts"] <= 2) == ("ann", True)
    out = " ".join(fortune(f"{asked} --spend never --house-rule attribute_bonus").out.split())
    assert "Never, with attribute_bonus: spends nothing" in out
    assert "Sessions that the Luck score lasts over 3" in out
    duel()
    assert "Luck" not in fortune(f"{asked} --spend never").out
