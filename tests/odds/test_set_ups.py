"""A move that pays only through a later one is made if the whole chain beats the attacks that it costs."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.sensible.support import battlefield_of
from fortune_engine.odds.simulated.plans import Focus, Habit, Plan
from helpers import after
from knack_fights import ability, harm, uses_the_knack

SWORD = 'quick = 3, max_health = 8, gear = "sword"'


def band(*knacks):
    """An NPC with a sword for each ability, against two heroes. The first NPC has the turn."""
    npcs = (f'{{ name = "N{n}", {SWORD}, edge = "Knack {n}" }}' for n in range(len(knacks)))
    edges = (f'{{ name = "Knack {n}", effects = [{each}] }}' for n, each in enumerate(knacks))
    scene = fe.read_scene(f"""
        characters = [
            {{ name = "Ann", tough = 3, quick = 2, smart = 1, gear = "sword" }},
            {{ name = "Bo", tough = 3, quick = 1, smart = 2, gear = "knife" }},
        ]
        npcs = [{", ".join(npcs)}]
        [homebrew]
        conditions = [{{ name = "Left" }}, {{ name = "Right" }}, {{ name = "Dozing", helpless = true }}]
        clocks = [{{ name = "Spring", size = 2 }}]
        edges = [{", ".join(edges)}]
    """)
    return after(scene.new_game(seed=1), fe.StartEncounter())


def gives(condition, more=""):
    step = f'{{ type = "add-condition", condition = "{condition}", aim = "target"{more} }}'
    return f'{{ type = "ability", target = "foe", then = [{step}] }}'


def strikes(when, amount):
    step = f'{{ type = "deal-harm", amount = {amount}, aim = "target" }}'
    return f'{{ type = "ability", target = "foe", when = "{when}", then = [{step}] }}'


BOTH = "target.has('left') and target.has('right')"
WIND = '{ type = "ability", then = [{ type = "move-clock", clock = "spring", change = 1 }] }'
CHAINS = {
    "a brief mark": ([gives("left", ', until = "round"')], "target.has('left')"),
    "a brief sleep": ([gives("dozing", ', until = "round"')], "target.helpless"),
    "two who hold": ([gives("left"), gives("right")], BOTH),
    "one step that unlocks the next": (
        [gives("left"), gives("right").replace("then", "when = \"target.has('left')\", then")],
        "target.has('right')",
    ),
    "two who wind a clock": ([WIND, WIND], "clock('spring') >= 2"),
}


@pytest.mark.parametrize(("steps", "when"), CHAINS.values(), ids=CHAINS)
def test_each_plays_their_part_in_a_chain_that_fells_a_hero(steps, when):
    """A sword deals about 1.7, so three turns of swords deal less than the 6 health of a hero."""
    game = band(*steps, strikes(when, 6))
    for _ in range(len(steps) + 1):
        move = odds.sensible_move(game, game.turn)
        assert isinstance(move, fe.Use)
        game = after(game, move)
    assert sorted(game[who].health for who in ("ann", "bo")) == [0, 6]


@pytest.mark.parametrize(("steps", "when"), [CHAINS[name] for name in CHAINS if "sleep" not in name])
def test_nobody_starts_a_chain_that_does_less_than_their_swords(steps, when):
    assert isinstance(odds.sensible_move(band(*steps, strikes(when, 1)), "n0"), fe.Attack)


@pytest.mark.parametrize("missing", ["n1", "n2"])
def test_nobody_starts_a_chain_that_needs_a_friend_who_has_fallen(missing):
    game = after(band(gives("left"), gives("right"), strikes(BOTH, 6)), fe.Harm(missing, 8))
    assert isinstance(odds.sensible_move(game, "n0"), fe.Attack)


def test_a_friends_weak_ability_is_set_up_if_that_makes_it_strong():
    game = band(
        gives("left", ', until = "round"'), strikes("target.standing", "\"6 if target.has('left') else 1\"")
    )
    assert isinstance(odds.sensible_move(game, "n0"), fe.Use)


@pytest.mark.parametrize(("bonus", "marks"), [(4, True), (0, False)])
def test_a_foe_is_laid_open_for_a_while_if_the_friends_who_follow_gain_more_than_a_sword(bonus, marks):
    if_marked = "situation = 'attack', when = \"target.has('left')\""
    keen = f'{{ type = "bonus-greens", amount = "{bonus}", {if_marked} }}'
    game = band(gives("left", ", turns = 2"), keen, keen)
    assert isinstance(odds.sensible_move(game, "n0"), fe.Use) == marks


@pytest.mark.parametrize("hurt", ["n0", "n1"])
def test_of_a_pair_who_mark_and_strike_the_one_who_is_nearer_to_falling_is_felled_first(hurt):
    """The side loses the pair's work with either of them. N2 is as hurt, and only has a sword."""
    game = band(strikes("target.has('left')", 6), gives("left", ', until = "round"'), gives("right"))
    game = after(game, fe.Harm(hurt, 4), fe.Harm("n2", 4), *[fe.EndTurn()] * 3)
    assert odds.sensible_move(game, "ann").targets == (hurt,)


def test_one_who_set_up_a_fallen_partner_is_no_longer_worth_more_than_the_rest():
    idle = gives("right")
    game = band(strikes("target.has('left')", 6), gives("left", ', until = "round"'), idle)
    game = after(game, fe.Harm("n2", 2), fe.EndTurn(), fe.EndTurn(), fe.EndTurn())
    assert odds.sensible_move(game, "ann").targets != ("n2",)
    assert odds.sensible_move(after(game, fe.Harm("n0", 8)), "ann").targets == ("n2",)


def test_the_last_of_many_who_are_alike_still_counts_on_their_partner():
    """Three markers serve one striker, who is worth felling first for as long as any of them stands."""
    game = band(strikes("target.has('left')", 6), gives("left", ', until = "round"'), gives("right"))
    markers = [fe.rename_character(game["n1"], id=f"marker-{n}") for n in range(3)]
    game = fe.new_game(game.rules, [*(each for each in game if each.id != "n1"), *markers], seed=1)

    def threat(of, *fallen):
        table = table_of(after(game, fe.StartEncounter(), *(fe.Harm(who, 8) for who in fallen)))
        return battlefield_of(table, "players").fighter(table[of]).form.threat

    assert threat("n0", "marker-0", "marker-1") > threat("n0", "marker-0", "marker-1", "marker-2") + 1
    assert threat("marker-2", "n0") == threat("marker-0", "n0") < threat("marker-2") - 1


def under(game, *orders):
    return Plan("npcs", orders).move(table_of(game), game.turn)[0]


@pytest.mark.parametrize("foe", ["ann", "bo"])
def test_a_focus_says_whom_to_set_up(foe):
    game = band(gives("left"), strikes("target.has('left')", 6))
    move = under(game, Focus(frozenset([foe]), foe))
    assert (type(move), move.targets) == (fe.Use, (foe,))


@pytest.mark.parametrize(("hexed", "hit"), [("ann", "bo"), ("bo", "ann")])
def test_a_habit_follows_the_focus_unless_it_has_a_foe_of_its_own(hexed, hit):
    game, focus = band(gives("left")), Focus(frozenset([hit]), hit)
    (ability,) = table_of(game).kit("n0").abilities_by_id
    habit = Habit(frozenset(["n0"]), "N0", ability, "Knack", only_on=Focus(frozenset([hexed]), hexed))
    assert str(habit) == f"N0 uses Knack on {hexed} whenever possible"
    assert under(game, habit, focus) == fe.Use("n0", ability, hexed)
    assert under(game, attrs.evolve(habit, only_on=None), focus) == fe.Use("n0", ability, hit)


def test_a_habit_that_seems_to_bring_nothing_goes_to_whoever_would_be_attacked():
    game = after(band(gives("left")), fe.Harm("bo", 5))
    (ability,) = table_of(game).kit("n0").abilities_by_id
    assert odds.sensible_move(game, "n0").targets == ("bo",)
    move = under(game, Habit(frozenset(["n0"]), "N0", ability))
    assert (type(move), move.targets) == (fe.Use, ("bo",))


@pytest.mark.parametrize("hurt", ["n1", "n2"])
def test_one_for_a_friend_goes_to_the_most_hurt(hurt):
    game = after(band(gives("left").replace('"foe"', '"ally"'), "", ""), fe.Harm(hurt, 2))
    (ability,) = table_of(game).kit("n0").abilities_by_id
    assert under(game, Habit(frozenset(["n0"]), "N0", ability)).targets == (hurt,)


def test_to_only_attack_is_to_leave_a_tempting_ability_alone():
    game = band(strikes("target.standing", 5))
    assert isinstance(odds.sensible_move(game, "n0"), fe.Use)
    assert isinstance(under(game, Habit(frozenset(["n0"]), "N0")), fe.Attack)


SOW = ability('{ type = "summon", npc = "puff", limit = 3 }')
PUFF = '{ name = "Puff", max_health = 4, effects = [{ type = "forbid", situation = "attack" }] }'


@pytest.mark.parametrize(
    ("amount", "used"), [("count(summons) * count(summons)", True), ("count(summons) - 3", False)]
)
def test_harmless_summons_are_called_if_an_ability_counts_them(amount, used):
    """Three of them fell all three heroes in the fourth turn, by when a sword has dealt about 5."""
    burst = ability(harm(amount, "foes")).replace("then", 'name = "Burst", then')
    assert uses_the_knack(f"{SOW}, {burst}", npcs=PUFF) == used
