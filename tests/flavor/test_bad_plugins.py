"""A bad plugin is refused whole, by name, with the cause."""

from types import SimpleNamespace

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import flavor_source, hook, install, plugin

EDGE = fl.Edge("a", "A")


@attrs.frozen
class Statless(fl.Modifier):
    def adjust(self, context):
        return 1

    def describe(self):
        return "nothing"


def hooked(**hooks):
    module = plugin("bad")
    vars(module).update(hooks)
    return module


def holding(*effects):
    return plugin("bad", fl.Edge("a", "A", effects=effects))


BAD = {
    "in fortune_edges: ZeroDivisionError": hooked(fortune_edges=fl.hookimpl(lambda: 1 / 0)),
    "list of Edge, not None": hooked(fortune_edges=hook(None)),
    "list of Edge, not Edge": hooked(fortune_edges=hook(EDGE)),
    "list of Edge, not {": hooked(fortune_edges=hook({EDGE})),
    "of type Gear, not Edge": hooked(fortune_gear=hook([EDGE])),
    "must return a Flavor, not 'bad'": hooked(fortune_flavor=hook("bad")),
    "must return a Flavor, not None": hooked(fortune_flavor=hook(None)),
    "no fortune_flavor hook": SimpleNamespace(__name__="bad"),
    "fortune_egdes is not a hook. Did you mean 'fortune_edges'": hooked(fortune_egdes=hook([])),
    "fortune_edges lacks the @hookimpl": hooked(fortune_edges=lambda: [EDGE]),
    "should be spelt fortune_edges": hooked(fortune_edge=lambda: [EDGE]),
    "in its hooks": hooked(fortune_edges=fl.hookimpl(lambda game: [])),
    "bad:a is repeated": plugin("bad", EDGE, fl.Power("a", "Another")),
    "bad:ab is repeated": plugin("bad", fl.Edge("a-b", "A"), fl.Edge("ab", "B")),
    "two abilities with one name": holding(fl.Ability(), fl.Ability()),
    "must set stat": holding(Statless()),
    "must be text": holding(fl.Advantage(when=fl.Has(3))),
    "dangling id.*no condition called 'ill'": holding(
        fl.On("hurt", fl.CallCheck("tough", failure=fl.AddCondition("ill")))
    ),
    "dangling id.*no counter called 'grit'": holding(fl.Ability(cost=fl.Price(counter="grit"))),
    "dangling id.*Did you mean 'sword'": plugin("bad", fl.Npc("a", "A", gear="sord")),
    "dangling id.*'good:a'": holding(fl.Advantage(when=fl.Has("good:a"))),
    "'old' leads to 'new'": plugin("bad", renamed={"old": "new"}),
    "'x' leads to 'y'": plugin("bad", renamed={"x": "y", "y": "x"}),
    "requires 'absent', which is not installed": plugin("bad", requires="absent"),
    "requires itself": plugin("bad", requires="bad"),
    "bad:a starts with 4 grit.*maximum is 3": plugin(
        "bad", fl.Counter("grit", "Grit", maximum=3), fl.CharacterType("a", "A", counters={"grit": 4})
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_plugin_is_refused(cause):
    with pytest.raises(fe.FlavorError, match=f"^The flavor 'bad' was refused: .*{cause}"):
        fe.load_rules(plugins=[plugin("good", EDGE), BAD[cause]])


@pytest.mark.parametrize(
    ("plugins", "message"),
    [
        ([plugin("a", requires="b"), plugin("b", requires="a")], "a requires b requires a"),
        ([plugin("a"), plugin("a")], "'a'.*two of the plugins"),
        ([plugin("core")], "'core'.*keeps that id"),
        ([plugin("homebrew")], "'homebrew'.*keeps that id"),
    ],
)
def test_plugins_that_cannot_go_together_are_refused(plugins, message):
    with pytest.raises(fe.FlavorError, match=message):
        fe.load_rules(plugins=plugins)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        (flavor_source("other"), "has the id 'other'"),
    ],
)
def test_an_installed_flavor_is_refused_and_so_is_one_that_requires_it(site, source, cause):
    install(site, "bad", source)
    install(site, "needy", flavor_source("needy", requires="bad"))
    with pytest.raises(fe.FlavorError, match=f"'needy' was refused.*'bad' was refused.*{cause}"):
        fe.load_rules("needy")


def test_two_packages_with_one_id_are_both_named(site):
    for module in ("fake_two", "fake_one"):
        install(site, "bad", flavor_source("bad"), module)
    with pytest.raises(fe.FlavorError, match="fake_one and fake_two"):
        fe.load_rules("bad")


MALFORMED = {
    "lower case with hyphens: 'sea-legs'": lambda: fl.Edge("Sea Legs", "A"),
    "name of a must not be empty": lambda: fl.Edge("a", " "),
    "description of a must be text": lambda: fl.Edge("a", "A", [fl.Advantage()]),
    "of type Effect": lambda: fl.Edge("a", "A", effects=fl.DealHarm()),
    "of type Requirement": lambda: fl.Advantage(when=3),
    "Each entry of when": lambda: fl.Not(3),
    "Advantage's amount must be 1 or more": lambda: fl.Advantage(0),
    "Disadvantage's amount must be 1 or more": lambda: fl.Disadvantage(-1),
    "Damage's amount must be a whole number": lambda: fl.Damage(1.5),
    "Did you mean 'allies'": lambda: fl.Armor(reach="alies"),
    "Did you mean 'turn-start'": lambda: fl.On("turn-stat", []),
    "not a consequence": lambda: fl.On("hurt", fl.Advantage()),
    "needs a rating": lambda: fl.Gear("a", "A", ranged=True),
    "uses of a must be 1 or more": lambda: fl.Gear("a", "A", uses=0),
    "cannot be a wound": lambda: fl.Condition("a", "A", on_item=True, wound=True),
    "Quick of a must be from 1 to 5": lambda: fl.Npc("a", "A", quick=6),
    "counters must map": lambda: fl.Npc("a", "A", counters="grit"),
    "use then=": lambda: fl.HealingMethod("a", "A", effects=fl.Healing()),
    "no check to fail": lambda: fl.HealingMethod("a", "A", attribute=None, otherwise=fl.Slay()),
    "needs a target": lambda: fl.Ability(attribute="smart", rating=1, target="nobody"),
    "needs an attribute": lambda: fl.Ability(rating=1),
    "needs a cost": lambda: fl.Ability(takes_turn=False),
    "of type Price": lambda: fl.Ability(cost=1),
    "one reaction for each": lambda: fl.Reaction(redraw=True, soak=1),
    "renamed must map": lambda: fl.Flavor("a", "A", renamed=3),
    "version must be text": lambda: fl.Flavor("a", "A", version=1),
}


@pytest.mark.parametrize("message", MALFORMED)
def test_malformed_content_is_refused_where_it_is_written(message):
    with pytest.raises(fe.FortuneError, match=message):
        MALFORMED[message]()


@pytest.mark.parametrize(
    "content",
    [
        fl.Edge("knack", "Knack", effects=fl.Ability(cost=fl.Price(uses=1), takes_turn=False)),
        fl.Gear("knack", "Knack", effects=fl.Reaction(cost=fl.Price(uses=1), redraw=True)),
        fl.HealingMethod("knack", "Knack", cost=fl.Price(uses=1)),
    ],
)
def test_a_price_in_uses_needs_an_item_to_pay_it(content):
    with pytest.raises(fe.FlavorError, match=r"'test'.*test:knack costs uses"):
        fe.load_rules(plugins=[plugin("test", content)])
