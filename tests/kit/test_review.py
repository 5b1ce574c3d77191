"""Each finding of `check_flavor`, shown on a flavor that has that fault."""

import itertools

import attrs
import pytest
from hypothesis import given, settings

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine.testing import check_flavor, games, review_flavor
from helpers import flavor_source, hook, install, plugin, rules_with

TICKS = itertools.count()
MASTERY = fl.Edge("mastery", "Mastery", requires="knack", effects=fl.DamageDealt(200))
GRIT = fl.Counter("grit", "Grit", maximum=3, effects=fl.Damage(per="grit"))


@attrs.frozen
class Custom(fl.Modifier):
    stat = "damage"
    how: object = None

    def adjust(self, context):
        if self.how == "ticks":
            return next(TICKS) % 2
        return context.target.health // (self.how != "fails") if self.how != "weakens" else -1

    def describe(self):
        return 1 if self.how == "wordless" else "something"


@attrs.frozen
class Remembers(fl.Trigger):
    seen: list = attrs.field(factory=list, eq=False)

    def consequences(self, context):
        self.seen.append(1)
        return []

    def describe(self):
        return "something"


@attrs.frozen
class Flickers(fl.Requirement):
    def holds(self, context):
        return next(TICKS) % 2 == 0

    def describe(self):
        return "it flickers"


def edge(*effects):
    return fl.Edge("knack", "Knack", effects=effects)


def flaw(*effects):
    return fl.Hindrance("flaw", "Flaw", effects=effects)


FAULTS = {
    "a dangling id": (
        [fl.CharacterType("cook", "Cook", gear="sord")],
        "refused",
        "dangling id.*Did you mean 'sword'",
    ),
    "a list in an effect": ([edge(Custom([]))], "unhashable", "tuples in place of lists"),
    "a hidden counter": ([edge(Custom("ticks"))], "impure", "Custom answers one question in two ways"),
    "an effect that remembers": ([edge(Remembers("hurt"))], "impure", "Remembers"),
    "a wavering requirement": ([edge(fl.Advantage(when=Flickers()))], "impure", "Flickers"),
    "an effect that raises": ([edge(Custom("fails"))], "fails-in-play", "Custom of test:knack.*ZeroDivision"),
    "an effect with no words": ([edge(Custom("wordless"))], "fails-in-play", "describe"),
    "a loop": (
        [edge(fl.On("hurt", fl.RestoreHealth())), flaw(fl.On("healed", fl.DealHarm()))],
        "trigger-loop",
        "test:(knack and test:flaw|flaw and test:knack)",
    ),
    "an empty edge": ([edge()], "never-applies", "does nothing"),
    "gear that is only a name": ([fl.Gear("hat", "Hat")], "never-applies", "does nothing"),
    "cards before the draw": (
        [edge(fl.Advantage(when=fl.CardKept(2)))],
        "never-applies",
        "no cards are drawn",
    ),
    "a contradiction": (
        [edge(fl.Damage(when=[fl.Unhurt(), fl.Not(fl.Unhurt())]))],
        "never-applies",
        "the opposite",
    ),
    "success and failure": ([edge(fl.Damage(when=[fl.Succeeded(), fl.Failed()]))], "never-applies", "both"),
    "damage too early": ([edge(fl.Damage(when=fl.DamageAtLeast(1)))], "never-applies", "there is no damage"),
    "past the maximum": (
        [GRIT, edge(fl.Damage(when=fl.CounterAtLeast("grit", 4)))],
        "never-applies",
        "maximum is 3",
    ),
    "too dear": (
        [GRIT, edge(fl.Reaction(cost=fl.Price(counter="grit", amount=9), redraw=True))],
        "never-applies",
        "9 Grit",
    ),
    "no target to aim at": (
        [edge(fl.On("turn-start", fl.DealHarm(aim="target")))],
        "never-applies",
        "has none",
    ),
    "no target to ask about": (
        [edge(fl.On("turn-end", fl.RestoreHealth(), when=fl.Unhurt(of="target")))],
        "never-applies",
        "has none",
    ),
    "no tags": ([edge(fl.On("turn-end", fl.RestoreHealth(), situation="night"))], "never-applies", "no tags"),
    "no consequences": ([edge(fl.On("hurt", []))], "never-applies", "no consequences"),
    "uses with no item": (
        [edge(fl.Reaction(cost=fl.Price(uses=1), redraw=True))],
        "refused",
        "would be free",
    ),
    "harm with no aim": (
        [edge(fl.Ability(target="foe", then=fl.DealHarm()))],
        "never-applies",
        "falls on its user",
    ),
    "a failed check that harms its caller": (
        [edge(fl.Ability(then=fl.CallCheck("smart", aim="foes", failure=fl.DealHarm(2))))],
        "self-harm",
        'Smart check.*aim="target"',
    ),
    "nothing to add": ([edge(fl.Damage(0))], "never-applies", "amount of 0"),
    "nothing to refill": (
        [edge(fl.On("hurt", fl.Refill(gear="sword")))],
        "never-applies",
        "core:sword.*no uses",
    ),
    "an empty genre rule": ([fl.GenreRule("law", "Law")], "never-applies", "does nothing"),
    "a hit taken by a trigger": ([edge(fl.On("hurt", fl.TakeHit()))], "never-applies", "only in a Reaction"),
    "a clock that cancels": (
        [fl.Clock("c", "C", then=fl.CancelAction())],
        "never-applies",
        "only in a React",
    ),
    "a clock with a target": ([fl.Clock("c", "C", then=fl.Slay(aim="target"))], "never-applies", "has none"),
    "past the clock's size": (
        [fl.Clock("doom", "Doom", size=4), edge(fl.Damage(when=fl.ClockAtLeast("doom", 5)))],
        "never-applies",
        "size is 4",
    ),
    "initiative in a situation": ([edge(fl.Initiative(situation="ambush"))], "never-applies", "no tags"),
    "the cards of an ability that is answered": (
        [edge(fl.Reaction(to="ability", when=fl.Succeeded(), then=fl.CancelAction()))],
        "never-applies",
        "no cards are drawn",
    ),
    "a miss that succeeded": (
        [edge(fl.Reaction(to="miss", when=fl.Succeeded(), then=fl.MakeAttack()))],
        "never-applies",
        "answers a miss",
    ),
    "the damage of a miss": (
        [edge(fl.Reaction(to="miss", then=fl.DealHarm(per_damage=1, aim="actor")))],
        "never-applies",
        "no damage",
    ),
    "taking your own hit": (
        [edge(fl.Reaction(to="hit", whose="self", then=fl.TakeHit()))],
        "never-applies",
        "already yours",
    ),
    "all of the damage": ([edge(fl.DamageDealt(100))], "never-applies", "changes nothing"),
    "an NPC without a required edge": (
        [edge(fl.Damage()), MASTERY, fl.Npc("ace", "Ace", edges="mastery")],
        "fails-in-play",
        "Mastery requires Knack",
    ),
    "an edge that acts last": ([edge(fl.Initiative(-1))], "edge-hurts", "worse"),
    "an edge that adds a Red": ([edge(fl.ExtraCards(card=-1))], "edge-hurts", "worse"),
    "an edge that halves your damage": ([edge(fl.DamageDealt(50))], "edge-hurts", "worse"),
    "a hindrance that halves theirs": ([flaw(fl.DamageTaken(50))], "hindrance-helps", "better"),
    "a hindrance that makes you immune": ([flaw(fl.Immunity(situation="fire"))], "hindrance-helps", "better"),
    "an edge with the wrong sign": ([edge(fl.Healing(-1))], "edge-hurts", "worse"),
    "an edge that loses duels": ([edge(Custom("weakens"))], "edge-hurts", "worse"),
    "a hindrance with the wrong sign": (
        [flaw(fl.Advantage(situation="talking"))],
        "hindrance-helps",
        "better",
    ),
    "a hindrance that wins duels": (
        [flaw(fl.On("hit-dealt", fl.DealHarm(aim="target")))],
        "hindrance-helps",
        "better",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found(fault):
    content, code, words = FAULTS[fault]
    with pytest.raises(fe.FlavorError, match=rf"\[{code}\]: [^|]*{words}"):
        check_flavor(plugin("test", *content), games=2 if code in ("trigger-loop", "fails-in-play") else 0)


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("fortune_edge", hook([]), "Did you mean 'fortune_edges'"),
        ("fortune_gear", lambda: (), "lacks the @hookimpl"),
    ],
)
def test_a_misspelt_or_undecorated_hook_is_found(name, function, words):
    module = plugin("test")
    setattr(module, name, function)
    (finding,) = review_flavor(module).findings
    assert finding.code == "refused"
    assert words in finding.message


def test_an_installed_flavor_is_checked_by_id(site):
    install(site, "plain", flavor_source("plain"))
    assert str(check_flavor("Plain", games=1)) == "No findings."
    with pytest.raises(fe.UnknownNameError):
        check_flavor("plane")


SOUND = {
    "an edge that requires another": [edge(fl.Damage()), MASTERY],
    "a burden that opens the way to an edge": [edge(fl.Vulnerability()), MASTERY],
    "a clock that only the GM moves": [fl.Clock("doom", "Doom")],
    "a clock that ends the world": [
        fl.Clock("doom", "Doom", then=fl.Slay(aim="everyone")),
        edge(fl.Damage(when=fl.ClockAtLeast("doom", 6))),
    ],
    "a genre that only lacks gear": [fl.GenreRule("law", "Law", lacks="cannon")],
    "a genre rule that outweighs a trait": [
        fl.GenreRule("law", "Law", effects=fl.Disadvantage(situation="talking")),
        edge(fl.On("check-over", fl.ChangeFortune(good=1), situation="talking")),
    ],
    "a bodyguard who asks about the damage": [
        edge(fl.Reaction(to="hit", when=fl.DamageAtLeast(2), then=fl.TakeHit()))
    ],
    "a shape that suits some": [edge(fl.SetAttributes(tough=4, quick=1))],
    "a condition that only an NPC asks for": [
        fl.Condition("aboard", "Aboard"),
        fl.Npc(
            "van",
            "Van",
            effects=fl.Reaction(
                to="hit", automatic=True, when=fl.Has("aboard", of="target"), then=fl.TakeHit()
            ),
        ),
    ],
}


@pytest.mark.parametrize("case", SOUND)
def test_sound_content_has_no_finding(case):
    assert review_flavor(plugin("test", *SOUND[case]), games=4).findings == ()


@settings(max_examples=25, deadline=None)
@given(games(rules_with(edge(fl.Damage()), MASTERY)))
def test_a_random_edge_comes_with_what_it_requires(game):
    assert all(who.has("knack") for who in game if who.has("mastery"))


def test_a_trade_is_no_fault():
    berserk = fl.Edge("berserk", "Berserk", effects=[fl.Damage(), fl.Vulnerability(2)])
    assert check_flavor(plugin("test", berserk), games=2).findings == ()


@pytest.mark.parametrize(
    "call",
    [
        fl.CallCheck("smart", failure=fl.DealHarm()),
        fl.CallCheck("smart", aim="foes", failure=fl.RestoreHealth()),
        fl.CallCheck("smart", aim="foes", success=fl.DealHarm(), failure=fl.Slay(aim="target")),
        fl.CallCheck("smart", aim="foes", failure=[fl.DealHarm(3, aim="target"), fl.DealHarm()]),
    ],
    ids=["your own check", "a gain", "a backlash", "a price"],
)
def test_harm_to_the_caller_of_a_check_may_be_meant(call):
    assert review_flavor(plugin("test", edge(fl.Ability(then=call))), games=0).findings == ()


def test_a_scene_with_no_homebrew_has_nothing_to_review():
    (finding,) = review_flavor(fe.read_scene('npcs = [{ name = "Rat" }]')).findings
    assert (finding.code, "no homebrew" in finding.message) == ("refused", True)


def test_a_total_below_zero_is_no_contradiction():
    riposte = fl.Reaction(to="miss", when="total <= -2", then=fl.MakeAttack())
    assert (
        review_flavor(plugin("mine", fl.Edge("riposte", "Riposte", effects=riposte)), games=0).findings == ()
    )
