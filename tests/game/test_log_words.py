"""Whoever watches a fight can follow its events, prompts and labels."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, labels, waiting, words

USE = fe.Use("ann", "knack")


def with_knack(*effects, content=(), holder="ann", **cast):
    knack = fl.Edge("knack", "Knack", effects=effects)
    return duel(knack, *content, **cast | {holder: {"edge": "knack", **cast.get(holder, {})}})


def test_one_of_a_counter_is_singular():
    rule = fl.GenreRule("fallout", "Fallout", counters={"rads": 1})
    game = with_knack(
        fl.Ability(then=fl.MoveCounter("rads", 1)),
        fl.Ability("Flare", cost=fl.Cost(counter="rads", amount=2), then=fl.MoveCounter("rads", 4)),
        content=[fl.Counter("rads", "Rads", maximum=9), rule],
    )
    assert str(fe.why_not(game, fe.Use("ann", "flare"))) == "Ann has 1 Rad, and that costs 2."
    assert words(game, USE, fe.Use("ann", "flare")) == (
        "Ann uses Knack. Ann gains 1 Rad (now 2). "
        "Ann uses Flare. Ann loses 2 Rads (now 0). Ann gains 4 Rads (now 4)."
    )
    assert "Every PC starts with 1 rad." in rule._facts()


def test_a_miss_does_not_contradict_the_check():
    game = with_knack(fl.Reaction("Dive", to="draw", then=fl.Miss()))
    assert words(game, fe.Attack("orc", "ann"), [2, -1], fe.React("dive")).endswith(
        "Ann uses Dive. Ann avoids the attack, even if its check succeeds. "
        "Orc's check is a success with 1 Green."
    )


def test_a_decks_cards_are_counted_in_the_plural():
    game = with_knack(fl.Modify("deck", card=-1, add=1))
    assert words(game, fe.Check("ann", "quick"), [1, -1]).startswith(
        "Ann checks Quick (2 cards; a deck of 1 Major Failure, 5 Failures, 4 Successes and 1 Major Success)."
    )


def test_a_grants_uses_are_not_shown_as_a_level():
    game = with_knack(fl.Ability(then=fl.Grant(fl.On("hurt", fl.RestoreHealth()), uses=2)))
    assert words(game, USE) == "Ann uses Knack. Ann gains the condition Knack (2 uses left)."
    harm = fe.Harm("ann", 1)
    assert words(game, USE, harm).endswith("(health 5). Ann's Knack has 1 use left.")
    assert [each.label for each in fe.sheet(after(game, USE, harm), "ann").conditions] == [
        "Knack (1 use left)"
    ]


def test_a_grants_level_is_shown_as_one():
    inner = fl.Grant(fl.On("hurt", fl.RestoreHealth()), uses=2)
    game = with_knack(fl.Ability(then=fl.Grant(fl.On("hurt", inner), name="Hex", level=2, until="scene")))
    assert "Ann gains the condition Hex 2 until" in words(game, USE)


@pytest.mark.parametrize(
    ("step", "does"),
    [
        (fl.ExtraAction(), "you get an extra action this turn"),
        (fl.Remember("lore", number=2), 'your "lore" becomes 2'),
    ],
)
def test_a_trigger_that_no_event_follows_says_what_it_does(step, does):
    game = with_knack(fl.On("turn-start", step), holder="orc", orc={"quick": 3})
    game, events = fe.play(game, fe.StartEncounter())
    assert str(events[-1]) == f"Orc's Knack takes effect: {does}."
    assert str(fe.view_events(game, events, "ann")[-1]) == "It is Orc's turn."


@pytest.mark.parametrize(
    ("step", "does"),
    [
        (fl.DealHarm(2, aim="target"), "Bob takes 2 direct damage"),
        (
            fl.May(fl.DealHarm(2, aim="target"), aim="target"),
            "Bob gets a choice (as it is put to them: "
            "you may choose that the other party takes 2 direct damage)",
        ),
    ],
)
def test_a_reactions_label_names_its_target(step, does):
    game = with_knack(fl.Reaction(to="attack", then=step), bob={})
    assert labels(waiting(game, fe.Attack("orc", "bob"))) == ["Let it be", f"Knack: {does}"]


def test_an_options_label_names_its_target():
    game = with_knack(fl.Ability(then=fl.May(fl.DealHarm(2, aim="target"))))
    asked = waiting(game, fe.Use("ann", "knack", "orc"))
    assert labels(asked) == ["Pass", "Orc takes 2 direct damage"]
    assert "Orc takes 2 damage" in words(asked, fe.Choose("Orc takes 2 direct damage"))


def test_s2_a_label_names_no_hidden_target():
    reaction = fl.Reaction("Jab", then=fl.DealHarm(2, aim="target"))
    game = with_knack(reaction, fl.Ability(attribute="smart", target="foe", area=True), elf={"hidden": True})
    asked = waiting(game, fe.Use("ann", "knack", ["orc", "elf"]), [1, -1])
    assert labels(asked) == ["Keep", "Jab: Orc takes 2 direct damage"]


@pytest.mark.parametrize(
    ("ban", "cause"),
    [
        (
            fl.Boost("forbid", add=1, situation="attack", aim="foes", until="scene"),
            "Penalty (a ban on acting, when it involves attack)",
        ),
        (
            fl.Grant(fl.Forbid(situation="attack"), aim="foes", until="scene"),
            "Passing Effect (forbids whatever involves attack)",
        ),
    ],
)
def test_a_ban_with_no_name_is_put_in_words(ban, cause):
    game = after(with_knack(fl.On("new-session", ban), holder="orc"), fe.NewSession())
    assert str(fe.why_not(game, fe.Attack("ann", "orc"), by="ann")) == (
        f"Ann cannot do that, because of {cause}."
    )
    # Her own sheet says as much, so this is no secret.
    assert "involves attack" in fe.sheet(game, "ann", seat="ann").conditions[0].effects[0]


@pytest.mark.parametrize(
    ("step", "line"),
    [
        (fl.ReduceDamage(1), "Ann is hit for 2 (Greens +3, Unarmed +0, Parry -1)."),
        (fl.DealHarm(2, aim="target"), "Orc is hit for 2 (Parry +2)."),
        (fl.MakeAttack(advantage=1), "Ann checks Quick (2 cards; advantage: Parry +1)."),
    ],
)
def test_a_line_is_credited_to_the_reaction(step, line):
    game = with_knack(fl.Reaction("Parry", to="hit", then=step))
    asked = waiting(game, fe.Attack("orc", "ann"), [2, 1])
    assert line in " ".join(map(str, fe.play(asked, fe.React("parry"))[1]))


def test_s2_an_npcs_reaction_stays_unseen_in_a_sum():
    game = with_knack(fl.Reaction("Parry", to="hit", then=fl.ReduceDamage(1)), holder="orc")
    game, events = fe.play(waiting(game, fe.Attack("ann", "orc"), [2, 1]), fe.React("parry"))
    seen = map(str, fe.view_events(game, events, "ann"))
    assert "Orc is hit for 2 (Greens +3, Unarmed +0, something unseen -1)." in seen


def test_an_extra_action_is_offered_in_plain_words():
    bolt = fl.Edge("bolt", "Bolt", effects=fl.Ability(then=fl.DealHarm(aim="target")))
    spur = fl.Ability(then=fl.ExtraAction(now=True, aim="allies"))
    asked = waiting(with_knack(spur, content=[bolt], bob={"edge": "bolt"}, elf={}), USE)
    assert asked.pending.prompt == "Bob may act at once, because of Knack."
    assert labels(asked) == [
        "Pass",
        "Attack: you attack a foe of your choice",
        'Bolt: you use "bolt" on anyone of your choice',
    ]
    picking = waiting(asked, fe.Choose("attack"))
    assert picking.pending.prompt == "Bob picks someone for Knack. You attack the one picked."


def test_a_reaction_is_told_before_its_price():
    game = duel(fl.Gear("shield", "Shield", uses=1, effects=fl.Reaction(soak=2)), ann={"gear": "shield"})
    told = words(game, fe.Attack("orc", "ann"), [2, 1], fe.React("shield"))
    assert "Ann uses Shield. Ann's Shield has 0 uses left. Ann soaks 2, leaving 1." in told


def test_a_name_goes_to_its_own_step_and_not_to_the_same_words_within_a_grant():
    steps = [fl.Grant(fl.On("hurt", fl.MakeAttack()), turns=1), fl.MakeAttack()]
    asked = waiting(with_knack(fl.Ability(then=fl.May(steps))), fe.Use("ann", "knack", "orc"))
    assert labels(asked)[1].endswith("you attack the other party) and you attack Orc")
