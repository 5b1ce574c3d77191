import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, told

START, PASS = fe.StartEncounter(), fe.EndTurn()
CONTENT = (
    fl.Counter("rage", "Rage"),
    fl.Gear(
        "drum",
        "Drum",
        effects=[
            fl.Ability("Up", then=fl.MoveCounter("rage")),
            fl.Ability("Down", then=fl.MoveCounter("rage", -1)),
        ],
    ),
    fl.Clock("ticks", "Ticks", size=99),
)
TICK = fl.MoveClock("ticks")
MOMENTS = [
    "check-over",
    "hit-dealt",
    "hit-taken",
    "hurt",
    "down",
    "healed",
    "counter-rose",
    "counter-fell",
    "turn-start",
    "turn-end",
    "encounter-start",
    "encounter-end",
    "new-session",
]
EARS = [fl.Edge(moment, moment, effects=fl.On(moment, TICK)) for moment in MOMENTS]


@pytest.mark.parametrize(
    ("steps", "heard"),
    [
        ([fe.Check("orc", "smart"), [1, -1]], "check-over"),
        ([fe.Attack("orc", "ann"), [1, -1]], "check-over"),
        ([fe.Attack("orc", "ann"), [1, 1]], "hit-dealt check-over"),
        ([fe.Attack("ann", "orc"), [2, -1]], "hit-taken"),
        ([fe.Attack("ann", "orc"), [1, 1]], "hurt hit-taken"),
        ([fe.Harm("orc", 9)], "down hurt"),
        ([fe.Harm("orc", 0), fe.Correct("orc", "health", 5), fe.Correct("orc", "rage", 3)], ""),
        ([fe.Rest("orc")], "healed"),
        ([fe.Use("orc", "up"), fe.Use("orc", "down")], "counter-rose counter-fell"),
        ([START], "encounter-start"),
        ([START, PASS, PASS, fe.EndEncounter()], "encounter-start turn-start turn-end encounter-end"),
        ([fe.StartEncounter("ann"), PASS, fe.EndEncounter()], ""),
        ([fe.NewSession()], "new-session"),
        ([fe.Kill("orc"), fe.NewSession()], ""),
    ],
)
def test_each_moment_comes_when_it_should(steps, heard):
    game = duel(*CONTENT, *EARS, orc={"edge": MOMENTS, "gear": ["drum", "light-armor"], "health": 4})
    assert [event.source.name for event in told(ev.Triggered, game, *steps)] == heard.split()


def test_triggers_fire_in_the_order_of_the_sheet_and_of_the_cast():
    edges = [fl.Edge(id, id, effects=fl.On("new-session", TICK)) for id in "ab"]
    game = duel(*CONTENT, *edges, ann={"edge": "a"}, orc={"edge": ["b", "a"]})
    fired = [(event.who.id, event.source.name) for event in told(ev.Triggered, game, fe.NewSession())]
    assert fired == [("ann", "a"), ("orc", "b"), ("orc", "a")]


def test_the_other_party_of_a_hit_taken_is_the_attacker():
    thorns = fl.Edge(
        "thorns", "Thorns", effects=fl.On("hit-taken", fl.DealHarm(aim="target"), situation="close")
    )
    game = duel(thorns, orc={"edge": "thorns"}, ann={"gear": "pistol"})
    healths = [after(game, fe.Attack("ann", "orc", far=far), [1, 1])["ann"].health for far in (False, True)]
    assert healths == [4, 5]


def test_the_other_party_of_harm_from_an_effect_is_whoever_has_the_effect():
    curse = fl.Edge("curse", "Curse", effects=fl.Ability(then=fl.DealHarm(aim="target")))
    spite = fl.Edge("spite", "Spite", effects=fl.On("hurt", fl.DealHarm(2, aim="target")))
    game = duel(curse, spite, ann={"edge": "curse"}, orc={"edge": "spite"})
    assert [c.health for c in after(game, fe.Use("ann", "curse", "orc"))] == [3, 4]


def test_a_trigger_sees_the_damage_that_got_through():
    frail = fl.Edge("frail", "Frail", effects=fl.On("hurt", fl.Slay(), when=fl.DamageAtLeast(2)))
    game = duel(frail, orc={"edge": "frail", "gear": "light-armor"})
    assert [after(game, fe.Attack("ann", "orc"), cards)["orc"].dead for cards in ([1, 1], [1, 2])] == [
        False,
        True,
    ]


def test_a_counters_own_trigger_hears_of_no_other_counter():
    dread = fl.Counter("dread", "Dread", effects=fl.On("counter-rose", fl.DealHarm()))
    fear = fl.Edge("fear", "Fear", effects=fl.On("new-session", fl.MoveCounter("dread")))
    game = after(duel(*CONTENT, dread, fear, ann={"gear": "drum", "edge": "fear"}), fe.NewSession())
    assert game["ann"].health == after(game, fe.Use("ann", "up"))["ann"].health == 4


def test_whoever_falls_at_the_start_of_their_turn_is_skipped():
    sun = fl.Hindrance("sun", "Sun", effects=fl.On("turn-start", fl.DealHarm(3)))
    game = after(duel(sun, ann={"hindrance": "sun"}), START)
    assert (game.turn, game["ann"].health) == ("ann", 2)
    game = after(game, PASS, PASS)
    assert (game.turn, game.round, game["ann"].health) == ("orc", 2, 0)


def test_whoever_falls_in_their_turn_has_no_end_of_turn():
    mend = fl.Edge("mend", "Mend", effects=fl.On("turn-end", fl.RestoreHealth()))
    game = duel(mend, ann={"edge": "mend"})
    assert [after(game, START, fe.Harm("ann", harm), PASS)["ann"].health for harm in (4, 5)] == [2, 0]


def test_a_timed_condition_lasts_for_the_bearers_next_turns():
    game = after(duel(fl.Condition("dazed", "Dazed")), START, fe.SetCondition("ann", "dazed", turns=2))
    assert [after(game, *[PASS] * n)["ann"].has("dazed") for n in range(6)] == [True] * 5 + [False]
    assert not after(game, fe.EndEncounter())["ann"].has("dazed")
    assert not after(game, fe.Harm("ann", 5), PASS, PASS)["ann"].has("dazed")


def test_a_timed_condition_on_an_item_runs_out_and_one_without_turns_stays():
    content = fl.Condition("hot", "Hot", on_item=True), fl.Condition("sad", "Sad")
    steps = fe.SetCondition("ann", "hot", turns=1, gear="rifle"), fe.SetCondition("ann", "sad"), START
    game = after(duel(*content, ann={"gear": "rifle"}), *steps)
    assert len(game["ann"].gear[0].conditions) == 1
    ann = after(game, PASS, fe.EndEncounter())["ann"]
    assert (ann.gear[0].conditions, ann.conditions) == ((), (fe.Status("test:sad"),))


def test_the_end_of_an_encounter_lifts_only_the_timed_conditions():
    game = duel(fl.Condition("dazed", "Dazed"), fl.Condition("sad", "Sad"))
    steps = fe.SetCondition("ann", "dazed", turns=5), fe.SetCondition("ann", "sad"), START, fe.EndEncounter()
    assert after(game, *steps)["ann"].conditions == (fe.Status("test:sad"),)


def test_a_target_that_dies_before_the_blast_reaches_it_is_not_hit():
    bond = fl.Hindrance("bond", "Bond", effects=fl.On("hurt", fl.Slay(aim="allies")))
    game = duel(bond, ann={"gear": "grenade"}, orc={"hindrance": "bond"}, elf={})
    assert [hit.who.id for hit in told(ev.Hit, game, fe.Attack("ann", ["orc", "elf"]), [2, -1])] == ["orc"]


def test_a_target_that_cheats_death_before_the_blast_reaches_it_is_not_hit():
    bond = fl.Hindrance("bond", "Bond", effects=fl.On("hurt", fl.Slay(aim="allies")))
    game = duel(bond, orc={"gear": "grenade"}, ann={"hindrance": "bond"}, bob={"luck": 40}, cheat_death=True)
    steps = START, PASS, PASS, fe.Attack("orc", ["ann", "bob"]), [2, -1], fe.CheatDeath()
    assert [hit.who.id for hit in told(ev.Hit, game, *steps)] == ["ann"]


def test_no_damage_gets_through_to_someone_who_is_already_down():
    fangs = fl.Edge(
        "fangs", "Fangs", effects=fl.On("hit-dealt", fl.RestoreHealth(), when=fl.DamageAtLeast(1))
    )
    for orc, healed in ((1, 2), (0, 1)):
        game = duel(fangs, ann={"edge": "fangs", "health": 1}, orc={"health": orc})
        assert after(game, fe.Attack("ann", "orc"), [1, 1])["ann"].health == healed
