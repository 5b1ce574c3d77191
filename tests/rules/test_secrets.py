"""S2: hidden NPCs, and what is secret on a sheet."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, duel, leaves, npc, pc, refusal, reloaded, rules_with, waiting, words
from new_effects import CONTENT

UNDEAD = fl.Is("undead", of="target")
SECRETS = (
    *CONTENT,
    fl.Condition("banished", "Banished", helpless=True),
    fl.Gear(
        "rite",
        "Rite",
        uses=3,
        effects=[
            fl.Ability(
                "Banish", target="foe", area=True, when=UNDEAD, then=fl.AddCondition("banished", aim="target")
            ),
            fl.Ability("Finish", when=fl.HealthAtMost(2, of="target"), then=fl.Slay(aim="target")),
            fl.Ability("Cool", then=fl.MoveCounter("heat", -1, aim="target")),
            fl.Ability("Jam", then=fl.Drain(gear="seal", aim="foes")),
            fl.Reaction("Cross", soak=2, when=UNDEAD),
            fl.Reaction("Grab", to="miss", then=fl.Loot()),
        ],
    ),
    fl.HealingMethod("oil", "Oil", when=fl.Has("heavy-armor", of="target")),
    fl.Edge("mist", "Mist", effects=fl.Forbid(situation="close", reach="opponent")),
    fl.Edge("hush", "Hush", effects=fl.Forbid(situation="smart", reach="foes")),
    fl.Edge("howl", "Howl", effects=fl.On("turn-start", fl.DealHarm(aim="foes"))),
)
RULES = rules_with(*SECRETS)
PARTY = [
    pc(RULES, "Ann", edge="thief", gear=["rite", "pistol"]),
    pc(RULES, "Bob", edge="flare", gear="grenade"),
]
SHEETS = st.fixed_dictionaries(
    {
        "tough": st.integers(1, 5),
        "max_health": st.integers(3, 9),
        "health": st.integers(1, 2),
        "tags": st.sampled_from([(), "undead"]),
        "edge": st.lists(st.sampled_from(["mist", "hush", "fireproof", "guard"]), max_size=2),
        "gear": st.lists(st.sampled_from(["heavy-armor", "seal", "sword"]), max_size=2),
        "counters": st.sampled_from([{}, {"heat": 2}]),
    }
)
LURKERS = st.lists(st.tuples(st.sampled_from(["Lurker", "Butler", "Bobb"]), SHEETS), max_size=2)


def mansion(butler, lurkers, fighting):
    hidden = [
        npc(RULES, name, id=f"{name}-{n}", hidden=True, quick=1, **kw) for n, (name, kw) in enumerate(lurkers)
    ]
    game = fe.new_game(RULES, [*hidden, *PARTY, npc(RULES, "Butler", id="jeeves", **butler)], seed=1)
    return fe.play(game, fe.StartEncounter() if fighting else fe.NewSession())


def known_to(seat, game, events):
    names = ["butler", "jeeves", "lurker", "lurker-0", "lurkr", "bobb", "bob"]
    tries = [
        move
        for who in names
        for move in (
            *(fe.Use("ann", ability, who) for ability in ("banish", "finish", "cool", "snatch")),
            *(
                fe.Attack("ann", who),
                fe.Attack(who, "ann"),
                fe.Use("bob", "flare", who),
                fe.Check(who, "smart"),
            ),
            *(fe.Heal("ann", who, method="oil"), fe.HandOver("ann", who, gear="pistol"), fe.Reveal(who)),
        )
    ]
    errors = [fe.why_not(game, move, by=seat) for move in (*tries, fe.Use("ann", "jam"), fe.EndTurn())]
    moves = fe.legal_moves(game, seat)
    return (
        fe.dumps(fe.view(game, seat)),
        [fe.dumps(event) for event in fe.view_events(game, events, seat)],
        [(fe.dumps(move), fe.label(game, move)) for move in moves],
        [error and (error.code, str(error), error.fields) for error in errors],
        odds.rank(game, seat, blind=True) if seat == "ann" else (),
    )


@settings(max_examples=30)
@given(SHEETS, LURKERS, SHEETS, LURKERS, st.booleans())
def test_s2_games_that_differ_only_in_secrets_give_a_player_the_same(one, some, other, more, fighting):
    games = mansion(one, some, fighting), mansion(other, more, fighting)
    for seat in ("ann", "bob", fe.AUDIENCE):
        assert known_to(seat, *games[0]) == known_to(seat, *games[1])
    for move in fe.legal_moves(games[0][0], "ann"):
        assert fe.play(games[0][0], move) == fe.play(games[0][0], move, by="ann")


@pytest.mark.parametrize(
    ("move", "orc", "code"),
    [
        (fe.Use("ann", "banish", "orc"), {}, "requirement-unmet"),
        (fe.Attack("ann", "orc"), {"edge": "mist"}, "forbidden"),
        (fe.Heal("ann", "orc", method="oil"), {"health": 1}, "requirement-unmet"),
    ],
)
def test_s2_a_players_move_is_paid_for_and_comes_to_nothing_and_the_gm_is_refused(move, orc, code):
    game = after(duel(*SECRETS, ann={"gear": "rite"}, orc=orc), fe.StartEncounter())
    assert refusal(game, move, by=fe.GM) == refusal(game, move) == code
    over, events = fe.play(game, move, by="ann")
    assert (over.turn, over["orc"]) == ("orc", game["orc"])
    assert over["ann"].gear[0].uses == 3 - isinstance(move, fe.Use)
    assert "Ann's action comes to nothing." in map(str, events)


def test_s2_an_area_works_on_those_whom_it_fits():
    game = duel(*SECRETS, ann={"gear": "rite"}, elf={"tags": "undead"})
    game, _ = fe.play(game, fe.Use("ann", "banish", ["orc", "elf"]), by="ann")
    assert (game["orc"].has("banished"), game["elf"].has("banished")) == (False, True)


def test_s2_what_anyone_can_see_still_refuses():
    game = after(duel(*SECRETS, ann={"edge": "curse"}), fe.SetCondition("orc", "cursed"))
    assert refusal(game, fe.Use("ann", "curse", "orc"), by="ann") == "no-effect"
    assert refusal(game, fe.Heal("ann", "orc"), by="ann") == "no-effect"


@pytest.mark.parametrize(("tags", "health"), [("undead", 5), ((), 3)])
def test_s2_a_reaction_is_offered_whatever_the_attacker_secretly_is(tags, health):
    game = waiting(duel(*SECRETS, ann={"gear": "rite"}, orc={"tags": tags}), fe.Attack("orc", "ann"), [1, 1])
    over, _ = fe.play(game, fe.React("cross"), by="ann")
    assert (over["ann"].health, over["ann"].gear[0].uses) == (health, 2)
    assert (fe.Spend(reactions=True)(game) == fe.Accept()) == (health == 3)


def test_s2_blind_advice_keeps_a_long_shot_on_its_list():
    ranked = odds.rank(duel(*SECRETS, ann={"gear": "rite"}), "ann", blind=True)
    assert "Banish on Orc: it depends on what you cannot see" in map(str, ranked)


def lurking(**kw):
    return duel(
        *SECRETS,
        ann={"fortune": fe.Fortune(0, 1), "edge": "fencer"},
        elf={"hidden": True, "quick": 3, "health": 4} | kw,
    )


def test_s2_a_hidden_npcs_turns_and_checks_do_not_show():
    game, shown = attrs.evolve(lurking(), manual=True), []
    steps = (
        fe.StartEncounter(),
        fe.Heal("elf", "elf"),
        fe.Drew([-1, -1]),
        fe.Redraw(),
        fe.Drew([1, 1]),
        fe.Leave("elf"),
    )
    for move in steps:
        game, events = fe.play(game, move)
        shown += [
            fe.view(game, "ann"),
            fe.view_events(game, events, "ann"),
            str(fe.why_not(game, fe.Attack("ann", "orc"), by="ann")),
        ]
    assert not [leaf for leaf in leaves(tuple(shown)) if isinstance(leaf, str) and "elf" in leaf.lower()]


@pytest.mark.parametrize(
    "steps",
    [
        (fe.Attack("elf", "ann"), [1, -1]),
        (fe.Use("elf", "curse", "orc"),),
        (fe.Harm("orc", 1), fe.Heal("elf", "orc"), [1, 1]),
        (fe.Give("elf", edge="howl"), fe.StartEncounter(surprised=["ann", "orc"])),
        (fe.Give("elf", edge="guard"), fe.Attack("ann", "orc"), [1, 1], fe.React("guard")),
        (fe.Check("orc", "smart", helper="elf"), [1, 1, 1]),
        (fe.HandOver("elf", "orc", gear="rock"),),
        (fe.Reveal("elf"),),
    ],
)
def test_s2_it_is_revealed_when_it_acts_on_anyone_else_or_by_the_gm(steps):
    hex = fl.Power("hex", "Hex", effects=fl.Ability("Curse", then=fl.AddCondition("cursed", aim="target")))
    game = duel(hex, *SECRETS, elf={"hidden": True, "edge": "hex", "gear": "rock"})
    assert "elf" not in fe.view(reloaded(game), fe.AUDIENCE)
    assert "Elf is revealed." in words(game, *steps)
    assert "elf" in fe.view(after(game, *steps), fe.AUDIENCE)


def test_s2_a_contest_does_not_reveal_it_and_nobody_aims_at_it():
    game = after(
        lurking(), fe.Contest(fe.Check("ann", "smart"), fe.Check("elf", "quick")), [1, 1], [-1, -1, 1]
    )
    assert (game["elf"].hidden, odds.random_foe(game, "ann")) == (True, [fe.Attack("ann", "orc")])
    assert "Elf" not in " ".join(map(str, odds.rank(game, "ann")))
    assert refusal(game, fe.Reveal("orc")) == "no-effect"


def test_s2_the_gm_can_tell_a_hidden_twin_apart():
    game = fe.new_game(RULES, [npc(RULES, "Rat", hidden=True), npc(RULES, "Rat", id="rat-2")])
    assert [game.name_of(who) for who in ("rat", "rat-2")] == ["Rat (rat)", "Rat"]


def test_the_audience_sees_what_everyone_may_and_makes_no_move():
    game = duel(ann={"luck": 42}, orc={"controller": "ann"}, bob={"id": "audience"})
    seen = fe.view(waiting(game, fe.Check("ann", "quick"), [1, -1]), fe.AUDIENCE)
    assert (type(seen["orc"]), seen.pending.options, fe.loads(fe.dumps(seen))) == (fe.Glimpse, (), seen)
    assert refusal(game, fe.Check("audience", "quick"), by=fe.AUDIENCE) == "wrong-seat"
    assert fe.legal_moves(game, fe.AUDIENCE) == ()


def test_s2_advice_leaves_out_a_hidden_npc_that_the_gm_has_put_in_a_blast():
    game = duel(ann={"gear": "grenade", "luck": 42}, elf={"hidden": True})
    asked = waiting(game, fe.Attack("ann", ["orc", "elf"]), [1, 1])
    assert ["Elf" in str(odds.rank(asked, seat, blind=True)) for seat in ("ann", fe.GM)] == [False, True]


def test_s2_nobody_is_told_that_an_npc_could_react():
    game = waiting(duel(*SECRETS, orc={"edge": "fencer"}), fe.Attack("ann", "orc"), [1, -1])
    assert (game.pending.about, fe.view(game, "ann").pending) == ("orc", None)
    assert "Orc" not in str(fe.why_not(game, fe.Check("ann", "quick"), by="ann"))


def test_s2_a_scene_numbers_the_hidden_last():
    scene = fe.read_scene('npcs = [{ name = "Orc", count = 2, hidden = true }, { name = "Orc", count = 2 }]')
    assert [c.name for c in fe.view(scene.new_game(), fe.AUDIENCE)] == ["Orc 1", "Orc 2"]
