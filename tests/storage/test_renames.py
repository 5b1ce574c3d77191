"""An action that waits in a save goes on the same once its flavor has renamed things."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, npc, offered, pc, plugin, waiting


def content(new=""):
    """The same flavor, with `new` before each id."""
    knack = fl.Edge(
        f"{new}knack",
        "Knack",
        effects=[
            fl.BonusGreens(),
            fl.Damage(2, situation=[f"{new}sabre", f"{new}zap"]),
            fl.Healing(situation=f"{new}grog"),
        ],
    )
    return [
        knack,
        fl.Gear(f"{new}sabre", "Sabre", rating=0),
        fl.Gear(f"{new}zap", "Zap", effects=fl.Ability(attribute="smart", rating=0)),
        fl.Gear(f"{new}charm", "Charm", effects=fl.Reaction(redraw=True)),
        fl.Gear(f"{new}shield", "Shield", effects=fl.Reaction(soak=1)),
        fl.HealingMethod(f"{new}grog", "Grog"),
    ]


OLD = fe.load_rules(plugins=[plugin("sea", *content())], house_rules=fe.HouseRules(traits_cost_fortune=True))
NEW = fe.load_rules(
    plugins=[plugin("sea", *content("new-"), renamed={e.id: f"new-{e.id}" for e in content()})]
)
ANN = pc(
    OLD,
    "Ann",
    edge="knack",
    hindrance=fe.Homebrew("Shy", "quick"),
    gear=["sabre", "zap", "charm", "shield"],
    fortune=fe.Fortune(2, 1),
    health=1,
)
GAME = fe.new_game(OLD, [ANN, npc(OLD, "Orc")], manual=True)


def renamed(*steps):
    return fe.loads(fe.dumps(waiting(GAME, *steps)), NEW)


def test_an_edge_that_was_paid_for_still_applies():
    game = after(renamed(fe.Check("ann", "quick"), fe.BringIn("knack")), [1, -1])
    assert (game.results[0].succeeded, game["ann"].fortune.good) == (True, 1)


@pytest.mark.parametrize(
    ("move", "healths"),
    [
        (fe.Attack("ann", "orc", weapon="sabre"), [1, 2]),
        (fe.Use("ann", "zap", "orc"), [1, 2]),
        (fe.Heal("ann", "ann", method="grog"), [3, 5]),
    ],
)
def test_an_effect_that_looks_for_what_is_in_use_still_finds_it(move, healths):
    assert [each.health for each in after(renamed(move, [2, -1]))] == healths


@pytest.mark.parametrize(
    "steps",
    [
        [fe.Check("ann", "smart"), [1, -1], fe.React("charm"), [1, -1]],
        [fe.Harm("ann", 3, direct=False), fe.React("shield")],
    ],
)
def test_a_reaction_that_was_used_is_not_offered_again(steps):
    assert [type(move) for move in offered(renamed(*steps))] in ([fe.Redraw], [fe.Soak])
