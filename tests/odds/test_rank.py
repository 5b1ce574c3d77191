"""Advice, and seats that play themselves. Of 45 hands of two cards, 4 net +1, 6 net +2 and 4 net +3."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.game.play.scene import with_area_size
from helpers import after, duel, npc, pc, rules_with, waiting

START = fe.StartEncounter()
PLATE = {"gear": fe.Homebrew("Plate", armor=9)}


def test_a_turn_is_ranked_with_exact_figures():
    game = after(duel(ann={"gear": "sword"}), START)
    # A sword deals 3, 4 or 5, which is 56/45 on average. Fists deal 28/45.
    assert [str(each) for each in odds.rank(game, "Ann", blind=False)] == [
        "Attack Orc (Sword): 31% success; Orc loses 1.2 health, 9% down",
        "Attack Orc (Unarmed): 31% success; Orc loses 0.6 health",
        "End turn: nothing changes",
    ]


def test_the_line_covers_all_of_an_areas_targets():
    game = after(duel(ann={"gear": "grenade"}, orc={"gear": "heavy-armor"}, elf={"health": 1}), START)
    assert (
        odds.rank(game, fe.GM)[0].why == "31% success; Orc loses 0.9 health; Elf loses 0.3 health, 31% down"
    )


def test_each_target_makes_its_own_check_and_those_alike_are_told_together():
    call = fl.CallCheck("smart", aim="target", failure=fl.AddCondition("cowed", aim="target"))
    rules = rules_with(
        fl.Edge("roar", "Roar", effects=fl.Ability(target="foe", area=True, then=call)),
        fl.Condition("cowed", "Cowed", helpless=True),
    )
    game = fe.new_game(
        rules, [pc(rules, "Ann", edge="roar"), *(npc(rules, f"Orc {n}") for n in range(1, 13))]
    )
    crowded = with_area_size(after(game, START), 12)
    assert odds.rank(crowded, fe.GM)[0].why == "each of Orc 1 and 11 others gets Cowed (69%)"


def test_every_option_is_ranked_and_burning_comes_last():
    game = waiting(
        duel(ann={"luck": 40, "gear": "sword"}, orc={"health": 1}), fe.Attack("ann", "orc"), [-1, 1]
    )
    assert [each.move for each in odds.rank(game, "ann")] == [fe.Reroll(), fe.Accept(), fe.Reroll(burn=True)]


def test_advice_does_not_work_through_other_peoples_queued_checks():
    dread = fl.On("encounter-start", fl.CallCheck("smart", aim="foes", failure=fl.DealHarm(aim="target")))
    rules = rules_with(fl.Edge("dread", "Dread", effects=dread))
    party = [pc(rules, f"PC {n}", luck=42, fortune=fe.Fortune(2)) for n in range(12)]
    game = waiting(fe.new_game(rules, [*party, npc(rules, "Vampire", edge="dread")]), START, [-1, 1])
    why = {each.move: each.why for each in odds.rank(game, "pc-0", blind=False)}
    assert why[fe.Accept()] == "0% success; PC 0 loses 1.0 health"
    assert why[fe.Redraw()] == "31% success; PC 0 loses 0.7 health"


def test_a_seat_is_advised_for_whom_it_controls():
    game = after(duel(elf={"quick": 5, "side": "players", "controller": "ann"}), START)
    assert odds.rank(game, "ann")[0].move.who == odds.rank(game, fe.GM)[0].move.who == "elf"


def test_outside_an_encounter_anyone_is_advised_and_there_is_no_turn_to_pass():
    assert [each.move for each in odds.rank(duel(), "orc", blind=False)] == [
        fe.Attack("orc", "ann", weapon="core:unarmed")
    ]


@pytest.mark.parametrize(
    ("steps", "who", "code"),
    [
        ([START], "orc", "not-your-turn"),
        ([], fe.GM, "no-encounter"),
        ([], "nobody", "unknown-name"),
        ([fe.Attack("ann", "orc")], "ann", "pending"),
        ([fe.Attack("ann", "orc"), [1, 1]], "orc", "pending"),
    ],
)
def test_advice_for_someone_with_nothing_to_choose_is_refused(steps, who, code):
    with pytest.raises(fe.FortuneError) as caught:
        odds.rank(waiting(duel(ann={"luck": 40}), *steps), who, blind=who != "orc")
    assert caught.value.code == code


def test_the_npcs_act_until_a_player_is_needed():
    game = after(duel(orc={"quick": 3}, elf={"quick": 3}, ann=PLATE), START)
    later, events = odds.autoplay(game, [fe.GM])
    assert [event.who.id for event in events if isinstance(event, fe.events.Attacked)] == ["orc", "elf"]
    assert later.turn == "ann"
    assert odds.autoplay(later, [fe.GM]) == (later, ())


def test_a_players_decision_and_real_cards_are_left_to_them():
    game = after(duel(orc={"quick": 3}, ann={"fortune": fe.Fortune(1)}, manual=True), START)
    game, _ = odds.autoplay(game)
    assert isinstance(game.pending, fe.CardsWanted)
    game, _ = fe.play(game, fe.Drew([1, 1, 1]))
    assert odds.autoplay(game)[0].pending.who == "ann"


def test_with_every_seat_the_fight_is_played_to_its_end():
    game, _ = odds.autoplay(after(duel(ann={"luck": 40}), START), [fe.GM, "Ann"])
    assert len(game.standing_sides) == 1


def test_a_stalemate_is_given_up_and_said_to_be_one():
    _, events = odds.autoplay(after(duel(ann=PLATE, orc=PLATE), START), [fe.GM, "ann"])
    assert events[-1] == fe.events.FightStalled(stalemate=True, quiet=100)
    assert fe.loads(fe.dumps(events[-1])) == events[-1]


def test_a_choice_within_a_blow_is_told_by_what_the_blow_then_does():
    more = fl.May(fl.Adjust(add=1), name="Pour", cost=fl.Price(good=1))
    smite = fl.Edge("smite", "Smite", effects=fl.On("before-harm-dealt", more))
    game = duel(
        smite, ann={"edge": "smite", "gear": "sword", "fortune": fe.Fortune(1)}, orc={"max_health": 9}
    )
    game = waiting(after(game, fe.StartEncounter()), fe.Attack("ann", "orc"), [1, 1], fe.Accept())
    rating = game.rules.find("gear", "sword").rating
    assert sorted(each.why for each in odds.rank(game, fe.GM)) == [
        f"Orc loses {rating + greens:.1f} health" for greens in (2, 3)
    ]


def hexed(amount, answered):
    """The orc has begun a hex on Ann, or a blow, whose strength no player knows. She may answer it."""
    harm, cancel = fl.DealHarm(amount, aim="target"), fl.CancelAction()
    ability, reaction, cards = {
        "its use": (fl.Ability(target="foe", then=harm), fl.Reaction(to="ability", then=cancel), []),
        "its cards": (
            fl.Ability(target="foe", attribute="smart", then=harm),
            fl.Reaction(to="draw", whose="foes", greens=-2),
            [[1, 1]],
        ),
        "its blow": (
            fl.Ability(target="foe", attribute="smart", rating=amount),
            fl.Reaction(to="attack", then=cancel),
            [],
        ),
        "her own check": (
            fl.Ability(target="foe", then=fl.CallCheck("smart", aim="target", failure=harm)),
            fl.Modify("initiative", add=-1),
            [[-1, -1]],
        ),
    }[answered]
    content = fl.Edge("hex", "Hex", effects=ability), fl.Edge("ward", "Ward", effects=reaction)
    game = duel(*content, ann={"edge": "ward", "fortune": fe.Fortune(1)}, orc={"edge": "hex", "quick": 4})
    return waiting(after(game, START), fe.Use("orc", "hex", "ann"), *cards)


@pytest.mark.parametrize("answered", ["its use", "its cards", "its blow", "her own check"])
def test_a_players_advice_does_not_tell_what_an_npc_has_set_going(answered):
    weak, strong = (hexed(amount, answered) for amount in (1, 3))
    assert odds.rank(weak, "ann") == odds.rank(strong, "ann") != ()
    assert odds.rank(weak, fe.GM) != odds.rank(strong, fe.GM)


def test_a_player_who_cannot_know_what_a_hex_does_still_cancels_it_for_free():
    game = hexed(3, "its use")
    assert odds.rank(game, "ann")[0].move == fe.React("test:ward")
    assert odds.autoplay(game, ["ann"])[0]["ann"].health == 5


def test_to_pass_up_a_free_option_is_told_by_what_happens_without_it():
    duck = fl.May(fl.AddCondition("low"), name="Duck", aim="target", otherwise=fl.DealHarm(2))
    swing = fl.Edge("swing", "Swing", effects=fl.Ability(target="foe", then=duck))
    game = waiting(
        duel(swing, fl.Condition("low", "Low"), orc={"edge": "swing"}), fe.Use("orc", "swing", "ann")
    )
    whys = {each.move == fe.Accept(): each.why for each in odds.rank(game, fe.GM)}
    assert whys == {True: "Ann loses 2.0 health", False: "Ann gets Low"}
