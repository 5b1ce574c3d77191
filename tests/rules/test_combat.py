import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, npc, offered, pc, refusal, told, waiting

ATTACK, ORC_ATTACKS, START, PASS = (
    fe.Attack("ann", "orc"),
    fe.Attack("orc", "ann"),
    fe.StartEncounter(),
    fe.EndTurn(),
)
FORTUNATE = {"fortune": fe.Fortune(good=2)}
STUNNED = fl.Condition("stunned", "Stunned", helpless=True)
WEAPONS = {
    "unarmed": (0, None),
    **dict.fromkeys(["rock", "knife", "club"], (1, None)),
    **dict.fromkeys(["sword", "axe", "spear", "mace"], (2, None)),
    "pistol": (1, "ranged"),
    **dict.fromkeys(["rifle", "shotgun"], (2, "ranged")),
    "cannon": (3, "ranged"),
    **dict.fromkeys(["explosive", "grenade"], (3, "area")),
}


def turns(game, *steps):
    return [event.who.id for event in told(ev.TurnStarted, game, *steps)]


def test_k1_an_attack_is_a_quick_check_and_deals_greens_plus_rating():
    game = duel(ann={"quick": 3, "smart": 1, "gear": "sword"}, orc={"max_health": 9})
    assert after(game, ATTACK, [1, 1, 2])["orc"].health == 9 - (4 + 2)


@pytest.mark.parametrize("cards", [[1, -1], [1, -2]])
def test_k1_a_check_that_does_not_succeed_deals_nothing(cards):
    assert after(duel(ann={"gear": "cannon"}), ATTACK, cards)["orc"].health == 5


@pytest.mark.parametrize("weapon", WEAPONS)
def test_k2_each_weapon_has_its_rating_and_edge_and_gives_no_advantage(weapon):
    (rating, edge), game = WEAPONS[weapon], duel(ann={"gear": weapon}, elf={})
    assert after(game, ATTACK, [2, -1])["orc"].health == 5 - 1 - rating
    assert (fe.why_not(game, fe.Attack("ann", "orc", far=True)) is None) == (edge == "ranged")
    assert (fe.why_not(game, fe.Attack("ann", ["orc", "elf"])) is None) == (edge == "area")


@pytest.mark.parametrize(("armor", "soaks"), [("light-armor", 1), ("heavy-armor", 2)])
def test_k2_armor_soaks(armor, soaks):
    assert after(duel(orc={"gear": armor}), ATTACK, [1, 2])["orc"].health == 5 - 3 + soaks


def test_k2_each_name_is_its_own_item():
    ids = {gear.id for gear in fe.load_rules().gear}
    assert ids == {f"core:{name}" for name in (*WEAPONS, "light-armor", "heavy-armor")}
    game = duel(ann={"gear": ["sword", "light-armor"]})
    assert refusal(game, fe.Attack("ann", "orc", weapon="axe")) == "not-carried"
    assert refusal(game, fe.Attack("ann", "orc", weapon="light-armor")) == "not-a-weapon"


def test_k3_the_order_is_the_sum_then_armor_then_soak_then_health():
    content = (
        fl.Edge("brute", "Brute", effects=fl.Damage(1)),
        fl.Hindrance("soft", "Soft", effects=fl.Vulnerability(2)),
    )
    game = duel(
        *content,
        orc={"gear": "sword", "edge": "brute"},
        ann={"gear": "heavy-armor", "hindrance": "soft", **FORTUNATE},
    )
    steps = ORC_ATTACKS, [1, 2], fe.Soak(), [1, 1]
    (hit,) = told(ev.Hit, game, *steps)
    lines = [(line.source.name, line.amount) for line in hit.lines]
    assert lines == [("Greens", 3), ("Sword", 2), ("Brute", 1), ("Soft", 2), ("Heavy Armor", -2)]
    assert (hit.damage, after(game, *steps)["ann"].health) == (6, 1)


def test_k3_neither_armor_nor_soak_takes_damage_below_0():
    assert told(ev.Hit, duel(orc={"gear": "heavy-armor"}), ATTACK, [2, -1])[0].damage == 0
    (soaked,) = told(ev.Soaked, duel(ann=FORTUNATE), ORC_ATTACKS, [2, -1], fe.Soak(), [1, 2])
    assert (soaked.amount, soaked.left) == (1, 0)


def test_k3_a_penalty_never_takes_damage_below_0():
    game = duel(fl.Hindrance("weak", "Weak", effects=fl.Damage(-9)), ann={"hindrance": "weak"})
    assert after(game, ATTACK, [1, 1])["orc"].health == 5


def test_k3_armor_is_free_and_only_the_best_piece_counts():
    game = duel(ann={"gear": ["light-armor", "heavy-armor", "heavy-armor"], **FORTUNATE})
    game = after(game, ORC_ATTACKS, [1, 2])
    assert (game["ann"].health, game["ann"].fortune.good) == (4, 2)


def test_k3_the_hit_names_the_best_piece():
    (hit,) = told(ev.Hit, duel(orc={"gear": ["light-armor", "heavy-armor"]}), ATTACK, [1, 2])
    assert [(line.source.name, line.amount) for line in hit.lines[2:]] == [("Heavy Armor", -2)]


def test_k3_direct_harm_skips_armor_and_soak():
    game = duel(ann={"gear": "heavy-armor", **FORTUNATE})
    direct = waiting(game, fe.Harm("ann", 3))
    assert (direct.pending, direct["ann"].health) == (None, 2)
    assert waiting(game, fe.Harm("ann", 3, direct=False)).pending.damage == 1


def test_k4_a_pc_pays_1_good_fortune_for_a_tough_check_and_each_green_soaks_1():
    game = waiting(duel(ann={"tough": 3, "smart": 1, **FORTUNATE}), ORC_ATTACKS, [1, 2])
    assert (game.pending.kind, game.pending.who, offered(game)) == ("hit", "ann", [fe.Soak()])
    game = after(game, fe.Soak(), [1, 1, -1])
    assert (game["ann"].health, game["ann"].fortune.good) == (6 - 2, 1)


def test_k4_once_a_hit():
    game = waiting(duel(ann=FORTUNATE), ORC_ATTACKS, [1, 2], fe.Soak(), [1, -1], fe.Accept())
    assert (game.pending, game["ann"].health, game["ann"].fortune.good) == (None, 2, 1)


def test_k4_only_while_able_to_act_and_to_pay():
    stunned = after(duel(STUNNED, ann=FORTUNATE), fe.SetCondition("ann", "stunned"))
    for game in (stunned, duel(ann={"health": 0, **FORTUNATE}), duel()):
        assert waiting(game, ORC_ATTACKS, [1, 1]).pending is None


def test_k4_only_if_damage_is_left_after_armor():
    assert waiting(duel(ann={"gear": "heavy-armor", **FORTUNATE}), ORC_ATTACKS, [1, 1]).pending is None


def test_k4_a_soak_can_be_redrawn_and_earns_fortune():
    game = after(duel(ann=FORTUNATE), ORC_ATTACKS, [1, 2], fe.Soak(), [-1, -1], fe.Redraw(), [1, 1])
    assert (game["ann"].health, game["ann"].fortune) == (4, fe.Fortune(1, 0))


def test_k4_npcs_cannot_soak():
    assert waiting(duel(ann={"fortune": fe.Fortune(bad=1)}), ATTACK, [2, -1]).pending is None


def test_k4_house_rule_npcs_soak_lets_the_gm_pay():
    game = waiting(duel(bob={"fortune": fe.Fortune(bad=1)}, npcs_soak=True), ATTACK, [1, 2])
    assert game.pending.who is fe.GM
    game = after(game, fe.Soak(), [1, 1])
    assert (game["orc"].health, game["bob"].fortune.bad) == (4, 0)
    assert waiting(duel(npcs_soak=True), ATTACK, [1, 2]).pending is None


@pytest.mark.parametrize(("harm", "health"), [(4, 1), (5, 0), (99, 0)])
def test_k5_health_stops_at_0_where_a_character_is_incapacitated_and_alive(harm, health):
    ann = after(duel(), fe.Harm("ann", harm))["ann"]
    assert (ann.health, ann.incapacitated, ann.dead) == (health, health == 0, False)
    assert len(told(ev.Incapacitated, duel(), fe.Harm("ann", harm), fe.Harm("ann", 0))) == (health == 0)


def test_k5_the_incapacitated_take_no_action_until_healed():
    game = duel(ann={"health": 0})
    for move in (ATTACK, fe.Check("ann", "smart"), fe.Heal("ann", "ann")):
        assert refusal(game, move, "until healed") == "cannot-act"
    assert fe.why_not(after(game, fe.Heal("orc", "ann"), [2, -1]), ATTACK) is None


def test_k5_hitting_the_fallen_neither_kills_nor_fells_them_again():
    game = duel(ann={"health": 0})
    assert told(ev.Incapacitated | ev.Died | ev.Hurt, game, ORC_ATTACKS, [1, 2]) == []


def test_k5_the_dead_cannot_be_healed():
    game = after(duel(), fe.Kill("ann"))
    assert (game["ann"].dead, game["ann"].health, game["ann"].incapacitated) == (True, 0, False)
    for move in (fe.Heal("orc", "ann"), fe.Rest("ann"), ORC_ATTACKS):
        assert refusal(game, move, "Ann is dead") == "bad-target"


def test_k6_a_far_attack_needs_ranged_and_the_default_weapon_is_the_best_that_reaches():
    game = duel(ann={"gear": ["knife", "pistol", "sword"]})
    for far, weapon in ((False, "Sword"), (True, "Pistol")):
        assert told(ev.Attacked, game, fe.Attack("ann", "orc", far=far), [1, -1])[0].weapon.name == weapon
    assert refusal(game, fe.Attack("ann", "orc", weapon="sword", far=True)) == "out-of-reach"


def test_k6_area_effect_hits_each_target_with_one_check_in_the_order_named():
    game = duel(ann={"gear": "grenade"}, elf={"gear": "light-armor"}, bob={})
    hurt = told(ev.Hurt, game, fe.Attack("ann", ["elf", "bob", "orc"]), [2, -1])
    assert [(event.who.id, event.damage) for event in hurt] == [("elf", 3), ("bob", 4), ("orc", 4)]


@pytest.mark.parametrize("targets", [["orc", "Orc"], [], ["orc", "ann"]])
def test_k6_targets_are_distinct_and_not_the_attacker(targets):
    assert refusal(duel(ann={"gear": "grenade"}), fe.Attack("ann", targets)) == "bad-target"


@pytest.mark.parametrize(
    ("targets", "count"), [(["orc", "elf"], 3), (["orc", "bob"], 2), (["bob", "orc"], 2)]
)
def test_k6_a_modifier_to_the_check_counts_only_if_it_fits_every_target(targets, count):
    hunter = fl.Edge("hunter", "Hunter", effects=fl.Advantage(when=fl.Is("fey", of="target")))
    game = duel(
        hunter, ann={"gear": "grenade", "edge": "hunter"}, orc={"tags": "fey"}, elf={"tags": "fey"}, bob={}
    )
    assert waiting(game, fe.Attack("ann", targets)).pending.count == count


def test_k6_a_damage_bonus_is_judged_for_each_target_alone():
    hunter = fl.Edge("hunter", "Hunter", effects=fl.Damage(when=fl.Is("fey", of="target")))
    game = duel(hunter, ann={"gear": "grenade", "edge": "hunter"}, elf={"tags": "fey"})
    assert [hit.damage for hit in told(ev.Hit, game, fe.Attack("ann", ["orc", "elf"]), [2, -1])] == [4, 5]


def test_k6_core_gear_is_never_used_up():
    game = duel(ann={"gear": "grenade"})
    assert after(game, ATTACK, [1, 1])["ann"].gear == game["ann"].gear == (fe.Item("core:grenade"),)


def test_k6_one_use_is_spent_for_each_action_hit_or_miss_however_often_it_is_redrawn():
    game = duel(fl.Gear("darts", "Darts", rating=1, uses=2), ann={"gear": "darts", **FORTUNATE})
    game = after(game, ATTACK, [1, -1], fe.Redraw(), [1, -1])
    assert game["ann"].gear[0].uses == 1
    game = after(game, ATTACK, [2, -1])
    assert refusal(game, fe.Attack("ann", "orc", weapon="darts"), "0 uses left") == "cannot-afford"
    assert told(ev.Attacked, game, ATTACK, [1, -1])[0].weapon.name == "Unarmed"


def test_k7_one_action_is_resolved_at_a_time():
    game = waiting(duel(ann=FORTUNATE), ATTACK, [1, 1])
    for move in (ORC_ATTACKS, fe.Check("ann", "smart"), fe.Leave("orc")):
        assert refusal(game, move, "Ann must answer") == "pending"


def test_k7_outside_an_encounter_anyone_may_act_next():
    game = after(duel(), ORC_ATTACKS, [2, -1], ORC_ATTACKS, [2, -1], ATTACK, [2, -1])
    assert (game["ann"].health, game["orc"].health, game.turn, game.round, game.order) == (3, 4, None, 0, ())
    assert refusal(game, PASS) == "no-encounter"


def test_k7_turns_go_by_quick_then_to_pcs_then_by_joining():
    rules = fe.load_rules()
    cast = [
        pc(rules, "Slow", quick=1, smart=3),
        npc(rules, "Z"),
        pc(rules, "Y"),
        pc(rules, "X"),
        npc(rules, "A"),
    ]
    game = fe.new_game(rules, [*cast, npc(rules, "Fast", quick=3)])
    order = ["fast", "y", "x", "z", "a", "slow"]
    assert turns(game, fe.StartEncounter(sorted(order)), *[PASS] * 6) == [*order, "fast"]
    assert [after(game, START, *[PASS] * passes).round for passes in (0, 5, 6)] == [1, 1, 2]


@pytest.mark.parametrize("move", [ATTACK, fe.Heal("ann", "ann"), fe.Use("ann", "bolt", "orc")])
def test_k7_an_attack_a_healing_or_a_power_takes_the_turn(move):
    bolt = fl.Power("bolt", "Bolt", effects=fl.Ability(attribute="smart", rating=0))
    game = after(duel(bolt, ann={"edge": "bolt", "health": 4}), START, move, [1, -1])
    assert game.turn == "orc"
    assert refusal(game, move, "It is Orc's turn, not Ann's") == "not-your-turn"


def test_k7_a_plain_check_does_not_take_the_turn():
    game = after(duel(), START, fe.Check("ann", "smart"), [1, 1], fe.Check("orc", "smart"), [1, 1])
    assert game.turn == "ann"


def test_k7_whoever_cannot_act_is_skipped():
    game = duel(STUNNED, bob={"health": 0}, elf={})
    assert after(game, fe.SetCondition("orc", "stunned"), START, PASS).turn == "elf"
    assert after(game, START, fe.Harm("ann", 5)).turn == "orc"


def test_k7_the_surprised_miss_the_first_round():
    assert turns(duel(), fe.StartEncounter(surprised="ann"), PASS, PASS) == ["orc", "ann", "orc"]
    assert after(duel(), fe.StartEncounter(surprised=["ann", "orc"])).round == 2


@pytest.mark.parametrize(
    ("quick", "expected"), [(5, ["orc", "elf", "ann", "orc"]), (1, ["orc", "ann", "orc", "elf"])]
)
def test_k7_latecomers_enter_in_the_next_round(quick, expected):
    game = duel(elf={"quick": quick})
    joined = after(game, fe.Leave("elf"), START, fe.Join(game["elf"]))
    entered = after(game, fe.StartEncounter(["ann", "orc"]), fe.EnterEncounter("elf"))
    assert turns(joined, *[PASS] * 4) == turns(entered, *[PASS] * 4) == expected


@pytest.mark.parametrize(
    "last", [fe.Harm("orc", 5), fe.SetCondition("orc", "stunned"), fe.Kill("orc"), fe.Leave("orc")]
)
def test_k7_if_nobody_can_act_play_waits_for_the_gm(last):
    game = after(duel(STUNNED), START, fe.Harm("ann", 5))
    assert len(told(ev.NobodyCanAct, game, last)) == 1
    game = after(game, last)
    assert (game.in_encounter, game.turn) == (True, None)
    assert after(game, PASS).turn is None
    assert after(game, fe.Correct("ann", "health", 1)).turn == "ann"
    assert not after(game, fe.EndEncounter()).in_encounter


def test_k7_an_encounter_that_starts_with_nobody_able_says_so():
    assert len(told(ev.NobodyCanAct, duel(ann={"health": 0}, orc={"health": 0}), START)) == 1


@pytest.mark.parametrize(
    "steps",
    [[fe.SetCondition("ann", "stunned")], [fe.SetCondition("ann", "stunned", turns=3), fe.Harm("ann", 5)]],
)
def test_k7_no_round_goes_by_if_time_can_free_nobody(steps):
    game = after(duel(STUNNED, orc={"health": 0}), *steps, START)
    assert (game.round, game.turn) == (1, None)


def test_k7_play_still_waits_when_the_last_of_the_fallen_leaves():
    game = after(duel(ann={"health": 0}), fe.StartEncounter("ann"), fe.Leave("ann"))
    assert (game.in_encounter, game.order, game.turn) == (True, (), None)


def test_k7_play_goes_on_when_everyone_is_helpless_only_for_a_while():
    game = after(duel(STUNNED), *(fe.SetCondition(who, "stunned", turns=2) for who in ("ann", "orc")), START)
    assert (game.round, game.turn) == (3, "ann")
    game = after(
        duel(STUNNED), *(fe.SetCondition(who, "stunned", turns=10**6) for who in ("ann", "orc")), START
    )
    assert game.turn is None


def test_k7_ten_rounds_in_which_everyone_is_helpless_are_waited_out():
    stun = [fe.SetCondition(who, "stunned", turns=10) for who in ("ann", "orc")]
    game = after(duel(STUNNED), START, PASS, *stun)
    assert (game.round, game.turn) == (12, "ann")


def test_the_sources_example_of_play():
    game = after(duel(ann={"fortune": fe.Fortune(good=1)}), START, ATTACK, [-1, 1])
    assert game["orc"].health == 5
    game = waiting(game, ORC_ATTACKS, [1, 1])
    assert (game.pending.damage, game["ann"].health) == (2, 5)
    game = waiting(game, fe.Soak())
    assert game["ann"].fortune.good == 0
    game = waiting(game, [1, 1])
    assert (game.pending, game["ann"].health, game["ann"].fortune) == (None, 5, fe.Fortune(good=1))


@pytest.mark.parametrize("turns", [1, 9, 10])
def test_k7_whoever_is_freed_first_acts_however_long_everyone_was_helpless(turns):
    game = duel(fl.Condition("stunned", "Stunned", helpless=True))
    stuns = fe.SetCondition("ann", "stunned", turns=turns + 1), fe.SetCondition("orc", "stunned", turns=turns)
    game = after(game, *stuns, fe.StartEncounter())
    assert (game.turn, game.round) == ("orc", turns + 1)
