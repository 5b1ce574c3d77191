import pytest

import fortune_engine as fe
from fortune_engine.testing import Stage, check_flavor, script

RULES = fe.load_rules("urban-fantasy")


# Ann has 5 health and draws 2 cards for a check. The foe draws 1.
STAGE = Stage(RULES, foe={"max_health": 20})
table, after, advantage = STAGE.table, STAGE.play, STAGE.advantage


STRIKE, BE_HIT, PASS = fe.Attack("ann", "foe"), fe.Attack("foe", "ann"), fe.EndTurn()
EVIL_EYE, BE_HEXED = fe.Use("ann", "evil-eye", "foe"), fe.Use("foe", "evil-eye", "ann")
FAIL, ONE_GREEN, TWO_GREENS = [-1, 1], [2, -1], [1, 1]
WITCH = {"edge": "evil-eye"}


@pytest.mark.parametrize(
    ("cards", "lands"),
    [
        ([FAIL], False),
        ([ONE_GREEN, [-1]], True),
        ([ONE_GREEN, [1]], True),
        ([ONE_GREEN, [2]], False),
        ([TWO_GREENS, [2]], True),
    ],
)
def test_the_target_must_beat_the_casters_greens(cards, lands):
    game = after(table(**WITCH), EVIL_EYE, *cards)
    assert (game["foe"].has("evil-eyed"), game["ann"].has("evil-eyed")) == (lands, False)


def test_the_evil_eye_spoils_attack_and_defense():
    game = after(table(**WITCH), EVIL_EYE, TWO_GREENS, [1])
    assert (advantage(game, BE_HIT), advantage(game, STRIKE)) == (-1, 1)


def test_withering_passes_armor_for_three_turns():
    game = after(table({"gear": "heavy-armor"}, edge="withering-hex"), fe.StartEncounter())
    game = after(game, fe.Use("ann", "withering-hex", "foe"), TWO_GREENS, [1], *[PASS] * 12)
    assert game["foe"].health == 14


def test_a_pigeon_loses_two_turns():
    game = after(
        table(edge="pigeon-hex"), fe.StartEncounter(), fe.Use("ann", "pigeon-hex", "foe"), TWO_GREENS, [1]
    )
    game = after(game, *[PASS] * 5)
    assert (game.round, game.turn) == (3, "foe")


def test_a_poppet_sets_up_a_friends_blow():
    game = after(table(type="street-witch"), fe.Use("ann", "rag-poppet", "foe"), TWO_GREENS, [1])
    assert after(game, fe.Attack("bob", "foe"), TWO_GREENS)["foe"].health == 16


@pytest.mark.parametrize(("resistance", "lands"), [([1], True), ([2], False)])
def test_a_weapon_hexes_against_the_greens_of_the_attack(resistance, lands):
    assert after(table(type="changeling"), STRIKE, ONE_GREEN, resistance)["foe"].has("evil-eyed") == lands


@pytest.mark.parametrize("way_out", [[fe.Redraw(), TWO_GREENS], [fe.React("subway-token")]])
def test_a_failed_resistance_can_be_saved(way_out):
    game = table(WITCH, gear="subway-token", fortune=fe.Fortune(good=1))
    assert after(game, BE_HEXED, [1], FAIL)["ann"].has("evil-eyed")
    assert not after(game, BE_HEXED, [1], FAIL, *way_out)["ann"].has("evil-eyed")


@pytest.mark.parametrize(("resistance", "health"), [(TWO_GREENS, 18), (FAIL, 20)])
def test_a_mirror_hurts_a_caster_who_is_resisted(resistance, health):
    assert after(table(WITCH, gear="compact-mirror"), BE_HEXED, [1], resistance)["foe"].health == health


@pytest.mark.parametrize(
    ("ann", "steps", "expected"),
    [
        ({"edge": "born-in-a-caul"}, [], 2),
        ({"hindrance": "true-name-leaked"}, [], -2),
        ({"gear": "warded-trench-coat"}, [], 1),
        ({}, [fe.Give("bob", gear="caped-costume")], 1),
        ({}, [fe.Give("bob", edge="coven-raised")], 1),
    ],
)
def test_advantage_on_resisting(ann, steps, expected):
    _, events = script(table(WITCH, **ann), *steps, BE_HEXED, [1], finish=False)
    resisting = [event for event in events if isinstance(event, fe.events.CheckBegan)][-1]
    assert sum(line.amount for line in resisting.advantage) == expected


def test_a_grudge_needs_a_hurt():
    game = after(table(**WITCH), fe.Give("ann", edge="holds-a-grudge"))
    assert not after(game, EVIL_EYE, FAIL)["foe"].has("evil-eyed")
    assert after(game, fe.Harm("ann", 1), EVIL_EYE, FAIL, [1])["foe"].has("evil-eyed")


@pytest.mark.parametrize(("cards", "turn"), [(TWO_GREENS, "ann"), (FAIL, "bob")])
def test_the_stubborn_can_stop_being_a_pigeon(cards, turn):
    game = after(table(edge="too-stubborn-to-curse"), fe.SetCondition("ann", "pigeoned", turns=2))
    assert after(game, fe.StartEncounter(), cards).turn == turn


def test_uncrossing_lifts_every_hex():
    game = after(
        table(type="street-witch"), *(fe.SetCondition("bob", name) for name in ("pigeoned", "withering"))
    )
    assert after(game, fe.Heal("ann", "bob", method="uncrossing"), TWO_GREENS)["bob"].conditions == ()


def test_a_bargain_heals_now_and_is_paid_later():
    game = after(table({"health": 1}, health=0), fe.Heal("bob", "ann", method="crossroads-bargain"))
    assert (game["ann"].health, game["bob"].fortune.bad) == (4, 2)
    assert fe.why_not(game, fe.Heal("foe", "foe", method="crossroads-bargain")).code == "requirement-unmet"


@pytest.mark.parametrize(("hindrance", "deed"), [("cannot-lie", "lying"), ("must-be-invited", "trespassing")])
def test_a_supernatural_law_forbids(hindrance, deed):
    game = table(hindrance=hindrance)
    assert fe.why_not(game, fe.Check("ann", "smart", situation=deed)).code == "forbidden"
    assert fe.why_not(game, fe.Check("ann", "smart", situation="talking")) is None


def test_a_failed_hex_returns():
    assert after(table(**WITCH, hindrance="threefold-return"), EVIL_EYE, FAIL)["ann"].health == 4


def test_kills_machines_spoils_guns_but_not_powers():
    game = table(hindrance="kills-machines", edge="third-rail", gear="pistol")
    assert (advantage(game, STRIKE), advantage(game, fe.Use("ann", "third-rail", "foe"))) == (-1, 0)


@pytest.mark.parametrize(
    ("foe", "ann", "damage"),
    [
        ({}, {"type": "superhero"}, 4),
        ({}, {"type": "superhero", "edge": "super-strength"}, 5),
        ({"template": "redcap-bouncer"}, {"gear": "iron-crowbar"}, 6),
        ({"template": "redcap-bouncer"}, {"gear": "sword"}, 4),
        ({"edge": "bulletproof"}, {"gear": "rifle"}, 2),
        ({"edge": "bulletproof"}, {"gear": "sword"}, 4),
        ({}, {"edge": "smells-a-curse"}, 2),
    ],
)
def test_damage_of_two_greens(foe, ann, damage):
    assert after(table(foe, **ann), STRIKE, TWO_GREENS)["foe"].health == 20 - damage


def test_smelling_a_curse_adds_damage():
    game = after(table(edge="smells-a-curse"), fe.SetCondition("foe", "pigeoned"), STRIKE, TWO_GREENS)
    assert game["foe"].health == 16


def test_the_queen_withers_whoever_strikes_her():
    assert after(table({"template": "penthouse-queen"}), STRIKE, TWO_GREENS, FAIL)["ann"].has("withering")


def test_the_city_gives_and_the_pawnshop_takes():
    game = after(table(edge="the-city-likes-you", hindrance="pawned-shadow"), fe.NewSession())
    assert game["ann"].fortune == fe.Fortune(good=1, bad=1)


def test_nobody_is_a_pigeon_twice_in_one_fight():
    cast = fe.Use("ann", "pigeon-hex", "foe"), TWO_GREENS, [1]
    game = after(table(edge="pigeon-hex"), fe.StartEncounter(), *cast, PASS, *cast, PASS, *cast, PASS)
    assert (game.round, game.turn) == (3, "foe")
    assert after(game, fe.EndEncounter(), *cast)["foe"].has("pigeoned")


def test_each_pc_gets_one_bargain_a_session():
    bargain = fe.Heal("bob", "ann", method="crossroads-bargain")
    game = after(table(health=0), bargain)
    assert fe.why_not(game, bargain).code == "requirement-unmet"
    assert fe.why_not(game, fe.Heal("ann", "ann", method="crossroads-bargain")) is None
    assert after(game, fe.NewSession(), bargain)["ann"].health == 5


def test_a_superhero_is_good_at_stopping_buses():
    assert advantage(table(type="superhero"), fe.Check("ann", "tough", situation="lifting")) == 1


def test_the_genre_offers_only_gear_that_suits_it():
    offered = {gear.id for gear in RULES.starting_gear}
    assert ("core:pistol" in offered, "core:cannon" in offered) == (True, False)


def test_the_flavor_is_sound():
    check_flavor("urban-fantasy")
