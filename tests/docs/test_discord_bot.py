"""The example bot, through discord.py's own command tree, views and dispatch."""

import asyncio
import logging
import sqlite3
import threading
import time

import aiohttp
import pytest

import fortune_engine as fe
from fake_discord import BOT, COMMAND, Discord
from fortune_engine import odds

ROAD, CRYPT, BRIDGE = sorted((BOT.parent / "adventure").glob("*.toml"))
LOOK, NOT_NOW = "Look and choose", "not one of your choices now"
PARTY = """
[[characters]]
name = "Ann"
tough = 2
quick = 3
smart = 1
luck = 100
gear = "sword"

[[characters]]
name = "Brother Bo"
tough = 2
quick = 2
smart = 2
"""
OGRE = '[[npcs]]\nname = "Ogre"\nmax_health = 77\n'
HOWL = """
edge = "Howl"

[[homebrew.edges]]
name = "Howl"

[[homebrew.edges.effects]]
type = "on"
moment = "turn-end"
then = [{ type = "call-check", attribute = "smart", aim = "foes" }]
"""
# With this seed Ann's first attack succeeds, so she is asked whether to add a degree.
SEED = 1
BURN = "Add a degree (1 Luck burned)"
SUGGESTING = [("do", "move"), ("sheet", "who"), ("join", "who")]
ASKING = [
    *(("look", {}), ("advice", {}), ("do", {"move": "Attack Lurker (Sword)"})),
    *((name, {"who": who}) for name in ("sheet", "join") for who in ("ogre", "lurker", "lurkr")),
]


@pytest.fixture
def discord(tmp_path, monkeypatch, caplog):
    new_game = fe.Scene.new_game
    monkeypatch.setattr(fe.Scene, "new_game", lambda scene: new_game(scene, seed=SEED))
    monkeypatch.setenv("FORTUNE_DATABASE", str(tmp_path / "campaigns.db"))
    with asyncio.Runner() as runner:
        discord = Discord(runner)
        monkeypatch.setattr(aiohttp, "ClientSession", lambda **_: discord)
        discord.start()
        yield discord
        discord.stop()
    # discord.py logs whatever a command or a button raises, and goes on.
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def upload(discord, tmp_path):
    def upload(text, user="gil", **options):
        (file := tmp_path / "scene.toml").write_text(text, encoding="utf-8")
        return discord.command(user, "scene", file=file, **options)

    return upload


@pytest.fixture
def begin(discord, upload):
    """Seat Amy and Ben, start the fight, and give Amy's buttons."""

    def begin(scene=PARTY + OGRE, **options):
        upload(scene, **options)
        discord.command("amy", "join", who="ann")
        discord.command("ben", "join", who="brother bo")
        *_, started, _ = discord.command("gil", "do", move="start encounter")
        return discord.press("amy", started, LOOK)[-1]

    return begin


def saved(discord, channel=1):
    return fe.loads(discord.bot.sql("SELECT game FROM campaigns WHERE channel = ?", channel)[0][0])


def text(messages):
    return "\n".join(each.text for each in messages)


def test_it_is_short_enough_to_read():
    assert len(BOT.read_text(encoding="utf-8").splitlines()) < 247


def test_the_adventure_is_played_through_with_a_restart_in_mid_decision(discord):
    users = {"berrin": "ben", "ilsa": "amy", "brother-odo": "cy"}
    restarts = []

    def play_on():
        """Whoever is up presses the channel's last button, and then their best one."""
        while (game := saved(discord)).pending or game.turn:
            assert game.round < 50
            user = users[game.pending.who if game.pending else game.turn]
            mine = discord.messages[-1]
            if mine.reader != user or not mine.buttons:
                news = next(each for each in reversed(discord.messages) if each.reader is None)
                mine = discord.press(user, news, LOOK)[-1]
            if game.pending and not restarts:
                restarts.append(game.revision)
                discord.start()
            discord.press(user, mine, next(iter(mine.buttons)))
            assert saved(discord).revision > game.revision

    def fight():
        discord.command("gil", "do", move=discord.suggestions("gil", "do", move="start")["Start encounter"])
        play_on()
        if rest := discord.suggestions("gil", "do", move="rest").get("Rest"):
            discord.command("gil", "do", move=rest)

    discord.command("gil", "scene", file=ROAD)
    for user, typed in [("ben", "berr"), ("amy", "ILSA"), ("cy", "odo")]:
        (who,) = discord.suggestions(user, "join", who=typed).values()
        assert "Tough 2" in text(discord.command(user, "join", who=who))
    fight()

    assert "Sexton: health 5/5, hidden" in text(discord.command("gil", "scene", file=CRYPT))
    discord.command("gil", "group", attribute="quick", situation="sneaking")
    play_on()
    assert "Sexton" not in text(each for each in discord.messages if each.reader != "gil")
    fight()

    discord.command("gil", "scene", file=BRIDGE)
    assert "Bell Clapper" in text(discord.command("gil", "sheet", who="toll troll"))
    assert "Bell Clapper" not in text(discord.command("amy", "sheet", who="toll troll"))
    discord.start()
    fight()

    story = text(each for each in discord.messages if each.reader is None)
    assert restarts
    assert NOT_NOW not in text(discord.messages)
    for beat in [
        *("The Road to Marrow Ford", "Brother Odo has a player.", "The encounter ends."),
        *("A new scene begins: The Crypt of the Ringers.", "Creaking Knees -1", "The group "),
        *("surprised: Berrin, Brother Odo and Ilsa.", "Sexton is revealed.", "The encounter ends."),
        *("A new scene begins: The Bell under the Bridge.", "Toll Troll", "The encounter ends."),
    ]:
        assert beat in story
        story = story.partition(beat)[2]


def test_a_mages_buttons_hold_a_fireball_at_several(discord):
    discord.command("gil", "scene", file=ROAD)
    discord.command("amy", "join", who="ilsa")
    discord.command("gil", "do", move="start encounter")
    while saved(discord).turn != "ilsa" or saved(discord).pending:
        (mine,) = discord.command("gil", "look")
        discord.press("gil", mine, "End turn" if "End turn" in mine.buttons else next(iter(mine.buttons)))
    (mine,) = discord.command("amy", "look")
    fireball = next(label for label in mine.buttons if label.startswith("Fireball on Gutter Goblin 1, "))
    assert not [label for label in mine.buttons if label.startswith("Attack Berrin")]
    assert "Gutter Goblin 3 and Gutter Goblin 4" in text(discord.command("amy", "advice"))
    assert "Gutter Goblin 3 and Gutter Goblin 4." in text(discord.press("amy", mine, fireball))


def test_a_restart_in_mid_decision_changes_nothing(discord, begin):
    asked = discord.press("amy", begin(), "Attack Ogre (Sword)")[-1]
    expected, _ = fe.play(saved(discord), fe.AddDegree(burn=True))
    discord.start()
    discord.press("amy", asked, BURN)
    assert saved(discord) == expected
    assert asked.buttons == {}


def test_two_presses_at_once_pay_once(discord, begin):
    asked = discord.press("amy", begin(), "Attack Ogre (Sword)")[-1]
    replies = discord.send(*(discord.pressing("amy", asked, BURN) for _ in range(2)))
    assert [each.reader for each in replies if NOT_NOW in each.text] == ["amy"]
    assert saved(discord)["ann"].luck.score == 99


def test_moves_at_once_are_all_kept(discord, upload):
    upload(PARTY + OGRE)
    discord.command("ben", "join", who="brother-bo")
    discord.send(*(discord.typed(COMMAND, "gil", "do", 1, {"move": "New session"}) for _ in range(5)))
    assert saved(discord).revision == 5


@pytest.mark.parametrize("afresh", [False, True], ids=["next scene", "next campaign"])
def test_a_button_is_stale_though_the_same_move_is_on_offer_again(discord, begin, afresh):
    old = begin()
    new = begin(PARTY + OGRE, afresh=afresh)
    before = saved(discord)
    assert list(old.buttons) == list(new.buttons)
    assert NOT_NOW in text(discord.press("amy", old, "Attack Ogre (Sword)"))
    assert saved(discord) == before


def test_discord_is_answered_while_the_engine_is_still_at_work(discord, begin, monkeypatch):
    mine, autoplay, waited = begin(), odds.autoplay, []
    both = discord.pressing("amy", mine, "End turn"), discord.typed(COMMAND, "ben", "look", 1, {})

    def slow(game, seats, **keywords):
        time.sleep(0.2)
        answered = all(discord.interactions[each["token"]].answer for each in both)
        waited.append((answered, threading.current_thread() is threading.main_thread()))
        return autoplay(game, seats, **keywords)

    monkeypatch.setattr(odds, "autoplay", slow)
    discord.send(*both)
    assert waited == [(True, False)]


def test_npcs_play_themselves_and_nobody_is_asked_only_to_burn_luck(discord, begin):
    begin(PARTY.replace("luck = 100", "luck = 9") + OGRE + HOWL)
    discord.command("amy", "do", move="end turn")
    story = text(discord.command("ben", "do", move="end turn"))
    assert "Ann checks Smart" in story
    assert "Ogre attacks" in story
    assert "Round 2 begins." in story


def test_secrets_change_nothing_that_a_player_or_the_channel_gets(discord, begin):
    def evening(npcs):
        start = len(discord.messages)
        mine = begin(PARTY + npcs, afresh=True)
        got = [list(discord.suggestions("amy", name, **{key: ""})) for name, key in SUGGESTING]
        for user in ("amy", "eve"):
            for name, options in ASKING:
                discord.command(user, name, **options)
        discord.press("amy", mine, "End turn")
        return got, [
            (m.reader, m.text, list(m.buttons)) for m in discord.messages[start:] if m.reader != "gil"
        ]

    begin()
    secrets = 'tough = 5\ngear = "heavy-armor"\ntags = "undead"\n[[npcs]]\nname = "Lurker"\nhidden = true'
    assert evening(OGRE) == evening(OGRE.replace("77", "3") + secrets)
    assert "Lurker" in discord.suggestions("gil", "sheet", who="lur")
    assert "Lurker is revealed." in text(discord.command("gil", "do", move="Reveal Lurker"))


def test_what_is_refused_changes_nothing_and_only_its_sender_hears(discord, begin, upload):
    mine = begin()
    before = discord.bot.sql("SELECT * FROM campaigns")
    for user, replies, cause in [
        ("ben", discord.command("ben", "do", move=mine.buttons["End turn"]), NOT_NOW),
        ("eve", discord.command("eve", "do", move="End turn"), NOT_NOW),
        ("ben", discord.command("ben", "do", move="End encounter"), NOT_NOW),
        ("ben", discord.command("ben", "advice"), "not waiting for you"),
        ("ben", discord.command("ben", "group", attribute="quick"), "is for the GM to make"),
        ("eve", discord.command("eve", "join", who="ann"), "a PC whom nobody plays"),
        ("eve", discord.command("eve", "join", who="ogre"), "a PC whom nobody plays"),
        ("eve", upload(OGRE, "eve", afresh=True), "Only this channel's GM"),
        ("gil", upload('[[npcs]]\nname = "Orc"\ntuogh = 2'), "Did you mean 'tough'?"),
        ("gil", upload('[[npcs]]\nname = "Ann"'), "has the id 'ann'"),
        ("gil", upload(f'flavors = ["./mine.toml"]\n{OGRE}'), "mine.toml"),
        ("gil", upload("#" * 1_000_001), "under 1 MB"),
        ("amy", discord.command("amy", "look", channel=2), "no campaign here"),
    ]:
        assert [(each.reader, cause in each.text) for each in replies] == [(user, True)], cause
    assert discord.bot.sql("SELECT * FROM campaigns") == before


def test_channels_keep_their_own_games_and_seats(discord, begin, upload):
    begin()
    before = saved(discord)
    assert "77/77" in text(upload(PARTY + OGRE, "amy", channel=2))
    assert "77/77" not in text(discord.command("gil", "look", channel=2))
    assert {each.channel for each in discord.command("amy", "do", channel=2, move="New session")} == {2}
    assert saved(discord) == before


def test_a_crowd_with_long_names_fits_discords_limits_and_pings_nobody(discord, begin):
    mine = begin(f'{PARTY}[[npcs]]\nname = "@everyone {"*long* " * 20}"\ncount = 30')
    assert len(mine.buttons) == len(discord.suggestions("amy", "do", move="attack")) == 25
    assert len(discord.command("amy", "look")) > 1
    assert "@everyone" not in "".join(each.data["content"] for each in discord.messages)
    assert "Ann attacks" in text(discord.press("amy", mine, next(iter(mine.buttons))))


def test_a_channel_that_it_may_not_post_in_is_named_as_the_cause(discord, upload):
    discord.may_post = False
    assert "Missing Permissions" in text(upload(PARTY))


def test_the_story_that_could_not_be_posted_is_told_once_when_it_can_be(discord, begin):
    mine = begin()
    discord.may_post = False
    discord.press("amy", mine, "Attack Ogre (Sword)")
    discord.may_post = True
    assert ["Ann attacks Ogre" in text(discord.command("ben", "look")) for _ in range(2)] == [True, False]


def test_an_attachment_that_fails_and_a_database_that_fails_get_an_answer(discord, upload, monkeypatch):
    def locked(*_):
        raise sqlite3.OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", locked)
        assert "database is locked" in text(upload(PARTY))
    monkeypatch.setattr(discord, "get", lambda url: _cut_off())
    assert "the line went dead" in text(upload(PARTY))


def _cut_off():
    raise ConnectionError("the line went dead")


def test_a_pc_with_a_very_long_name_can_be_picked_from_a_list(discord, upload):
    upload(PARTY.replace("Ann", "Ann " * 40))
    (who,) = discord.suggestions("amy", "join", who="ann").values()
    assert "has a player" in text(discord.command("amy", "join", who=who))
    assert "Quick 3" in text(discord.command("amy", "sheet", who=who))


def test_it_is_offered_only_to_servers(discord):
    assert {tuple(each["integration_types"]) for each in discord.commands.values()} == {(0,)}
