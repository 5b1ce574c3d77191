"""S2: hidden NPCs, and what is secret on a sheet."""

import inspect

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, chances, duel, leaves, npc, pc, refusal, reloaded, rules_with, waiting, words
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
NOTES = st.sampled_from(["", "He did it.", "She did."])
SHEETS = st.fixed_dictionaries(
    {
        "tough": st.integers(1, 5),
        "max_health": st.integers(3, 9),
        "health": st.integers(1, 2),
        "tags": st.sampled_from([(), "undead"]),
        "edge": st.lists(st.sampled_from(["mist", "hush", "fireproof", "guard"]), max_size=2),
        "gear": st.lists(st.sampled_from(["heavy-armor", "seal", "sword"]), max_size=2),
        "counters": st.sampled_from([{}, {"heat": 2}]),
        "description": NOTES,
        "notes": NOTES,
    }
)
LURKERS = st.lists(st.tuples(st.sampled_from(["Lurker", "Butler", "Bobb"]), SHEETS), max_size=2)


CLOCKS = st.lists(st.tuples(st.sampled_from(["Doom", "alarm"]), st.integers(0, 2)), max_size=2)


def mansion(butler, lurkers, clocks, fighting):
    hidden = [
        npc(RULES, name, id=f"{name}-{n}", hidden=True, quick=1, **kw) for n, (name, kw) in enumerate(lurkers)
    ]
    noted = {key: butler[key] for key in ("description", "notes")}
    dog = npc(RULES, "Dog", side="players", controller="ann", **noted)
    cast = (*hidden, *PARTY, dog, npc(RULES, "Butler", id="jeeves", **butler))
    game = fe.Scene("", RULES, cast, fe.StartEncounter(), **noted).new_game(seed=1)
    for name, filled in [("Doom", 0), ("alarm", 0), *clocks, *[("Doom", 1)] * (2 - len(clocks))]:
        game, _ = fe.play(game, fe.SetClock(name, size=3, filled=filled, secret=True))
    return fe.play(game, fe.StartEncounter() if fighting else fe.NewSession())


def answer(call, *arguments, **keywords):
    """What a call gives or how it is refused, in every form that a tool might pass on."""
    try:
        found = call(*arguments, **keywords)
    except fe.FortuneError as error:
        found = error
    if isinstance(found, fe.FortuneError):
        return found.code, str(found), found.fields
    return found, str(found), repr(found), fe.markdown(found)


def printed(game):
    things = game, game.latest
    return [show(thing) for thing in things for show in (str, repr, fe.markdown, fe.messages)]


def known_to(seat, game, events):
    names = ["butler", "jeeves", "lurker", "lurker-0", "lurkr", "bobb", "bob", "dog"]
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
    moves = fe.legal_moves(game, seat) if seat in ("ann", "bob", fe.AUDIENCE) else ()
    return (
        [answer(call, game, seat) for call in (fe.view, fe.legal_moves, fe.abilities, odds.rank)],
        answer(fe.view_events, game, events, seat),
        answer(game.latest.seen_by, seat),
        answer(fe.recap, [game.latest], seat=seat),
        [(fe.dumps(move), fe.label(game, move), fe.button_id(game, move)) for move in moves],
        [answer(fe.why_not, game, move, by=seat) for move in (*tries, fe.Use("ann", "jam"), fe.EndTurn())],
        answer(
            lambda: chances(game, fe.Attack("ann", "jeeves"), lambda end: end["jeeves"].standing, by=seat)
        ),
        [answer(fe.sheet, game, who, seat=seat) for who in names],
        answer(lambda: fe.play(game, fe.EndTurn() if game.turn else fe.ChangeStory("ann", "x"), by=seat)[1]),
    )


@settings(max_examples=30)
@given(SHEETS, LURKERS, CLOCKS, SHEETS, LURKERS, CLOCKS, st.booleans())
def test_s2_games_that_differ_only_in_secrets_look_alike_to_every_seat_but_the_gms(
    one, some, clocks, other, more, others, fighting
):
    (first, told), (second, retold) = (
        mansion(one, some, clocks, fighting),
        mansion(other, more, others, fighting),
    )
    for seat in ("ann", "bob", fe.AUDIENCE, "lurkr", "lurker-0", "jeeves", "someone who left", None):
        assert known_to(seat, first, told) == known_to(seat, second, retold)
    assert printed(first) == printed(second)
    same_sheets = mansion(one | {key: other[key] for key in ("description", "notes")}, more, others, fighting)
    assert known_to(fe.OPEN_TABLE, first, told) == known_to(fe.OPEN_TABLE, *same_sheets)
    for call in (fe.sheet, fe.Game.__getitem__, fe.Game.name_of):
        assert answer(call, first, "lurkr") == answer(call, second, "lurkr")
    for who in ("jeeves", "lurker-0"):
        assert answer(fe.sheet, first, who) == answer(fe.sheet, second, who)
        for move in (fe.Attack("ann", who), fe.Heal("ann", who), fe.HandOver("ann", who, "pistol")):
            assert answer(fe.label, first, move) == answer(fe.label, second, move)
    if fighting:
        chosen = (odds.autoplay(game, ["ann"])[1][0] for game in (first, second))
        assert next(chosen) == next(chosen)
    for move in (*fe.legal_moves(first, "ann"), *(each.move for each in odds.rank(first, "ann"))):
        game, events = fe.play(first, move, by="ann")
        assert events == game.latest.seen_by("ann")


def test_s2_every_public_call_that_takes_a_seat_is_in_that_property():
    def takes_a_seat(function):
        seats = inspect.signature(function).parameters.values()
        return any(
            "GameMaster" in str(each.annotation) and "Mapping" not in str(each.annotation) for each in seats
        )

    public = [getattr(module, name) for module in (fe, odds) for name in module.__all__]
    source = (
        inspect.getsource(known_to)
        + inspect.getsource(chances)
        + inspect.getsource(test_s2_games_that_differ_only_in_secrets_look_alike_to_every_seat_but_the_gms)
    )
    named = {each.__name__ for each in public if inspect.isfunction(each) and takes_a_seat(each)}
    # These two only make a character for a seat.
    assert {name for name in named if f".{name}" not in source} == {"create_character", "create_npc"}


def test_nobody_is_no_seat():
    assert refusal(duel(), fe.Kill("ann"), "not None", by=None) == "wrong-seat"


@pytest.mark.parametrize("move", [fe.Rest([]), fe.StartEncounter([])])
def test_an_empty_list_means_nobody(move):
    assert refusal(duel(ann={"health": 1}), move) == "no-effect"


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
    ranked = odds.rank(duel(*SECRETS, ann={"gear": "rite"}), "ann")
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
    assert ["Elf" in str(odds.rank(asked, seat)) for seat in ("ann", fe.GM)] == [False, True]


def test_s2_nobody_is_told_that_an_npc_could_react():
    game = waiting(duel(*SECRETS, orc={"edge": "fencer"}), fe.Attack("ann", "orc"), [1, -1])
    assert (game.pending.about, fe.view(game, "ann").pending) == ("orc", None)
    assert "Orc" not in str(fe.why_not(game, fe.Check("ann", "quick"), by="ann"))


def test_s2_a_scene_numbers_the_hidden_last():
    scene = fe.read_scene('npcs = [{ name = "Orc", count = 2, hidden = true }, { name = "Orc", count = 2 }]')
    assert [c.name for c in fe.view(scene.new_game(), fe.AUDIENCE)] == ["Orc 1", "Orc 2"]


def test_s2_while_a_hidden_npc_is_up_the_table_waits_for_the_gm():
    game = after(lurking(), fe.StartEncounter())
    assert (game.turn, fe.view(game, "ann").turn, fe.view(game, "ann").waiting_for) == ("elf", None, fe.GM)
    refusal(game, fe.Attack("ann", "orc"), "the table waits for the GM", by="ann")
    assert fe.view(after(game, fe.EndTurn()), fe.AUDIENCE).waiting_for == "ann"
    assert fe.view(lurking(), "ann").waiting_for is None


def test_s2_advice_marks_what_rests_on_a_secret_sheet_as_a_guess():
    game = duel(ann={"gear": "sword", "health": 1}, orc={"gear": "heavy-armor"})
    marks = {each.label: (each.guess, "a guess" in str(each)) for each in odds.rank(game, "ann")}
    assert (marks["Attack Orc (Sword)"], marks["Heal Ann (Aid)"]) == ((True, True), (False, False))
    assert not any(each.guess for each in odds.rank(game, "ann", blind=False))


def test_s2_advice_offers_nothing_to_a_player_whose_pc_is_controlled():
    game = after(duel(*SECRETS, orc={"edge": "charm"}, bob={}), fe.Use("orc", "charm", "ann"), [2, 1])
    game = after(game, fe.StartEncounter())
    assert (game.turn, odds.rank(game, "ann"), fe.legal_moves(game, "ann")) == ("ann", (), ())


def test_s2_a_fault_in_a_secret_effect_is_not_named_to_a_player():
    echo = fl.Edge("echo", "Echo", effects=fl.On("hurt", [fl.RestoreHealth(), fl.DealHarm()]))
    game = duel(
        echo,
        fl.Edge("zap", "Zap", effects=fl.Ability(then=fl.DealHarm(aim="target"))),
        ann={"edge": "zap"},
        orc={"edge": "echo"},
    )
    for seat, named in ((fe.GM, True), ("ann", False)):
        with pytest.raises(fe.EffectError) as caught:
            fe.play(game, fe.Use("ann", "zap", "orc"), by=seat)
        assert ("echo" in str(caught.value).lower(), caught.value.code) == (named, "trigger-loop")


DOOM = fl.Clock("doom", "Doom", size=2, then=fl.DealHarm(1, aim="players"))
OMEN = fl.Edge(
    "omen",
    "Omen",
    effects=[
        fl.Ability("Call", then=fl.MoveClock("doom")),
        fl.Ability("Reap", when="clock('doom') >= 1", then=fl.ChangeFortune(good=1)),
    ],
)


def doomed(filled):
    return after(duel(DOOM, OMEN, ann={"edge": "omen"}), fe.SetClock("doom", filled=filled, secret=True))


def test_s2_a_secret_clock_shows_nowhere_until_the_gm_shows_it():
    game, events = fe.play(reloaded(doomed(1)), fe.Use("ann", "call"), by="ann")
    assert (game["ann"].health, game.clocks[0].full) == (4, True)
    assert "Doom" not in f"{events} {fe.view(game, 'ann')!r} {doomed(1).latest}"
    game, _ = fe.play(game, fe.SetClock("doom", secret=False))
    assert (fe.view(game, "ann").clocks, str(game.latest)) == (
        game.clocks,
        "The clock Doom stands at 2 of 2, and is full.",
    )


def test_s2_a_secret_clock_neither_offers_nor_refuses_a_move():
    for filled in range(3):
        listed = fe.legal_moves(doomed(filled), "ann")
        assert [move.ability for move in listed if isinstance(move, fe.Use)] == ["test:call", "test:reap"]
    reaped = [
        fe.play(doomed(filled), fe.Use("ann", "reap"), by="ann")[0]["ann"].fortune.good for filled in (0, 1)
    ]
    assert reaped == [0, 1]


def test_a_policy_in_the_gms_seat_spends_and_one_for_everyone_does_not():
    game = attrs.evolve(duel(ann={"fortune": fe.Fortune(0, 1)}), manual=True)
    game, spend = fe.play(game, fe.Check("orc", "quick"))[0], fe.Spend(redraw=True)
    left = [
        fe.play(game, fe.Drew([-1, -1]), policy=each)[0]["ann"].fortune.bad
        for each in (spend, {fe.GM: spend})
    ]
    assert left == [1, 0]


def test_autoplay_takes_a_policy_for_each_seat_and_tells_a_player_no_secret():
    game = after(duel(ann={"luck": 42, "gear": "rifle"}, orc={"max_health": 50}), fe.StartEncounter())
    told = []
    while not any(isinstance(event, fe.events.Hurt) and event.who.id == "orc" for event in told):
        game, told = odds.autoplay(
            after(game, fe.Correct("ann", "health", 5)) if game["ann"].health < 5 else game, ["ann"]
        )
        game, _ = odds.autoplay(game, policy={"ann": fe.Spend()})
        assert game.pending is None
    assert [event.health for event in told if isinstance(event, fe.events.Hurt)] == [None]
