import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc, waiting

TABLE = duel(ann={"luck": 40})
RULES = TABLE.rules
CROWD = [npc(RULES, f"Rat {number}") for number in range(1001)]


@pytest.mark.parametrize(
    ("limit", "attempt"),
    [
        (1000, lambda n: fe.new_game(RULES, CROWD[:n])),
        (1000, lambda n: fe.play(fe.new_game(RULES, CROWD[1:n]), fe.Join(CROWD[0]))),
        (1000, lambda n: pc(RULES, "Ann", gear=["rock"] * n)),
        (1000, lambda n: fe.play(TABLE, fe.Check("ann", "quick", situation=["x"] * n))),
        (200, lambda n: fe.draw(fe.Rng(1), 200, deck={1: n - 1, -1: 1})),
        (200, lambda n: pc(RULES, "x" * n)),
        (200, lambda n: fe.Homebrew("x" * n)),
        (2000, lambda n: fe.play(TABLE, fe.ChangeStory("ann", "x" * n))),
        (10**6, lambda n: fe.play(TABLE, fe.Harm("ann", n))),
        (10**6, lambda n: fe.play(TABLE, fe.Check("ann", "quick", advantage=-n))),
        (10**6, lambda n: fe.draw(fe.Rng(1), 1, advantage=n)),
        (10**6, lambda n: npc(RULES, "Orc", max_health=n)),
        (10**6, lambda n: pc(RULES, "Ann", fortune=fe.Fortune(bad=n))),
        (10**6, lambda n: fe.resolve_d100(1, n)),
    ],
)
def test_input_at_a_limit_is_taken_and_one_more_is_refused_with_the_limit_named(limit, attempt):
    attempt(limit)
    with pytest.raises(fe.LimitError, match=f"limit.* is {limit:,}"):
        attempt(limit + 1)


def test_100_triggers_may_be_chained_and_no_more():
    bleed = fl.Hindrance("bleed", "Bleed", effects=fl.On("hurt", fl.DealHarm()))
    game = duel(bleed, orc={"hindrance": "bleed", "max_health": 101})
    assert after(game, fe.Harm("orc", 2))["orc"].health == 0
    with pytest.raises(fe.EffectError, match=r"100 times.*test:bleed"):
        fe.play(game, fe.Harm("orc", 1))


def test_a_full_game_has_no_room_for_a_summon():
    call = fl.Edge("call", "Call", effects=fl.Ability(then=fl.Summon("wolf")))
    game = duel(call, fl.Npc("wolf", "Wolf"), ann={"edge": "call"})
    assert (
        fe.why_not(fe.new_game(game.rules, [*game, *CROWD[:998]]), fe.Use("ann", "call")).code == "no-effect"
    )


def test_summons_with_the_longest_name_are_still_numbered():
    call = fl.Edge("call", "Call", effects=fl.Ability(then=[fl.Summon("wolf", limit=2)] * 2))
    game = after(duel(call, fl.Npc("wolf", "w" * 200), ann={"edge": "call"}), fe.Use("ann", "call"))
    assert [character.name[-2:] for character in game if character.summoner] == ["ww", " 2"]


def test_a_trigger_that_fans_out_too_far_is_stopped_and_named():
    swarm = fl.Edge("swarm", "Swarm", effects=fl.On("hurt", [fl.RestoreHealth(aim="foes")] * 500))
    game = duel(swarm, ann={"edge": "swarm"})
    with pytest.raises(fe.EffectError, match=r"200,000 steps.*test:swarm"):
        fe.play(fe.new_game(game.rules, [*game, *CROWD[:500]]), fe.Harm("ann", 1))


def test_the_gm_is_shown_ten_pools_and_may_name_any_other():
    rules = fe.load_rules()
    pcs = [pc(rules, f"PC {n}", fortune=fe.Fortune(bad=1)) for n in range(1, 13)]
    game = waiting(fe.new_game(rules, [*pcs, npc(rules, "Orc")]), fe.Check("orc", "quick"), [1, -1])
    assert len(game.pending.options) == 1 + 10
    assert waiting(game, fe.Redraw(payer="pc-12"))["pc-12"].fortune.bad == 0


def test_gear_that_breeds_stops_at_the_limit():
    tribble = fl.Gear("tribble", "Tribble", effects=fl.On("turn-start", [fl.Gain(gear="tribble")] * 9))
    game = after(duel(tribble, orc={"gear": "tribble"}), fe.StartEncounter(), *[fe.EndTurn()] * 8)
    assert len(game["orc"].gear) == 200


def test_work_on_a_long_sheet_counts_toward_the_steps_of_a_move():
    churn = fl.On("turn-start", [fl.Lose(gear="club"), fl.Gain(gear="club")] * 100)
    game = duel(fl.Gear("churn", "Churn", effects=churn), orc={"gear": ["club", *["churn"] * 150]})
    with pytest.raises(fe.EffectError, match="200,000 steps"):
        after(game, fe.StartEncounter(), fe.EndTurn())
