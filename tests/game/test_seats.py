import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from fortune_engine.testing import script
from helpers import after, duel, offered, refusal, waiting

RICH = {"fortune": fe.Fortune(2, 2), "luck": 40}
TABLE = duel(ann=RICH, bob=RICH, elf={"controller": "ann"})
CHECK = fe.Check("ann", "quick")


def allowed(game, move):
    errors = {seat: fe.why_not(game, move, by=seat) for seat in ("ann", "bob", "orc", fe.GM)}
    assert all(error is None or isinstance(error, fe.SeatError) for error in errors.values())
    return [seat for seat, error in errors.items() if error is None]


@pytest.mark.parametrize(
    "move",
    [
        CHECK,
        fe.Check("ann", "quick", situation="dark"),
        fe.Attack("elf", "orc"),
        fe.BurnLuck("ann", 1, "x"),
        fe.ChangeStory("ann", "x"),
        fe.LuckTest("Ann"),
    ],
)
def test_a_player_moves_only_whom_they_control(move):
    assert allowed(TABLE, move) == ["ann", fe.GM]


@pytest.mark.parametrize(
    "move",
    [
        fe.Check("orc", "quick"),
        fe.Check("ann", "quick", advantage=1),
        fe.Attack("ann", "orc", situation="dark"),
        fe.Attack("ann", "orc", advantage=-1),
        fe.LuckTest("ann", modifier=10),
        fe.AwardLuck("ann", "x"),
        fe.Give("ann", gear="cannon"),
        fe.Reseed(1),
        fe.NewSession(),
    ],
)
def test_what_is_the_gms_alone(move):
    assert allowed(TABLE, move) == [fe.GM]


def test_a_turn_is_passed_by_its_owner_or_the_gm():
    game = after(TABLE, fe.StartEncounter())
    seats = [allowed(after(game, *[fe.EndTurn()] * n), fe.EndTurn()) for n in range(4)]
    assert seats == [["ann", fe.GM], ["bob", fe.GM], [fe.GM], ["ann", fe.GM]]


def test_a_decision_is_answered_by_its_seat_or_the_gm():
    assert allowed(waiting(TABLE, CHECK, [1, 1]), fe.Redraw()) == ["ann", fe.GM]
    assert allowed(waiting(TABLE, fe.Check("elf", "quick"), [1, 1]), fe.Redraw()) == [fe.GM]


def test_a_player_whose_npc_has_a_reaction_still_cannot_spend_bad_fortune():
    trick = fl.Edge("trick", "Trick", effects=fl.Reaction(greens=1))
    game = waiting(
        duel(trick, ann=RICH, elf={"controller": "ann", "edge": "trick"}), fe.Check("elf", "quick"), [1, 1]
    )
    assert (game.pending.who, offered(game)) == ("ann", [fe.React("test:trick")])
    refusal(game, fe.Redraw(), "the GM's to spend", by="ann")


@pytest.mark.parametrize("name", ["gm", "GM", "<gm>", "the GM"])
def test_no_name_passes_for_the_gm(name):
    assert refusal(TABLE, fe.NewSession(), by=name) == "unknown-name"
    game = after(TABLE, fe.Join(fe.create_character(TABLE.rules, name, tough=2, quick=2, smart=2)))
    assert refusal(game, fe.NewSession(), by=name) == "wrong-seat"


def test_the_revision_rises_with_every_move_and_any_other_is_stale():
    game, _ = fe.play(TABLE, fe.NewSession(), revision=0)
    assert game.revision == 1
    assert {refusal(game, CHECK, "game is at 1", revision=revision) for revision in (0, 2)} == {"stale"}


def test_rewind_keeps_counting_and_the_same_move_draws_the_same_cards():
    move = fe.D100Test("orc", 50)
    game, events = fe.play(TABLE, move)
    back = fe.rewind(game, TABLE)
    assert (back.revision, back.pending, back.characters) == (2, None, TABLE.characters)
    assert fe.play(back, move)[1] == events
    assert fe.play(fe.play(back, fe.Reseed(2))[0], move)[1] != events
    assert fe.rewind(back, game).revision == 3


def test_a_player_sees_the_pcs_and_their_own_npcs_and_a_glimpse_of_the_rest():
    game = after(TABLE, fe.Harm("orc", 1), fe.StartEncounter())
    seen = fe.view(game, "Ann")
    assert [character.id for character in seen.characters] == ["ann", "bob", "elf"]
    assert (seen["Orc"], seen["bob"]) == (
        fe.Glimpse("orc", "Orc", "npcs", True, False, True, ()),
        game["bob"],
    )
    assert (seen.seat, seen.revision, seen.round, seen.turn, seen.order) == ("ann", 2, 1, "ann", game.order)
    assert [(other.id, other.hurt) for other in fe.view(game, "bob").others] == [
        ("orc", True),
        ("elf", False),
    ]
    assert fe.view(game, fe.GM).characters == game.characters


def test_only_whoever_may_answer_sees_the_options():
    game = waiting(TABLE, CHECK, [1, 1])
    assert fe.view(game, "ann").pending == fe.view(game, fe.GM).pending == game.pending
    assert (fe.view(game, "bob").pending.options, fe.view(game, "bob").pending.who) == ((), "ann")


def test_events_hide_an_npcs_sheet_from_players():
    then = [
        fl.MoveCounter("rage"),
        fl.RestoreHealth(),
        fl.AddCondition("angry"),
        fl.AddCondition("bent"),
        fl.Drain(1),
    ]
    hide = fl.Gear("hide", "Hide", armor=1, uses=2, effects=[fl.On("hurt", then), fl.BonusGreens()])
    content = (
        hide,
        fl.Counter("rage", "Rage"),
        fl.Condition("angry", "Angry"),
        fl.Condition("bent", "Bent", on_item=True),
    )
    game = duel(*content, orc={"gear": "hide"})
    game, events = script(
        game, fe.Attack("ann", "orc"), [1, 2], fe.Check("orc", "smart", situation="plotting"), [1, 1]
    )
    seen = fe.view_events(game, events, "ann")
    assert seen[:5] == events[:5]
    assert list(map(str, seen[5:10])) == [
        "Orc is hit for 2 (Greens +3, Unarmed +0, something unseen -1).",
        "Orc takes 2 damage.",
        "Orc regains 1 health.",
        "Orc gains the condition Angry.",
        "Orc checks Smart (2 cards; bonus Greens: something unseen +1).",
    ]
    assert [event.situation for event in seen[9:] if isinstance(event, ev.CheckBegan)] == [()]
    assert fe.view_events(game, events, fe.GM) == events


def test_a_view_can_be_searched_as_a_game_can():
    seen = fe.view(duel(), "ann")
    assert ([each.id for each in seen], "Orc" in seen, "elf" in seen) == (["ann", "orc"], True, False)
