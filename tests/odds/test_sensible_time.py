"""Sensible play sees what time makes of a fighter, and what comes back: the fallen, and a spent defence."""

from functools import partial

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.sensible.falls import fall
from fortune_engine.odds.sensible.look_ahead import endings_of
from fortune_engine.odds.sensible.support import battlefield_of
from helpers import after
from knack_fights import (
    COUNT_UP,
    HERO,
    MARKING,
    TALLY,
    ability,
    fight,
    first_target,
    harm,
    on,
    uses_the_knack,
)

MUTE = '{ type = "forbid", situation = "attack" }'
PARRY = '{ type = "reaction", to = "hit", automatic = true, recharge = "round", then = ["cancel-action"] }'


def with_health(game, **healths):
    return after(game, *(fe.Harm(who, game[who].health - left) for who, left in healths.items()))


@pytest.mark.parametrize(("rating", "first"), [(6, "odd"), (0, "thug-1")])
@pytest.mark.parametrize("turns", [1, 3])
def test_one_who_cannot_attack_is_felled_first_if_they_will_hatch_into_something_worse(turns, rating, first):
    hatch = f'{{ type = "transform", npc = "drake", when = "{TALLY} >= {turns}" }}'
    fangs = f'{{ name = "Fangs", rating = {rating} }}'
    drake = f'{{ name = "Drake", quick = 3, max_health = 7, gear = [{fangs}] }}'
    egg = f"{MUTE}, {on('turn-end', f'{COUNT_UP}, {hatch}')}"
    assert first_target(egg, odd='gear = [{ name = "Fangs", rating = 0 }]', npcs=drake) == first


@pytest.mark.parametrize(("bonus", "first"), [(f"2 * {TALLY}", "odd"), ("0", "thug-1")])
def test_so_is_one_whose_blows_grow_with_each_turn(bonus, first):
    rage = f'{{ type = "damage", amount = "{bonus}" }}'
    assert first_target(f"{rage}, {on('turn-end', COUNT_UP)}") == first


@pytest.mark.parametrize("turns", [1, 3])
@pytest.mark.parametrize(("tags", "first"), [('"jar"', "bearer"), ("", "odd")])
def test_one_without_whom_a_foe_would_stay_down_is_felled_first(tags, first, turns):
    steps = f'{COUNT_UP}, {{ type = "revive", amount = 7, when = "{TALLY} >= {turns}" }}'
    rise = on("turn-down", steps, ", when = \"any(allies, 'jar' in each.tags)\"")
    bearer = f'{{ name = "Bearer", max_health = 7, tags = [{tags}] }}'
    assert first_target(rise, odd='quick = 2, gear = "sword"', others=bearer) == first


def test_what_comes_with_a_rising_is_foreseen_once():
    rise = on("turn-down", f'{{ type = "revive", amount = 7 }}, {harm(1, "foes")}')
    table = table_of(fight(rise))
    ((_, end),) = endings_of(table, partial(fall, "odd"), table)
    assert (end["odd"].health, end["ann"].health) == (7, table["ann"].health - 1)


RISES = on("turn-down", '{ type = "revive", amount = 7 }')


def duel_with_a_troll(effects, statues):
    statue = ', { name = "Statue", max_health = 99, gear = "heavy-armor" }' * statues
    edges = f'{{ name = "Rises", effects = [{RISES}] }}, {{ name = "Spells", effects = [{effects}] }}'
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", {HERO}, edge = "Spells" }}]
        npcs = [{{ name = "Troll", max_health = 7, edge = "Rises", gear = "sword" }}{statue}]
        homebrew.edges = [{edges}]
    """)
    return after(scene.new_game(seed=1), fe.StartEncounter())


def spell(name, step):
    return f'{{ type = "ability", name = "{name}", target = "foe", then = [{step}] }}'


@pytest.mark.parametrize(
    ("step", "others", "best"),
    [
        (harm(7, "target"), 0, "great"),
        ('{ type = "slay", aim = "target" }', 1, "great"),
        (harm(7, "target"), 1, "small"),
    ],
)
def test_one_who_would_rise_is_felled_only_if_that_ends_the_fight_or_is_for_good(step, others, best):
    game = duel_with_a_troll(f"{spell('Small', harm(4, 'target'))}, {spell('Great', step)}", others)
    at_the_troll = (each.move for each in odds.rank(game, "ann", blind=False) if "Troll" in each.label)
    assert next(at_the_troll).ability == f"homebrew:{best}"


def test_a_passing_condition_does_not_hide_what_is_growing():
    rage = f'{{ type = "damage", amount = "2 * {TALLY}" }}'
    game = after(fight(f"{rage}, {on('turn-end', COUNT_UP)}"), fe.SetCondition("odd", "marked", turns=1))
    assert odds.sensible_move(game, "ann").targets == ("odd",)


def test_what_works_once_in_a_fight_is_not_taken_to_grow():
    rage = f'{{ type = "damage", amount = "{TALLY}" }}'
    knacks = (f"{rage}, {on('turn-end', COUNT_UP, more)}" for more in ("", ', recharge = "encounter"'))
    assert [first_target(knack, odd="quick = 3") for knack in knacks] == ["odd", "thug-1"]


@pytest.mark.parametrize(
    ("passed", "first"), [(0, "thug-1"), (1, "odd"), (2, "thug-1"), (13, "odd"), (14, "thug-1")]
)
def test_one_who_is_open_to_blows_only_in_even_rounds_is_struck_in_those(passed, first):
    shell = '{ type = "damage-taken", percent = 0, when = "round % 2 == 1" }'
    game = fight(shell, odd='quick = 2, gear = "cannon"')
    game = after(game, *[fe.EndTurn()] * (passed * len(list(game))))
    assert odds.sensible_move(game, "ann").targets == (first,)


def twins():
    raising = on("turn-start", '{ type = "revive", amount = 7, aim = "fallen & allies" }')
    twin = '{ name = "Twin", max_health = 7, edge = "Knack", gear = "sword" }'
    return fight(raising, odd='gear = "sword"', others=twin)


def test_of_twins_who_raise_each_other_both_are_worn_down_before_one_is_felled():
    assert odds.sensible_move(with_health(twins(), odd=1), "ann").targets == ("twin",)


def test_and_then_one_is_felled():
    assert isinstance(odds.sensible_move(with_health(twins(), odd=1, twin=1, bo=4), "ann"), fe.Attack)


def test_a_sure_jab_draws_a_parry_and_a_sword_follows_once_it_is_spent():
    hero = 'tough = 2, quick = 3, smart = 1, gear = "sword", edge = "Jab"'
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", {hero} }}, {{ name = "Bo", {hero} }}]
        npcs = [{{ name = "Odd", max_health = 7, edge = "Parry", gear = "sword" }}]
        [[homebrew.edges]]
        name = "Parry"
        effects = [{PARRY}]
        [[homebrew.edges]]
        name = "Jab"
        effects = [
            {{ type = "ability", target = "foe", attribute = "quick", rating = 0, tags = "jab" }},
            {{ type = "modify", stat = "total", at_least = 1, at_most = 1, situation = "jab" }},
        ]
    """)
    game = after(scene.new_game(seed=1), fe.StartEncounter())
    move = odds.sensible_move(game, "ann")
    assert isinstance(move, fe.Use)
    game, _ = fe.play(game, move, policy=fe.Spend())
    assert game["odd"].health == 7
    assert isinstance(odds.sensible_move(game, "bo"), fe.Attack)


def test_a_friends_great_gun_is_recharged_once_it_is_spent():
    shot = '{ type = "deal-harm", amount = 4, aim = "foes" }'
    lance = (
        f'{{ name = "Lance", effects = [{{ type = "ability", recharge = "encounter", then = [{shot}] }}] }}'
    )
    vent = ability('{ type = "recharge", aim = "target" }', "ally")
    game = fight(
        vent,
        odd='quick = 4, gear = "knife"',
        others='{ name = "Pilot", quick = 5, edge = "Lance" }',
        more=lance,
    )
    assert isinstance(odds.sensible_move(after(game, fe.EndTurn()), "odd"), fe.Attack)
    game, _ = fe.play(game, fe.Use("pilot", "lance"), policy=fe.Spend())
    assert odds.sensible_move(game, "odd") == fe.Use("odd", "homebrew:knack", "pilot")
    assert "recharges" in odds.rank(game, fe.GM)[0].why


@pytest.mark.parametrize(("filler", "unwinds"), [("bo", True), ("thug-1", False)])
def test_a_clock_is_turned_back_only_if_whoever_fills_it_is_a_foe(filler, unwinds):
    def moving(change):
        return f'{{ type = "move-clock", clock = "flood", change = {change} }}'

    edges = {who: 'edge = "Rain"' if who == filler else "tags = []" for who in ("bo", "thug-1")}
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", {HERO} }}, {{ name = "Bo", {HERO}, {edges["bo"]} }}]
        npcs = [
            {{ name = "Odd", quick = 4, max_health = 7, gear = "sword", edge = "Bail" }},
            {{ name = "Thug 1", max_health = 7, gear = "sword", {edges["thug-1"]} }},
        ]
        [homebrew]
        clocks = [{{ name = "Flood", size = 6, then = [{harm(20, "foes")}] }}]
        edges = [
            {{ name = "Bail", effects = [{ability(moving(-3))}] }},
            {{ name = "Rain", effects = [{on("encounter-start", moving(4))}, {on("turn-end", moving(1))}] }},
        ]
    """)
    game = after(scene.new_game(seed=1), fe.StartEncounter())
    assert isinstance(odds.sensible_move(game, "odd"), fe.Use) == unwinds


@pytest.mark.parametrize(("blow", "winds_up"), [(harm(4, "foes"), True), (harm(4, "allies"), False)])
def test_a_blow_that_lands_a_turn_later_is_wound_up_if_it_lands_on_foes(blow, winds_up):
    winding = ability('{ type = "add-condition", condition = "marked" }')
    landing = on("turn-start", f'{blow}, {{ type = "lift-condition", condition = "marked" }}')
    assert uses_the_knack(winding, marked=landing, health=19) == winds_up


def weapon_against_trolls(nature, troll, torch):
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", tough = 2, quick = 3, smart = 1, gear = ["sword", "Torch"] }}]
        npcs = [{{ name = "Troll", quick = 1, edge = "Nature", gear = "club", {troll} }}]
        [homebrew]
        conditions = [{{ name = "Marked" }}]
        edges = [{{ name = "Nature", effects = [{nature}] }}]
        gear = [{{ name = "Torch", rating = 1, {torch} }}]
    """)
    return fe.text.bare(odds.sensible_move(after(scene.new_game(seed=1), fe.StartEncounter()), "ann").weapon)


@pytest.mark.parametrize(("when", "weapon"), [("not self.has('marked')", "torch"), ("true", "sword")])
@pytest.mark.parametrize("moment", ["down", "turn-down"])
def test_a_weak_weapon_is_picked_if_it_keeps_a_foe_from_rising(moment, when, weapon):
    rise = on(moment, '{ type = "revive", amount = 7 }', f', when = "{when}"')
    branding = f"effects = [{on('hit-dealt', MARKING)}]"
    assert weapon_against_trolls(rise, "count = 2, max_health = 7", branding) == weapon


@pytest.mark.parametrize(("damage", "builds"), [(20, True), (1, False)])
def test_a_counter_is_built_up_if_its_threshold_brings_enough_though_that_is_five_turns_off(damage, builds):
    puff = ability('{ type = "move-counter", counter = "tally", aim = "foes" }')
    burst = on("counter-rose", harm(damage, "self"), f', when = "{TALLY} >= 5"')
    assert uses_the_knack(puff, tally=burst) == builds


@pytest.mark.parametrize(("tag", "weapon"), [("fire", "torch"), ("acid", "sword")])
def test_a_weak_weapon_is_picked_if_a_foe_regrows_unless_lately_hurt_by_it(tag, weapon):
    unburnt = f", when = \"not self.since_last_turn('hurt', '{tag}')\""
    regrow = on("turn-start", '{ type = "restore-health", amount = 6 }', unburnt)
    assert weapon_against_trolls(regrow, "max_health = 16", 'tags = "fire"') == weapon


def worth_of_odd(game):
    return battlefield_of(table_of(game), fe.PLAYERS).fighter(game["odd"]).worth


@pytest.mark.parametrize(
    ("threshold", "raiser", "doomed"), [(6, True, True), (6, False, False), (7, True, False)]
)
def test_a_threshold_looms_only_if_it_can_be_reached(threshold, raiser, doomed):
    death = on("counter-rose", '"slay"', f', when = "{TALLY} >= {threshold}"')
    knack = on("hit-taken", COUNT_UP) if raiser else ""
    near, far = (fight(knack, odd=f"counters = {{ tally = {n} }}", tally=death) for n in (threshold - 1, 0))
    assert (worth_of_odd(near) < 0.9 * worth_of_odd(far)) == doomed


@pytest.mark.parametrize(("turns", "least", "most"), [(1, 0.01, 0.4), (4, 0.5, 0.9), (15, 1, 1)])
def test_one_who_will_die_when_a_condition_ends_is_worth_the_turns_that_they_have(turns, least, most):
    game = fight("", marked=on("condition-ended", '"slay"'))
    doomed = after(game, fe.SetCondition("odd", "marked", turns=turns))
    assert least <= worth_of_odd(doomed) / worth_of_odd(game) <= most
