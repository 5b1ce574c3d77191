"""Sensible play finds the use of a move whose gain or price lies on another sheet, or on the table."""

import pytest

import fortune_engine as fe
from fortune_engine import odds
from helpers import after
from knack_fights import COUNT_UP, HERO, ability, fight, harm, on, uses_the_knack

FOES = '{ name = "Orc", count = 2, quick = 1, max_health = 9, gear = "sword" }'


def anns_move(*, ann, bo="", homebrew, foes=FOES):
    scene = fe.read_scene(f"""
        characters = [
            {{ name = "Ann", {HERO}, {ann} }},
            {{ name = "Bo", tough = 3, quick = 2, smart = 1, {bo or 'gear = "sword"'} }},
        ]
        npcs = [{foes}]
        [homebrew]
        {homebrew}
    """)
    return odds.sensible_move(after(scene.new_game(seed=1), fe.StartEncounter()), "ann")


def edges(**effects):
    tables = (f'{{ name = "{name}", effects = [{each}] }}' for name, each in effects.items())
    return f"edges = [{', '.join(tables)}]"


@pytest.mark.parametrize(("price", "casts"), [(0, True), (2, False)])
def test_a_spell_that_only_a_friend_makes_affordable_is_cast(price, casts):
    cost = 'cost = { counter = "mana", amount = 3 }'
    lance = f'{{ type = "ability", target = "foe", {cost}, then = [{harm(6, "target")}] }}'
    conduit = f'{{ type = "modify", stat = "cost", set = {price}, situation = "lance", reach = "allies" }}'
    homebrew = f'counters = [{{ name = "Mana" }}]\n{edges(Lance=lance, Conduit=conduit)}'
    move = anns_move(ann='edge = "Lance", counters = { mana = 1 }', bo='edge = "Conduit"', homebrew=homebrew)
    assert isinstance(move, fe.Use) == casts


@pytest.mark.parametrize(("bane", "first"), [("elf", "slayer"), ("giant", "orc-1")])
def test_a_foe_with_a_bane_is_felled_first_if_it_fits_the_tags_of_the_heroes(bane, first):
    homebrew = edges(Bane=f'{{ type = "damage", amount = 6, when = "\'{bane}\' in target.tags" }}')
    foes = f'{FOES}, {{ name = "Slayer", quick = 3, max_health = 9, edge = "Bane" }}'
    move = anns_move(ann='tags = "elf"', bo='tags = "elf"', homebrew=homebrew, foes=foes)
    assert move.targets == (first,)


@pytest.mark.parametrize(("bonus", "drains"), [(4, True), (0, False)])
def test_an_item_that_helps_all_the_foes_is_drained(bonus, drains):
    glow = f'{{ type = "damage", amount = "{bonus}", reach = "allies", when = "item.uses > 0" }}'
    snuff = ability('{ type = "drain", gear = "lamp", aim = "target" }', "foe")
    homebrew = f'gear = [{{ name = "Lamp", uses = 3, effects = [{glow}] }}]\n{edges(Snuff=snuff)}'
    foes = f'{FOES}, {{ name = "Bearer", max_health = 20, gear = ["lamp", "heavy-armor"] }}'
    assert isinstance(anns_move(ann='edge = "Snuff"', homebrew=homebrew, foes=foes), fe.Use) == drains


@pytest.mark.parametrize(("bonus", "calls"), [(6, True), (0, False)])
def test_a_clock_is_moved_if_a_friend_then_hits_harder(bonus, calls):
    call = ability('{ type = "move-clock", clock = "tide" }')
    swim = f'{{ type = "damage", amount = "{bonus}", when = "clock(\'tide\') >= 1" }}'
    homebrew = f'clocks = [{{ name = "Tide", size = 4 }}]\n{edges(Call=call, Swim=swim)}'
    move = anns_move(ann='edge = "Call"', bo='edge = "Swim", gear = "sword"', homebrew=homebrew)
    assert isinstance(move, fe.Use) == calls


@pytest.mark.parametrize(("bonus", "first"), [(6, "golem"), (0, "orc-1")])
def test_armor_that_a_friends_aura_gets_through_is_attacked(bonus, first):
    homebrew = edges(Bell=f'{{ type = "damage", amount = "{bonus}", reach = "allies" }}')
    plate = '{ name = "Plate", armor = 5 }'
    foes = f'{FOES}, {{ name = "Golem", quick = 3, max_health = 2, gear = ["sword", {plate}] }}'
    assert anns_move(ann="luck = 30", bo='edge = "Bell"', homebrew=homebrew, foes=foes).targets == (first,)


def test_an_attack_that_raises_a_counter_and_loses_its_maker_an_item_is_a_threat():
    drop = on("attack-made", f'{COUNT_UP}, {{ type = "lose", gear = "rock" }}')
    gun = 'gear = [{ name = "Gun", rating = 5, uses = 6 }]'
    homebrew = f'counters = [{{ name = "Tally" }}]\n{gun}\n{edges(Clumsy=drop)}'
    foes = (
        f'{FOES}, {{ name = "Gunner", quick = 2, max_health = 5, gear = ["rock", "gun"], edge = "Clumsy" }}'
    )
    assert anns_move(ann="luck = 30", homebrew=homebrew, foes=foes).targets == ("gunner",)


@pytest.mark.parametrize(("debt", "borrows"), [(0, True), (4, False)])
def test_an_attack_is_not_made_if_what_it_leaves_on_its_maker_will_cost_the_party_more(debt, borrows):
    owing = '{ type = "add-condition", condition = "debt", turns = 2 }'
    borrow = ability(f"{harm(4, 'target')}, {owing}", "foe")
    due = on("turn-start", harm(f"{debt} * self.smart", "self + allies"))
    homebrew = f'conditions = [{{ name = "Debt", effects = [{due}] }}]\n{edges(Borrow=borrow)}'
    assert isinstance(anns_move(ann='edge = "Borrow"', homebrew=homebrew), fe.Use) == borrows


@pytest.mark.parametrize(("warded", "first"), [("petrified", "gorgon"), ("dazzled", "orc-1")])
def test_a_foe_whose_gaze_petrifies_attackers_is_struck_only_under_a_friends_ward(warded, first):
    gaze = on("attacked", '{ type = "add-condition", condition = "petrified", turns = 3, aim = "actor" }')
    ward = f'{{ type = "immunity", conditions = "{warded}", reach = "allies" }}'
    conditions = 'conditions = [{ name = "Petrified", helpless = true }, { name = "Dazzled" }]'
    foes = f'{FOES}, {{ name = "Gorgon", quick = 3, max_health = 6, gear = "axe", edge = "Gaze" }}'
    homebrew = f"{conditions}\n{edges(Gaze=gaze, Ward=ward)}"
    move = anns_move(ann='tags = "elf"', bo='gear = "sword", edge = "Ward"', homebrew=homebrew, foes=foes)
    assert move.targets == (first,)


def test_a_fallen_friend_does_not_hide_a_wounded_one_from_a_healer_in_a_crowd():
    mend = ability('{ type = "restore-health", amount = 8, aim = "target" }', "ally")
    mend = mend.replace("then", 'when = "target.standing", then')
    orcs = '{ name = "Orc", count = 6, quick = 2, max_health = 12, gear = "axe" }'
    game = after(fight(mend, odd="quick = 4", others=orcs), fe.Harm("orc-1", 12), fe.Harm("orc-2", 11))
    assert odds.sensible_move(game, "odd").targets == ("orc-2",)


def test_of_a_crowd_that_is_all_alike_the_one_who_is_nearest_to_falling_is_struck():
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", {HERO} }}]
        npcs = [{{ name = "Orc", count = 20, quick = 1, max_health = 9, gear = "sword" }}]
    """)
    hurts = (fe.Harm(f"orc-{n}", damage) for n, damage in [(3, 2), (7, 4), (12, 8), (15, 3)])
    game = after(scene.new_game(seed=1), *hurts, fe.StartEncounter())
    assert odds.sensible_move(game, "ann").targets == ("orc-12",)


@pytest.mark.parametrize(
    "cost", ["health = 1", 'raises = "tally", by = 1', 'condition = "marked"'], ids=["health", "heat", "mark"]
)
@pytest.mark.parametrize("refund", [False, True])
def test_a_free_blast_is_used_whatever_kind_of_price_it_has_unless_that_comes_back(cost, refund):
    undo = (
        ', { type = "restore-health", amount = 1 }, { type = "move-counter", counter = "tally", change = -1 }'
        ', { type = "lift-condition", condition = "marked" }'
    )
    blast = ability(harm(3, "foes") + undo * refund)
    assert uses_the_knack(blast.replace("then", f"takes_turn = false, cost = {{ {cost} }}, then")) != refund


def test_a_free_move_that_sheds_more_heat_than_it_costs_in_fortune_is_still_paid_for():
    vent = ability('{ type = "move-counter", counter = "heat", change = -3 }, ' + harm(3, "foes"))
    vent = vent.replace("then", 'name = "Vent", takes_turn = false, cost = { good = 1 }, then')
    flare = ability(harm(1, "foes")).replace("then", 'cost = { raises = "heat", by = 1 }, then')
    move = anns_move(
        ann='edge = "Furnace", counters = { heat = 3 }, fortune = { good = 1 }',
        homebrew='counters = [{ name = "Heat" }]\n' + edges(Furnace=f"{flare}, {vent}"),
    )
    assert move == fe.Use("ann", "homebrew:vent")
