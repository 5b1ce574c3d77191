"""The examples of the effects page make one flavor file, and each does what the page says."""

import re
from pathlib import Path

import attrs
import pytest

import fortune_engine as fe
from fortune_engine.flavor import read_flavor
from fortune_engine.testing import Stage, review_flavor
from helpers import after, labels, offered, refusal, reloaded, waiting

PAGE = (Path(__file__).parents[2] / "docs/reference/effects.md").read_text(encoding="utf-8")
RECIPES = read_flavor("\n".join(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)))
RULES = fe.load_rules(plugins=[RECIPES])
STAGE = Stage(RULES, foe={"max_health": 9, "tough": 2, "quick": 2, "smart": 2})

HIT, MISS = [1, 1], [-1, -1]
START, PASS = fe.StartEncounter(), fe.EndTurn()
BLOW, AT_ANN, AT_BOB = fe.Attack("ann", "orc"), fe.Attack("orc", "ann"), fe.Attack("orc", "bob")


def table(edge=None, orc=(), bob=(), **ann):
    """Ann and Bob have 5 health, and Orc and Elf 9. A bare hit with `HIT` deals 2."""
    pcs = [STAGE.pc(edge=edge, **ann), STAGE.pc("Bob", **dict(bob))]
    return STAGE.play([*pcs, STAGE.npc("Orc", **dict(orc)), STAGE.npc("Elf")])


def health(game, *steps):
    return tuple(each.health for each in after(game, *steps))


def having(condition, who="ann", **sheets):
    return after(table(**sheets), fe.SetCondition(who, condition))


def test_the_review_finds_no_fault():
    assert review_flavor(RECIPES, games=2).findings == ()


def test_every_recipe_is_played_here():
    tests = Path(__file__).read_text(encoding="utf-8")
    own = [entry for entry in RULES.content if entry.flavor == "recipes"]
    ids = {(getattr(entry, "base", None) or entry.id).partition(":")[2] for entry in own}
    assert {id for id in ids if f'"{id}' not in tests} == set()


def test_the_first_example():
    game = table(
        "grave-warden", {"tags": "undead", "health": 4}, {"health": 1}, health=1, fortune=fe.Fortune(good=1)
    )
    assert health(game, BLOW, HIT) == (3, 1, 0, 9)
    rallied = after(game, fe.Use("ann", "rally"))
    assert (health(rallied), refusal(rallied, fe.Use("ann", "rally"))) == ((1, 2, 4, 9), "cannot-afford")
    assert health(game, fe.Attack("elf", "ann"), MISS, fe.React("riposte"), HIT)[3] == 7


def test_changing_numbers():
    assert health(table("stone-skin"), AT_ANN, [1, 2])[0] == 7 - 1
    assert health(table("stone-skin"), fe.Harm("ann", 4, tags="fire"))[0] == 7 - 2


def test_when():
    game = table("last-stand")
    assert (STAGE.advantage(game, BLOW), STAGE.advantage(game, fe.Harm("bob", 5), BLOW)) == (0, 1)


def test_whom():
    game = table("banner-bearer")
    assert [STAGE.advantage(game, fe.Check(c, "smart", situation="fear")) for c in ("ann", "bob")] == [0, 1]
    assert after(game, fe.Harm("bob", 5))["ann"].fortune.good == 1


def test_an_ability():
    spike = fe.Use("ann", "mind-spike", "orc")
    assert [health(table("mind-spike"), spike, HIT, cards)[2] for cards in (HIT, [1, 2])] == [6, 9]


def test_a_reaction():
    done = after(table("good-influence"), fe.Check("bob", "smart"), [1, -1], fe.React("good-influence"))
    assert done.results[0].succeeded


def test_choices():
    twist = waiting(table("twist-the-blade", fortune=fe.Fortune(good=1)), BLOW, [2, -1], fe.Accept())
    assert (health(twist)[2], health(twist, *offered(twist))[2]) == (8, 6)
    game, use = table("channel", health=1), fe.Use("ann", "channel")
    assert health(game, use, fe.Choose("Mend")) == (3, 5, 9, 9)
    assert health(game, use, *map(fe.Choose, ["Rays", "elf", "orc", "elf"])) == (1, 5, 8, 7)
    for tag, left in (("undead", 5), ("beast", 7)):
        assert health(table("sworn-foe-undead", {"tags": tag}), BLOW, HIT)[2] == left


def test_how_long_things_last():
    feint = fe.Use("ann", "feint", "orc")
    game = after(table("feint"), feint)
    assert (STAGE.advantage(game, BLOW), STAGE.advantage(game, fe.Attack("ann", "elf"))) == (1, 0)
    assert STAGE.advantage(game, BLOW, [1, 1, 1], BLOW) == 0
    assert refusal(after(game, BLOW, [1, 1, 1], feint, BLOW, [1, 1, 1]), feint) == "cannot-afford"


def test_attack():
    assert health(table("life-drain", health=1), BLOW, HIT)[0] == 2
    assert health(table("cleave", {"health": 1}), BLOW, HIT, fe.Choose("elf"), HIT)[2:] == (0, 7)
    assert waiting(table("brute-force", gear="club", tough=3, quick=1), BLOW).pending.count == 3
    gap = table("find-the-gap", {"gear": "light-armor"}, gear="light-armor")
    assert health(gap, BLOW, HIT, AT_ANN, HIT) == (4, 5, 7, 9)
    ordered = waiting(table("give-the-order"), fe.Use("ann", "give-the-order", "elf"))
    assert (ordered.pending.who, health(ordered, *offered(ordered), HIT)[3]) == ("bob", 7)
    wave = fe.Use("ann", "flame-wave", ["orc", "elf"])
    assert health(table("flame-wave"), wave, HIT, MISS) == (5, 5, 7, 5)


def test_attacks_with_more_to_them():
    struck = after(table("power-attack"), fe.Use("ann", "power-attack", "orc"), [1, 1, 2])
    assert (struck["orc"].health, STAGE.advantage(struck, AT_BOB)) == (5, -1)
    keen = fe.Attack("ann", "orc", advantage=1), [1, 1, -1]
    assert [health(table("sneak-attack"), *steps)[2] for steps in (keen, (BLOW, HIT))] == [5, 7]
    rich = table("pour-it-on", fortune=fe.Fortune(good=2))
    assert health(rich, BLOW, HIT, fe.Accept(), fe.Choose("2"))[2] == 3
    twins = after(table("mind-spike", fortune=fe.Fortune(good=1)), fe.Give("ann", edge="twin-spell"))
    spike = fe.Use("ann", "mind-spike", "orc")
    assert health(twins, spike, HIT, MISS, fe.Choose("elf"), HIT, MISS)[2:] == (6, 6)


def test_blows_again_and_again():
    assert health(table("flurry"), fe.Use("ann", "flurry", "orc"), HIT, HIT)[2] == 5
    breathe = fe.Use("ann", "fire-breath")
    spent = after(table("fire-breath"), START, 6, breathe, PASS, PASS)
    assert refusal(after(spent, PASS, 3), breathe) == "cannot-afford"
    assert health(spent, PASS, 2, breathe)[2:] == (5, 5)


def test_greens_for_others():
    assert health(table("parry"), AT_ANN, HIT, fe.React("parry"))[0] == 5
    assert waiting(table("parry"), AT_BOB, HIT).pending is None
    inspired = after(table("inspire", quick=1, smart=3), fe.Use("ann", "inspire", "bob"))
    done = after(inspired, fe.Check("bob", "tough"), MISS, fe.React("inspired"))
    assert (done.results[0].total, done["bob"].has("inspired")) == (1, False)


def test_a_check_ends_it():
    game = after(having("snared", edge="parry", tough=3, quick=1), START)
    while game.turn != "ann":
        game = after(game, PASS)
    assert [after(game, PASS, [n, n, n])["ann"].has("snared") for n in (1, -1)] == [False, True]
    assert waiting(having("snared", edge="parry"), AT_ANN, HIT).pending is None


def test_instead():
    assert health(table("salamander", health=1), fe.Harm("ann", 2, tags="fire"))[0] == 3
    dodger = table("evasion", {"edge": "flame-wave"}), fe.Use("orc", "flame-wave", "ann")
    assert [health(*dodger, cards)[0] for cards in (HIT, MISS)] == [5, 1]
    assert [health(table("blink"), AT_ANN, HIT, roll)[0] for roll in (25, 26)] == [5, 3]
    troll = after(table("troll-blood", health=2), START, PASS)
    assert [health(troll, fe.Harm("ann", 1, tags=tag), *[PASS] * 3)[0] for tag in ("fire", "cold")] == [2, 3]


def test_levels_and_concentration():
    scared = after(table("dread", {"edge": "cure"}), fe.Use("ann", "dread", "elf"))
    assert scared["ann"].has("concentrating")
    assert STAGE.advantage(scared, fe.Check("elf", "smart")) == -2
    for end in (fe.Harm("ann", 1), fe.Use("orc", "cure", "elf")):
        assert not after(scared, end)["elf"].has("frightened")
    asked = waiting(table("push-yourself"), BLOW)
    pushed = waiting(asked, *offered(asked))
    assert (pushed.pending.count, pushed["ann"].counter("stress")) == (3, 2)


def test_defence():
    assert health(table("bodyguard"), AT_BOB, HIT, fe.React("bodyguard"))[:2] == (3, 5)
    assert health(table("overwatch"), AT_BOB, fe.React("overwatch"), HIT, MISS)[2] == 7
    assert not isinstance(waiting(table("overwatch"), AT_ANN).pending, fe.Decision)
    caster, wave = {"edge": "flame-wave"}, fe.Use("orc", "flame-wave", "ann")
    assert health(table("counterspell", caster), wave, fe.React("counterspell"), HIT)[0] == 5
    assert health(table("spell-ward", caster), wave, [-1, -1, -1])[0] == 3
    revived = after(table("die-hard"), fe.Harm("ann", 5))
    assert (health(revived)[0], health(revived, fe.Harm("ann", 1))[0]) == (1, 0)


def test_checks_and_cards():
    check = fe.Check("ann", "smart", situation="darkness")
    dark = fe.Homebrew("Night Blind", situation="darkness")
    assert [STAGE.advantage(table(edge, hindrance=dark), check) for edge in (None, "night-eyes")] == [-1, 0]
    assert (
        waiting(table("all-in", fortune=fe.Fortune(good=2)), check, MISS, fe.React("all-in")).pending.count
        == 3
    )
    ace = after(table(gear="ace-up-the-sleeve"), check, [-1, 1], fe.React("ace-up-the-sleeve"))
    assert ace.results[0].total == 3
    assert after(table(hindrance="cursed"), check, [-2, -2]).results[0].total == -4
    with pytest.raises(fe.FortuneError):
        after(table(), check, [-2, -2])


def test_conditions_and_counters():
    marked = after(table("hunters-mark", bob={"edge": "hunters-mark"}), fe.Use("ann", "hunters-mark", "orc"))
    assert marked["orc"].has("marked")
    assert [health(marked, fe.Attack(who, "orc"), HIT)[2] for who in ("ann", "bob")] == [5, 7]
    taunted = after(table("taunt"), fe.Use("ann", "taunt", "orc"))
    assert taunted["orc"].has("taunted")
    assert (STAGE.advantage(taunted, AT_ANN), STAGE.advantage(taunted, AT_BOB)) == (0, -1)
    hasted = after(having("hasted"), START, BLOW, HIT)
    assert (hasted.turn, after(hasted, BLOW, HIT).turn) == ("ann", "bob")
    assert refusal(having("vanished"), AT_ANN) == "forbidden"
    assert health(having("vanished"), BLOW, MISS, AT_ANN, HIT)[0] == 3
    assert waiting(having("bear-shape"), fe.Check("ann", "tough")).pending.count == 4
    poisoned = after(table(counters={"poison": 2}), START)
    assert (poisoned["ann"].health, poisoned["ann"].counter("poison")) == (3, 1)


def test_companions_gear_and_clocks():
    assert "squire" in after(table("sidekick"), START, fe.Use("ann", "sidekick"), fe.EndEncounter())
    wagon = STAGE.npc("Wagon", template="wagon", side="players")
    riding = STAGE.play([*table(), wagon], fe.SetCondition("ann", "aboard"))
    assert health(riding, AT_ANN, HIT, AT_BOB, HIT) == (5, 3, 9, 9, 10)
    made = after(table("tinker", gear="pistol"), fe.Use("ann", "tinker"))["ann"]
    assert (made.has("pistol"), made.has("grenade")) == (False, True)
    assert after(table(), fe.SetClock("alarm", filled=4))["squire"].side == "npcs"


def test_each_idiom_names_recipes_that_are_played():
    rows = re.findall(r"^\|.*\| (.*) \|$", PAGE.split("## From other games")[1].split("```")[0], re.MULTILINE)
    named = {name for row in rows[1:] for name in row.split(", ")}
    assert len(named) > 20
    assert named <= {entry.name for entry in RULES.content}


def test_a_memory_holds_each_word_until_its_time():
    game = after(table("seasoned"), fe.Use("ann", "seasoned"), fe.Choose("cold"))
    burn, chill = fe.Harm("ann", 4, tags="fire"), fe.Harm("ann", 4, tags="cold")
    assert (health(game, burn)[0], health(game, chill)[0]) == (1, 3)
    both = reloaded(after(game, fe.Use("ann", "seasoned")))
    assert (health(both, burn)[0], health(both, chill)[0]) == (3, 3)
    assert after(both, fe.NewSession())["ann"].conditions == ()


def test_a_remembered_word_is_the_kind_of_harm():
    game = table("attune-weapon", {"edge": "salamander"})
    cast = fe.Use("ann", "attune-weapon")
    assert health(game, BLOW, HIT)[2] == 9 - 2
    assert health(game, cast, fe.Choose("fire"), BLOW, HIT)[2] == 9
    assert health(game, cast, fe.Choose("fire"), cast, BLOW, HIT)[2] == 9 - 4


def test_a_strong_hit_gives_a_question():
    game, read = table("read-the-room"), fe.Use("ann", "read-the-room")
    assert "Ask the GM who is in charge here" in labels(waiting(game, read, HIT))
    assert waiting(game, read, [2, -1]).pending is None
    assert STAGE.advantage(game, read, [2, -1], BLOW) == 1


def test_slots_and_what_was_paid():
    game = after(table("fire-lance", health=1, counters={"slots": 3}), fe.Give("ann", edge="siphon"))
    lance = fe.Use("ann", "fire-lance", ["orc", "elf"])
    assert health(game, lance, fe.Choose("2")) == (3, 5, 6, 6)
    # To accept is to pay the least, and the next action has its own use and its own price.
    again = after(game, lance, fe.Choose("2"), lance)
    assert (health(again), again["ann"].counter("slots")) == ((4, 5, 4, 4), 0)


def test_ongoing_damage():
    game = after(having("burning"), START, PASS, MISS, PASS, PASS, PASS, PASS, HIT)
    assert (game["ann"].health, game["ann"].has("burning")) == (3, False)


def test_a_stance():
    game = after(table("take-guard"), fe.Use("ann", "take-guard"))
    assert (game["ann"].has("on-guard"), health(game, AT_ANN, HIT)[0]) == (True, 4)


def test_a_critical_range_for_an_npc():
    game = table(orc={"edge": "keen-eye"}, bob={"gear": "heavy-armor"})
    assert health(game, AT_ANN, HIT)[0] == 5 - 2
    assert health(game, AT_BOB, HIT)[1] == 5 - (4 - 2)
    assert [after(game, AT_ANN, cards).results[0].critical for cards in (HIT, [1, 2])] == [False, True]


def test_a_weapon_in_each_hand():
    pairs = (["knife", "club"], ["knife", "pistol"], ["knife", "knife"])
    assert [health(table("two-blades", gear=gear), BLOW, HIT)[2] for gear in pairs] == [5, 6, 5]


def test_a_dropped_weapon_is_out_of_use_until_it_is_picked_up():
    disarm = fe.Use("ann", "disarm", "orc")
    assert refusal(table("disarm", gear=["knife", "club"]), disarm) == "requirement-unmet"
    game = after(table("disarm", {"gear": "sword"}, gear="knife"), disarm, HIT)
    assert game["orc"].gear[0].conditions[0].id.endswith("dropped")
    assert refusal(game, fe.Attack("orc", "ann", weapon="sword")) == "forbidden"
    assert (health(game, AT_ANN, HIT)[0], health(game, fe.Use("orc", "pick-up"), AT_ANN, HIT)[0]) == (3, 1)


def test_a_second_shape_takes_the_same_turn():
    imp = fe.create_npc(RULES, "Imp", template="second-shape", quick=5, health=2, gear="rifle")
    game = reloaded(after(STAGE.play([STAGE.pc(), imp]), START))
    imp = game["imp"]
    assert (game.turn, imp.health, imp.quick, imp.has("club"), imp.has("rifle")) == ("imp", 4, 1, True, False)


def test_the_fallen_may_get_up_on_their_turn():
    game = table(bob={"edge": "cling-to-life", "health": 0})
    assert after(game, START, PASS, MISS).turn == "orc"
    up = after(reloaded(waiting(attrs.evolve(game, manual=True), START, PASS)), HIT)
    assert (up.turn, up["bob"].health) == ("bob", 1)


def test_raising_the_dead():
    cast = fe.Use("ann", "raise")
    assert refusal(after(table("raise"), fe.Kill("orc")), cast) == "no-effect"
    bob = after(table("raise"), fe.Kill("bob"), cast)["bob"]
    assert (bob.dead, bob.health) == (False, 1)


def test_what_is_lent_goes_back_and_what_was_owned_stays():
    game = reloaded(after(table("wild-shape", gear="club"), fe.Use("ann", "wild-shape")))
    assert (len(game["ann"].gear), game["ann"].has("die-hard")) == (2, True)
    ann = after(game, fe.ClearCondition("ann", "bear-shape"))["ann"]
    assert (ann.gear, ann.has("die-hard"), ann.conditions) == (table(gear="club")["ann"].gear, False, ())


def test_a_group_has_it_once_a_round():
    wolves = [STAGE.npc(name, edge="howling-pack") for name in ("Orc", "Elf")]
    game = after(STAGE.play([STAGE.pc(), *wolves]), START)
    assert (health(game)[0], health(game, PASS, PASS)[0], health(game, PASS, PASS, PASS)[0]) == (4, 4, 3)
    assert STAGE.advantage(game, BLOW) == -1
    assert after(game, PASS, fe.Kill("orc"), PASS, fe.Kill("elf"))["ann"].health == 3


def test_a_bonus_to_luck_tests():
    game = table("charmed-life", luck=40)
    tests = fe.LuckTest("ann"), fe.D100Test("ann", 40)
    assert [after(game, test, 45).results[0].succeeded for test in tests] == [True, False]


def test_a_grant_is_used_up_and_its_rider_lasts_one_action():
    ready = reloaded(after(table("blood-rune", health=1), fe.Use("ann", "blood-rune")))
    redrawing = reloaded(waiting(ready, BLOW, [-1, 2], fe.React("Blood Rune")))
    assert (redrawing.pending.count, redrawing.pending.deck) == (1, fe.Deck(major_success=0))
    done = after(redrawing, [1])
    assert (health(done), done["ann"].conditions) == ((4, 5, 6, 9), ())
    assert health(done, BLOW, HIT)[0] == 4


def test_a_redraw_of_some_cards():
    game = waiting(table("second-thoughts"), BLOW, [-2, 1], fe.React("second-thoughts"), fe.Choose("1"))
    assert health(reloaded(game), [2])[2] == 9 - 3


def test_a_hit_turns_into_a_miss_for_one_target():
    game, dodge = table("sidestep", {"gear": "grenade"}), fe.React("sidestep")
    assert health(game, fe.Attack("elf", "ann"), HIT, dodge) == (5, 5, 9, 9)
    blast = fe.Attack("orc", ["ann", "bob"], weapon="grenade")
    assert health(game, blast, HIT, dodge)[:2] == (5, health(game, blast, HIT)[1])


def test_an_attacker_must_choose_another_target():
    game = having("hallowed", orc={"gear": ["sword", "club"]})
    club = fe.Attack("orc", "ann", weapon="club")
    assert health(reloaded(waiting(game, club)), fe.Choose("yes"), HIT) == health(
        game, fe.Attack("orc", "bob", weapon="club"), HIT
    )
    assert health(game, club, fe.Accept()) == (5, 5, 9, 9)
    darts = having("hallowed", orc={"edge": "fire-lance", "counters": {"slots": 1}})
    assert health(darts, fe.Use("orc", "fire-lance", "ann"))[0] == 3


def test_the_absent_are_out_of_reach_until_they_return():
    game = after(table("banish", bob={"edge": "howling-pack"}), fe.Use("ann", "banish", "orc"), START, PASS)
    assert "banished" in game["orc"].conditions[0].id
    assert refusal(game, fe.Attack("bob", "orc")) == "forbidden"
    game = after(game, PASS)
    assert (health(game)[2:], game.turn) == ((9, 8), "elf")
    assert health(game, PASS)[2:] == (8, 7)


def test_picks_that_land_together():
    game = waiting(table("darts", {"health": 1}), fe.Use("ann", "darts"), fe.Choose("orc"), fe.Choose("orc"))
    assert game["orc"].health == 1
    assert health(reloaded(game), fe.Choose("elf"))[2:] == (0, 8)


def test_someone_else_acts_at_once():
    game = waiting(table("spur-on", bob={"edge": "banish"}), START, fe.Use("ann", "spur-on", "bob"))
    done = after(reloaded(game), fe.Choose("Attack"), fe.Choose("elf"), HIT)
    assert (health(done)[2:], done.turn) == ((9, 7), "bob")
    assert after(game, fe.Choose("Banish"), fe.Choose("elf"))["elf"].conditions


def test_gaining_an_edge_picks_another_from_the_rulebook():
    game = after(table(), fe.Give("ann", edge="dabbler"))
    assert set(game["ann"].edges) == {"recipes:dabbler", "recipes:darts"}


def test_copying_what_another_holds():
    game = after(table("mimic", {"edge": "darts", "gear": "club"}), fe.Use("ann", "mimic", "orc"))
    assert "recipes:darts" in game["ann"].edges
    assert [item.id for item in game["ann"].gear] == [item.id for item in game["orc"].gear] == ["core:club"]
    assert after(game, fe.NewSession())["ann"].edges == ("recipes:mimic",)


def test_one_trigger_for_two_moments():
    assert health(table("carrion-feast", health=1), fe.Harm("orc", 9), fe.Kill("elf"))[0] == 3
