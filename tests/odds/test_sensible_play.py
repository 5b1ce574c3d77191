"""What a sensible fighter does, in positions where the right move is plain."""

import attrs
import pytest
from hypothesis import given, settings

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds, testing
from fortune_engine.odds.sensible.support import forget
from helpers import after, duel, npc, pc, rules_with, waiting

START, SWORD = fe.StartEncounter(), {"gear": "sword"}
ATTACK, ATTACKED = fe.Attack("ann", "orc"), fe.Attack("orc", "ann")


def move(game, *steps, who="ann"):
    return odds.sensible_move(after(game, START, *steps), who)


def edge(*effects):
    return fl.Edge("knack", "Knack", effects=effects)


def test_attacks_are_focused_on_the_foe_who_is_nearly_down():
    assert move(duel(ann=SWORD, orc=SWORD, elf=SWORD | {"health": 2})).targets == ("elf",)


def test_of_two_foes_alike_the_one_who_hits_harder_goes_first():
    assert move(duel(ann=SWORD, elf={"gear": "cannon"})).targets == ("elf",)


@pytest.mark.parametrize(
    ("foe", "weapon"), [({}, "core:sword"), ({"hindrance": "moonstruck"}, "test:silver-pin")]
)
def test_the_weapon_suits_the_foe(foe, weapon):
    pin = fl.Gear("silver-pin", "Silver Pin", rating=0, tags="silver")
    weakness = fl.Hindrance("moonstruck", "Moonstruck", effects=fl.Vulnerability(4, situation="silver"))
    assert move(duel(pin, weakness, ann={"gear": ["sword", "silver-pin"]}, orc=foe)).weapon == weapon


def test_an_area_takes_every_standing_foe_and_no_friend():
    rules = rules_with()
    foes = [npc(rules, f"Orc {n}", health=0 if n == 3 else None) for n in (1, 2, 3, 4)]
    game = fe.new_game(rules, [pc(rules, "Ann", gear=["sword", "grenade"]), pc(rules, "Bob"), *foes])
    assert move(game) == fe.Attack("ann", ["orc-1", "orc-2", "orc-4"], weapon="core:grenade")


def test_a_fallen_friend_is_brought_back_and_a_scratch_is_left_alone():
    salts = fl.HealingMethod("salts", "Salts", attribute=None, amount=3)
    assert move(duel(salts, bob=SWORD | {"health": 0})) == fe.Heal("ann", "bob", method="test:salts")
    assert isinstance(move(duel(salts, ann=SWORD, bob={"health": 4})), fe.Attack)


def test_a_likely_blow_that_ends_the_fight_comes_before_a_less_likely_revival():
    fallen = {"health": 0, "gear": "cannon"}
    healer = SWORD | {"tough": 1, "quick": 3, "smart": 2, "health": 1}
    assert isinstance(move(duel(ann=healer, bob=fallen, orc={"health": 1})), fe.Attack)
    assert isinstance(move(duel(ann=healer, bob=fallen, orc=SWORD | {"max_health": 12})), fe.Heal)


@pytest.mark.parametrize(("burn", "kind"), [(0, fe.Use), (3, fe.Attack)])
def test_an_attack_that_builds_up_heat_is_put_aside_if_the_heat_would_burn(burn, kind):
    burning = fl.On("turn-end", fl.DealHarm(f"{burn} * self.counter('heat')"))
    heat = fl.Counter("heat", "Heat", maximum=9, effects=burning)
    lance = fl.Ability(attribute="quick", rating=4, target="foe", cost=fl.Cost(raises="heat"))
    game = duel(heat, edge(lance), ann=SWORD | {"edge": "knack"}, orc={"max_health": 20})
    assert isinstance(move(game), kind)


def test_an_npc_heals_only_with_what_it_carries():
    kit = (
        fl.Gear("kit", "Kit", uses=1),
        fl.HealingMethod("patch", "Patch", attribute=None, amount=5, gear="kit"),
    )
    free = fl.HealingMethod("pep-talk", "Pep Talk", attribute=None, amount=5)
    fallen = {"health": 0, "gear": "cannon"}
    wolf, medic = (duel(*kit, free, orc={"quick": 3, "gear": gear}, elf=fallen) for gear in ((), "kit"))
    assert isinstance(move(wolf, who="orc"), fe.Attack)
    assert move(medic, who="orc") == fe.Heal("orc", "elf", method="test:patch")


def test_an_empty_gun_is_reloaded_and_a_loaded_one_is_fired():
    gun = fl.Gear(
        "gun", "Gun", rating=3, uses=3, effects=fl.Ability("Reload", cost=fe.Price(), then=fl.Refill())
    )
    game = duel(gun, ann={"gear": "gun"}, orc={"max_health": 12})
    assert move(game, fe.Correct("ann", "gun", 0)) == fe.Use("ann", "test:reload")
    assert move(game, fe.Correct("ann", "gun", 2)).weapon == "test:gun"


def test_help_is_summoned_up_to_its_limit():
    game = duel(
        edge(fl.Ability(then=fl.Summon("bear"))),
        fl.Npc("bear", "Bear", tough=3, quick=3, gear="axe"),
        ann={"edge": "knack"},
    )
    assert move(game) == fe.Use("ann", "test:knack")
    assert isinstance(odds.sensible_move(after(game, fe.Use("ann", "knack")), "ann"), fe.Attack)


def test_a_hex_goes_on_the_dangerous_foe_and_only_once():
    hex = edge(fl.Ability(then=fl.AddCondition("bound", turns=3, aim="target")))
    bound = fl.Condition("bound", "Bound", helpless=True)
    game = duel(hex, bound, ann={"edge": "knack"}, elf={"gear": "cannon", "max_health": 12})
    assert move(game) == fe.Use("ann", "test:knack", "elf")
    assert move(game, fe.SetCondition("elf", "bound", turns=3)) != fe.Use("ann", "test:knack", "elf")


def test_an_ability_that_touches_everyone_is_weighed_for_friends_too():
    def quake(aim):
        return duel(edge(fl.Ability(then=fl.DealHarm(3, aim=aim))), ann={"edge": "knack"}, bob={}, elf={})

    assert move(quake("foes")) == fe.Use("ann", "test:knack")
    assert isinstance(move(quake("allies")), fe.Attack)


def test_a_boon_that_an_attack_uses_up_is_not_hoarded():
    aimed = fl.Condition(
        "aimed", "Aimed", effects=[fl.Advantage(3), fl.On("check-over", fl.LiftCondition("aimed"))]
    )
    game = duel(aimed, ann={"gear": "cannon"}, orc={"max_health": 30})
    assert isinstance(move(game, fe.SetCondition("ann", "aimed")), fe.Attack)


FOCUS = fl.Counter("focus", "Focus")


def jab(*then):
    return edge(
        fl.Ability(cost=fe.Price(counter="focus"), takes_turn=False, then=[fl.DealHarm(aim="target"), *then])
    )


def test_what_takes_no_turn_comes_first():
    game = after(duel(jab(), FOCUS, ann={"edge": "knack", "counters": {"focus": 2}}), START)
    told = [type(event) for event in odds.autoplay(game, ["ann"])[1]]
    assert [kind for kind in told if kind in (fe.events.AbilityUsed, fe.events.Attacked)] == [
        fe.events.AbilityUsed,
        fe.events.AbilityUsed,
        fe.events.Attacked,
    ]


@attrs.frozen
class RefundInACrowd(fl.Trigger):
    """It refunds only where a probe, which has one foe, cannot see it."""

    moment = "counter-fell"

    def consequences(self, context):
        return [fl.MoveCounter("focus", 1)] if len(context.foes) > 1 else []

    def describe(self):
        return "the point comes back"


@pytest.mark.parametrize("hidden", [False, True])
def test_a_free_ability_that_refunds_itself_hangs_nobody(hidden):
    content = (
        [jab(), attrs.evolve(FOCUS, effects=RefundInACrowd())]
        if hidden
        else [jab(fl.MoveCounter("focus", 1)), FOCUS]
    )
    vast = {"max_health": 1_000_000}
    game = after(duel(*content, ann={"edge": "knack", "counters": {"focus": 1}}, orc=vast, elf=vast), START)
    assert isinstance(odds.sensible_move(game, "ann"), fe.Attack)


@pytest.mark.parametrize(
    ("ann", "orc", "steps", "answer"),
    [
        ({"fortune": fe.Fortune(1), "health": 2}, {}, [ATTACKED, [1, 1]], fe.Soak()),
        ({"fortune": fe.Fortune(1), **SWORD}, {"health": 1}, [ATTACK, [-1, 1]], fe.Redraw()),
        ({"fortune": fe.Fortune(1), **SWORD}, {}, [ATTACK, [1, 2]], fe.Accept()),
        ({"luck": 40, **SWORD}, {}, [ATTACK, [1, 1]], fe.AddDegree()),
        ({"luck": 40, **SWORD}, {"health": 4}, [ATTACK, [1, 1]], fe.Accept()),
        ({"luck": 40}, {}, [fe.Check("ann", "smart"), [-1, 1]], fe.Reroll()),
        ({"luck": fe.Luck(40, points=0), **SWORD}, {"health": 1}, [ATTACK, [-1, 1]], fe.Accept()),
        ({"luck": 40}, {}, [fe.Harm("ann", 5)], fe.Accept()),
        ({"luck": 40}, {}, [fe.Kill("ann", may_cheat=True)], fe.CheatDeath()),
        ({"fortune": fe.Fortune(bad=1)}, SWORD, [ATTACKED, [-1, 1]], fe.Redraw()),
    ],
    ids=[
        *("soak a felling blow", "redraw for the last blow", "keep a good hand", "a degree fells the foe"),
        *("no degree is needed", "reroll for the story", "no burn to reroll", "no burn for a wound"),
        *("cheat death", "the GM redraws"),
    ],
)
def test_spending(ann, orc, steps, answer):
    assert odds.sensible_answer(waiting(duel(ann=ann, orc=orc), *steps)) == answer


def test_a_reaction_is_taken_when_it_helps_and_not_when_it_hurts():
    def answer(reaction):
        return odds.sensible_answer(waiting(duel(edge(reaction), ann={"edge": "knack"}), ATTACKED, [1, 1]))

    assert answer(fl.Reaction(soak=2)) == fe.React("test:knack")
    assert answer(fl.Reaction(soak=1, then=fl.DealHarm(3))) == fe.Accept()


def test_the_gm_spends_no_bad_fortune_for_the_players_ally():
    game = duel(ann={"fortune": fe.Fortune(bad=3)}, elf=SWORD | {"side": "players"})
    assert odds.sensible_answer(waiting(game, fe.Attack("elf", "orc"), [-1, 1])) == fe.Accept()


def test_the_gm_brings_a_hindrance_in_and_the_player_an_edge():
    traits = {"edge": fe.Homebrew("Deft", "attack"), "hindrance": fe.Homebrew("Clumsy", "attack")}
    game = waiting(
        duel(ann=traits | SWORD | {"fortune": fe.Fortune(3, 1)}, orc=SWORD, traits_cost_fortune=True), ATTACK
    )
    assert odds.sensible_answer(game) == fe.BringIn("homebrew:deft")
    assert odds.sensible_answer(fe.play(game, fe.BringIn("deft"))[0]) == fe.BringIn("homebrew:clumsy")


def test_with_no_decision_there_is_no_answer():
    assert odds.sensible_answer(duel()) is None


MIXED = fe.load_rules("horror", "western", "sword-and-sorcery", "space-opera", "teen-adventure")


@settings(max_examples=40)
@given(testing.games(MIXED))
def test_every_choice_is_legal_leads_the_ranking_and_owes_nothing_to_the_seed_or_to_memory(game):
    def choose(game):
        return odds.sensible_answer(game) if game.pending else odds.sensible_move(game, game.turn)

    if not game.pending and not game.turn:
        game, _ = fe.play(game, fe.EndEncounter() if game.in_encounter else START, policy=fe.Spend())
    if game.pending or game.turn:
        chosen = choose(game)
        ranked = odds.rank(game, fe.GM)
        assert ranked[0].move == chosen
        assert all(fe.why_not(game, each.move) is None and each.why for each in ranked)
        forget()
        assert choose(fe.play(game, fe.Reseed(99))[0]) == chosen
