from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
import oracles
from fortune_engine import flavor as fl
from fortune_engine import odds, testing
from generated import ARMOR, WEAPONS, advantages, builds, counts, decks
from helpers import duel, waiting

flags, pools = st.booleans(), st.integers(0, 2)


def own(after):
    return after.results[0]


def health(after):
    return after["ann"].health


@pytest.mark.parametrize(
    ("bonus", "chances"), [(False, ["1/2", "14/45", "9/20"]), (True, ["1/2", "31/45", "47/60"])]
)
def test_d5_what_each_attribute_is_worth(bonus, chances):
    game = duel(ann={"tough": 1, "quick": 2, "smart": 3}, attribute_bonus=bonus)
    found = [
        odds.move(game, fe.Check("ann", a)).chance(lambda g: own(g).succeeded)
        for a in ("tough", "quick", "smart")
    ]
    assert found == list(map(Fraction, chances))


def test_the_known_health_after_one_attack():
    game = duel(ann={"gear": "light-armor", "fortune": fe.Fortune(good=1)}, orc={"quick": 3, "gear": "sword"})
    known = ["31/900", "37/1350", "137/1350", "49/270", "28/675", "1657/2700"]
    found = odds.move(game, fe.Attack("orc", "ann"), policy=fe.Spend(soak=True)).map(health)
    assert found == dict(enumerate(map(Fraction, known)))


def test_the_known_worth_of_luck_40_on_two_cards():
    game, check = duel(ann={"luck": 40}), fe.Check("ann", "quick")
    plain = odds.move(game, check).map(own)
    assert plain.chance(lambda r: r.critical and r.succeeded) == Fraction(16, 225)
    assert plain.chance(lambda r: r.critical and not r.succeeded) == Fraction(8, 75)
    rerolled = odds.move(game, check, policy=fe.Spend(luck_points=True)).map(own)
    assert rerolled.chance(lambda r: r.succeeded) == Fraction(4984, 10125)


@settings(max_examples=60)
@given(decks, builds, advantages, flags, flags, pools, pools, st.none() | st.integers(0, 100), flags, flags)
def test_a_check_equals_brute_force(deck, build, advantage, bonus, ties, good, bad, luck, redraw, reroll):
    ann = build | {"fortune": fe.Fortune(good, bad), "luck": luck}
    game = duel(ann=ann, deck=deck, attribute_bonus=bonus, ties_succeed=ties)
    held = (luck or 0) // 10

    def seen(after):
        result, fortune, points = own(after), after["ann"].fortune, after["ann"].luck.points if luck else 0
        return result.succeeded, result.degrees, result.critical, fortune.good, fortune.bad, points * reroll

    policy = fe.Spend(redraw=redraw, luck_points=reroll)
    ours = odds.move(game, fe.Check("ann", "smart", advantage=advantage), policy=policy)
    count = build["smart"]
    terms = {"advantage": advantage, "bonus": (count - 1) * bonus, "ties": ties, "good": good, "bad": bad}
    assert ours.map(seen) == oracles.check(
        deck, count, **terms, redraw=redraw, luck=luck, points=held * reroll
    )
    assert sum(ours.values()) == 1


@settings(max_examples=50)
@given(decks, builds, counts, st.integers(0, 3), pools, flags, flags, flags, flags)
def test_an_attack_equals_brute_force_and_more_armor_never_raises_damage(
    deck, build, quick, rating, good, soak, redraw, ties, bonus
):
    healths = []
    for armor, gear in ARMOR.items():
        ann, orc = (
            build | {"gear": gear, "fortune": fe.Fortune(good)},
            {"quick": quick, "gear": WEAPONS[rating]},
        )
        game = duel(ann=ann, orc=orc, deck=deck, ties_succeed=ties, attribute_bonus=bonus)
        healths.append(
            odds.move(game, fe.Attack("orc", "ann"), policy=fe.Spend(soak=soak, redraw=redraw)).map(health)
        )
        terms = {"quick": quick, "rating": rating, "tough": build["tough"], "armor": armor, "good": good}
        assert healths[-1] == oracles.health_after_attack(
            deck, **terms, soak=soak, redraw=redraw, ties=ties, attribute_bonus=bonus
        )
    for level in range(7):
        assert healths[0].at_least(level) <= healths[1].at_least(level) <= healths[2].at_least(level)


@settings(max_examples=15)
@given(st.integers(0, 100), st.integers(-40, 40))
def test_a_luck_test_equals_a_count_of_rolls(score, modifier):
    game = duel(ann={"luck": score})
    luck = game["ann"].luck
    passes = sum(n in luck.lucky or (n <= score + modifier and n not in luck.unlucky) for n in range(1, 101))
    found = odds.move(game, fe.LuckTest("ann", modifier=modifier))
    assert found.chance(lambda after: own(after).succeeded) == Fraction(passes, 100)


@settings(max_examples=25)
@given(st.data())
def test_whatever_play_gives_with_any_flavor_is_among_the_odds(data):
    game = data.draw(testing.games(fe.load_rules("western", "horror", "sword-and-sorcery"), max_moves=6))
    move, policy = data.draw(testing.legal_moves(game)), fe.Spend(soak=True, redraw=True, gm=True)
    ends = odds.move(game, move, policy=policy)
    assert sum(ends.values()) == 1
    assert fe.play(game, move, policy=policy)[0].characters in ends.map(lambda after: after.characters)


def test_a_flavors_trigger_and_called_check_need_no_work():
    venom = fl.On("hit-dealt", fl.CallCheck("tough", aim="target", failure=fl.Slay(aim="target")))
    game = duel(fl.Edge("venom", "Venom", effects=venom), orc={"quick": 1, "edge": "venom"})
    dies = odds.move(game, fe.Attack("orc", "ann")).chance(lambda after: after["ann"].dead)
    assert dies == Fraction(1, 2) * Fraction(31, 45)


def test_any_function_is_a_policy_and_what_it_leaves_open_is_accepted():
    def one_more_green(game):
        return fe.AddDegree() if game.pending.succeeded and game["ann"].luck.points == 4 else None

    found = odds.move(duel(ann={"luck": 40}), fe.Check("ann", "quick"), policy={"ann": one_more_green})
    assert found.map(lambda after: own(after).degrees) == {
        0: Fraction(31, 45),
        2: Fraction(4, 45),
        3: Fraction(6, 45),
        4: Fraction(4, 45),
    }


def test_a_policy_that_strays_is_named():
    def always_soak(game):
        return fe.Soak()

    with pytest.raises(fe.PolicyError, match=r"always_soak chose Soak.*Accept\(\), Redraw"):
        odds.move(duel(ann={"fortune": fe.Fortune(1)}), fe.Check("ann", "quick"), policy=always_soak)


def test_an_illegal_move_has_no_odds():
    with pytest.raises(fe.IllegalMoveError, match="own target"):
        odds.move(duel(), fe.Attack("ann", "ann"))


def test_a_bottomless_pool_runs_out_of_budget():
    game = duel(ann={"fortune": fe.Fortune(1_000_000)})
    with pytest.raises(fe.BudgetError, match=r"2,000 steps.*simulate"):
        odds.move(game, fe.Check("ann", "quick"), policy=fe.Spend(redraw=True), budget=2_000)


def test_advice_on_a_hand():
    game = waiting(duel(ann={"fortune": fe.Fortune(2)}), fe.Check("ann", "quick"), [1, -1])
    keep, redraw = odds.advise(game, value=lambda after: own(after).succeeded)
    assert (keep.move, keep.price, keep.result) == (fe.Accept(), fe.Price(), {False: 1})
    assert (redraw.label, redraw.price, redraw.result[True]) == ("Redraw", fe.Price(good=1), Fraction(14, 45))
    _, twice = odds.advise(game, policy=fe.Spend(redraw=True))
    assert twice.result.chance(lambda after: own(after).succeeded) == 1 - Fraction(31, 45) ** 2


def test_advice_on_a_hit():
    game = waiting(duel(ann={"fortune": fe.Fortune(1)}), fe.Attack("orc", "ann"), [1, 1])
    take, soak = odds.advise(game, value=health)
    assert take.result == {3: 1}
    assert soak.result == {3: Fraction(31, 45), 4: Fraction(4, 45), 5: Fraction(10, 45)}


def test_there_is_no_advice_without_a_decision():
    with pytest.raises(fe.IllegalMoveError, match="No decision"):
        odds.advise(duel())


def test_a_players_odds_are_the_same_whatever_is_secret():
    attack = fe.Attack("ann", "orc")
    bare, armored = duel(), duel(orc={"gear": "heavy-armor", "tough": 3}, elf={"hidden": True})
    assert odds.move(armored, attack, by="Ann") == odds.move(bare, attack, by="ann")
    assert odds.move(armored, attack, by="ann").chance(lambda end: end.results[0].succeeded) == Fraction(
        14, 45
    )
    hurt = [odds.move(game, attack).chance(lambda end: end["orc"].health < 5) for game in (bare, armored)]
    assert hurt[0] > hurt[1]


def test_a_player_gets_no_odds_for_what_they_may_not_do_or_in_the_middle_of_an_action():
    game = duel(ann={"fortune": fe.Fortune(good=1)}, elf={"hidden": True})
    with pytest.raises(fe.UnknownNameError):
        odds.move(game, fe.Attack("ann", "elf"), by="ann")
    with pytest.raises(fe.SeatError):
        odds.move(game, fe.Kill("orc"), by="ann")
    with pytest.raises(fe.FortuneError, match="None"):
        odds.move(game, fe.Kill("orc"), by=None)
    missed, _ = testing.script(game, fe.Attack("ann", "orc"), [-1, -1], finish=False)
    with pytest.raises(fe.IllegalMoveError, match="rank"):
        odds.move(missed, fe.Redraw(), by="ann")
