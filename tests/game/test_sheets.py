"""A sheet has all that a player needs, in fields and in words, and no secret."""

import html
import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc, rules_with

RULES = rules_with(
    fl.CharacterType("guard", "Guard", "You watch.", gear=["wand"], counters={"mud": 2}),
    fl.Edge("ace", "Ace", effects=[fl.Advantage(situation="piloting")]),
    fl.Power("zap", "Zap", effects=[fl.Ability(attribute="smart", rating=1)]),
    fl.Hindrance("sun-shy", "Sun Shy", "The secret."),
    fl.Gear("wand", "Wand", rating=1, ranged=True, uses=3),
    fl.Condition("dizzy", "Dizzy", wound=True),
    fl.Condition("bent", "Bent", on_item=True),
    fl.Counter("mud", "Mud", maximum=6),
    fl.GenreRule("gloom", "Gloom", effects=[fl.Disadvantage(situation="seeing")]),
    fl.Npc("vampire", "Vampire", tough=4, hindrances=["sun-shy"], gear=["wand"], tags=["undead"]),
)
LUCK = fe.Luck(32, points=1, lucky=[9, 7, 8], unlucky=[60, 50])
ANN = attrs.evolve(
    pc(RULES, "Ann", type="guard", edge="ace", luck=LUCK, fortune=fe.Fortune(1, 2), health=3),
    gear=(fe.Item("test:wand", 3), fe.Item("test:wand", 1, (fe.Status("test:bent"),))),
    conditions=(fe.Status("test:dizzy", 2),),
    temporary_health=2,
)
BUTLER = npc(RULES, "Butler", template="vampire", counters={"mud": 5})
GAME = fe.new_game(RULES, [ANN, BUTLER], seed=1)


def read(marked):
    """The lines that a reader sees. Only the sheet's own bold and italics may be markup."""
    page = MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(marked).strip()
    lines = page.removeprefix("<p>").removesuffix("</p>").split("<br />\n")
    plain = [re.sub(r"^<(strong|em)>(.*)</\1>$", r"\2", line) for line in lines]
    assert "<" not in "".join(plain)
    return [html.unescape(line).replace("\u200b", "") for line in plain]


def test_the_facts_are_in_fields():
    sheet = fe.sheet(GAME, "ANN")
    assert (sheet.id, sheet.type.name, sheet.quick, sheet.own_quick) == ("ann", "Guard", 2, 2)
    assert (sheet.health, sheet.max_health, sheet.temporary_health) == (3, 5, 2)
    assert (sheet.fortune, sheet.luck) == (fe.Fortune(1, 2), LUCK)
    assert [(e.id, e.situations) for e in sheet.edges] == [("test:ace", ("piloting",))]
    assert [(g.number, g.uses, g.maximum, g.rating) for g in sheet.gear] == [(1, 3, 3, 1), (2, 1, 3, 1)]
    assert [[c.id for c in g.conditions] for g in sheet.gear] == [[], ["test:bent"]]
    assert [(c.id, c.turns, c.wound) for c in sheet.conditions] == [("test:dizzy", 2, True)]
    assert [(c.id, c.value, c.maximum) for c in sheet.counters] == [("test:mud", 2, 6)]
    assert [rule.id for rule in sheet.genre_rules] == ["test:gloom"]


def test_the_text_says_each_fact():
    lines = [line.strip() for line in str(fe.sheet(GAME, "ann")).splitlines() if "  - " not in line]
    assert lines == [
        "Ann (Guard, side: players)",
        "Tough 2, Quick 2, Smart 2",
        "health 3/5, 2 temporary health, Dizzy for 2 turns, Mud 2; fortune 1 good, 2 bad; Luck 32, 1 point",
        "Lucky: 7, 8, 9; Unlucky: 50, 60",
        "Type: Guard",
        "You watch.",
        "Edge: Ace",
        "Gear: Wand #1 (3 uses left)",
        "Gear: Wand #2 (1 use left, Bent)",
        "Condition: Bent",
        "Condition: Dizzy for 2 turns",
        "Counter: Mud 2 of 6",
        "Genre rule: Gloom",
    ]
    assert f"    - {fl.Advantage(situation='piloting')}" in str(fe.sheet(GAME, "ann")).splitlines()


def test_an_npc_has_no_fortune_and_no_genre_rules():
    sheet = fe.sheet(GAME, "butler", seat=fe.GM)
    assert (sheet.fortune, sheet.genre_rules, sheet.tags) == (None, (), ("undead",))


def test_a_power_gives_the_id_that_a_move_takes():
    game = fe.new_game(RULES, [pc(RULES, "Bo", edge="zap"), BUTLER])
    (zap,) = fe.sheet(game, "bo").edges
    assert (zap.power, zap.noun) == (True, "Power")
    assert fe.why_not(game, fe.Use("bo", zap.abilities[0].id, "butler")) is None


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"health": 0}, "down", "down"),
        ({"health": 0, "dead": True}, "dead", "dead"),
        ({"health": 0, "away": True}, "away", "out of play"),
        ({"health": 0, "ignoring_wound": True}, "ignoring_wound", "ignoring the wound"),
    ],
)
def test_a_fallen_character_is_in_one_state(changes, field, words):
    sheet = fe.sheet(RULES, attrs.evolve(pc(RULES, "Bo", luck=40), **changes))
    assert [each for each in ("down", "dead", "away", "ignoring_wound") if getattr(sheet, each)] == [field]
    assert sheet.state == ("health 0/5", words)


def test_a_shape_changes_the_attributes_and_leaves_their_own():
    rules = rules_with(fl.Condition("wolf", "Wolf", effects=[fl.SetAttributes(quick=4)]))
    game = after(fe.new_game(rules, [pc(rules, "Bo")]), fe.SetCondition("bo", "wolf"))
    for sheet in (fe.sheet(game, "bo"), fe.sheet(rules, game["bo"])):
        assert (sheet.quick, sheet.own_quick) == (4, 2)
        assert sheet.lines[0] == "Tough 2, Quick 4 (normally 2), Smart 2"


def test_a_controlled_character_names_their_master():
    gaze = fl.Edge("gaze", "Gaze", effects=[fl.Ability(then=[fl.TakeControl("charmed")])])
    game = after(
        duel(gaze, fl.Condition("charmed", "Charmed"), orc={"edge": "gaze"}), fe.Use("orc", "gaze", "ann")
    )
    sheet = fe.sheet(game, "ann", seat="ann")
    assert (sheet.controlled, sheet.master.id, sheet.side, sheet.controller) == (True, "orc", "npcs", fe.GM)
    assert sheet.state == ("health 5/5", "controlled by Orc", "Charmed")
    assert fe.sheet(game.rules, game["ann"]).state[1] == "controlled"


def test_the_gm_is_told_who_is_hidden():
    lurker = fe.sheet(RULES, npc(RULES, "Lurker", hidden=True))
    assert (lurker.hidden, lurker.state) == (True, ("health 5/5", "hidden"))


def test_missing_content_is_shown_as_inert():
    game = fe.loads(fe.dumps(GAME), fe.load_rules(), keep_missing=True)
    sheet = fe.sheet(game, "ann")
    assert all(entry.missing for entry in sheet.entries)
    assert (sheet.gear[1].label, sheet.counters[0].label) == ("wand #2 (1 use left, bent)", "mud 2")
    assert "The rules lack test:ace, so it does nothing." in str(sheet)


def test_npcs_that_differ_only_in_secrets_look_the_same_to_a_player():
    plain = fe.new_game(RULES, [ANN, npc(RULES, "Butler")])
    sheet = fe.sheet(GAME, "butler", seat="ann")
    assert sheet == fe.sheet(plain, "butler", seat="ann")
    assert (sheet.secret, sheet.health) == (True, None)
    assert str(sheet) == "Butler (side: npcs)\n  unhurt"


@pytest.mark.parametrize("seat", ["ann", fe.AUDIENCE])
@pytest.mark.parametrize("name", ["lurker", "lurkr", "zzz"])
def test_a_hidden_npc_is_as_unknown_as_in_a_game_without_it(seat, name):
    errors = set()
    for game in (GAME, fe.new_game(RULES, [ANN, npc(RULES, "Lurker", hidden=True), BUTLER])):
        with pytest.raises(fe.UnknownNameError) as caught:
            fe.sheet(game, name, seat=seat)
        errors.add(str(caught.value))
    assert len(errors) == 1


def test_a_hidden_twin_changes_nothing_for_the_audience():
    game = fe.new_game(RULES, [ANN, BUTLER, npc(RULES, "Butler", id="twin", hidden=True)])
    assert fe.sheet(game, "Butler", seat=fe.AUDIENCE) == fe.sheet(GAME, "butler", seat="ann")
    assert fe.sheet(game, "ann", seat=fe.AUDIENCE) == fe.sheet(GAME, "ann")


def test_a_player_sees_an_npcs_conditions_but_not_how_long_they_last():
    dizzy = attrs.evolve(BUTLER, health=1, conditions=(fe.Status("test:dizzy", 2),))
    assert fe.sheet(fe.new_game(RULES, [ANN, dizzy]), "butler", seat="ann").state == ("hurt", "Dizzy")


def test_a_player_reads_every_pc_and_the_npcs_that_they_control():
    game = fe.new_game(RULES, [ANN, pc(RULES, "Bo"), npc(RULES, "Dog", controller="bo")])
    for who in ("ann", "dog"):
        assert fe.sheet(game, who, seat="bo") == fe.sheet(game, who, seat=fe.GM)
    assert fe.sheet(game, "dog", seat="ann").secret


@pytest.mark.parametrize(
    "thing", [fe.sheet(GAME, "ann"), fe.sheet(GAME, "butler", seat="ann"), fe.catalogue(RULES)]
)
def test_json_gives_it_back(thing):
    assert fe.loads(fe.dumps(thing), expect=type(thing)) == fe.from_data(fe.to_data(thing)) == thing


@settings(max_examples=40)
@given(st.text("a1.)-+#>*_`~|[]<&\\!:@ ", max_size=10))
def test_a_users_text_shows_as_typed_in_markdown(typed):
    name = f"{typed}x{typed}"
    sheet = fe.sheet(RULES, pc(RULES, name, gear=fe.Homebrew(name, description=name)))
    lines = [re.sub("^- ", "\N{BULLET} ", line[4:]) for line in str(sheet).splitlines()[-1:]]
    assert read(fe.markdown(sheet)) == [
        f"{sheet.name} (side: players)",
        *sheet.lines,
        f"Gear: {name.rstrip()}",
        " ".join(name.split()),
        "Genre rule: Gloom",
        *lines,
    ]


def test_a_users_text_forges_no_line_and_pings_nobody():
    sheet = attrs.evolve(fe.sheet(GAME, "ann"), name="@everyone\nhealth 9/9\x1b[2J")
    for text in (str(sheet), fe.markdown(sheet)):
        assert len(text.splitlines()) == len(str(fe.sheet(GAME, "ann")).splitlines())
        assert "\x1b" not in text
    assert "@everyone" not in fe.markdown(sheet)


@pytest.mark.parametrize("size", [20, 60, 2_000])
def test_messages_fit_and_lose_no_letter(size):
    things = [fe.sheet(GAME, "ann"), fe.catalogue(RULES)]
    packed = fe.messages(things, size)
    assert max(map(len, packed)) <= size

    def letters(texts):
        return re.sub(r"[\s\N{BULLET}]", "", "".join(line for text in texts for line in read(text)))

    assert letters(packed) == letters(map(fe.markdown, things))


def test_an_entry_is_not_split_between_messages():
    starts = [read(message)[0] for message in fe.messages(fe.sheet(GAME, "ann"), 220)[1:]]
    assert starts
    assert all(re.match(r"(Type|Edge|Gear|Condition|Counter|Genre rule): ", start) for start in starts)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fe.sheet(GAME, "anne"), "Did you mean 'ann'"),
        (lambda: fe.sheet(GAME, "ann", seat="zed"), "no character called 'zed'"),
        (lambda: fe.sheet(GAME, ANN), "A character's id must be"),
        (lambda: fe.sheet(RULES, "ann"), "in place of a game"),
        (lambda: fe.sheet(None, "ann"), "The game must be"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(fe.FortuneError, match=cause):
        call()


def test_an_invented_condition_is_described_to_every_seat():
    prone = fe.Homebrew("Prone", "attack", description="Flat on the floor.")
    game = after(GAME, fe.SetCondition("butler", prone))
    for seat in (fe.GM, fe.AUDIENCE):
        (entry,) = fe.sheet(game, "butler", seat=seat).conditions
        assert (entry.id, entry.name, entry.missing) == ("homebrew:prone", "Prone", False)
        assert entry.description == "Flat on the floor."
