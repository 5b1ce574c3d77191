"""An edge or a hindrance that comes with a choice."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, labels, pc, plugin, refusal, reloaded, rules_with, waiting

FOE = fl.Edge(
    "foe", "Sworn Foe", choices=["undead", "beast"], effects=fl.Damage(2, when="chosen in target.tags")
)
STYLE = fl.Edge(
    "style",
    "Style",
    choices=["guard", "great weapon"],
    effects=[
        fl.Armor(when="chosen == 'guard'"),
        fl.Damage(when=["chosen in ('great-weapon',)", "self.hurt"]),
    ],
)


@pytest.mark.parametrize(("edge", "health"), [("Sworn Foe (Undead)", 2), ("foe-undead", 2), ("foe-beast", 4)])
def test_the_choice_is_made_by_name_and_a_formula_reads_it(edge, health):
    game = reloaded(duel(FOE, ann={"edge": edge}, orc={"tags": "undead"}))
    assert after(game, fe.Attack("ann", "orc"), [2, -1])["orc"].health == health


def test_it_cannot_be_taken_without_the_choice():
    game = duel(FOE)
    message = r"comes with a choice. Name one: Sworn Foe \(Undead\) or Sworn Foe \(Beast\)"
    with pytest.raises(fe.BuildError, match=message):
        pc(game.rules, "Bob", edge="Sworn Foe")
    refusal(game, fe.Give("ann", edge="foe"), match=message)
    assert [edge.name for edge in game.rules.edges] == ["Sworn Foe (Undead)", "Sworn Foe (Beast)"]


def test_a_sheet_shows_only_what_was_chosen():
    game = after(duel(STYLE), fe.Give("ann", edge=["Style (Guard)", "style (great weapon)"]))
    assert [(edge.name, edge.effects) for edge in fe.sheet(game, "ann").edges] == [
        ("Style (Guard)", ("+1 armor.",)),
        ("Style (Great Weapon)", ("+1 damage dealt, if you are hurt.",)),
    ]


def test_any_choice_counts_as_having_it():
    slayer = fl.Edge("slayer", "Slayer", requires="foe", effects=fl.Damage(when="self.has('foe')"))
    lapse = fl.Gear("lapse", "Lapse", effects=fl.Ability(then=fl.Lose(edge="foe")))
    game = after(
        duel(FOE, slayer, lapse, ann={"edge": "foe-beast", "gear": "lapse"}), fe.Give("ann", edge="slayer")
    )
    assert after(game, fe.Attack("ann", "orc"), [2, -1])["orc"].health == 3
    assert after(game, fe.Use("ann", "lapse"))["ann"].edges == ("test:slayer",)


def test_whoever_gains_it_from_an_effect_is_asked():
    oath = fl.Gear("oath", "Oath", effects=fl.Ability(then=fl.Gain(edge="foe")))
    asked = reloaded(waiting(duel(FOE, oath, ann={"gear": "oath"}), fe.Use("ann", "oath")))
    assert labels(asked) == ['You gain the edge "foe undead"', 'You gain the edge "foe beast"']
    assert after(asked, asked.pending.options[1].move)["ann"].edges == ("test:foe-beast",)


def test_a_choice_follows_a_rename():
    saved = fe.dumps(duel(FOE, ann={"edge": "foe-beast"}))
    oath = fl.Edge("oath", "Oath", choices=FOE.choices)
    rules = fe.load_rules(plugins=[plugin("test", oath, renamed={"foe": "oath"})])
    assert fe.loads(saved, rules)["ann"].edges == ("test:oath-beast",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            lambda: [fl.Edge("a", "A", effects=FOE.effects)],
            "only an edge, a hindrance or a one-of with choices=",
        ),
        (lambda: [fl.Edge("a", "A", choices="x")], "at least two"),
        (
            lambda: [fl.Edge("a", "A", choices=["x", "y"], effects=fl.Damage("self.chosen"))],
            "must be an attribute",
        ),
        (
            lambda: [fl.Edge("a", "A", choices=list(map(str, range(999))), effects=[fl.Damage()] * 99)],
            "too many",
        ),
        (lambda: [FOE, fl.Edge("foe-beast", "B")], "is repeated"),
        (lambda: [FOE, fl.Npc("hunter", "Hunter", edges="foe")], "must make the choice"),
    ],
)
def test_an_authors_mistake_says_what_was_meant(content, message):
    with pytest.raises(fe.FortuneError, match=message):
        rules_with(*content())
