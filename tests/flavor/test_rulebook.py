from itertools import permutations

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, flavor_source, install, pc, plugin, refusal, rules_with, waiting

KNIFE = fl.Gear("silver-knife", "Grandmother's Blade", rating=1)


def twin(id):
    """A flavor whose every bare id clashes with its twin's."""
    return plugin(
        id,
        fl.Gear("wand", "Wand", rating=1, uses=2, effects=fl.Ability(then=fl.MoveCounter("mana"))),
        fl.Counter("mana", "Mana"),
        fl.Condition("hexed", "Hexed"),
        fl.Edge("keen", "Keen", effects=fl.Advantage()),
        fl.CharacterType("mage", "Mage", gear="wand"),
    )


@pytest.mark.parametrize(
    "name",
    [
        "silver-knife",
        " Silver  KNIFE",
        "silverknife",
        "test:silver-knife",
        "Test: Silver Knife",
        "grandmothers blade",
    ],
)
def test_names_match_whatever_their_case_spaces_or_hyphens(name):
    assert rules_with(KNIFE).find("gear", name).id == "test:silver-knife"


@pytest.mark.parametrize(
    ("kind", "name", "hint"),
    [
        ("gear", "silver-nife", "Did you mean 'silver-knife'"),
        ("gear", "core:sord", "Did you mean 'core:sword'"),
        ("gear", "zzz", "Choose from: unarmed, .*, and 5 more"),
        ("edge", "silver-knife", "none to choose from"),
        ("geer", "sword", "Did you mean 'gear'"),
    ],
)
def test_a_miss_suggests_what_would_work(kind, name, hint):
    with pytest.raises(fe.UnknownNameError, match=hint):
        rules_with(KNIFE).find(kind, name)


def test_an_id_is_matched_before_a_name():
    assert rules_with(fl.Gear("blade", "Sword")).find("gear", "Sword").id == "core:sword"


def test_the_rulebook_lists_its_content_and_situations():
    kinds = {
        "character_types": fl.CharacterType,
        "edges": fl.Edge,
        "powers": fl.Power,
        "hindrances": fl.Hindrance,
        "conditions": fl.Condition,
        "counters": fl.Counter,
        "npcs": fl.Npc,
    }
    effect = fl.Advantage(situation="Sailing", when=fl.Not(fl.Tagged("night")))
    rules = rules_with(*(kind(kind.__name__.lower(), "X", effects=effect) for kind in kinds.values()))
    for name, kind in kinds.items():
        assert [entry.id for entry in getattr(rules, name)] == [f"test:{kind.__name__.lower()}"]
    assert (rules.situations, repr(rules)) == (("night", "sailing"), "<Rulebook: core, test>")


def test_a_flavors_bare_ids_mean_its_own_content_first():
    rules = fe.load_rules(plugins=[twin("red"), twin("blue")])
    game = after(fe.new_game(rules, [pc(rules, "Ann", type="red:mage")]), fe.Use("ann", "wand"))
    assert (game["ann"].gear[0].id, game["ann"].counters) == ("red:wand", (("red:mana", 1),))


@pytest.mark.parametrize(
    "move",
    [
        lambda name: fe.Use("ann", name("wand")),
        lambda name: fe.Attack("ann", "bob", weapon=name("wand")),
        lambda name: fe.Take("ann", gear=name("wand")),
        lambda name: fe.Correct("ann", name("mana"), 1),
        lambda name: fe.ClearCondition("ann", name("hexed")),
        lambda name: fe.BringIn(name("keen")),
    ],
)
def test_a_move_does_not_guess_between_two_things_of_one_name(move):
    rules = fe.load_rules(
        plugins=[twin("red"), twin("blue")], house_rules=fe.HouseRules(traits_cost_fortune=True)
    )
    game = fe.new_game(rules, [pc(rules, "Ann", fortune=fe.Fortune(1)), pc(rules, "Bob")])
    for id in ("blue", "red"):
        game = after(
            game, fe.Give("ann", gear=f"{id}:wand", edge=f"{id}:keen"), fe.SetCondition("ann", f"{id}:hexed")
        )
    if isinstance(move(str), fe.BringIn):
        game = waiting(game, fe.Check("ann", "smart"))
    assert refusal(game, move(str), r"blue:\w+ or red:\w+") == "ambiguous-name"
    assert fe.why_not(game, move("red:{}".format)) is None


def test_no_result_depends_on_the_order_of_flavors():
    plugins = [twin("red"), twin("blue"), plugin("mix", requires=["red", "blue"])]
    books = [fe.load_rules(plugins=order) for order in permutations(plugins)]
    assert len(set(books)) == len({book.content for book in books}) == 1
    assert [flavor.id for flavor in books[0].flavors] == ["core", "blue", "mix", "red"]


def test_a_flavor_uses_the_ids_of_what_it_requires_at_any_depth():
    top = plugin(
        "top", fl.CharacterType("cook", "Cook", gear=["silver-knife", "core:rock"]), requires="middle"
    )
    rules = fe.load_rules(plugins=[top, plugin("middle", requires="base"), plugin("base", KNIFE)])
    assert [item.id for item in pc(rules, "Ann", type="cook").gear] == ["base:silver-knife", "core:rock"]


def test_only_what_is_asked_for_or_required_is_imported(site):
    install(site, "top-hat", flavor_source("top-hat", requires="base"))
    install(site, "base", flavor_source("base"))
    install(site, "other", f"open({str(site / 'imported')!r}, 'w').close()")
    assert [flavor.id for flavor in fe.load_rules("Top Hat", "core").flavors] == ["core", "base", "top-hat"]
    assert not (site / "imported").exists()
    with pytest.raises(fe.UnknownNameError, match="Did you mean 'top-hat'"):
        fe.load_rules("top-hut")


def test_a_plugin_takes_the_place_of_an_installed_flavor(site):
    install(site, "base", "raise RuntimeError")
    given = plugin("base", version="2")
    assert fe.load_rules("base", plugins=[given, given]).flavors[1].version == "2"


def test_renames_are_followed_for_names_and_for_a_character_from_before():
    old = fe.load_rules(plugins=[plugin("test", fl.Gear("dirk", "Dirk", uses=5), fl.Counter("zeal", "Zeal"))])
    renamed = {"dirk": "dagger", "dagger": "silver-knife", "zeal": "faith"}
    new = fe.load_rules(
        plugins=[plugin("test", KNIFE, fl.Counter("faith", "Faith", maximum=3), renamed=renamed)]
    )
    assert new.find("gear", "Dirk").id == "test:silver-knife"
    ann = fe.new_game(new, [pc(old, "Ann", gear="dirk", counters={"zeal": 9})])["ann"]
    assert (ann.gear, ann.counters) == ((fe.Item("test:silver-knife"),), (("test:faith", 3),))
