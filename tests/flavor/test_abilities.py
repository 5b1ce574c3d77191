import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, offered, refusal, told, waiting

GRIT = fl.Counter("grit", "Grit")
CHECK, USE, REACT = fe.Check("ann", "quick"), fe.Use("ann", "trick"), fe.React("test:trick")
HURT = fl.DealHarm(aim="target")


def able(*effects, uses=None, ann=(), **keywords):
    trick = fl.Gear("trick", "Trick", uses=uses, effects=effects)
    return duel(trick, GRIT, ann={"gear": "trick", **dict(ann)}, **keywords)


@pytest.mark.parametrize(
    ("target", "allowed"),
    [("anyone", ["ann", "orc", "bob"]), ("ally", ["bob"]), ("foe", ["orc"]), ("nobody", ["ann"])],
)
def test_whom_an_ability_can_aim_at(target, allowed):
    game = able(fl.Ability(target=target), bob={})
    assert [c.id for c in game if fe.why_not(game, fe.Use("ann", "trick", c.id)) is None] == allowed
    assert (fe.why_not(game, USE) is None) == (target == "nobody")


def test_a_ranged_area_attack_lands_before_its_branch():
    game = able(fl.Ability(attribute="smart", rating=1, ranged=True, area=True, then=HURT), elf={})
    hurt = told(ev.Hurt, game, fe.Use("ann", "trick", ["elf", "orc"], far=True), [1, 1])
    assert [(event.who.id, event.damage) for event in hurt] == [
        ("elf", 3),
        ("orc", 3),
        ("elf", 1),
        ("orc", 1),
    ]


def test_an_attack_is_allowed_even_if_its_branch_could_change_nothing():
    game = able(fl.Ability(attribute="smart", rating=1, then=fl.RestoreHealth()))
    assert after(game, fe.Use("ann", "trick", "orc"), [1, 1])["orc"].health == 5 - (2 + 1)


@pytest.mark.parametrize(("cards", "healths"), [([1, 1], [5, 4]), ([1, -1], [3, 5])])
def test_then_and_otherwise(cards, healths):
    game = able(fl.Ability(attribute="smart", then=HURT, otherwise=fl.DealHarm(2)))
    assert [c.health for c in after(game, fe.Use("ann", "trick", "orc"), cards)] == healths


def test_an_abilitys_situation():
    bolt = fl.Power(
        "bolt", "Bolt", effects=fl.Ability("Zap", attribute="smart", rating=0, ranged=True, tags="Fire")
    )
    use = fe.Use("ann", "ZAP", "orc", far=True, situation="dark")
    (began,) = told(ev.CheckBegan, duel(bolt, ann={"edge": "bolt"}), use, [1, 1])
    assert set(began.situation) == {
        "attack",
        "far",
        "ability",
        "power",
        "ranged",
        "smart",
        "zap",
        "fire",
        "dark",
    }


def test_a_price_is_paid_first_win_or_lose():
    cost = fl.Price(good=1, bad=2, luck_points=3, burn=4, uses=2, counter="grit", amount=2)
    sheet = {"fortune": fe.Fortune(2, 2), "luck": 45, "counters": {"grit": 5}}
    ann = waiting(able(fl.Ability(attribute="smart", cost=cost), uses=5, ann=sheet), USE)["ann"]
    assert (ann.fortune, ann.luck.points, ann.luck.score) == (fe.Fortune(1, 0), 1, 41)
    assert (ann.gear[0].uses, ann.counter("grit")) == (3, 3)


@pytest.mark.parametrize(
    ("cost", "message"),
    [
        (fl.Price(good=2), "has 1 good fortune, and that costs 2"),
        (fl.Price(bad=2), "has 1 bad fortune"),
        (fl.Price(luck_points=2), "has 1 Luck Point,"),
        (fl.Price(uses=2), "Trick has 1 use left"),
        (fl.Price(counter="grit", amount=2), "has 1 Grit"),
    ],
)
def test_a_price_that_cannot_be_paid_is_refused(cost, message):
    game = able(
        fl.Ability(cost=cost), uses=1, ann={"fortune": fe.Fortune(1, 1), "luck": 10, "counters": {"grit": 1}}
    )
    assert refusal(game, USE, message) == "cannot-afford"


def test_each_copy_of_a_limited_item_spends_its_own_uses():
    game = after(able(fl.Ability(), uses=1, ann={"gear": ["trick", "trick"]}), USE)
    assert [item.uses for item in game["ann"].gear] == [0, 1]
    assert refusal(after(game, USE), USE) == "cannot-afford"


@pytest.mark.parametrize(("takes_turn", "turn"), [(True, "orc"), (False, "ann")])
def test_an_ability_may_leave_the_turn(takes_turn, turn):
    game = able(fl.Ability(takes_turn=takes_turn, cost=fl.Price(uses=1)), uses=1)
    assert after(game, fe.StartEncounter(), USE).turn == turn


def test_an_abilitys_requirements_must_hold_for_every_target():
    game = able(fl.Ability(area=True, then=HURT, when=fl.Is("fey", of="target")), elf={"tags": "fey"})
    assert fe.why_not(game, fe.Use("ann", "trick", "elf")) is None
    assert (
        refusal(game, fe.Use("ann", "trick", ["elf", "orc"]), "only if the other party is fey")
        == "requirement-unmet"
    )


def test_an_ability_with_no_target_has_its_requirements_too():
    game = able(fl.Ability(when=fl.InEncounter()))
    assert refusal(game, USE) == "requirement-unmet"
    assert fe.why_not(after(game, fe.StartEncounter()), USE) is None


def test_an_ability_can_be_forbidden():
    assert refusal(able(fl.Ability(), fl.Forbid(situation="ability")), USE) == "forbidden"


def test_an_unknown_ability_suggests_the_nearest():
    assert refusal(able(fl.Ability()), fe.Use("ann", "trik"), "Did you mean 'trick'") == "unknown-name"


def test_a_reaction_redraws_once_a_check_for_its_price():
    game = able(
        fl.Reaction(redraw=True, cost=fl.Price(counter="grit")), ann={"counters": {"grit": 2}, "luck": 40}
    )
    game = waiting(game, CHECK, [1, -1])
    assert str(game.pending.options[-1]) == "Trick: redraw (1 grit)"
    game = waiting(game, REACT, [1, -1], fe.Reroll(), [1, 1])
    assert (game["ann"].counter("grit"), refusal(game, REACT, "works once")) == (1, "not-on-offer")
    assert REACT in offered(waiting(after(game), CHECK, [1, 1]))


def test_after_a_reaction_adds_greens_the_cards_stand():
    game = able(
        fl.Reaction(greens=1), fl.Reaction("Again", redraw=True), ann={"luck": 40, "fortune": fe.Fortune(1)}
    )
    game = waiting(game, CHECK, [-1, -1], REACT)
    assert (game.pending, game["ann"].fortune) == (None, fe.Fortune(1, 1))


def test_a_reaction_may_add_to_a_green_that_was_bought():
    game = after(able(fl.Reaction(greens=1), ann={"luck": 40}), CHECK, [1, 1], fe.AddDegree(), REACT)
    assert game.results[0].degrees == 2 + 1 + 1


def test_greens_that_turn_a_critical_failure_into_a_success_end_the_critical():
    game = after(able(fl.Reaction(greens=2), ann={"luck": 40}), CHECK, [1, -2], 99, REACT)
    assert game.results == (fe.Result("ann", True, 1, False, False, 1),)


def test_a_reaction_sees_the_present_hand_and_its_consequences_come_at_once():
    game = able(fl.Reaction(then=fl.MoveCounter("grit"), when=fl.Failed()), ann={"fortune": fe.Fortune(1)})
    assert offered(waiting(game, CHECK, [1, 1])) == [fe.Redraw()]
    game = waiting(game, CHECK, [1, -1], REACT)
    assert (game["ann"].counter("grit"), offered(game)) == (1, [fe.Redraw()])


def test_a_reaction_soaks_besides_the_soak_check():
    game = able(fl.Reaction(soak=1), uses=2, ann={"fortune": fe.Fortune(2)})
    assert offered(waiting(game, CHECK, [1, 1])) == [fe.Redraw()]
    game = waiting(game, fe.Attack("orc", "ann"), [1, 2], fe.Soak(), [2, -1], fe.Accept())
    assert (offered(game), refusal(game, fe.Soak(), "only once")) == ([REACT], "not-on-offer")
    assert refusal(game, fe.Redraw(), "On offer") == "not-on-offer"
    game = waiting(game, REACT)
    assert (game.pending, game["ann"].health, game["ann"].gear[0].uses) == (None, 4, 1)


@pytest.mark.parametrize(
    ("reaction", "cards"), [(fl.Reaction(greens=1), [1, 2]), (fl.Reaction(soak=1), [1, 1])]
)
def test_a_hit_waits_for_a_reaction_only_if_it_soaks_and_damage_is_left(reaction, cards):
    game = able(reaction, ann={"gear": ["trick", "heavy-armor"]})
    assert waiting(game, fe.Attack("orc", "ann"), cards).pending is None


def test_the_fallen_do_not_react():
    assert (
        waiting(able(fl.Reaction(soak=1), ann={"health": 0}), fe.Attack("orc", "ann"), [1, 1]).pending is None
    )


def test_an_npc_reacts_but_does_not_soak():
    game = able(fl.Reaction(soak=1), orc={"gear": "trick"}, ann={"fortune": fe.Fortune(0, 1)})
    game = waiting(game, fe.Attack("ann", "orc"), [1, 1])
    assert (game.pending.who, offered(game)) == (fe.GM, [REACT])
    assert refusal(game, fe.Soak(), "npcs_soak") == "not-on-offer"


def test_an_npcs_reaction_is_offered_once_however_many_pools_could_pay_for_a_redraw():
    cursed = {"fortune": fe.Fortune(bad=1)}
    game = able(fl.Reaction(greens=1), orc={"gear": "trick"}, ann=cursed, bob=cursed)
    game = waiting(game, fe.Check("orc", "quick"), [1, 1])
    assert offered(game) == [fe.Redraw(), fe.Redraw(payer="bob"), REACT]


def test_an_npc_that_may_react_is_not_redrawn_without_bad_fortune():
    game = waiting(able(fl.Reaction(greens=1), orc={"gear": "trick"}), fe.Check("orc", "quick"), [1, 1])
    assert refusal(game, fe.Redraw(), "No PC has any bad fortune") == "cannot-afford"


def test_a_tool_can_list_abilities_with_their_prices():
    bolt, throw = fl.Ability(attribute="smart", rating=1), fl.Ability("Throw It", attribute="quick", rating=0)
    content = [fl.Power("bolt", "Bolt", effects=bolt), fl.Gear("dart", "Dart", uses=2, effects=throw)]
    game = duel(*content, ann={"edge": "bolt", "gear": ["dart", "dart"]}, traits_cost_fortune=True)
    assert [(each.id, each.name, each.price, each.effect) for each in fe.abilities(game, "Ann")] == [
        ("test:bolt", "Bolt", fe.Price(good=1), bolt),
        ("test:throw-it", "Throw It", fe.Price(uses=1), throw),
    ]


def test_a_refusal_says_that_an_ability_is_switched_off():
    lance = fl.Power("star", "Star Magic", effects=[fl.Ability("Lance", then=[fl.DealHarm(1, aim="foes")])])
    hushed = fl.Condition("hushed", "Hushed", effects=[fl.Suppress("power")])
    game = after(duel(lance, hushed, ann={"edge": "star"}), fe.SetCondition("ann", "hushed"))
    assert "It comes with Star Magic, which is switched off" in str(fe.why_not(game, fe.Use("ann", "lance")))
    assert "switched off" not in str(fe.why_not(game, fe.Use("ann", "juggle")))
