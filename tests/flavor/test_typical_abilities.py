"""Plays typical_abilities.toml. Wherever the game waits on the way, it is saved and loaded."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

import attrs
import jsonschema
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.flavor import flavor_schema, load_flavor, read_flavor
from fortune_engine.testing import Stage, review_flavor
from helpers import chances, duel, labels, offered, refusal, reloaded, told, waiting, words

FILE = Path(__file__).with_name("typical_abilities.toml")
FLAVOR = load_flavor(FILE)
RULES = fe.load_rules(plugins=[FLAVOR])
STAGE = Stage(RULES, foe={"max_health": 9, "tough": 2, "quick": 2, "smart": 2})

HIT, MISS = [1, 1], [-1, -1]
START, PASS = fe.StartEncounter(), fe.EndTurn()
BLOW, AT_ANN, AT_BOB = fe.Attack("ann", "orc"), fe.Attack("orc", "ann"), fe.Attack("orc", "bob")


def table(edge=None, orc=(), bob=(), **ann):
    """Ann and Bob have 5 health, and Orc and Elf 9. A bare hit with `HIT` deals 2."""
    pcs = [STAGE.pc(edge=edge, **ann), STAGE.pc("Bob", **dict(bob))]
    return STAGE.play([*pcs, STAGE.npc("Orc", **dict(orc)), STAGE.npc("Elf")])


def asking(game, *steps):
    for step in steps:
        game = reloaded(waiting(attrs.evolve(game, manual=True), step))
    return game


def after(game, *steps):
    game = asking(game, *steps)
    while game.pending:
        game = asking(game, fe.Accept())
    return game


def health(game, *steps):
    return tuple(each.health for each in after(game, *steps))


def use(edge, *targets, who="ann"):
    return fe.Use(who, edge, targets)


def taking(game, *steps):
    """The game once the one offer at the end of the steps is taken."""
    game = asking(game, *steps)
    while game.pending.kind != "choice":
        game = asking(game, fe.Accept())
    (offer,) = offered(game)
    return after(game, offer)


def test_the_review_finds_no_fault():
    assert review_flavor(FLAVOR, games=4).findings == ()


def test_later_steps_see_the_damage_of_an_attack():
    game, strike = table("leech-strike", {"gear": "light-armor"}, health=1), use("leech-strike", "orc")
    assert health(game, strike, HIT) == (3, 5, 7, 9)
    assert health(game, strike, MISS) == (1, 5, 9, 9)
    bolt = table("drain-bolt", health=1, tough=1, smart=3), use("drain-bolt", "orc", "elf")
    assert health(*bolt, [1, 1, -1]) == (3, 5, 7, 7)


def test_an_attack_has_branches():
    hit, missed = (after(table("trip"), use("trip", "orc"), cards) for cards in ([1, 1, 1], [-1, -1, -1]))
    assert [(g["orc"].has("dazed"), g["ann"].has("dazed")) for g in (hit, missed)] == [(1, 0), (0, 1)]


def test_later_steps_see_a_check():
    game, steel = table("steel-yourself"), use("steel-yourself")
    assert after(game, steel, [2, -1, -1])["ann"].temporary_health == 0
    steeled = after(game, START, steel, [1, 1, -1], PASS, PASS)
    assert (steeled["ann"].temporary_health, after(steeled, PASS)["ann"].temporary_health) == (2, 0)


def test_moments():
    assert health(table("graze"), BLOW, MISS)[2] == 8
    assert health(table("graze"), BLOW, HIT)[2] == 7
    assert after(table("watchful"), AT_ANN, MISS, AT_ANN, HIT, AT_BOB, HIT)["ann"].counter("mana") == 2
    heat = [after(table("watchful"), START, *[PASS] * turns)["ann"].counter("heat") for turns in (3, 4, 8)]
    assert heat == [0, 1, 2]
    assert health(table("kind-hands", bob={"health": 4}, health=1), use("kind-hands", "bob"))[:2] == (2, 5)
    assert health(table("spite", {"edge": "menace"}), use("menace", "ann", who="orc"))[2] == 8


def test_a_fall_is_averted():
    stood = after(table("refuse-to-fall"), fe.Harm("ann", 9))
    assert (stood["ann"].health, health(stood, fe.Harm("ann", 1))[0]) == (1, 0)
    assert [health(table("grim-hold"), fe.Harm("ann", 5), cards)[0] for cards in (HIT, MISS)] == [1, 0]
    slay = use("executioner", "ann", who="orc")
    assert [after(table(e, {"edge": "executioner"}), slay)["ann"].dead for e in ("deathless", None)] == [0, 1]


def test_damage_is_changed_as_it_comes():
    shielded = after(table("mana-shield", counters={"mana": 2}), fe.Harm("ann", 3), fe.Choose("2"))
    assert (shielded["ann"].health, shielded["ann"].counter("mana")) == (4, 0)
    assert health(table("fire-eater", health=1), fe.Harm("ann", 3, tags="fire"))[0] == 4
    assert health(taking(table("martyr"), AT_BOB, HIT))[:2] == (3, 5)
    assert health(taking(table("smite", counters={"mana": 1}), BLOW, HIT))[2] == 4
    assert health(table("roll-with-it"), AT_ANN, HIT, fe.React("roll-with-it"))[0] == 4


def test_other_things_are_changed_as_they_come():
    ann = taking(table("shrug-it-off", {"edge": "menace"}), use("menace", "ann", who="orc"))["ann"]
    assert (ann.health, ann.conditions) == (4, ())
    patient = table("good-patient", bob={"edge": "kind-hands"}, health=1)
    assert health(patient, use("kind-hands", "ann", who="bob"))[0] == 5
    cooled = after(table(orc={"edge": ["heat-sink", "overload"]}), use("overload", "ann", who="orc"))
    assert cooled["orc"].counter("heat") == 2


def test_all_damage_and_damage_that_nothing_lessens():
    assert health(table("pyromancer"), use("pyromancer", "orc"))[2] == 6
    assert health(table("unstoppable", {"gear": "heavy-armor"}), BLOW, HIT)[2] == 7


def test_a_condition_goes_by_its_givers_turns():
    dazed = after(table("dazzle"), START, use("dazzle", "orc"), PASS, PASS)
    assert (dazed["orc"].has("dazed"), after(dazed, PASS)["orc"].has("dazed")) == (True, False)


def test_a_condition_lasts_while_it_is_kept_up():
    held = after(table("hold"), use("hold", "orc"))
    assert [after(held, fe.Harm(who, 1))["orc"].has("held") for who in ("bob", "ann")] == [True, False]


def test_sensible_play_counts_what_is_kept_up():
    game = after(table("expose"), START, use("expose", "elf"))
    assert odds.sensible_move(game, "bob").targets == ("elf",)


def test_powers_are_switched_off():
    muted = after(table("hold", {"edge": "mute"}), use("mute", "ann", who="orc"))
    assert fe.why_not(muted, use("hold", "orc"))
    assert not fe.why_not(after(muted, fe.ClearCondition("ann", "muted")), use("hold", "orc"))


def test_a_boost_and_a_recharge_for_each_target():
    game = after(table("study"), use("study", "orc"), use("study", "elf"))
    assert [STAGE.advantage(game, fe.Attack("ann", who)) for who in ("orc", "elf", "bob")] == [1, 1, 0]
    assert refusal(game, use("study", "orc")) == "cannot-afford"
    assert "Study" in str(fe.sheet(game, "ann"))


def test_a_summons_leaves_after_its_turns_or_when_dismissed():
    game = after(table("call-the-wolf"), START, use("call-the-wolf"))
    while game.turn != "wolf":
        game = after(game, PASS)
    assert "wolf" not in after(game, PASS)
    assert "wolf" not in after(table("call-the-wolf"), use("call-the-wolf"), use("send-home"))


def test_a_formula_looks_back():
    hurt = after(table("payback"), START, PASS, PASS, fe.Harm("ann", 1), PASS, PASS)
    assert (health(hurt, BLOW, HIT)[2], health(hurt, *[PASS] * 4, BLOW, HIT)[2]) == (5, 7)
    missed = after(table("steady"), START, BLOW, MISS, PASS, PASS, PASS)
    assert (health(missed, BLOW, HIT)[2], health(missed, *[PASS] * 4, BLOW, HIT)[2]) == (6, 7)


def test_attacker_is_never_whom_you_attack():
    assert [STAGE.advantage(table("blur"), move) for move in (AT_ANN, BLOW, AT_BOB)] == [-1, 0, 0]


def test_an_item_is_picked():
    gear = ["club", "pistol", "light-armor"]
    asked = asking(table("whetstone", gear=gear), use("whetstone"))
    assert labels(asked) == ["Club", "Pistol"]
    dulled = after(asked, fe.Choose("pistol"))["ann"].gear
    assert [bool(item.conditions) for item in dulled] == [False, True, False]
    attack = use("weapon-master", "orc"), fe.Choose("club"), HIT
    assert told(ev.Attacked, table("weapon-master", gear=gear), *attack)[0].weapon.name == "Club"


def test_the_gm_picks_among_secret_items():
    asked = asking(table("pickpocket", {"gear": ["club", "pistol"]}), use("pickpocket", "orc"))
    assert asked.pending.who is fe.GM
    assert "Pistol" not in repr(fe.view(asked, asked["ann"].controller))
    assert after(asked, fe.Choose("pistol"))["ann"].has("pistol")


def test_a_condition_is_picked_and_keeps_its_level():
    game = after(table("pass-it-on", {"edge": "menace"}), use("menace", "ann", who="orc"))
    game = after(game, fe.SetCondition("ann", "dazed"), use("pass-it-on", "elf"), fe.Choose("afraid"))
    assert [STAGE.advantage(game, fe.Check(who, "smart")) for who in ("ann", "elf")] == [-1, -2]


def test_a_number_is_picked_and_paid():
    game = table("healing-pool", bob={"health": 1}, counters={"mana": 3})
    asked = asking(game, use("healing-pool", "bob"))
    assert labels(asked) == [f"{number} ({number} mana)" for number in (1, 2, 3)]
    assert after(asked)["ann"].counter("mana") == 2
    done = after(asked, fe.Choose("2"))
    assert (done["bob"].health, done["ann"].counter("mana")) == (5, 1)


def test_picks_of_people():
    assert health(table("sweep"), use("sweep"), HIT, [1, 2])[2:] == (7, 6)
    assert health(table("chain"), use("chain", "orc"))[2:] == (7, 8)
    struck = chances(table("wild-bolt"), use("wild-bolt"), lambda game: tuple(c.health for c in game))
    assert struck == dict.fromkeys([(5, 4, 9, 9), (5, 5, 8, 9), (5, 5, 9, 8)], Fraction(1, 3))
    # A d100 counts round the three, and 100 would favour the first.
    assert health(table("wild-bolt"), use("wild-bolt"), 100, 5) == (5, 5, 8, 9)


def test_one_of_some_words():
    game = after(table("attune"), use("attune"), fe.Choose("Cold"))
    assert [health(game, fe.Harm("ann", 4, tags=tag))[0] for tag in ("cold", "fire")] == [3, 1]


def test_a_named_number_outlasts_what_it_counted():
    game = after(table("vent", counters={"heat": 3}), use("vent"))
    assert (health(game), game["ann"].counter("heat")) == ((5, 5, 6, 6), 0)


def test_dice():
    game, gamble = table("gamble"), use("gamble", "orc")
    dealt = chances(game, gamble, lambda end: 9 - end["orc"].health)
    assert dealt == {total: Fraction(4 - abs(total - 5), 16) for total in range(2, 9)}
    assert health(game, gamble, 3, 4)[2] == 2
    assert "Ann rolls 7 on 2d4." in words(game, gamble, 3, 4)
    assert [health(table("flicker"), AT_ANN, HIT, roll)[0] for roll in (25, 26)] == [5, 3]


def test_health_that_is_paid_is_not_told_as_damage():
    pact = fl.Ability(cost=fl.Cost(health=2), then=[fl.DealHarm(1, aim="foes")])
    game = duel(fl.Edge("pact", "Pact", effects=[pact]), ann={"edge": "pact"})
    lines = [str(event) for event in fe.play(game, fe.Use("ann", "pact"))[1]]
    assert f"Ann pays 2 health (health {game['ann'].health - 2})." in lines
    assert not any("Ann takes" in line for line in lines)


def test_costs():
    game = after(table("overload"), use("overload", "orc"))
    assert (game["orc"].health, game["ann"].counter("heat"), game["ann"].has("tired")) == (6, 3, True)
    rested = after(game, use("shake-off"))
    assert not rested["ann"].has("tired")
    assert refusal(rested, use("overload", "orc"), "room for 1 more Heat") == "cannot-afford"
    assert refusal(table("overload"), use("shake-off"), "to give up") == "cannot-afford"


def test_a_cost_that_reads_a_secret_is_never_refused_for_it():
    for tough, held, left in ((2, True, 1), (4, False, 3)):
        game = table("bind", {"tough": tough}, counters={"mana": 3})
        done, _ = fe.play(game, use("bind", "orc"), by=game["ann"].controller)
        assert (done["orc"].has("held"), done["ann"].counter("mana")) == (held, left)


def test_a_counters_maximum_is_a_stat():
    game = table("deep-well", counters={"mana": 7})
    assert fe.sheet(reloaded(game), "ann").counters[0].label == "Mana 7 of 7"
    with pytest.raises(fe.FortuneError):
        table(counters={"mana": 7})


def test_levels_fade():
    game = after(table("menace"), START, use("menace", "orc"), PASS)
    sheets = (fe.sheet(each, "orc", seat=fe.GM) for each in (game, after(game, PASS)))
    assert [sheet.conditions[0].label for sheet in sheets] == ["Afraid 2", "Afraid 1"]
    assert not after(game, *[PASS] * 5)["orc"].has("afraid")


def test_a_condition_has_several_givers():
    game = after(table("mark", bob={"edge": "mark"}), use("mark", "orc"))
    assert [health(game, fe.Attack(who, "orc"), HIT)[2] for who in ("ann", "bob")] == [6, 7]
    game = after(game, use("mark", "orc", who="bob"))
    assert [health(game, fe.Attack(who, "orc"), HIT)[2] for who in ("ann", "bob")] == [6, 6]


def test_a_formula_sees_the_advantage():
    keen = fe.Attack("ann", "orc", advantage=1)
    assert (health(table("sneak"), keen, [1, 1, -1])[2], health(table("sneak"), BLOW, HIT)[2]) == (5, 7)


def test_harm_knows_how_its_victim_checked():
    game, blast = table("evasion", {"edge": "blast"}), use("blast", "ann", "bob", who="orc")
    assert health(game, blast, HIT, HIT)[:2] == (5, 3)
    assert health(game, blast, MISS, MISS)[:2] == (3, 1)


def test_looking_back_on_one_kind_of_damage():
    game = after(table("regrow", health=2), START, PASS)
    assert [health(game, fe.Harm("ann", 1, tags=tag), *[PASS] * 3)[0] for tag in ("fire", "cold")] == [2, 3]


def test_spending_fortune_is_a_moment():
    game = table("thrill", health=1, fortune=fe.Fortune(good=3))
    assert health(game, fe.Check("ann", "smart"), MISS, fe.Redraw(), MISS)[0] == 2


def test_surprise_is_a_stat():
    start = fe.StartEncounter(surprised=["ann", "bob"])
    assert [ref.id for ref in told(ev.EncounterStarted, table("alert"), start)[0].surprised] == ["bob"]


def test_reactions_are_forbidden_only_by_name():
    react = fe.React("roll-with-it")
    for condition, allowed in (("jolted", False), ("rooted", True)):
        game = asking(table("roll-with-it"), fe.SetCondition("ann", condition), AT_ANN, HIT)
        assert (fe.why_not(game, react) is None) == allowed


def test_a_step_recharges():
    breathe = use("breath", "orc")
    spent = after(table("breath"), START, 6, breathe, PASS, PASS)
    assert refusal(after(spent, PASS, 5), breathe) == "cannot-afford"
    assert health(spent, PASS, 2, breathe)[2] == 3


def test_a_picked_ability_recharges():
    study, recall = use("study", "ann", who="orc"), use("recall", who="orc")
    game = table(orc={"edge": ["study", "breath", "recall"]})
    assert refusal(game, recall) == "no-effect"
    game = after(game, study, use("breath", "bob", who="orc"), recall, fe.Choose("Breath"))
    assert (refusal(game, study), health(game, use("breath", "ann", who="orc"))[0]) == ("cannot-afford", 2)


def test_a_step_uses_an_ability():
    game = table(orc={"edge": ["breath", "echo"]})
    assert health(game, use("breath", "ann", who="orc"), fe.Choose("bob"))[:2] == (2, 2)
    game = after(table(orc={"edge": ["breath", "lash-out"]}), BLOW, HIT, BLOW, HIT)
    assert health(game) == (2, 5, 5, 9)


def test_a_condition_is_drawn_out():
    game = after(table("prolong"), fe.SetCondition("orc", "dazed", turns=2), use("prolong", "orc"))
    assert game["orc"].conditions[0].turns == 3


@pytest.mark.parametrize(
    ("edge", "keys", "steps", "answer"),
    [
        ("mana-shield", {"counters": {"mana": 5}, "health": 2}, [PASS, PASS, fe.Harm("ann", 2)], None),
        ("smite", {"counters": {"mana": 1}}, [BLOW, HIT], None),
        ("healing-pool", {"counters": {"mana": 5}, "bob": {"health": 1}}, [use("healing-pool", "bob")], None),
        ("weapon-master", {"gear": ["club", "rifle"]}, [use("weapon-master", "orc")], "rifle"),
    ],
)
def test_sensible_play_answers(edge, keys, steps, answer):
    game = asking(table(edge, **keys), START, *steps)
    chosen = odds.sensible_answer(game)
    assert (
        chosen == fe.Choose(answer)
        if answer
        else chosen in [o.move for o in game.pending.options if o.label != "Pass"]
    )
    assert odds.rank(game, "ann", blind=False)[0].move == chosen


def test_the_work_of_formulas_in_a_crowd_is_limited_and_shared(monkeypatch):
    flavor = read_flavor("""
        name = "Crowd"
        [[edges]]
        name = "Each"
        effects = [{ type = "damage", amount = "count(foes, each.health > target.health)" }]
        [[edges]]
        name = "Once"
        effects = [{ type = "on", moment = "new-session", when = "any(foes, each.hurt)", then = ["slay"] }]
    """)
    stage, targets = Stage(fe.load_rules(plugins=[flavor])), [f"orc-{n}" for n in range(30)]
    each = stage.play([stage.pc(edge="each", gear="grenade"), *(stage.npc(n, edge="once") for n in targets)])
    monkeypatch.setattr("fortune_engine.game.stack.formula_work.MAX_FORMULA_WORK", 1_000)
    with pytest.raises(fe.FortuneError, match=r"crowd:each.*limit of 1,000"):
        waiting(each, fe.Attack("ann", targets, weapon="grenade"), HIT)
    assert all(who.standing for who in waiting(each, fe.NewSession()))  # One look serves all 30.


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ('attribute = "smrt"', "Did you mean 'smart'"),
        ("attribute = \"best('luck')\"", "best takes attributes"),
        ("when = \"self.this_turn('hurts')\"", "with one of: .* hurt,"),
        ('cost = { good = "self.smrt" }', "cost: good: .*Did you mean 'smart'"),
        ('cost = { raises = "heat", amount = 2 }', "with by="),
        ('then = [{ type = "deal-harm", amount = "rolled" }]', 'within the then= of a "roll-dice"'),
        ('then = [{ type = "deal-harm", amount = "2d6" }]', 'within a "roll-dice"'),
        ('then = ["prevent"]', 'starts with "before-"'),
        ('then = ["adjust"]', "needs add="),
        ('then = [{ type = "pick", then = ["slay"] }]', "needs among="),
        (
            'then = [{ type = "pick", among = "foes", random = true, optional = true, then = ["slay"] }]',
            "not optional",
        ),
        ('then = [{ type = "roll-dice", then = ["slay"], otherwise = ["slay"] }]', "needs chance="),
        ('then = [{ type = "one-of", choices = ["a", "b"] }]', "go together"),
        ('then = [{ type = "move-counter", counter = "heat", to = 0, change = 2 }]', "not both"),
        ('then = [{ type = "add-condition", condition = "hot", counted_by = "giver" }]', "whose turns count"),
        ('recharge = "rest", per_target = true', "needs a target"),
    ],
)
def test_a_mistake_names_its_entry_and_its_fix(keys, says):
    text = f"""
        name = "Oops"
        counters = [{{ name = "Heat" }}]
        conditions = [{{ name = "Hot" }}]
        edges = [{{ name = "Wit", effects = [{{ type = "ability", {keys} }}] }}]
    """
    with pytest.raises(fe.FlavorError, match=f"'Wit'.*{says}"):
        read_flavor(text)


def test_the_editors_schema_takes_them_all():
    jsonschema.validate(tomllib.loads(FILE.read_text("utf-8")), flavor_schema())


def test_no_sheet_shows_a_formula():
    said = " ".join(line for entry in RULES.content if entry.flavor == "typical" for line in entry.describe())
    assert re.findall(r"self\.|target\.\w|\w\(|[<>=_*]", said) == []
