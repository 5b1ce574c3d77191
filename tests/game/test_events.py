import pickle

import pytest

import fortune_engine as fe
import new_effects
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from fortune_engine.testing import script
from helpers import duel, waiting, words

CALL = fl.Ability("Call", target="foe", then=[fl.Summon("wolf"), fl.MoveCounter("rage", 2)])
CONTENT = (
    fl.Npc("wolf", "Wolf"),
    fl.Counter("rage", "Rage"),
    fl.Condition("dazed", "Dazed", helpless=True),
    fl.Condition("bent", "Bent", on_item=True),
    fl.Gear("horn", "Horn", uses=1, effects=[CALL, fl.On("new-session", fl.Refill())]),
)
ANN = {"gear": ["rifle", "horn"], "luck": fe.Luck(42, lucky=[1, 2, 3, 4], unlucky=[97])}
TABLE = duel(*CONTENT, ann=ANN, orc={"gear": "light-armor"}, attribute_bonus=True)
STORY = [
    (
        fe.StartEncounter(surprised="orc"),
        "An encounter starts, in the order Ann, Orc; surprised: Orc. Round 1 begins. It is Ann's turn.",
    ),
    (
        fe.Attack("ann", "orc", far=True, advantage=1),
        "Ann attacks Orc from afar (Rifle). Ann checks Quick (2 cards; advantage: the GM +1; "
        "bonus Greens: attribute +1).",
    ),
    ([2, -1, 1], "Ann draws +2 +1, discarding -1, with a bonus of +1: total 4."),
    (42, "Ann rolls 42 against Luck 42: a critical success."),
    (fe.AddDegree(), "Ann loses 1 Luck Point (add a degree; now 3)."),
    (
        fe.Accept(),
        "Ann's check is a critical success with 5 Greens. Ann gains 1 good fortune (earned; now 1). "
        "Orc is hit for 6 (Greens +5, Rifle +2, Light Armor -1). Orc takes 6 damage (health 0). "
        "Orc is incapacitated. Round 2 begins. It is Ann's turn.",
    ),
    (
        fe.Use("ann", "call", "orc"),
        "Ann uses Call on Orc. Ann's Horn has 0 uses left. Ann summons Wolf. "
        "Wolf will act from the next round. "
        "Ann gains 2 Rage (now 2). Round 3 begins. It is Ann's turn.",
    ),
    (fe.SetCondition("wolf", "dazed", turns=1), "Wolf gains the condition Dazed for 1 turn."),
    (
        fe.EndTurn(),
        "Ann passes. It is Wolf's turn. Wolf cannot act. Wolf loses the condition Dazed. Round 4 begins. "
        "It is Ann's turn.",
    ),
    (fe.Kill("wolf"), "Wolf dies."),
    (fe.Harm("ann", 6, direct=False), "Ann is hit for 6 (the GM +6)."),
    (
        fe.Soak(),
        "Ann loses 1 good fortune (soak; now 0). Ann checks Tough to soak (2 cards; "
        "bonus Greens: attribute +1).",
    ),
    ([1, -2], "Ann draws +1 -2, with a bonus of +1: total 0."),
    (
        fe.Accept(),
        "Ann's check is a tie, which counts as a failure. Ann soaks 0, leaving 6. "
        "Ann takes 6 damage (health 0).",
    ),
    (
        fe.IgnoreWound(),
        "Ann burns 10 Luck (ignore a wound; now Luck 32, 3 Luck Points). Ann ignores the wound.",
    ),
    (fe.Kill("ann", may_cheat=True), ""),
    (
        fe.CheatDeath(),
        "Ann burns 10 Luck (cheat death; now Luck 22, 2 Luck Points). Ann cheats death. "
        "Nobody can act, so play waits for the GM.",
    ),
    (fe.EndEncounter(), "The encounter ends. Wolf leaves the game. Ann is back in play, at 0 health."),
    (fe.Rest(), "Ann tries to recover (Rest). Ann regains 2 health (health 2). Ann is back on their feet."),
    (fe.Heal("ann", "orc"), "Ann treats Orc (Aid). Ann checks Smart (2 cards; bonus Greens: attribute +1)."),
    (fe.Cancel(), "The GM cancels the action."),
    (fe.LuckTest("ann"), ""),
    (50, "Ann rolls 50 against 22."),
    (fe.Accept(), "Ann's test is a failure by 3 degrees."),
    (fe.Correct("ann", "luck-points", 0), "The GM sets Ann's luck points from 2 to 0."),
    (
        fe.NewSession(),
        "A new game session starts. Ann gains 2 Luck Points (a new game session; now 2). "
        "Ann's Horn takes effect. Ann's Horn now has 1 use left.",
    ),
    (fe.SetCondition("ann", "bent", gear="horn"), "Ann's Horn gains the condition Bent."),
    (fe.Give("ann", gear="rock"), "Ann gains Rock."),
    (fe.Take("ann", gear="horn"), "Ann loses Horn."),
    (fe.Join(fe.create_npc(TABLE.rules, "Imp")), "Imp joins the game."),
    (fe.Reseed(1), "The GM reseeds the deck."),
]


LATER = duel(
    *new_effects.CONTENT,
    ann={"edge": "charm", "gear": ["ace", "stim", "ward"]},
    bob={"edge": "guard"},
    orc={"gear": "seal"},
    elf={"edge": "fireproof", "hidden": True},
)
SEQUEL = [
    (fe.Reveal("elf"), "Elf is revealed."),
    (fe.Amend("elf", name="Imp"), "Elf is now called Imp."),
    (fe.UseRealCards(), "The table now uses real cards and dice."),
    (fe.SetClock("Dawn", size=2, filled=2), "The clock Dawn stands at 2 of 2, and is full."),
    (fe.RemoveClock("dawn"), "The clock Dawn is put away."),
    (fe.Harm("ann", 1, direct=False), ""),
    (
        fe.React("guard"),
        "Bob uses Guard. Bob takes the hit for Ann. "
        "Bob is hit for 1 (the GM +1). Bob takes 1 damage (health 4).",
    ),
    (fe.Use("ann", "charm", "orc"), "Ann uses Charm on Orc."),
    (fe.React("seal"), "Orc uses Seal. Orc's Seal has 1 use left. Orc checks Smart (2 cards)."),
    ([1, 1], "Orc draws +1 +1: total 2. Orc's check is a success with 2 Greens. Ann's action is cancelled."),
    (fe.HandOver("orc", "bob", gear="seal"), "Orc hands Seal to Bob."),
    (fe.Use("ann", "charm", "imp"), "Ann uses Charm on Imp. Ann checks Smart (2 cards)."),
    ([1, -1], "Ann draws +1 -1: total 0."),
    (
        fe.React("ace"),
        "Ann uses Ace. Ann's Ace has 0 uses left. Ann plays +2 in place of -1: total 3. "
        "Ann's check is a success with 3 Greens. Imp is immune to Charmed.",
    ),
    (fe.Use("ann", "charm", "orc"), "Ann uses Charm on Orc. Ann checks Smart (2 cards)."),
    (
        [2, -1],
        "Ann draws +2 -1: total 1. Ann's check is a success with 1 Green. "
        "Orc gains the condition Charmed for 3 turns. Ann controls Orc.",
    ),
    (fe.ClearCondition("orc", "charmed"), "Orc loses the condition Charmed. Orc is free of control."),
    (fe.Together(fe.D100Test("orc", 50)), ""),
    (20, "Orc rolls 20 against 50. Orc's test is a success by 2 degrees. The group succeeds: 1 of 1 passed."),
    (fe.Contest(fe.D100Test("ann", 50), fe.D100Test("orc", 50)), ""),
    (60, "Ann rolls 60 against 50. Ann's test is a failure by 2 degrees."),
    (
        20,
        "Orc rolls 20 against 50. Orc's test is a success by 2 degrees. Orc wins the contest with Ann, by 2.",
    ),
    (
        fe.StartEncounter(["ann", "orc"]),
        "An encounter starts, in the order Ann, Orc. Round 1 begins. It is Ann's turn.",
    ),
    (fe.Use("ann", "stim"), "Ann uses Stim. Ann's Stim has 0 uses left."),
    (
        fe.Use("ann", "ward"),
        "Ann uses Ward. Ann's Ward has 0 uses left. Ann gains 4 temporary health (now 4). Ann acts again.",
    ),
    (fe.Give("orc", edge="alert"), "Orc gains Alert."),
    (fe.EndTurn(), "Ann passes. It is Orc's turn."),
    (fe.EndTurn(), "Orc passes. Round 2 begins. The order is now Orc, Ann. It is Orc's turn."),
    (fe.Give("orc", edge="rays"), "Orc gains Rays."),
    (fe.Use("orc", "rays"), "Orc uses Rays. Orc checks Smart (2 cards)."),
    (
        [2, -1],
        "Orc draws +2 -1: total 1. Orc's check is a success with 1 Green. "
        + "".join(
            f"Orc picks Ann (Rays). Ann is hit for 1 (Rays +1). Ann loses 1 temporary health (now {left}). "
            for left in (3, 2, 1)
        )
        + "It is Ann's turn.",
    ),
]


@pytest.mark.parametrize(("game", "story"), [(TABLE, STORY), (LATER, SEQUEL)])
def test_each_event_is_a_plain_sentence(game, story):
    for step, said in story:
        game, events = script(game, step, finish=False)
        assert " ".join(map(str, events)) == said


SHOUT = fl.Ability(target="foe", recharge="rest", then=fl.CallCheck("smart", situation="fear", aim="target"))
SIP = fl.Ability(then=[fl.Recharge(), fl.ChangeFortune(good=1, aim="self")])
SHOUTING = duel(
    fl.Edge("shout", "Shout", effects=SHOUT),
    fl.Gear("flask", "Flask", effects=SIP),
    ann={"edge": "shout", "gear": "flask"},
)


def test_a_called_check_a_recharge_and_a_gift_of_fortune_say_what_they_are_about():
    said = words(SHOUTING, fe.Use("ann", "shout", "orc"), [1, -1], fe.Use("ann", "flask"))
    assert "Orc checks Smart (fear; 2 cards)." in said
    assert said.endswith("Ann's Shout is ready again. Ann gains 1 good fortune (Flask; now 1).")


def test_players_see_that_a_foe_changes_shape_and_only_the_gm_to_what():
    shift = fl.Edge("shift", "Shift", effects=fl.Ability(then=fl.Transform("bat")))
    game, _ = fe.play(duel(shift, fl.Npc("bat", "Bat"), orc={"edge": "shift"}), fe.Use("orc", "shift"))
    last = [str(game.latest.seen_by(seat)[-1]) for seat in (fe.GM, "ann")]
    assert last == ["Orc changes shape to Bat.", "Orc changes shape."]


def test_the_story_has_every_kind_of_event_and_each_is_a_value():
    _, events = script(TABLE, *(step for step, _ in STORY))
    events += script(LATER, *(step for step, _ in SEQUEL))[1]
    hardy = fl.Edge("hardy", "Hardy", effects=fl.Modify("max-health", add=1))
    _, more = script(duel(hardy), fe.Give("ann", edge="hardy"), fe.StartEncounter(), fe.Withdraw("orc"))
    blink = fl.Edge("blink", "Blink", effects=fl.On("before-hurt", fl.RollDice(chance=50, then=fl.Prevent())))
    more += script(duel(blink, ann={"edge": "blink"}), fe.Harm("ann", 1), 50)[1]
    shift = fl.Edge("shift", "Shift", effects=fl.Ability(then=fl.Transform("bat")))
    more += script(duel(shift, fl.Npc("bat", "Bat"), orc={"edge": "shift"}), fe.Use("orc", "shift"))[1]
    more += script(SHOUTING, fe.Use("ann", "shout", "orc"), [1, -1], fe.Use("ann", "flask"))[1]
    events += more + fe.play(LATER, fe.Join(fe.create_npc(LATER.rules, "Elf")))[1]
    assert {type(event).__name__ for event in events} == set(ev.__all__) - {
        "Event",
        "CharacterEvent",
        "Line",
        "Ref",
        "FightStalled",  # Only `odds.autoplay` tells it.
        *("SceneChanged", "HouseRuleChanged"),  # Only `next_scene` tells these.
        "Rewound",  # Only `rewind` tells it.
    }
    assert set(pickle.loads(pickle.dumps(events))) == set(events)


def test_prompts_and_options_are_plain_too():
    pending = waiting(TABLE, fe.Check("ann", "quick"), [1, -2]).pending
    assert str(pending) == "Ann holds -2 +1, with a bonus of +1, for a total of 0: a tie, and so a failure."
    assert list(map(str, pending.options)) == ["Keep", "Reroll (1 Luck Point)", "Reroll (3 Luck burned)"]
    assert (
        str(waiting(TABLE, fe.LuckTest("ann"), 3).pending)
        == "Ann rolled 3 against 42: a critical success by 1 degree."
    )
