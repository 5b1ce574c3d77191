"""A tool's own slips give nothing away, and are not taken for something else."""

import traceback

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, duel, npc, pc

GAME = fe.read_scene("""
notes = "Hush"
description = "Hush"
characters = [{ name = "Ann", tough = 2, quick = 3, smart = 1 }]
npcs = [
    { name = "Ogre", quick = 5, gear = "axe" },
    { name = "Hush", hidden = true },
    { name = "Dog", side = "players", controller = "ann", notes = "Hush" },
]
""").new_game(seed=1)
PAIR = fe.play(after(GAME, fe.SetClock("Hush", size=4, secret=True)), fe.Harm("hush", 1))


@pytest.mark.parametrize(
    "wrong", [PAIR, PAIR[1], PAIR[1][0], GAME["hush"], fe.to_data(PAIR[0])], ids=range(5)
)
def test_a_value_of_the_wrong_type_is_not_quoted_in_full(wrong):
    with pytest.raises(fe.BadValueError, match="must be of type Game") as refused:
        fe.view(wrong, "ann")
    assert "hush" not in str(refused.value).lower()


def test_the_games_in_a_players_odds_have_no_notes():
    for game in odds.move(GAME, fe.Attack("ann", "ogre"), by="ann"):
        assert "hush" not in fe.dumps(game).lower()


def test_a_printed_character_is_only_a_name():
    assert fe.messages([GAME["ogre"]]) == ("Ogre",)
    with pytest.raises(fe.BadValueError, match="only in a game"):
        fe.sheet(GAME.rules, GAME["ogre"], seat="ann")


def test_a_players_traceback_names_no_secret_effect():
    loop = [fl.On("hurt", fl.RestoreHealth(1)), fl.On("healed", fl.DealHarm(1))]
    game = duel(fl.Edge("hush", "Hush", effects=loop), orc={"edge": "hush", "max_health": 900}, manual=True)
    game, _ = fe.play(game, fe.Attack("ann", "orc"), by="ann")
    with pytest.raises(fe.EffectError) as refused:
        fe.play(game, fe.Drew([1, 1]), by="ann")
    assert "hush" not in "".join(traceback.format_exception(refused.value)).lower()


@pytest.mark.parametrize("call", [odds.autoplay, odds.rank, fe.legal_moves, fe.abilities, fe.view])
def test_an_npc_is_no_seat(call):
    with pytest.raises(fe.SeatError, match="Ogre is an NPC"):
        call(after(GAME, fe.StartEncounter()), "ogre")
    with pytest.raises(fe.UnknownNameError):
        call(GAME, "hush")


@pytest.mark.parametrize("call", [fe.legal_moves, fe.abilities])
def test_only_the_gm_and_its_controller_ask_about_an_npc(call):
    assert call(GAME, "dog", seat="ann") == call(GAME, "dog", seat=fe.GM)
    for who, seat in [("ogre", "ann"), ("dog", fe.AUDIENCE), ("ogre", fe.OPEN_TABLE)]:
        with pytest.raises(fe.SeatError, match="does not control"):
            call(GAME, who, seat=seat)
    with pytest.raises(fe.UnknownNameError):
        call(GAME, "hush", seat="ann")


def test_the_audience_is_no_seat_to_play_automatically():
    with pytest.raises(fe.SeatError, match="only watches"):
        odds.autoplay(after(GAME, fe.StartEncounter()), fe.AUDIENCE)


def test_tactics_that_return_nothing_are_refused():
    with pytest.raises(fe.PolicyError, match="chose None"):
        odds.simulate(GAME, runs=1, players=lambda game, who: None, npcs=odds.random_foe)


def test_another_game_is_no_undo_but_a_reseeded_one_is():
    stored = fe.loads(fe.dumps(after(GAME, fe.Reseed(2), fe.Harm("ann", 1))), GAME.rules)
    for other in (fe.new_game(GAME.rules, GAME, seed=2), fe.new_game(GAME.rules, [GAME["ann"]], seed=1)):
        with pytest.raises(fe.BadValueError, match="another game"):
            fe.rewind(stored, fe.loads(fe.dumps(after(other, fe.Harm("ann", 1))), GAME.rules))
        afresh = fe.rewind(stored, other)
        assert (afresh.characters, fe.replay(stored, [afresh.latest])) == (other.characters, afresh)
    assert fe.rewind(stored, GAME).characters == GAME.characters


@pytest.mark.parametrize("who", ["ogre", "hush", "nobody"])
def test_a_label_confirms_no_guess_about_an_npc(who):
    assert fe.label(GAME, fe.Attack(who, "ann", weapon="axe")) == "Attack Ann (Axe)"
    assert fe.label(GAME, fe.HandOver(who, "ann", gear="heavy armor")) == "Hand Heavy Armor to Ann"


def test_the_seat_of_a_pc_whom_the_gm_runs_knows_what_a_player_does():
    def asked(**controller):
        cast = [pc(GAME.rules, "Ann", **controller), *(c for c in GAME if c.npc)]
        game = fe.new_game(GAME.rules, [*cast, npc(GAME.rules, "Imp", hidden=True)])
        return fe.legal_moves(game, "ann"), odds.rank(game, "ann")

    assert asked(controller=fe.GM) == asked()


@pytest.mark.parametrize(
    "heir", [fe.Join(npc(GAME.rules, "Ann")), fe.Amend("ogre", name="Ann")], ids=range(2)
)
def test_a_seat_that_was_left_passes_to_nobody(heir):
    game = fe.loads(fe.dumps(after(GAME, fe.Leave("ann"), heir)), GAME.rules)
    for call in (fe.legal_moves, fe.abilities, odds.rank):
        with pytest.raises(fe.UnknownNameError, match="has left the game"):
            call(game, "ann")
    back = after(GAME, fe.Leave("ann"), fe.Join(GAME["ann"]))
    assert fe.Attack("ann", "ogre", weapon="core:unarmed") in fe.legal_moves(back, "ann")


def test_a_sheet_with_no_game_refuses_a_seat_that_it_cannot_honour():
    with pytest.raises(fe.BadValueError, match="only in a game"):
        fe.sheet(GAME.rules, GAME["ogre"], seat=fe.AUDIENCE)


def test_several_events_are_set_as_their_sentences():
    _, events = fe.play(GAME, fe.StartEncounter())
    assert (fe.markdown(events),) == fe.messages(events)


def test_a_seat_whose_joining_was_undone_passes_to_nobody():
    undone = fe.rewind(after(GAME, fe.Join(pc(GAME.rules, "Cy"))), GAME)
    with pytest.raises(fe.UnknownNameError, match="has left the game"):
        fe.abilities(after(undone, fe.Join(npc(GAME.rules, "Cy", hidden=True))), "cy")


def test_the_printed_parts_of_a_game_keep_its_secrets():
    lurker, doom = npc(GAME.rules, "Shade", hidden=True, gear="axe"), fe.SetClock("Doom", size=4, secret=True)
    game = fe.new_game(GAME.rules, [lurker, npc(GAME.rules, "Imp", gear="axe")], manual=True)
    game, _ = fe.play(after(game, doom), fe.Check("shade", "quick"))
    parts = game.characters, game.clocks, game.pending, fe.messages(game.characters)
    printed = f"{parts} {game.pending}".lower()
    assert [word for word in ("shade", "axe", "doom", "imp") if word in printed] == ["imp"]
    assert "Shade" in str(fe.view(game, fe.GM).pending)


@pytest.mark.parametrize("seed", ["", b""])
def test_an_empty_seed_is_refused(seed):
    with pytest.raises(fe.BadValueError, match="seed is empty"):
        fe.new_game(GAME.rules, seed=seed)
    assert isinstance(fe.why_not(GAME, fe.Reseed(seed)), fe.BadValueError)


def test_a_scene_means_the_pc_of_that_name_whatever_id_a_tool_gave_them():
    game, sheet = (
        fe.new_game(GAME.rules, [pc(GAME.rules, "Ann", id="u1")]),
        'name = "Ann", tough = 2, quick = 2, smart = 2',
    )
    for more, ids in (("", ["u1"]), (', id = "twin"', ["u1", "twin"])):
        scene = fe.read_scene(f"characters = [{{ {sheet}{more} }}]")
        assert [who.id for who in fe.next_scene(game, scene)[0]] == ids


def test_the_gms_options_and_a_point_of_flight_are_not_shown():
    dog = npc(GAME.rules, "Dog", controller="ann", flees_when="self.health <= 2")
    game = fe.new_game(GAME.rules, [pc(GAME.rules, "Ann", fortune=fe.Fortune(bad=1)), dog], seed=1)
    assert (fe.view(game, "ann")["dog"].flees_when, "flee" in str(fe.sheet(game, "dog", seat="ann"))) == (
        None,
        False,
    )
    asked, _ = fe.play(game, fe.Check("dog", "quick"))
    assert (len(asked.pending.options), "Redraw" in repr(asked.pending)) == (2, False)


def test_a_start_with_other_sheets_is_another_game():
    one, other = (fe.new_game(GAME.rules, [npc(GAME.rules, "Imp", tough=n)], seed=1) for n in (1, 2))
    with pytest.raises(fe.SaveError, match="another game's"):
        fe.replay(other, [after(one, fe.Harm("imp", 1)).latest])


def test_a_distribution_is_one_message_with_its_chances():
    assert fe.messages(odds.draw(2)) == (fe.markdown(odds.draw(2)),)


@pytest.mark.parametrize("key", ["GM", "ogre"])
def test_a_policy_for_what_can_be_no_seat_is_refused(key):
    with pytest.raises(fe.FortuneError, match="GM"):
        fe.play(GAME, fe.Check("ogre", "quick"), policy={key: fe.Spend()})


def test_the_text_gm_is_not_taken_for_the_gms_seat():
    with pytest.raises(fe.UnknownNameError, match=r"give fe\.GM"):
        fe.view(GAME, "<gm>")
    with pytest.raises(fe.FortuneError, match=r"give fe\.GM"):
        npc(GAME.rules, "Boss", controller="GM")


@pytest.mark.parametrize("hidden_card", [-2, 2])
@pytest.mark.parametrize("whole", [fe.Contest, lambda *parts: fe.Together(parts)], ids=["contest", "group"])
def test_advice_takes_a_check_beside_a_hidden_npc_for_a_plain_one(whole, hidden_card):
    cast = [pc(GAME.rules, "Ann", quick=3, smart=1, fortune=fe.Fortune(1)), GAME["hush"]]
    game, check, hand = (
        fe.new_game(GAME.rules, cast, manual=True),
        fe.Check("ann", "quick"),
        fe.Drew([1, 1, -1]),
    )
    beside = after(game, whole(fe.Check("hush", "quick"), check), fe.Drew([hidden_card]), hand)
    assert odds.rank(beside, "ann") == odds.rank(after(game, check, hand), "ann")


def test_advice_takes_work_on_a_secret_clock_for_a_plain_check():
    ann = pc(GAME.rules, "Ann", quick=3, smart=1, luck=42, fortune=fe.Fortune(2))
    game = after(fe.new_game(GAME.rules, [ann], manual=True), fe.SetClock("Hush", size=4, secret=True))
    plain, task = (
        after(game, fe.Check("ann", "quick", clock=c), fe.Drew([1, 1, -1])) for c in (None, "hush")
    )
    assert odds.rank(task, "ann") == odds.rank(plain, "ann")


def test_advice_and_odds_do_not_name_a_flavors_secret_clock():
    bell = fl.Gear("bell", "Bell", effects=[fl.Ability("Ring", then=[fl.MoveClock("hush", 1)])])
    game = after(
        duel(fl.Clock("hush", "Hush", size=4), bell, ann={"gear": "bell"}), fe.SetClock("hush", secret=True)
    )
    assert "Hush moves" in str(odds.rank(game, "ann", blind=False))
    assert "Hush" not in str(odds.rank(game, "ann"))
    assert [fe.view(end, "ann").clocks for end in odds.move(game, fe.Use("ann", "ring"), by="ann")] == [()]


def test_a_catalogue_does_not_spoil_a_scenes_homebrew():
    rules = fe.read_scene(
        'npcs = [{ template = "hush", hidden = true }]\n[[homebrew.npcs]]\nname = "Hush"'
    ).rules
    assert "Hush" not in str(fe.catalogue(rules))
    assert "Hush" in str(fe.catalogue(rules, flavor="homebrew"))


def test_an_old_npcs_health_is_not_shown_to_whoever_controls_its_namesake():
    game, events = fe.play(GAME, fe.Harm("ogre", 1))
    later = after(game, fe.Leave("ogre"), fe.Join(npc(GAME.rules, "Ogre", controller="ann")))
    assert fe.view_events(later, events, "ann") == game.latest.seen_by("ann") != events


def test_a_players_decision_for_an_npc_does_not_print_what_it_has():
    shield = fl.Gear("hush", "Hush", effects=[fl.Reaction(soak=2)])
    game = duel(shield, orc={"gear": "hush", "controller": "ann"})
    asked, _ = fe.play(game, fe.Harm("orc", 2, direct=False))
    assert "Hush" in str(asked.pending.options[1])
    assert "hush" not in repr(asked.pending).lower()


def test_the_players_rules_leave_out_a_scenes_conditions():
    scene = fe.read_scene('npcs = [{ name = "Imp" }]\n[[homebrew.conditions]]\nname = "Hush"')
    assert "Hush" not in str(fe.rules_summary(scene.rules))


def test_a_view_prints_what_its_seat_sees():
    assert str(fe.view(PAIR[0], "ann")) == "Ann: health 5/5\nDog: health 4/4\nOgre: unhurt"


@pytest.mark.parametrize(("holder", "hinted"), [("ann", True), ("hush", False)])
def test_a_spelling_hint_comes_only_from_ones_own_homebrew(holder, hinted):
    scene = fe.read_scene("""
        characters = [{ name = "Ann", tough = 2, quick = 2, smart = 2 }]
        npcs = [{ name = "Hush", hidden = true }]
        homebrew.hindrances = [{ name = "Deaf", effects = [{ type = "disadvantage", situation = "bells" }] }]
    """)
    game = after(scene.new_game(seed=1), fe.Give(holder, hindrance="deaf"))
    _, told = fe.play(game, fe.Check("ann", "smart", situation="cells"), by="ann")
    assert ("bells" in str(told[0])) == hinted


def test_a_players_name_is_no_seat():
    game = fe.new_game(GAME.rules, [pc(GAME.rules, "Cy Young", id="u1")], seed=1)
    for slip in ({"by": "cy-young"}, {"policy": {"Cy Young": fe.Spend()}}):
        with pytest.raises(fe.SeatError, match="is 'u1'"):
            fe.play(game, fe.Check("u1", "quick"), **slip)
    with pytest.raises(fe.SeatError, match="Ogre is an NPC"):
        fe.legal_moves(after(GAME, fe.Join(pc(GAME.rules, "Ogre", id="u2"))), "Ogre")
    with pytest.raises(fe.SeatError, match="by their ids"):
        after(game, fe.Harm("u1", 1)).latest.seen_by("Cy Young")


def test_a_players_npc_is_on_their_side():
    assert [npc(GAME.rules, "Dog", controller=seat).side for seat in ("ann", fe.GM)] == ["players", "npcs"]


def test_a_supposed_game_is_no_undo():
    with pytest.raises(fe.BadValueError, match="never played"):
        fe.rewind(GAME, next(iter(odds.move(GAME, fe.Check("ann", "smart"), by="ann"))))


def test_a_secret_clock_is_not_printed():
    assert fe.messages(PAIR[0].clocks) == ("a secret clock",)


def test_a_flavors_secret_clock_does_not_come_back_in_the_open():
    game = duel(fl.Clock("alarm", "Alarm", size=4), ann={})
    game = after(game, fe.SetClock("alarm", filled=2, secret=True), fe.RemoveClock("alarm"))
    assert [clock.filled for clock in game.clocks] == [0]
    assert fe.view(after(game, fe.SetClock("alarm", filled=1)), "ann").clocks == ()


def test_the_text_gm_is_a_seat_only_if_a_pc_has_that_id():
    with pytest.raises(fe.UnknownNameError, match=r"give fe\.GM"):
        fe.recap([after(GAME, fe.Harm("ogre", 1)).latest], seat="GM")
    game = after(GAME, fe.Join(pc(GAME.rules, "GM")))
    game, _ = fe.play(game, fe.Harm("ogre", 1), policy={"gm": fe.Spend()})
    assert game.latest.seen_by("gm") == game.latest.seen_by(fe.AUDIENCE)
