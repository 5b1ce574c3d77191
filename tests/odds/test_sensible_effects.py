"""Sensible play uses each kind of effect when it pays, and leaves it when it does not."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, duel, pc, waiting
from new_effects import CONTENT

STURDY = {"max_health": 12, "gear": "sword", "quick": 2}
FIGHT = fe.StartEncounter()


def choice(game, who="ann"):
    move = odds.sensible_move(after(game, FIGHT), who)
    return fe.text.bare(getattr(move, "ability", None) or move.weapon)


@pytest.mark.parametrize(
    ("ann", "orc", "best"),
    [
        ({"edge": "shifter"}, {}, "shifter"),
        ({"edge": "charm"}, {}, "charm"),
        ({"gear": "ward", "health": 1}, {}, "ward"),
        ({"gear": "scrap"}, {}, "craft"),
        ({"gear": ["scrap", "cannon"]}, {}, "cannon"),
        ({"edge": "thief"}, {"gear": "cannon"}, "snatch"),
        ({"edge": "thief", "gear": "sword"}, {"gear": "ward"}, "sword"),
        ({"gear": ["stim", "sword"]}, {}, "stim"),
        ({"edge": "curse"}, {}, "curse"),
        ({"edge": "curse"}, {"edge": "fireproof"}, "unarmed"),
        ({"edge": "chanter"}, {}, "chant"),
        ({"gear": ["gong", "knife"]}, {}, "knife"),
        ({"gear": ["silver", "sword"]}, {"tags": "wolf"}, "silver"),
        ({"gear": ["silver", "sword"]}, {}, "sword"),
        ({"edge": "bolt"}, {}, "bolt"),
        ({"edge": "bolt"}, {"edge": "fireproof"}, "unarmed"),
        ({"edge": "flare", "gear": "sword"}, {"counters": {"heat": 3}}, "flare"),
        ({"edge": "flare", "gear": "sword"}, {"counters": {"heat": 0}}, "sword"),
    ],
)
def test_the_turn_goes_to_what_pays(ann, orc, best):
    assert choice(duel(*CONTENT, ann=ann, orc=STURDY | orc)) == best


def test_a_friend_is_hasted():
    haste = fl.Power(
        "haste", "Haste", effects=fl.Ability(target="ally", then=fl.AddCondition("hasted", aim="target"))
    )
    assert choice(duel(haste, *CONTENT, ann={"edge": "haste"}, orc=STURDY, bob={"gear": "cannon"})) == "haste"


def test_an_npc_does_not_fill_a_clock_that_harms_its_side():
    assert choice(duel(*CONTENT, orc={"edge": "chanter", "quick": 3}), "orc") == "unarmed"


ORC_HITS = fe.Attack("orc", "ann"), [1, 1]


@pytest.mark.parametrize(
    ("cast", "steps", "answer"),
    [
        ({"ann": {"edge": "fencer"}}, (fe.Attack("orc", "ann"), [1, -1]), fe.React("test:riposte")),
        (
            {"ann": {"health": 1}, "bob": {"edge": "guard", "gear": "heavy-armor"}},
            ORC_HITS,
            fe.React("test:guard"),
        ),
        ({"ann": {"gear": "heavy-armor"}, "bob": {"edge": "guard", "health": 1}}, ORC_HITS, fe.Accept()),
        (
            {"ann": {"gear": "seal"}, "orc": {"edge": "bolt"}},
            (fe.Use("orc", "bolt", "ann"),),
            fe.React("test:seal"),
        ),
        (
            {"ann": {"gear": "seal", "edge": "fireproof"}, "orc": {"edge": "bolt"}},
            (fe.Use("orc", "bolt", "ann"),),
            fe.Accept(),
        ),
        ({"ann": {"gear": ["ace", "sword"]}}, (fe.Attack("ann", "orc"), [1, -1]), fe.React("test:ace")),
    ],
)
def test_a_reaction_is_taken_when_it_pays(cast, steps, answer):
    game = waiting(duel(*CONTENT, **cast), *steps)
    assert odds.sensible_answer(game) == odds.rank(game, game.pending.who)[0].move == answer


@pytest.mark.parametrize(
    ("ann", "why"),
    [
        ({"edge": "charm"}, "31% success; Orc gets Charmed (31%), changes sides (31%)"),
        ({"gear": "ward"}, "Ann gains 4.0 temporary health"),
        ({"gear": "scrap"}, "Ann loses Scrap, gets Cannon"),
        ({"gear": "stim"}, "an extra action (100%)"),
        ({"edge": "chanter"}, "Ritual moves +1.0"),
    ],
)
def test_advice_says_what_it_would_do(ann, why):
    assert why in [each.why for each in odds.rank(after(duel(*CONTENT, ann=ann), FIGHT), fe.GM)]


def test_what_touches_only_allies_is_weighed_too():
    blessed = fl.Condition("blessed", "Blessed", effects=fl.BonusGreens())
    bless = fl.Power("bless", "Bless", effects=fl.Ability(then=fl.AddCondition("blessed", aim="allies")))
    assert choice(duel(bless, blessed, ann={"edge": "bless"}, orc=STURDY, bob={"gear": "sword"})) == "bless"
    assert choice(duel(bless, blessed, ann={"edge": "bless"}, orc=STURDY)) == "unarmed"


def test_advice_tells_what_a_healing_with_no_check_restores():
    potion = fl.HealingMethod("potion", "Potion", attribute=None, amount=2)
    assert "Heal Ann (Potion): Ann regains 2.0 health" in map(
        str, odds.rank(duel(potion, ann={"health": 1}), "ann")
    )


@pytest.mark.parametrize(("change", "held"), [(1, 3), (-1, 1)])
def test_an_ability_is_used_when_an_effect_has_changed_its_price(change, held):
    blast = fl.Ability(target="foe", cost=fe.Price(counter="ki", amount=2), then=fl.DealHarm(9, aim="target"))
    monk = fl.Edge("monk", "Monk", effects=[blast, fl.Modify("cost", add=change)])
    game = duel(monk, fl.Counter("ki", "Ki", maximum=5), ann={"edge": "monk", "counters": {"ki": held}})
    assert isinstance(odds.sensible_move(after(game, fe.StartEncounter()), "ann"), fe.Use)


def test_a_hex_that_will_fell_a_foe_before_they_act_is_worth_more_than_a_blow_that_may_miss():
    wither = fl.Condition("wither", "Wither", effects=fl.On("turn-start", fl.DealHarm(2)))
    step = fl.AddCondition("wither", aim="target", turns=3)
    hex = fl.Edge("hex", "Hex", effects=fl.Ability(target="foe", then=step))
    ann = {"edge": "hex", "gear": "sword", "quick": 3, "smart": 1}
    assert choice(duel(wither, hex, ann=ann, orc=STURDY | {"health": 2})) == "hex"


ASLEEP = fl.Condition("asleep", "Asleep", helpless=True, effects=fl.On("hurt", fl.LiftCondition("asleep")))


def test_a_lone_sleeper_is_left_until_all_can_strike_before_their_next_turn():
    """The order is Ann, the orc, Bo. A blow of Ann's would give the orc a turn before Bo's next."""
    game = duel(ASLEEP, *CONTENT, ann={"gear": "sword"}, orc=STURDY | {"gear": "cannon", "max_health": 30})
    bo = pc(game.rules, "bo", tough=3, quick=1, smart=2, gear="sword")
    game = after(fe.new_game(game.rules, [*game, bo]), fe.SetCondition("orc", "asleep", turns=5), FIGHT)
    assert odds.sensible_move(game, "ann") == fe.EndTurn()
    assert isinstance(odds.sensible_move(after(game, fe.EndTurn()), "bo"), fe.Attack)
    # Nobody waits on a sleep that has no end, since Bo might be unable to end it.
    assert isinstance(odds.sensible_move(after(game, fe.SetCondition("orc", "asleep")), "ann"), fe.Attack)


def test_a_sleeper_who_must_be_woken_is_struck_with_a_weapon_and_not_a_fist():
    game = duel(ASLEEP, *CONTENT, ann={"gear": "sword"}, orc=STURDY | {"gear": "cannon", "max_health": 30})
    game = after(game, fe.SetCondition("orc", "asleep", turns=5))
    assert choice(game) == "sword"


@pytest.mark.parametrize(("bonus", "answer"), [(0, fe.Redraw()), (-2, fe.Accept())])
def test_the_gm_keeps_bad_fortune_from_a_redraw_that_has_little_chance(bonus, answer):
    clumsy = fl.Edge("clumsy", "Clumsy", effects=[fl.BonusGreens(bonus)] if bonus else [])
    cast = {"orc": STURDY | {"edge": "clumsy"}, "elf": STURDY | {"gear": "cannon"}}
    game = duel(clumsy, *CONTENT, ann={"fortune": fe.Fortune(0, 1)}, **cast)
    assert odds.sensible_answer(waiting(game, fe.Attack("orc", "ann"), [-1, -1])) == answer


def test_advice_tells_whom_a_clock_brings_in():
    alarm = fl.Clock("alarm", "Alarm", size=1, then=fl.Summon("guard"))
    shout = fl.Edge("shout", "Shout", effects=fl.Ability(then=fl.MoveClock("alarm")))
    game = after(duel(alarm, shout, fl.Npc("guard", "Guard"), ann={"edge": "shout"}), FIGHT)
    assert any("Guard joins (100%)" in each.why for each in odds.rank(game, fe.GM))
