"""A game session in brief."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import duel


def logged(game, *moves):
    """The log of these moves. A list is the cards drawn, and a number takes the game back to there."""
    games = [game]
    for move in moves:
        if isinstance(move, int):
            games.append(fe.rewind(games[-1], games[move]))
        else:
            games.append(fe.play(games[-1], fe.Drew(move) if isinstance(move, list) else move)[0])
    return [each.latest for each in games[1:]]


def test_a_recap_tells_the_story_and_counts_for_each_pc():
    log = logged(
        duel(ann={"luck": 42, "gear": "sword"}, elf={}, manual=True),
        *(fe.ChangeStory("ann", "A rope"), fe.SetClock("Alarm", size=1, filled=1), fe.StartEncounter()),
        *(fe.Attack("ann", "orc"), [1, 1], fe.AddDegree(), fe.Accept()),
        *(fe.Attack("elf", "ann"), [1, 1], fe.Accept()),
        *(fe.Attack("ann", "elf"), [-1, -1], fe.Accept(), fe.Withdraw("elf"), fe.EndEncounter()),
        *(fe.BurnLuck("ann", 3, "A storm"), fe.Rest()),
    )
    recap = fe.recap(log)
    assert recap.story == (
        "Ann loses 1 Luck Point (A rope; now 3).",
        "The clock Alarm stands at 1 of 1, and is full.",
        "A fight lasts 2 rounds. The party wins. Down: Orc. Fled or yielded: Elf.",
        "Ann burns 3 Luck (A storm; now Luck 39, 2 Luck Points).",
    )
    assert str(recap).endswith(
        "Ann passes 1 of 2 checks, takes 2 damage, regains 2 health, gains 1 good fortune, "
        "gains 1 bad fortune, spends 2 of their Luck Points and burns 3 Luck."
    )
    assert fe.recap([fe.dumps(entry) for entry in (*log, log[0])]) == recap


def test_health_that_is_paid_is_no_damage():
    bleed = fl.Edge(
        "bleed", "Bleed", effects=fl.Ability(cost=fl.Price(health=2), then=fl.ChangeFortune(good=1))
    )
    log = logged(duel(bleed, ann={"edge": "bleed"}), fe.Use("ann", "bleed"), fe.Harm("ann", 1, direct=True))
    assert "Ann takes 1 damage" in str(fe.recap(log))


def test_it_says_who_won_only_if_someone_did_and_how_a_clock_was_left():
    start = fe.SetClock("Escape", size=6, filled=2), fe.StartEncounter(), fe.Attack("ann", "orc"), [-1, 1]
    for more, words in (((), ""), ((fe.Kill("ann"),), " The party is beaten.")):
        story = fe.recap(logged(duel(manual=True), *start, *more)).story
        assert story[0].partition(" Down")[0] == f"A fight lasts 1 round.{words}"
        assert story[-1] == "The clock Escape stands at 2 of 6."


def test_the_party_has_not_won_while_a_foe_stands_who_never_came_to_blows():
    moves = fe.StartEncounter(), fe.Attack("ann", "orc"), [2, 1], fe.EndTurn()
    (line,) = fe.recap(logged(duel(ann={"gear": "sword"}, elf={}, manual=True), *moves)).story
    assert line == "A fight lasts 1 round. Down: Orc."


def damage(*moves):
    return [each["damage"] for each in fe.recap(logged(duel(), *moves)).figures.values()]


def test_it_is_of_the_last_game_session_without_what_was_undone():
    one, two, anew = fe.Harm("ann", 1), fe.Harm("ann", 2), fe.NewSession()
    assert damage(one, anew, two) == damage(one, anew, two, anew) == damage(one, 0, two) == [2]
    assert damage(one, anew, 1, two) == damage(one, two, 0, 2) == [3]
    assert (damage(one, 0), str(fe.recap([]))) == ([], "Nothing has happened yet.")


def test_it_keeps_secrets_from_all_but_the_gm():
    secrets = fe.Kill("elf"), fe.SetClock("Doom", size=1, filled=1, secret=True), fe.Give("orc", gear="axe")
    log = logged(duel(elf={"hidden": True}), *secrets)
    assert [len(fe.recap(log, seat=seat).story) for seat in ("ann", fe.OPEN_TABLE, fe.GM)] == [0, 1, 3]
    assert not fe.recap(log)


def test_it_refuses_a_log_with_a_gap_or_another_games_row():
    log = logged(duel(), *[fe.Harm("ann", 1)] * 3)
    with pytest.raises(fe.SaveError, match="no entry for revision 2"):
        fe.recap(log[::2])
    with pytest.raises(fe.SaveError, match="does not follow"):
        fe.recap([*logged(duel(), fe.Harm("orc", 1)), *log[1:]])
    with pytest.raises(fe.SaveError, match="another game's"):
        fe.recap([*log[:2], logged(duel(elf={}), *[fe.Harm("ann", 1)] * 3)[2]])


def test_it_takes_only_entries_and_seats():
    with pytest.raises(fe.SaveError, match="Entry 1 of the log"):
        fe.recap(["a row"])
    with pytest.raises(fe.SeatError):
        fe.recap(logged(duel(), fe.Harm("ann", 1)), seat=None)
