"""Abilities of the kinds that published games have, each written as the data of a flavor file."""

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine.flavor import read_flavor
from helpers import after, npc, pc, refusal, told, waiting

HIT, MISS = [1, 1], [-1, -1]
STURDY = {"max_health": 20}

# Another author's, who knows nothing of the wards below.
SORCERY = """
name = "Sorcery"
conditions = [{ name = "Dazed", effects = ["disadvantage"] }]

[[powers]]
name = "Mind Spike"
[[powers.effects]]
type = "ability"
tags = "psychic"
then = [{ type = "call-check", attribute = "smart", aim = "target", failure = [
    { type = "deal-harm", amount = 4, aim = "target" },
    { type = "add-condition", condition = "dazed", aim = "target" },
] }]

[[gear]]
name = "Acid"
effects = [{ type = "ability", then = [{ type = "deal-harm", amount = 4, aim = "target" }] }]
"""


def table(text, ann=(), orc=(), **others):
    """Ann has the edge "Knack". A further name is a PC's, unless it has a `max_health`."""
    rules = fe.load_rules(plugins=[read_flavor(f'name = "Test"\n{text}'), read_flavor(SORCERY)])
    cast = [pc(rules, "Ann", **{"edge": "knack", **dict(ann)}), npc(rules, "Orc", **STURDY | dict(orc))]
    cast += [(npc if "max_health" in kw else pc)(rules, name.title(), **kw) for name, kw in others.items()]
    return fe.new_game(rules, cast, seed=1)


def knack(*effects):
    return f'[[edges]]\nname = "Knack"\neffects = [{", ".join(effects)}]\n'


def cards_drawn(game, *steps):
    return waiting(game, *steps).pending.count


def test_a_free_blow_at_whoever_attacks_me():
    game = table(
        knack(
            """{ type = "reaction", to = "attack", when = "self in targets", then = [
                { type = "make-attack", aim = "actor" }] }"""
        ),
        bob={},
    )
    assert not isinstance(waiting(game, fe.Attack("orc", "bob")).pending, fe.Decision)
    assert after(game, fe.Attack("orc", "ann"), fe.React("knack"), HIT, MISS)["orc"].health == 18


def test_a_blow_with_each_of_two_weapons():
    twin = knack(
        """{ type = "ability", when = "'sword' in self.gear and 'knife' in self.gear", then = [
            { type = "make-attack", weapon = "sword" }, { type = "make-attack", weapon = "knife" }] }"""
    )
    use = fe.Use("ann", "knack", "orc")
    assert after(table(twin, {"gear": ["sword", "knife"]}), use, HIT, HIT)["orc"].health == 20 - 4 - 3
    assert refusal(table(twin, {"gear": "sword"}), use) == "requirement-unmet"


def test_worse_at_everything_while_a_feared_creature_is_there():
    fear = knack("""{ type = "disadvantage", when = "any(foes, 'spider' in each.tags)" }""")
    check, spider = fe.Check("ann", "smart"), table(fear, orc={"tags": "spider"})
    assert told(ev.CheckEnded, spider, check, [-1, 1, 2])[0].cards == (-1, 1)
    assert cards_drawn(table(fear), check) == 2
    assert cards_drawn(spider, fe.Harm("orc", 20), check) == 2


def test_quick_in_place_of_smart_among_thieves():
    cant = knack('{ type = "modify", stat = "smart", set = "self.quick", situation = "thieves" }')
    game = table(cant, {"quick": 3, "smart": 1})
    assert cards_drawn(game, fe.Check("ann", "smart", situation="thieves")) == 3
    assert cards_drawn(game, fe.Check("ann", "smart")) == 1
    assert cards_drawn(game, fe.Check("ann", "tough", situation="thieves")) == 2


def test_gain_fortune_when_a_friend_is_badly_hurt():
    loyal = knack(
        """{ type = "reaction", to = "hurt", whose = "allies", automatic = true, then = [
            { type = "change-fortune", good = 1, when = "target.health * 2 <= target.max_health" }] }"""
    )
    scratched = after(table(loyal, bob={}), fe.Attack("orc", "bob"), HIT)
    assert (scratched["bob"].health, scratched["ann"].fortune.good) == (3, 0)
    assert after(scratched, fe.Attack("orc", "bob"), HIT)["ann"].fortune.good == 1


def test_healing_that_splashes_on_allies_but_the_target():
    splash = knack(
        """{ type = "on", moment = "check-over", situation = "healing", when = "succeeded", then = [
            { type = "restore-health", amount = "greens / 2", aim = "allies - target" }] }"""
    )
    game = after(table(splash, bob={"health": 1}, cy={"health": 1}), fe.Heal("ann", "bob"), HIT)
    assert (game["bob"].health, game["cy"].health) == (3, 2)


def test_burning_for_your_smart_each_turn():
    fire = """conditions = [{ name = "Burning", effects = [{ type = "on", moment = "turn-start", then = [
        { type = "deal-harm", amount = "self.giver('burning').smart" }] }] }]
    """ + knack(
        '{ type = "ability", then = [{ type = "add-condition", condition = "burning", aim = "target" }] }'
    )
    game = table(fire, {"smart": 3, "tough": 1}, {"smart": 1})
    assert after(game, fe.StartEncounter(), fe.Use("ann", "knack", "orc"))["orc"].health == 17


def test_temporary_health_equal_to_tough():
    grit = knack(
        """{ type = "on", moment = "encounter-start", then = [
            { type = "add-temporary-health", amount = "self.tough" }] }"""
    )
    assert after(table(grit, {"tough": 3, "smart": 1}), fe.StartEncounter())["ann"].temporary_health == 3


def test_a_ward_against_anyones_power_its_called_checks_and_its_harm():
    ward = knack(
        '{ type = "advantage", situation = "power" }',
        '{ type = "damage-taken", percent = 50, situation = "power" }',
        '{ type = "modify", stat = "immunity", add = 1, situation = "power" }',
    )
    game = table(ward, orc={"edge": "mind-spike", "gear": "acid"})
    spiked = after(game, fe.Use("orc", "mind-spike", "ann"), [-1, -1, -1])["ann"]
    assert (spiked.health, spiked.conditions) == (3, ())
    assert after(game, fe.Use("orc", "acid", "ann"))["ann"].health == 1


def test_a_ward_against_one_kind_of_power():
    ward = knack("""{ type = "immunity", when = "'psychic' in cause" }""")
    game = table(ward, orc={"edge": "mind-spike", "gear": "acid"})
    assert after(game, fe.Use("orc", "mind-spike", "ann"), MISS)["ann"].health == 5
    assert after(game, fe.Use("orc", "acid", "ann"))["ann"].health == 1


def test_better_in_contests():
    game = table(knack('{ type = "advantage", situation = "contest" }'))
    mine, theirs = fe.Check("ann", "tough"), fe.Check("orc", "tough")
    assert cards_drawn(game, fe.Contest(mine, theirs)) == 3
    assert cards_drawn(game, fe.Contest(theirs, mine), MISS) == 3
    assert cards_drawn(game, mine) == cards_drawn(game, fe.Together([mine, theirs])) == 2


def test_better_at_lying_to_one_who_already_believed_you():
    liar = 'conditions = [{ name = "Duped" }]\n' + knack(
        """{ type = "on", moment = "check-over", situation = "lying", when = "succeeded", then = [
            { type = "add-condition", condition = "duped", aim = "target" }] }""",
        """{ type = "advantage", situation = "lying", when = "target.giver('duped') == self" }""",
    )

    def lie(to):
        return fe.Contest(fe.Check("ann", "smart", situation="lying"), fe.Check(to, "smart"))

    believed = after(table(liar, elf=STURDY), lie("orc"), HIT, MISS)
    assert (cards_drawn(believed, lie("orc")), cards_drawn(believed, lie("elf"))) == (3, 2)


def test_vanished_to_powers_as_to_attacks():
    game = table(
        knack('{ type = "forbid", reach = "target & foes" }'), {"health": 1}, {"edge": "mind-spike"}, bob={}
    )
    for move in (fe.Attack("orc", "ann"), fe.Use("orc", "mind-spike", "ann")):
        assert refusal(game, move) == "forbidden"
    for move in (fe.Use("orc", "mind-spike", "bob"), fe.Heal("bob", "ann"), fe.Attack("ann", "orc")):
        assert fe.why_not(game, move) is None


def test_more_maximum_health():
    game = table(knack('{ type = "modify", stat = "max-health", add = "self.tough" }'))
    assert (game["ann"].health, game["ann"].max_health, fe.sheet(game, "ann").max_health) == (7, 7, 7)


def test_one_more_use_of_another_ability():
    rally = """
    [[character_types]]
    name = "Captain"
    effects = [{ type = "ability", name = "Rally", recharge = "rest", then = [
        { type = "change-fortune", good = 1 }] }]
    """ + knack('{ type = "modify", stat = "uses", add = 1, situation = "rally" }')
    use = fe.Use("ann", "rally")
    twice = after(table(rally, {"type": "captain"}), use, use)
    assert twice["ann"].fortune.good == 2
    assert refusal(twice, use) == "cannot-afford"


def test_one_more_use_of_an_item():
    flask = '[[gear]]\nname = "Flask"\nuses = 2\nrating = 1\n[[gear]]\nname = "Dart"\nuses = 2\nrating = 1\n'
    game = table(
        flask + knack('{ type = "modify", stat = "uses", add = 1, situation = "flask" }'),
        {"gear": ["flask", "dart"]},
    )
    assert [item.uses for item in game["ann"].gear] == [3, 2]


def test_ignore_darkness():
    dark = """
    [[conditions]]
    name = "Darkness"
    effects = ["disadvantage", { type = "damage", amount = 2 }]
    [[genre_rules]]
    name = "Night"
    effects = [{ type = "bonus-greens", amount = -1, situation = "darkness" }]
    """ + knack('{ type = "ignore", what = "darkness" }')
    game = after(table(dark, bob={}), fe.SetCondition("ann", "darkness"), fe.SetCondition("bob", "darkness"))
    assert after(game, fe.Attack("ann", "orc", situation="darkness"), HIT)["orc"].health == 20 - 4
    assert after(game, fe.Attack("bob", "orc", situation="darkness"), [1, 1, 2])["orc"].health == 20 - 3


def test_turn_a_failure_into_a_bare_success():
    game = table(knack('{ type = "modify", stat = "total", at_least = 1, situation = "climbing" }'))

    def result(cards, **kw):
        (ended,) = told(ev.CheckEnded, game, fe.Check("ann", "tough", **kw), cards)
        return ended.succeeded, ended.greens

    assert result([-2, -1], situation="climbing") == (True, 1)
    assert result([1, 2], situation="climbing") == (True, 3)
    assert result([-2, -1]) == (False, 0)


def test_armor_of_at_least_2():
    skin = '[[gear]]\nname = "Plate"\narmor = 3\n' + knack(
        '{ type = "modify", stat = "armor", at_least = 2 }'
    )
    blow = fe.Attack("orc", "ann"), [1, 2]
    worn = ([], "light-armor", "plate")
    assert [after(table(skin, {"gear": gear}), *blow)["ann"].health for gear in worn] == [4, 4, 5]
