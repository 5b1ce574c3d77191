from fractions import Fraction

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
import oracles
from fortune_engine import flavor as fl
from fortune_engine import odds
from generated import ARMOR, WEAPONS, builds, decks
from helpers import after, duel, npc, pc, plain_fight, plain_simulation, rules_with, waiting

# One card each, and any success fells: every turn is a fair coin.
FRAIL_PC = {"tough": 3, "quick": 1, "smart": 2, "health": 1}
FRAIL_NPC = {"quick": 1, "max_health": 1}
STALEMATE = {
    "ann": {"tough": 3, "quick": 1, "gear": "heavy-armor"},
    "orc": {"quick": 1, "gear": "heavy-armor"},
}


def brackets(result, chance, found=None):
    found = result.players if found is None else found
    return found <= chance <= found + result.undecided and result.undecided < 1e-8


@pytest.mark.parametrize(
    ("policy", "known"),
    [
        (fe.Spend(), 0.533048862),
        (fe.Spend(soak=True), 0.578482845),
        (fe.Spend(soak=True, redraw=True), 0.59523034),
    ],
)
def test_the_known_duel(policy, known):
    result = plain_fight(duel(), policy=policy)
    assert float(result.players) == pytest.approx(known, abs=1e-9)
    assert result.undecided <= 1e-9
    assert result.players + result.npcs + result.nobody + result.undecided == 1
    assert sum(result.rounds.values()) == sum(result.outcomes.values()) == 1


def test_the_soaking_duel_brackets_icepools_exact_value():
    assert brackets(plain_fight(duel(), policy=fe.Spend(soak=True)), oracles.icepool_soaking_duel())


@settings(max_examples=20)
@given(decks, builds, st.data())
def test_a_fight_brackets_icepools_exact_value(deck, build, data):
    quick, health = data.draw(st.integers(1, build["quick"])), data.draw(st.integers(1, 4))
    rating = data.draw(st.tuples(st.integers(1, 3), st.integers(0, 3)))
    armor = data.draw(st.tuples(st.integers(0, 2), st.integers(0, 1)))
    gear = [WEAPONS[rating[side]] + ARMOR[armor[side]] for side in (0, 1)]
    game = duel(
        ann=build | {"gear": gear[0]}, orc={"quick": quick, "max_health": health, "gear": gear[1]}, deck=deck
    )
    result = plain_fight(game)
    if odds.draw(build["quick"], deck=deck).at_least(1):
        terms = {"quick": (build["quick"], quick), "health": (build["tough"] + 3, health)}
        assert brackets(result, oracles.icepool_duel(deck, **terms, rating=rating, armor=armor))
    else:
        assert result.players == 0


def test_who_wins_how_soon_and_who_goes_down():
    result = plain_fight(duel(ann=FRAIL_PC, orc=FRAIL_NPC))
    assert brackets(result, Fraction(2, 3))
    assert brackets(result, Fraction(1, 3), result.any_player_down)
    assert brackets(result, Fraction(2, 3), result.down["orc"])
    assert [float(result.rounds[n]) for n in (1, 2, 3)] == pytest.approx([3 / 4, 3 / 16, 3 / 64])
    ends = {str(outcome): float(chance) for outcome, chance in result.outcomes.items()}
    assert ends == pytest.approx({"players: ann 1, orc 0": 2 / 3, "npcs: ann 0, orc 1": 1 / 3})
    assert float(result.outcomes.map(lambda outcome: outcome["ann"]).mean()) == pytest.approx(2 / 3)
    assert str(result) == "players 66.7%, NPCs 33.3%; 1.3 rounds on average"
    with pytest.raises(fe.UnknownNameError, match="ann"):
        next(iter(result.outcomes))["anne"]


def test_a_random_foe_is_each_as_likely():
    # Ann, Bob and then the Orc act. It fells one of them in 1/8 of rounds, and 1/8 of rounds change nothing.
    result = plain_fight(duel(ann=FRAIL_PC, bob=FRAIL_PC, orc=FRAIL_NPC))
    assert brackets(result, Fraction(1, 7), result.any_player_down)
    assert brackets(result, 1 - Fraction(1, 7) * Fraction(1, 3))
    assert brackets(result, Fraction(1, 14) + Fraction(1, 14) * Fraction(1, 3), result.down["bob"])


def test_tactics_change_who_is_hit():
    game = duel(ann=FRAIL_PC, bob=FRAIL_PC, orc=FRAIL_NPC)
    result = plain_fight(game, tactics=odds.weakest_foe)
    assert brackets(result, Fraction(1, 7), result.down["ann"])
    assert plain_fight(game, tactics=lambda game, who: odds.random_foe(game, who)) == plain_fight(game)


def test_a_running_encounter_goes_on_from_where_it_is():
    game = duel(ann=FRAIL_PC, orc=FRAIL_NPC, elf={})
    assert brackets(
        plain_fight(after(game, fe.StartEncounter(["ann", "orc"], surprised="ann"))), Fraction(1, 3)
    )
    drawing = waiting(game, fe.StartEncounter(["ann", "orc"]), fe.EndTurn(), fe.Attack("orc", "ann"))
    assert brackets(plain_fight(drawing), Fraction(1, 3))


def test_a_fight_that_is_already_over():
    result = plain_fight(duel(orc={"health": 0}))
    assert (result.players, result.rounds) == (1, {1: 1})


def test_both_may_fall():
    spite = fl.Edge("spite", "Spite", effects=fl.On("down", fl.DealHarm(9, aim="foes")))
    result = plain_fight(duel(spite, ann=FRAIL_PC, orc=FRAIL_NPC | {"edge": "spite"}))
    assert result.players == 0
    assert brackets(result, Fraction(2, 3), result.nobody)


@pytest.mark.parametrize("policy", [fe.Spend(), fe.Spend(redraw=True)])
def test_a_stalemate_ends_as_undecided(policy):
    exact = plain_fight(duel(**STALEMATE), policy=policy)
    for result in (exact, plain_simulation(duel(**STALEMATE), runs=20, policy=policy)):
        assert (result.undecided, result.verdict, len(result.rounds)) == (1, "endless", 0)
    assert str(exact) == "undecided 100.0%"


def test_a_fight_in_which_nobody_can_act_is_undecided():
    game = duel(fl.Condition("bound", "Bound", helpless=True))
    game = after(game, fe.SetCondition("ann", "bound"), fe.SetCondition("orc", "bound"))
    assert plain_fight(game).undecided == plain_simulation(game, runs=3).undecided == 1


@attrs.frozen
class OnEdge(fl.Modifier):
    """A sure hit at exactly 1 bad fortune. It tries to hide its read from the solver."""

    stat = "greens"
    whole: bool = False

    def adjust(self, context):
        try:
            return 9 * (
                context.who.fortune in {fe.Fortune(0, 1)} if self.whole else context.who.fortune.bad == 1
            )
        except Exception:
            return 0

    def describe(self):
        return "a sure hit at exactly 1 bad fortune"


@pytest.mark.parametrize("whole", [False, True])
def test_an_effect_that_reads_bad_fortune_gets_right_odds(whole):
    game = duel(
        fl.Edge("on-edge", "On Edge", effects=OnEdge(whole)),
        ann=FRAIL_PC | {"edge": "on-edge"},
        orc=FRAIL_NPC,
    )
    # She wins at once (1/2). Or she misses and lives (1/2): after a Major Failure (1/10) she is sure to win,
    # and after a plain one (4/10) she is back where she began. So w = 1/2 + 1/20 + w/5.
    assert brackets(plain_fight(game), Fraction(11, 16))


def test_leaving_pools_out_changes_nothing():
    game, policy = (
        duel(ann={"gear": "sword", "fortune": fe.Fortune(1, 1)}, orc={"gear": "sword"}),
        fe.Spend(soak=True),
    )
    lean, full = (
        plain_fight(game, policy=each, tolerance=1e-4) for each in (policy, lambda game: policy(game))
    )
    assert abs(lean.players - full.players) <= max(lean.undecided, full.undecided) <= 1e-4


def test_the_gm_spends_bad_fortune():
    game = duel(ann=FRAIL_PC | {"fortune": fe.Fortune(bad=1)}, orc=FRAIL_NPC, deck=[-1, -1, -1, 1, 1, 1])
    # She hits (1/2), or the Orc misses twice (1/4) and the plain duel (2/3) follows.
    assert brackets(
        plain_fight(game, policy=fe.Spend(redraw=True, gm=True)),
        Fraction(1, 2) + Fraction(1, 8) * Fraction(2, 3),
    )


def test_odds_for_a_vast_fight_are_refused_at_once(monkeypatch):
    rules = rules_with()
    game = fe.new_game(rules, [make(rules, f"{make.__name__} {n}") for make in (pc, npc) for n in range(100)])
    monkeypatch.setattr(
        "fortune_engine.odds.exact.explorer.run", lambda *_, **__: pytest.fail("It began the work.")
    )
    with pytest.raises(fe.BudgetError, match=r"500,000 steps.*simulate"):
        plain_fight(game)


def test_a_small_budget_is_refused_and_can_be_raised():
    with pytest.raises(fe.BudgetError, match="100 steps"):
        plain_fight(duel(), budget=100)
    assert plain_fight(duel(), budget=10_000).undecided < 1e-9


def test_tactics_with_no_legal_move_pass():
    def only_the_orc_fights(game, who):
        return fe.Attack(who, "orc" if who == "ann" else "ann", far=who == "ann")

    assert brackets(plain_fight(duel(ann=FRAIL_PC), tactics=only_the_orc_fights), 0)
    assert plain_simulation(duel(ann=FRAIL_PC), tactics=only_the_orc_fights, runs=5, seed=1).npcs == 1


@pytest.mark.parametrize("solve", [plain_fight, plain_simulation])
@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"tactics": lambda game, who: fe.Kill("orc")}, fe.PolicyError, "lambda.*Kill.*not an action of ann"),
        ({"tactics": lambda game, who: fe.Attack(who, "ork")}, fe.PolicyError, "Did you mean 'orc'"),
        (
            {"tactics": lambda game, who: fe.Attack(who, "orc", weapon="sord")},
            fe.PolicyError,
            "carries nothing",
        ),
        ({"tactics": lambda game, who: 1 / 0}, fe.PolicyError, "failed: ZeroDivisionError"),
        ({"tactics": "random"}, fe.BadValueError, "Tactics are a function"),
        ({"policy": fe.Spend}, fe.BadValueError, "A policy is a function"),
    ],
)
def test_bad_tactics_and_policies_are_named(solve, keywords, error, words):
    with pytest.raises(error, match=words):
        solve(duel(), **keywords)


def test_a_fight_needs_two_sides_a_sane_tolerance_and_a_clear_table():
    with pytest.raises(fe.BadValueError, match="two sides"):
        plain_fight(duel(orc={"side": "players"}))
    with pytest.raises(fe.BadValueError, match="tolerance"):
        plain_fight(duel(), tolerance=0.0)
    with pytest.raises(fe.BadValueError, match="Finish the pending action"):
        plain_fight(waiting(duel(), fe.Check("ann", "quick")))
