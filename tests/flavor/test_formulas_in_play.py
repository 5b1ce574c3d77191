"""What formulas come to at a table: their values, their odds, their secrets and their cost."""

import sys
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fortune_engine as fe
import oracles
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.flavor.formulas import Number
from fortune_engine.testing.backward_traits import wrong_way
from fortune_engine.testing.dead_content import dead_content
from fortune_engine.testing.stray_tags import stray_tags
from helpers import after, duel, npc, pc, refusal, rules_with, waiting

USE = fe.Use("ann", "knack")
TALLY = fl.Counter("tally", "Tally", maximum=1_000_000)
MARK = fl.Condition("mark", "Mark", tags="hex")
WAND = fl.Gear("wand", "Wand", rating=3, uses=4, tags="wood")
START = 1_000


def knack(*then, **kw):
    return fl.Edge("knack", "Knack", effects=fl.Ability(then=then, **kw))


def crowd(*content, **ann):
    """Ann (1, 2, 3) and Bob at 2 health; the Orc of 9 health, and the undead Elf at 3 of 5."""
    return duel(
        *content,
        TALLY,
        MARK,
        WAND,
        ann={"edge": "knack", "tough": 1, "smart": 3, "counters": {"tally": START}, **ann},
        bob={"health": 2},
        orc={"max_health": 9, "gear": "heavy-armor"},
        elf={"health": 3, "tags": "undead"},
    )


def value(formula, *before, **ann):
    game = crowd(knack(fl.MoveCounter("tally", formula), fl.DealHarm(aim="foes"), target="nobody"), **ann)
    return after(game, *before, USE)["ann"].counter("tally") - START


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("min(2 * self.smart, self.tough + 9, 7)", 6),
        ("-7 / 2 + 7 // 2 + 7 % 4", -4 + 3 + 3),
        ("5 + 3 / (self.tough - 1) + 3 % 0", 5),
        ("2 + target.smart + item.uses", 2),
        ("count(foes) * 10 + count(allies)", 21),
        ("count(everyone, each.hurt) + count(players + npcs) * 10", 42),
        ("sum(foes, each.health + each.armor)", 9 + 2 + 3),
        ("least(foes, each.health).max_health", 5),
        ("most(where(everyone, not each.npc), each.health).smart", 3),
        ("sum(most(everyone, each.health, self.quick), each.health)", 9 + 4),
        ("count(everyone, each.health < most(foes, each.health).health)", 3),
        ("count(everyone & foes - least(foes, each.health)) + count(fallen + summons + turn)", 1),
        ("(self if self.hurt else least(allies, 1)).health", 2),
        ("(self - foes).smart + (self & foes).smart", 3),
        ("self.luck.score + self.fortune.good + self.temporary_health", 0),
    ],
)
def test_a_number(formula, expected):
    assert value(formula) == expected


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        (
            "target.health < 3 or target.health >= 3 or target == self or not target != self or target.hurt",
            False,
        ),
        ("not target.hurt and not 'undead' in target.tags and not any(target)", True),
        ("(target.smart if any(target) else 1) > 0", True),
        ("1 <= self.tough < self.quick < 3", True),
        ("all(foes, each.npc) and all(summons, each.hurt) and any(foes, 'undead' in each.tags)", True),
        ("self in everyone - allies and self not in (foes if true else everyone)", True),
        ("self in where(players, each.smart == 3) and self.side == 'players'", True),
        ("'ability' in tags and 'knack' in cause and not in_encounter", True),
        ("self.acted or self.surprised or self.helpless or any(self.summoner)", False),
    ],
)
def test_a_test(test, holds):
    assert value(f"1 if {test} else 2") == (1 if holds else 2)


def test_facts_of_what_is_held_and_of_the_fight():
    assert value("self.uses('wand') + self.luck.points", gear=["wand", "wand"], luck=30) == 8 + 3
    assert (
        value(
            "1 if 'hex' in self.conditions and 'wood' in self.gear else 0",
            fe.SetCondition("ann", "mark"),
            gear="wand",
        )
        == 1
    )
    assert value("count(fallen) * 10 + count(allies)", fe.Harm("bob", 2)) == 10


def test_those_who_have_acted_and_those_who_are_surprised():
    formula = "turn.smart * 100 + count(everyone, each.acted) * 10 + count(foes, each.surprised)"
    # Bob and the Orc are quicker.
    fight = fe.StartEncounter(surprised="elf"), fe.EndTurn(), fe.EndTurn()
    assert value(formula, *fight, quick=1, tough=2) == 321


def arithmetic(inner):
    """Each is a pair of a formula and its value."""
    signs = {
        "({} + {})": lambda a, b: a + b,
        "({} - {})": lambda a, b: a - b,
        "({} * {})": lambda a, b: a * b,
        "({} / {})": lambda a, b: Fraction(a, b).__floor__() if b else 0,
        "min({}, {})": min,
        "(4 if {} < {} else -1)": lambda a, b: 4 if a < b else -1,
    }
    return st.builds(
        lambda sign, a, b: (sign.format(a[0], b[0]), signs[sign](a[1], b[1])),
        st.sampled_from(list(signs)),
        inner,
        inner,
    )


LEAVES = st.sampled_from([("self.smart", 3), ("count(foes)", 2), ("0", 0), ("-2", -2), ("greens", 0)])


@given(st.recursive(LEAVES, arithmetic, max_leaves=5))
def test_arithmetic_agrees_with_pythons_and_stays_within_its_span(pair):
    formula, expected = pair
    low, high = Number(formula).tree.span
    assert low <= value(formula) == expected <= high


def test_in_an_area_the_target_is_each_in_turn():
    harm = fl.DealHarm("target.health - 1", aim="target", when="'undead' in target.tags or target.armor > 1")
    game = after(crowd(knack(harm, area=True)), fe.Use("ann", "knack", ["orc", "bob", "elf"]))
    assert [game[who].health for who in ("orc", "bob", "elf")] == [1, 2, 1]


def test_a_consequence_is_worked_out_for_all_at_once_and_after_the_one_before():
    game = crowd(
        knack(fl.DealHarm("count(everyone)", aim="everyone - self"), fl.MoveCounter("tally", "count(foes)"))
    )
    game = after(game, USE)
    assert [game["orc"].health, game["ann"].counter("tally")] == [9 - 4, START + 1]


def test_a_formula_that_comes_to_nothing_does_nothing():
    none = "count(summons)"
    steps = (
        fl.DealHarm(none, aim="foes"),
        fl.AddCondition("mark", turns=none),
        fl.RestoreHealth(f"{none} - 1", aim="allies"),
    )
    assert refusal(crowd(knack(*steps)), USE) == "no-effect"


def test_an_ability_is_not_refused_for_what_the_cards_have_yet_to_say():
    heal = fl.RestoreHealth("greens - 1", aim="target", when="2 in cards")
    game = crowd(knack(heal, attribute="quick"))
    assert refusal(game, fe.Use("ann", "knack", "orc")) == "no-effect"
    healed = [after(game, fe.Use("ann", "knack", "bob"), cards)["bob"].health for cards in ([1, 2], [1, 1])]
    assert healed == [4, 2]


def test_a_game_that_waits_inside_a_formula_saves_what_it_will_read():
    harm = fl.DealHarm("damage - total", aim="target", when=[fl.Tagged("close"), "failed"])
    spite = fl.On("hurt", fl.CallCheck("smart", aim="target", failure=harm))
    game = duel(fl.Edge("spite", "Spite", effects=spite), ann={"edge": "spite"}, orc={"max_health": 9})
    asked = waiting(game, fe.Attack("orc", "ann"), [1, 2])
    loaded = fe.loads(fe.dumps(asked), game.rules)
    assert loaded == asked
    assert after(loaded, [-1, -1])["orc"].health == 9 - (3 + 2)


def test_of_takes_any_selector():
    def works(requirement):
        return fe.why_not(crowd(knack(fl.DealHarm(), when=requirement)), USE) is None

    assert works(fl.Is("undead", of="foes"))
    assert not works(fl.Is("undead", of="allies"))
    assert works(fl.HealthAtMost("self.quick", of="least(allies, each.health)"))
    game = crowd(knack(fl.DealHarm(per="tally", of="self + allies", aim="foes")), counters={"tally": 2})
    assert after(game, USE)["orc"].health == 7


def test_exact_odds_agree_with_a_separate_calculation():
    burn = fl.DealHarm("min(2 * greens, self.smart + 1) + count(foes)", aim="most(foes, each.health)")
    slip = fl.DealHarm("(1 - total) / 2", when="-2 in cards")
    sure = fl.Modify("total", add="1 if 2 in cards else 0", at_least=-3)
    edge = fl.Edge("knack", "Knack", effects=[fl.Ability(attribute="smart", then=burn, otherwise=slip), sure])
    expected = Counter()
    for hand, chance in oracles.kept_hands(oracles.DECK, 3).items():
        total = max(-3, sum(hand) + (2 in hand))
        orc = 9 - (min(2 * total, 4) + 2) if total > 0 else 9
        ann = 4 - (1 - total) // 2 if total <= 0 and -2 in hand else 4
        expected[ann, orc] += chance
    found = odds.move(crowd(edge), USE).map(lambda game: (game["ann"].health, game["orc"].health))
    assert dict(found) == expected


@pytest.mark.parametrize(
    "ability",
    [
        knack(fl.DealHarm(aim="target"), when="target.health > 5"),
        knack(fl.AddCondition("mark", aim="target", when="target.armor > 0")),
        knack(fl.AddCondition("mark", aim="target", turns="target.health - 5")),
        knack(fl.AddCondition("mark", aim="where(target, 'undead' not in each.tags)")),
        knack(fl.DealHarm(aim="target"), when="target == most(foes, each.health)"),
    ],
)
def test_s2_a_formula_that_reads_a_secret_neither_offers_nor_refuses_a_players_move(ability):
    game = crowd(ability)
    works, fails = (fe.Use("ann", "knack", who) for who in ("orc", "elf"))
    assert fe.why_not(game, works) is None
    assert fe.why_not(game, fails) is not None
    assert fe.why_not(game, works, by="ann") is None
    assert fe.why_not(game, fails, by="ann") is None
    assert fe.play(game, fails, by="ann")[0]["elf"] == game["elf"]
    assert fe.play(game, works, by="ann")[0]["orc"] != game["orc"]


def test_s2_nobody_counts_a_hidden_npc():
    rules = rules_with(TALLY, knack(fl.MoveCounter("tally", "count(foes + everyone + npcs + fallen)")))
    game = fe.new_game(rules, [pc(rules, "Ann", edge="knack"), npc(rules, "Spy", hidden=True)], seed=1)
    assert after(game, USE)["ann"].counter("tally") == 1


def calls_made(size):
    nested = "count(foes, each.health <= count(foes, each.health < sum(everyone - target, each.tough)))"
    rules = rules_with(
        knack(
            fl.RestoreHealth(nested, aim="foes", when="each in most(foes, each.tough, 9999)"), target="nobody"
        )
    )
    cast = [pc(rules, "Ann", edge="knack"), *(npc(rules, f"Orc {n}", health=1) for n in range(size))]
    game, calls = fe.new_game(rules, cast, seed=1), 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        healed = fe.play(game, USE)[0]
    finally:
        sys.setprofile(None)
    assert healed["orc-0"].health == 5
    return calls


def test_the_work_grows_only_as_the_cast_does():
    calls_made(10)
    assert calls_made(200) < 2.2 * calls_made(100)


def test_sensible_play_sees_who_else_is_there():
    def choice(ability, **kw):
        game = crowd(ability, gear="knife", **kw)
        return type(odds.sensible_move(after(game, fe.StartEncounter()), "ann"))

    blast = fl.DealHarm(3, aim="target")
    assert choice(knack(blast, when="count(foes) > count(allies)", area=True, target="foe")) is fe.Use
    assert choice(knack(blast, when="count(foes) > 2")) is fe.Attack
    assert choice(knack(fl.DealHarm(3, aim="least(everyone, each.health)"))) is fe.Attack
    assert choice(knack(fl.DealHarm(3, aim="least(foes, each.health)"))) is fe.Use


def test_sensible_play_sees_the_health_that_a_formula_goes_by():
    fury = knack(fl.DealHarm("3 * (self.max_health - self.health)", aim="target"), target="foe")
    moves = [odds.sensible_move(crowd(fury, gear="knife", health=health), "ann") for health in (4, 2)]
    assert list(map(type, moves)) == [fe.Attack, fe.Use]


@pytest.mark.parametrize(
    ("effect", "code", "words"),
    [
        (fl.Advantage(when="greens > 1 and self.hurt"), "never-applies", "no cards are drawn"),
        (fl.Advantage("greens"), "never-applies", "goes by greens"),
        (fl.Damage(when="self.health > 3 and self.health < 2"), "never-applies", "and the opposite"),
        (fl.On("turn-end", fl.DealHarm(), when="target in foes"), "never-applies", "turn-end has none"),
        (fl.Modify("max-health", add="-self.tough"), "edge-hurts", "worse"),
        (fl.Damage(when="'atack' in tags"), "near-miss", "'attack'"),
    ],
)
def test_the_review_reads_formulas(effect, code, words):
    rules = rules_with(edge := fl.Edge("knack", "Knack", effects=effect))
    own = [rules.find("edge", edge.id)]
    found = [*dead_content(rules, own), *stray_tags(rules, own), *wrong_way(rules, own)]
    assert any(each.code == code and words in str(each) for each in found), found
