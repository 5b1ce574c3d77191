"""Sensible play sees what a condition or a counter does to those who are no party to an action."""

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.sensible.support import battlefield_of
from fortune_engine.odds.sensible.turn import aims_in_order
from helpers import after
from knack_fights import (
    COUNT_UP,
    MARK,
    TALLY,
    THUGS,
    ability,
    fight,
    first_target,
    harm,
    on,
    uses_the_knack,
)


@pytest.mark.parametrize(("aim", "used"), [("allies", True), ("foes", False)])
def test_a_foe_is_marked_if_their_wounds_then_spill_onto_their_own_side(aim, used):
    assert uses_the_knack(MARK, marked=on("hit-taken", harm("damage", aim))) is used


def test_a_blow_goes_where_it_spills():
    game = fight(MARK, odd='quick = 4, gear = "sword"', marked=on("hit-taken", harm("damage", "allies")))
    game = after(game, fe.Use("odd", "knack", "cy"), *[fe.EndTurn()] * 3)
    assert odds.sensible_move(game, "thug-1").targets == ("cy",)


def test_a_foe_is_marked_if_their_own_attack_then_harms_them():
    snare = on("attack-made", harm(4, "self") + ', { type = "lift-condition", condition = "marked" }')
    assert uses_the_knack(MARK, marked=snare)


@pytest.mark.parametrize(("amount", "used"), [(4, True), (1, False)])
def test_a_trap_that_springs_once_is_laid_if_it_beats_a_blow(amount, used):
    steps = harm(amount, "actor") + ', { type = "move-counter", counter = "tally", change = -1 }'
    trap = on("attack-made", steps, f', whose = "foes", when = "{TALLY} > 0"')
    assert uses_the_knack(f"{ability(COUNT_UP)}, {trap}") is used


def test_a_stance_may_be_kept_as_a_counter():
    ward = f'{{ type = "modify", stat = "armor", add = 3, reach = "allies", when = "{TALLY} > 0" }}'
    assert uses_the_knack(f"{ability(COUNT_UP)}, {ward}")


def test_one_whose_aura_is_about_to_grow_is_felled_first():
    aura = f'{{ type = "modify", stat = "greens", add = "{TALLY}", reach = "allies" }}'
    assert first_target(f"{on('turn-end', COUNT_UP)}, {aura}") == "odd"


def test_one_whose_blows_spill_is_felled_before_a_frailer_foe():
    sweep = on("hit-dealt", harm(2, "foes - target"))
    assert first_target(sweep, odd='quick = 2, gear = "sword"') == "odd"


LOAD = '{ type = "move-counter", counter = "tally", change = 2, aim = "target" }'
GUN = '{ name = "Gun", quick = 2, max_health = 18, edge = "Fire" }'
PRICE = 'cost = { counter = "tally", amount = 2 }'
SHOT = f'{{ type = "ability", target = "foe", {PRICE}, then = [{harm(6, "target")}] }}'


@pytest.mark.parametrize(
    ("knack", "gun"),
    [
        (ability(LOAD, "ally"), GUN),
        (on("turn-end", LOAD.replace("target", "allies")), GUN),
        (
            ability('{ type = "refill", gear = "great-bolt", aim = "target" }', "ally"),
            '{ name = "Gun", quick = 3, max_health = 18, gear = "great-bolt" }',
        ),
    ],
    ids=["by an ability", "each turn", "uses"],
)
def test_one_who_supplies_a_great_gun_is_felled_first(knack, gun):
    fire = f'{{ name = "Fire", effects = [{SHOT}] }}'
    assert first_target(knack, others=f"{gun}, {THUGS}", more=fire) == "odd"


def test_a_foe_who_would_outlast_the_sword_is_banished_step_by_step():
    seal = '{ type = "move-counter", counter = "tally", change = 2, aim = "target" }'
    away = """{ type = "flee", aim = "target", when = "target.counter('tally') >= 6" }"""
    boss = '{ name = "Boss", side = "players", quick = 3, max_health = 40, gear = "cannon" }'
    game = fight(ability(f"{seal}, {away}", "foe"), odd='quick = 4, gear = "sword"', others=boss)
    assert odds.sensible_move(game, "odd").targets == ("boss",)


@pytest.mark.parametrize("moment", ["round-start", "turn-start"])
def test_one_who_raises_the_fallen_each_round_is_felled_first(moment):
    revive = '{ type = "revive", amount = 6, aim = "fallen & allies" }'
    assert first_target(on(moment, revive)) == "odd"


def test_a_summons_is_worth_what_it_does_for_its_side():
    """It cannot attack, but it takes 9 health's worth of the blows at its friends, for one turn."""
    shield = '{ type = "reaction", to = "hit", whose = "allies", automatic = true, then = ["take-hit"] }'
    mute = '{ type = "forbid", situation = "attack" }'
    summon = ability('{ type = "summon", npc = "decoy" }')
    assert uses_the_knack(summon, npcs=f'{{ name = "Decoy", max_health = 9, effects = [{shield}, {mute}] }}')
    assert not uses_the_knack(summon, npcs=f'{{ name = "Decoy", max_health = 9, effects = [{mute}] }}')


def test_a_friend_is_supplied_step_by_step_for_a_great_spell():
    """Two turns of supply and one of casting deal 15, where three swords deal about 2."""
    price = 'cost = { counter = "tally", amount = 2 }'
    storm = f'{{ name = "Storm", effects = [{{ type = "ability", {price}, then = [{harm(5, "foes")}] }}] }}'
    supply = ability('{ type = "move-counter", counter = "tally", aim = "target" }', "ally")
    assert uses_the_knack(supply, others='{ name = "Mage", edge = "Storm", gear = "knife" }', more=storm)


def test_linked_wounds_are_dealt_through_a_harmless_beast_with_no_armor():
    """Each point of damage to the ox is one to each knight, past their armor."""
    link = on(
        "hurt", """{ type = "deal-harm", amount = "damage", aim = "allies" }""", ', situation = "attack"'
    )
    knights = '{ name = "Knight", count = 2, quick = 2, max_health = 9, gear = ["sword", "heavy-armor"] }'
    mute = '{ type = "forbid", situation = "attack" }'
    assert first_target(f"{link}, {mute}", others=knights) == "odd"


def test_a_turn_is_given_up_to_a_friend_who_hits_far_harder():
    encore = ability('{ type = "extra-action", now = true, aim = "target" }', "ally")
    assert uses_the_knack(
        encore, others='{ name = "Giant", quick = 3, gear = { name = "Maul", rating = 7 } }'
    )
    assert not uses_the_knack(encore, others='{ name = "Page", quick = 1 }')


def test_nobody_hacks_at_a_foe_whom_a_friend_makes_proof_against_it():
    """The imps are frail and deadly, but a sword does nothing to them while Odd stands."""
    imps = '{ name = "Imp", count = 2, quick = 4, max_health = 1, gear = "cannon" }'
    ward = '{ type = "armor", amount = 9, reach = "allies" }'
    game = after(fight(ward, others=imps), fe.EndTurn(), fe.EndTurn())
    assert odds.rank(game, fe.GM)[0].move.targets == ("odd",)


def test_a_foe_is_dragged_out_of_a_line_that_no_sword_gets_through():
    line = '{ name = "Guard", side = "players", count = 3, max_health = 6, gear = "spear", edge = "Locked" }'
    armor = """{ type = "armor", amount = "3 * count(allies)", when = "not self.has('marked')" }"""
    locked = f'{{ name = "Locked", effects = [{armor}] }}'
    game = fight(MARK, odd='quick = 4, gear = "sword"', others=f"{line}, {THUGS}", more=locked)
    game = after(game, *(fe.Harm(who, 5) for who in ("ann", "bo", "cy")))
    assert isinstance(odds.sensible_move(game, "odd"), fe.Use)


def test_harm_that_falls_due_later_in_the_fight_counts_as_harm():
    """Ann owes all her health already, so another blow on her is wasted."""
    owe = on("before-hurt", '{ type = "move-counter", counter = "tally", change = "amount" }, "prevent"')
    due = on("condition-ended", harm(TALLY, "self"), ', when = "count(foes) > 0"')
    game = fight(MARK, odd='quick = 4, gear = "sword"', marked=f"{owe}, {due}")
    game = after(game, *(fe.SetCondition(who, "marked", turns=2) for who in ("ann", "bo", "cy")))
    game = after(game, fe.Correct("ann", "tally", 6))
    attacks = [each.move for each in odds.rank(game, fe.GM) if isinstance(each.move, fe.Attack)]
    assert attacks[0].targets == ("bo",)


def test_armor_is_put_out_of_use_if_the_sides_knives_then_get_through():
    rust = '{ type = "add-condition", condition = "rusted" }'
    spit = ability(f'{{ type = "pick", what = "item", among = "target", then = [{rust}] }}', "foe")
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", tough = 3, quick = 2, smart = 1, gear = "heavy-armor" }}]
        npcs = [
            {{ name = "Slug", quick = 3, gear = "knife", edge = "Spit" }},
            {{ name = "Rat", count = 3, gear = "knife" }},
        ]
        homebrew.edges = [{{ name = "Spit", effects = [{spit}] }}]
        homebrew.conditions = [{{ name = "Rusted", disables = true }}]
    """)
    assert isinstance(odds.sensible_move(after(scene.new_game(seed=1), fe.StartEncounter()), "slug"), fe.Use)


def test_the_hardest_hitter_still_turns_a_foe_for_a_turn_if_friends_fight_on():
    control = ability('{ type = "take-control", condition = "marked", turns = 1 }', "foe")
    assert uses_the_knack(control)


@pytest.mark.parametrize(("amount", "used"), [(6, True), (1, False)])
def test_a_mark_that_a_foe_would_use_up_is_taken_off_if_that_beats_a_blow(amount, used):
    lift = '{ type = "lift-condition", condition = "marked", aim = "target" }'
    steps = f"{harm(amount, 'target')}, {lift}"
    burst = f"""{{ type = "ability", target = "foe", when = "target.has('marked')", then = [{steps}] }}"""
    # No blow could fell the mage first.
    others = (
        f'{THUGS}, {{ name = "Mage", side = "players", max_health = 12, gear = "sword", edge = "Burst" }}'
    )
    more = f'{{ name = "Burst", effects = [{burst}] }}'
    game = fight(ability(lift, "ally"), odd='quick = 4, gear = "sword"', others=others, more=more)
    move = odds.sensible_move(after(game, fe.SetCondition("thug-1", "marked")), "odd")
    assert isinstance(move, fe.Use) is used


def test_a_great_spell_is_not_cast_into_a_third_partys_counter():
    cancel = '{ type = "reaction", to = "ability", automatic = true, then = ["cancel-action"] }'
    others = f'{THUGS}, {{ name = "Censor", side = "players", max_health = 9, edge = "Redact" }}'
    bolt, keys = ability(harm(5, "target"), "foe"), {"odd": 'quick = 4, gear = "sword"', "others": others}
    game = fight(bolt, more=f'{{ name = "Redact", effects = [{cancel}] }}', **keys)
    assert isinstance(odds.sensible_move(game, "odd"), fe.Attack)
    assert isinstance(odds.sensible_move(after(game, fe.Harm("censor", 9)), "odd"), fe.Use)


def test_a_guard_who_can_step_in_once_a_round_is_not_credited_with_every_blow():
    def support(limit):
        game = fight(f'{{ type = "reaction", to = "hit", whose = "allies", then = ["take-hit"]{limit} }}')
        return battlefield_of(table_of(game), "players").fighter(game["odd"]).form.support.threat

    # Three cards tie 1 time in 10, and so hit 45% of the time.
    assert support(", recharge = 0") == pytest.approx(support("") / (3 * 0.45), abs=0.01)
    assert support(', recharge = "encounter"') < support(", recharge = 0") / 3
    aura = ' }, { type = "damage", amount = 2, reach = "allies"'
    assert support(f', recharge = "encounter"{aura}') > support(', recharge = "encounter"') + 0.5


def test_what_an_aura_adds_to_a_friends_attack_is_lost_with_that_friend_too():
    game = fight('{ type = "damage", amount = 2, reach = "allies" }')

    def threat(game):
        return battlefield_of(table_of(game), "players").fighter(game["thug-1"]).form.threat

    assert threat(game) > 1.3 * threat(after(game, fe.Harm("odd", 7)))
    assert threat(after(game, fe.Harm("odd", 7))) == threat(fight(""))


@pytest.mark.parametrize(("amount", "used"), [(4, True), (0, False)])
def test_what_a_move_does_to_those_who_stand_by_counts_though_it_needs_a_certain_target(amount, used):
    scald = f'{{ type = "deal-harm", amount = "{amount} * self.smart", aim = "foes" }}'
    melt = '{ type = "deal-harm", amount = 1, aim = "target" }'
    assert uses_the_knack(f'{{ type = "ability", target = "ally", then = [{scald}, {melt}] }}') is used


def test_taking_a_boon_from_a_friend_who_is_just_the_same_brings_nothing():
    take = '{ type = "lift-condition", condition = "marked", aim = "allies" }'
    keep = '{ type = "add-condition", condition = "marked" }'
    knack = f'{{ type = "ability", then = [{take}, {keep}] }}'
    twin = '{ name = "Twin", max_health = 7, edge = "Knack", quick = 4, gear = "sword" }'
    game = fight(
        knack, odd='quick = 4, gear = "sword"', others=twin, marked='{ type = "damage", amount = 3 }'
    )
    game = after(game, fe.Harm("odd", 5), fe.Harm("twin", 5), fe.Give("ann", gear="cannon"))
    other = "twin" if game.turn == "odd" else "odd"
    aimed = aims_in_order(table_of(after(game, fe.SetCondition(other, "marked"))), game.turn)
    assert [each.gain for each in aimed if each.means.kind == "use"] == [pytest.approx(0)]


def test_taking_a_blow_for_a_twin_is_no_support():
    step_in = '{ type = "reaction", to = "hit", whose = "allies", recharge = 0, then = ["take-hit"] }'
    twin = '{ name = "Twin", quick = 3, max_health = 7, gear = "sword" }'
    game = fight(step_in, odd='quick = 3, gear = "sword"', others=twin)
    guard, ward = map(battlefield_of(table_of(game), fe.PLAYERS).fighter, (game["odd"], game["twin"]))
    assert guard.worth == pytest.approx(ward.worth, rel=0.25)
