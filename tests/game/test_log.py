"""The log: one entry a call, which any seat can be shown later, and which replays a campaign."""

import json

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.storage import saves
from helpers import after, duel, npc, plugin, reloaded

CRYPT = fe.read_scene("""
title = "The Crypt"
flavors = ["horror"]
surprised = "party"
house_rules = { ties_succeed = true }
homebrew.gear = [{ name = "Bone", rating = 1 }]
npcs = [{ name = "Ghoul", gear = "Bone", max_health = 30 }, { name = "Lurker", hidden = true }]
""")


def campaign(start):
    """The game after each call of every kind."""
    games = [start]
    for call in (
        lambda game: fe.play(game, fe.Attack("ann", "orc"), by="ann")[0],
        lambda game: fe.play(game, fe.Accept())[0] if game.pending else game,
        lambda game: fe.play(game, fe.Reseed())[0],
        lambda game: fe.next_scene(game, CRYPT)[0],
        lambda game: fe.play(game, fe.StartEncounter())[0],
        lambda game: odds.autoplay(game, [fe.GM], policy=fe.Spend())[0],
        lambda game: odds.autoplay(game, [fe.GM])[0],
        lambda game: fe.rewind(game, reloaded(games[1])),
        lambda game: fe.rewind(game, games[6]),
        lambda game: fe.play(game, fe.UseRealCards())[0],
        lambda game: fe.play(game, fe.Leave("ann"))[0],
    ):
        games.append(call(games[-1]))
    return games


START = duel(fl.Gear("charm", "Charm"), ann={"luck": 42, "gear": "charm", "quick": 3, "smart": 1}, bob={})
GAMES = campaign(START)
ROWS = [fe.dumps(game.latest) for game in GAMES]


@pytest.mark.parametrize("calls", range(len(GAMES)))
def test_the_log_replays_to_each_game_from_the_start_and_from_any_save(calls):
    assert fe.replay(START, ROWS[: calls + 1]) == GAMES[calls]
    assert fe.replay(START, [game.latest for game in GAMES[: calls + 1]]) == GAMES[calls]
    assert fe.replay(reloaded(GAMES[calls]), ROWS) == GAMES[-1]


def test_a_call_is_one_revision_and_a_save_keeps_its_entry():
    revisions = list(dict.fromkeys(game.revision for game in GAMES))
    assert revisions == list(range(len(revisions)))
    assert [fe.loads(row) for row in ROWS] == [reloaded(game).latest for game in GAMES]


def test_a_row_holds_only_the_sheets_that_changed_and_not_the_generators_key():
    crowd = fe.new_game(START.rules, [*START, *(npc(START.rules, f"Imp {n}") for n in range(200))])
    row = fe.dumps(after(crowd, fe.Harm("orc", 1)).latest)
    assert len(row) < len(fe.dumps(crowd)) / 50
    assert json.loads(fe.dumps(crowd))["game"]["rng"]["key"] not in row


@pytest.mark.parametrize(
    ("start", "rows"),
    [
        (START, ROWS[:3] + ROWS[4:]),
        (fe.play(START, fe.Harm("bob", 1))[0], ROWS[2:]),
        (fe.new_game(START.rules, START), ROWS),
        (duel(), ROWS),
    ],
    ids=["a gap", "another branch", "another seed", "another cast"],
)
def test_a_log_that_does_not_lead_on_from_the_game_is_refused(start, rows):
    with pytest.raises(fe.SaveError, match="another game's"):
        fe.replay(start, rows)


def test_a_log_that_ends_before_the_start_is_refused():
    with pytest.raises(fe.SaveError, match="ends at revision 1, before the start"):
        fe.replay(GAMES[3], ROWS[:2])


def test_rows_of_two_branches_are_not_spliced():
    second = after(START, fe.Harm("orc", 1), fe.Harm("bob", 1)).latest
    with pytest.raises(fe.SaveError, match="does not follow"):
        fe.replay(START, [after(START, fe.Harm("orc", 2)).latest, second])
    with pytest.raises(fe.SaveError, match="does not follow"):
        fe.replay(START, [after(odds.with_house_rules(START, ties_succeed=True), fe.Harm("orc", 1)).latest])


def test_rows_may_come_in_any_order():
    assert fe.replay(START, ROWS[::-1]) == fe.replay(START, ROWS)


def test_a_row_that_the_game_has_passed_must_still_be_its_own():
    with pytest.raises(fe.SaveError, match="Entry 1 of the log: It is another game's"):
        fe.replay(GAMES[-1], [after(fe.new_game(START.rules, START), fe.Harm("bob", 1)).latest])
    with pytest.raises(fe.SaveError, match="a second entry for revision 1"):
        fe.replay(GAMES[1], [after(START, fe.Harm("bob", 1)).latest])


def test_two_different_entries_for_one_revision_are_refused():
    with pytest.raises(fe.SaveError, match="a second entry for revision 1"):
        fe.replay(START, [ROWS[1], fe.play(START, fe.Harm("bob", 1))[0].latest])


def test_an_undo_with_its_games_swapped_is_refused():
    with pytest.raises(fe.BadValueError, match="Give the current game first"):
        fe.rewind(START, GAMES[1])


def test_a_damaged_row_is_named():
    with pytest.raises(fe.SaveError, match=r"Entry 2 of the log: .*not LogEntry"):
        fe.replay(START, [ROWS[0], fe.dumps(START["bob"].fortune)])
    with pytest.raises(fe.SaveError, match="names 'zed', who is not in this game"):
        fe.replay(START, [ROWS[1].replace('"cast":null', '"cast":["zed"]')])


def test_a_flavor_that_a_scene_added_and_that_is_not_installed_must_be_given():
    extra = plugin("extra", fl.Gear("bell", "Bell"))
    game, _ = fe.next_scene(START, fe.read_scene('npcs = [{ name = "Imp", gear = "bell" }]', plugins=[extra]))
    with pytest.raises(fe.MissingContentError, match="extra"):
        fe.replay(START, [game.latest])
    assert fe.replay(START, [game.latest], game.rules) == game


def test_an_undo_is_something_that_happened():
    assert str(GAMES[8].latest) == "The GM takes the game back to revision 1."


def test_an_entry_is_shown_with_no_game_as_each_seat_could_see_it_then():
    game = duel(orc={"controller": "ann"}, bob={})
    entry = fe.loads(fe.dumps(fe.play(game, fe.Harm("orc", 1))[0].latest))
    seats = fe.GM, "Ann", "bob", "stranger", fe.AUDIENCE
    assert [entry.seen_by(seat)[-1].health for seat in seats] == [4, 4, None, None, None]
    assert str(entry).endswith("Orc takes 1 damage.")
    assert repr(entry) == "<LogEntry for revision 1>"


def test_what_befell_a_pc_stays_in_the_log_when_they_leave_in_the_same_call():
    parting = fl.Edge("parting", "Parting", effects=fl.On("encounter-end", fl.DealHarm(1)))
    game = after(
        duel(parting, elf={"controller": "ann", "side": "npcs", "edge": "parting"}), fe.StartEncounter()
    )
    game, _ = fe.next_scene(game, fe.read_scene('npcs = [{ name = "Imp" }]'))
    assert "elf" not in game
    assert [event.health for event in game.latest.seen_by("ann") if isinstance(event, ev.Hurt)] == [4]


def test_a_huge_entry_is_left_out_of_a_save_that_it_would_make_too_large(monkeypatch):
    game = GAMES[6]
    size = len(fe.dumps(game))
    monkeypatch.setattr(saves, "is_too_large", lambda text: len(text) >= size)
    loaded = fe.loads(fe.dumps(game), game.rules)
    assert loaded.latest.events == ()
    assert attrs.evolve(loaded, entry=game.latest) == game
