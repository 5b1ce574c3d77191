"""How long conditions, boosts, summons and recharging last (K8, S3)."""

import json

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, refusal, reloaded, told, waiting

START, PASS, END = fe.StartEncounter(), fe.EndTurn(), fe.EndEncounter()
USE = fe.Use("ann", "gift")
HIT, MISS = [2, -1], [1, -1]
MARK, IMP = fl.Condition("mark", "Mark"), fl.Npc("imp", "Imp")
SCENE = fe.read_scene('npcs = [{ name = "Rat" }]')


def gifted(*then, more=(), ann=(), orc=(), elf=None, **ability):
    edge = fl.Edge("gift", "Gift", effects=fl.Ability(then=then, **ability))
    return duel(
        edge,
        MARK,
        IMP,
        *more,
        ann={"edge": "gift", **dict(ann)},
        orc={"max_health": 20, **dict(orc)},
        elf=elf,
    )


TIMES = {
    "check": lambda game: after(game, fe.Check("ann", "smart"), MISS),
    "hit": lambda game: after(game, fe.Harm("ann", 0, direct=False)),
    "hit-dealt": lambda game: after(game, fe.Attack("ann", "orc"), HIT),
    "hurt": lambda game: after(game, fe.Harm("ann", 1)),
    "encounter": lambda game: after(game, fe.StartEncounter("orc"), END),
    "scene": lambda game: fe.next_scene(game, SCENE)[0],
    "rest": lambda game: after(game, fe.Correct("ann", "health", 1), fe.Rest()),
    "session": lambda game: after(game, fe.NewSession()),
}
SPANS = {"encounter", "scene", "rest", "session"}
ENDED_BY = {
    "check": {"check", "hit-dealt", *SPANS},
    "hit": {"hit", *SPANS},
    "hit-dealt": {"hit-dealt", *SPANS},
    "hurt": {"hurt", *SPANS},
    "turn-start": SPANS,
    "turn-end": SPANS,
    "encounter": SPANS,
    "scene": {"scene", "session"},
    "rest": {"rest", "session"},
    "session": {"session"},
}


@pytest.mark.parametrize("until", ENDED_BY)
def test_k8_a_condition_and_a_recharge_end_at_the_same_times(until):
    marked = reloaded(after(gifted(fl.AddCondition("mark", until=until)), USE))
    spent = after(gifted(fl.ChangeFortune(bad=1), recharge=until), USE)
    assert {time for time, go in TIMES.items() if not go(marked)["ann"].has("mark")} == ENDED_BY[until]
    # With no encounter there is no turn to wait for, so such an ability is back at once.
    back = set(TIMES) if until.startswith("turn-") else ENDED_BY[until]
    assert {time for time, go in TIMES.items() if not fe.why_not(go(spent), USE)} == back


@pytest.mark.parametrize(
    ("until", "ended_by"),
    [
        ("encounter", {"encounter"}),
        ("scene", {"scene", "session"}),
        ("rest", {"rest", "session"}),
        ("session", {"session"}),
        (None, set()),
    ],
)
def test_a_summons_leaves_at_its_time(until, ended_by):
    game = reloaded(after(gifted(fl.Summon("imp", until=until)), USE))
    assert {time for time, go in TIMES.items() if "imp" not in go(game)} == ended_by


@pytest.mark.parametrize(
    ("until", "seen"), [("turn-end", [True, False, False]), ("turn-start", [True, True, False])]
)
def test_until_a_turn_starts_or_ends(until, seen):
    game = after(gifted(fl.AddCondition("mark", until=until), takes_turn=False, recharge="rest"), START, USE)
    assert [after(game, *[PASS] * turns)["ann"].has("mark") for turns in range(3)] == seen


def test_a_new_session_in_the_middle_of_a_fight_ends_only_its_own():
    game = after(
        gifted(fl.AddCondition("mark", until="rest"), recharge="session"), START, USE, PASS, fe.NewSession()
    )
    assert (game["ann"].has("mark"), game["ann"].spent) == (True, ())


def test_with_turns_and_until_the_first_to_come_ends_it():
    game = after(gifted(fl.AddCondition("mark", turns=1, until="hurt")), START, USE)
    assert not after(game, fe.Harm("ann", 1))["ann"].has("mark")
    assert not after(game, PASS, PASS)["ann"].has("mark")


def test_the_longer_of_two_lasts():
    rest, turn = fe.SetCondition("ann", "mark", until="rest"), fe.SetCondition("ann", "mark", turns=1)
    for first, second in ((rest, turn), (turn, rest)):
        assert after(gifted(), first, second)["ann"].conditions == (fe.Status("test:mark", until="rest"),)


def test_a_boost_is_used_up_only_where_it_counts():
    game = after(gifted(fl.Boost("advantage", add=1, situation="attack", until="check")), USE)
    game = reloaded(after(game, fe.Check("ann", "smart"), MISS))
    assert waiting(game, fe.Attack("ann", "orc")).pending.count == 3
    assert after(game, fe.Attack("ann", "orc"), [1, -1, -1])["ann"].conditions == ()


def test_a_boost_against_someone():
    game = gifted(fl.Boost("advantage", add=1, against="target", until="check"), target="foe", elf={})
    game = reloaded(after(game, fe.Use("ann", "gift", "orc"), fe.Attack("ann", "elf"), MISS))
    (boost,) = fe.sheet(game, "ann").conditions
    assert (boost.label, boost.effects) == (
        "Gift through their next check",
        ("+1 advantage on checks, if it is against Orc.",),
    )
    assert waiting(game, fe.Attack("ann", "orc")).pending.count == 3


def test_a_boost_for_whoever_next_attacks_its_bearer():
    lit = fl.Boost("advantage", add=1, reach="opponent", aim="target", until="check")
    game = after(gifted(lit), fe.Use("ann", "gift", "orc"), fe.Check("orc", "smart"), MISS)
    assert waiting(game, fe.Attack("ann", "orc")).pending.count == 3
    assert after(game, fe.Attack("ann", "orc"), [1, -1, -1])["orc"].conditions == ()


def test_a_boost_keeps_the_amount_that_it_was_given_with():
    game = gifted(fl.Boost("damage", add="greens", until="hit-dealt"), attribute="smart")
    game = after(game, USE, [2, 1], fe.Attack("ann", "orc"), MISS, fe.Attack("ann", "orc"), HIT)
    assert (game["orc"].health, game["ann"].conditions) == (20 - 1 - 3, ())


def test_a_boost_of_nothing_is_not_given():
    assert refusal(gifted(fl.Boost("armor", add="self.smart - 2", until="hit")), USE) == "no-effect"


def test_the_same_boost_does_not_add_up_and_the_latest_stands():
    game = gifted(fl.Boost("damage", add="greens", until="rest"), attribute="smart")
    game = after(game, USE, [2, 1], USE, HIT, fe.Attack("ann", "orc"), HIT)
    assert game["orc"].health == 20 - 1 - 1
    assert after(game, fe.ClearCondition("ann", "Gift"))["ann"].conditions == ()


def test_what_lasts_through_a_check_counts_for_all_in_an_area():
    game = after(
        gifted(fl.Boost("damage", add=2, until="check"), ann={"gear": "grenade"}, elf={"max_health": 20}), USE
    )
    game = after(game, fe.Attack("ann", ["orc", "elf"]), HIT)
    assert (game["orc"].health, game["elf"].health, game["ann"].conditions) == (14, 14, ())


def test_what_sets_in_during_a_check_is_kept_for_the_next():
    push = fl.Reaction(greens=1, then=fl.Boost("advantage", add=-1, until="check"))
    game = duel(fl.Edge("push", "Push", effects=push), ann={"edge": "push"})
    game = after(game, fe.Check("ann", "smart"), MISS, fe.React("push"))
    assert waiting(game, fe.Check("ann", "smart")).pending.count == 3


def test_a_weapons_condition_waits_for_that_weapon():
    venom = fl.Condition("venom", "Venom", on_item=True, effects=fl.Damage(2))
    game = gifted(
        fl.AddCondition("venom", gear="knife", until="hit-dealt"),
        more=[venom],
        ann={"gear": ["knife", "sword"]},
    )
    game = after(game, USE, fe.Attack("ann", "orc", weapon="sword"), HIT)
    stabbed = after(game, fe.Attack("ann", "orc", weapon="knife"), HIT)
    assert (stabbed["orc"].health, stabbed["ann"].gear[0].conditions) == (20 - 3 - 4, ())


def test_a_boost_of_an_attribute_can_be_saved_in_the_middle_of_a_check_and_a_fight():
    game = after(gifted(fl.Boost("quick", add=2, aim="foes", turns=2)), START, USE, PASS)
    assert game.order == ("orc", "ann")
    assert reloaded(waiting(game, fe.Attack("orc", "ann"))).pending.count == 4


def test_s2_an_npcs_boost_does_not_name_its_trait():
    edge = fl.Edge(
        "hex", "Hex", effects=fl.On("new-session", fl.Boost("armor", add=-1, aim="foes", until="hit"))
    )
    game = after(duel(edge, orc={"edge": "hex"}), fe.NewSession())
    assert "Penalty" in fe.sheet(game, "ann").summary
    assert "hex" not in fe.dumps(fe.view(game, "ann")).lower()


def test_a_forged_boost_is_refused():
    game = after(gifted(fl.Boost("armor", add=1, until="hit")), USE)
    saved = json.loads(fe.dumps(game))
    saved["game"]["characters"][0]["conditions"][0]["homebrew"]["bonus"]["amounts"] = []
    with pytest.raises(fe.SaveError):
        fe.loads(json.dumps(saved), game.rules)
    with pytest.raises(fe.FortuneError, match="Only a flavor's Boost"):
        fe.play(game, fe.SetCondition("orc", game["ann"].conditions[0].homebrew))


def test_an_ability_with_several_uses():
    game = after(gifted(fl.ChangeFortune(bad=1), recharge="rest", uses="self.smart"), USE)
    assert "Gift (1 of 2 uses) is spent" in fe.sheet(game, "ann").summary
    assert refusal(after(game, USE), USE) == "cannot-afford"
    assert after(game, USE, fe.Rest(), USE, USE)["ann"].fortune.bad == 4


@pytest.mark.parametrize("recharge", ["session", 1])
def test_s3_an_items_recharge_belongs_to_that_copy_and_goes_with_it(recharge):
    horn = fl.Gear("horn", "Horn", effects=fl.Ability(then=fl.ChangeFortune(bad=1), recharge=recharge))
    game = after(duel(horn, ann={"gear": ["horn", "horn"]}, bob={}), fe.Use("ann", "horn"))
    assert refusal(after(game, fe.Use("ann", "horn")), fe.Use("ann", "horn")) == "cannot-afford"
    handed = reloaded(after(game, fe.HandOver("ann", "bob", "horn#1")))
    assert refusal(handed, fe.Use("bob", "horn")) == "cannot-afford"
    assert fe.why_not(handed, fe.Use("ann", "horn")) is None
    assert fe.why_not(after(handed, fe.NewSession()), fe.Use("bob", "horn")) is None


def test_an_item_recharges_by_its_holders_turns():
    horn = fl.Gear("horn", "Horn", effects=fl.Ability(then=fl.ChangeFortune(bad=1), recharge=1))
    blow = fe.Use("ann", "horn")
    game = after(duel(horn, ann={"gear": "horn"}), START, blow, PASS)
    assert refusal(game, blow) == "cannot-afford"
    assert fe.why_not(after(game, PASS, PASS), blow) is None


def test_a_trigger_recharges_and_is_not_spent_in_vain():
    edge = fl.Edge("leech", "Leech", effects=fl.On("hit-dealt", fl.RestoreHealth(), recharge="encounter"))
    hit = [fe.Attack("ann", "orc"), HIT]
    game = duel(edge, ann={"edge": "leech", "gear": "club"}, orc={"max_health": 20})
    assert told(ev.Triggered, game, *hit) == []
    game = after(game, *hit, fe.Harm("ann", 3), *hit, *hit)
    assert (game["ann"].health, game["ann"].gear[0].spent) == (3, ())
    assert str(edge.effects[0]) == "After your attack hits, once an encounter: you regain 1 health."


def test_a_new_scene_is_a_moment():
    edge = fl.Edge("ready", "Ready", effects=fl.On("new-scene", fl.ChangeFortune(good=1)))
    assert fe.next_scene(duel(edge, ann={"edge": "ready"}), SCENE)[0]["ann"].fortune.good == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: fl.Boost("armor", add=1), "turns= or until="),
        (lambda: fl.Boost("armor", until="hit"), "needs add="),
        (lambda: fl.AddCondition("mark", until="rests"), "rest"),
        (lambda: fl.Summon("imp", until="check"), "encounter"),
        (lambda: fl.Ability(takes_turn=False, recharge="check"), "for ever"),
    ],
)
def test_an_authors_mistake_says_what_was_meant(make, message):
    with pytest.raises(fe.FortuneError, match=message):
        make()


@pytest.mark.parametrize(
    ("part", "said"),
    [
        (
            fl.AddCondition("mark", turns=2, until="hurt"),
            '"mark" sets in for 2 turns or until you next take damage',
        ),
        (fl.Summon("imp", until=None), 'you summon "imp" to stay (at most 1 at a time)'),
        (
            fl.Boost("advantage", add=-1, aim="target", against="self", until="check"),
            "the other party gets -1 advantage on checks (against you) through their next check",
        ),
        (fl.Boost("armor", add="self.tough", turns=1), "you get extra armor equal to your Tough for 1 turn"),
        (fl.Boost("quick", set=5, until="scene"), "for you, Quick becomes 5 until the scene ends"),
        (fl.Ability(recharge="rest", uses=2), "move (twice between rests): no check"),
        (
            fl.Ability(recharge="scene", uses="self.smart"),
            "move (as many times a scene as your Smart): no check",
        ),
    ],
)
def test_it_describes_itself(part, said):
    assert part.describe() == said


@pytest.mark.parametrize("test", ["actor.hurt", "greens > 1", "'fire' in item.tags"])
def test_a_lasting_test_cannot_ask_about_the_action_that_is_over(test):
    with pytest.raises(fe.BadValueError, match="tested later"):
        fl.AddCondition("slow", as_long_as=test)
