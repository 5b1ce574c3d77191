"""A game's homebrew is one collection (S1), and never outgrows its save."""

import json
from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, flavor_source, install, npc, pc, plugin

IDA = {"name": "Ida", "tough": 2, "quick": 2, "smart": 2}
HEROIC = {"name": "Heroic", "effects": {"type": "damage", "amount": 1}}
TWO_HOMEBREWS = (Path(__file__).parents[1] / "storage" / "two-homebrews.json").read_text()


def scene(*, holds=None, flavors=(), plugins=(), **homebrew):
    cast = {"npcs": [{"name": "Brute", "max_health": 20}], "characters": [IDA | {"gear": holds}]}
    return fe.read_scene(json.dumps(cast | {"flavors": flavors, "homebrew": homebrew}), plugins=plugins)


def campaign(first, *later):
    games = [first.new_game(seed=1)]
    for each in later:
        games.append(fe.next_scene(games[-1], each)[0])
    return games


def test_what_two_scenes_repeat_counts_once():
    *_, game = campaign(*(scene(genre_rules=[HEROIC], gear=[{"name": n}]) for n in ("Hook", "Flail")))
    # Two Greens, and 1 for the rule.
    assert after(game, fe.Attack("ida", "brute"), [1, 1])["brute"].health == 17
    assert [game.rules.find("gear", name).id for name in ("hook", "flail")] == [
        "homebrew:hook",
        "homebrew:flail",
    ]


def test_a_later_entry_replaces_an_earlier_and_the_log_and_the_save_follow():
    first = scene(holds="Hook", gear=[{"name": "Hook", "rating": 1, "uses": 5}, {"name": "Net"}])
    games = campaign(first, scene(gear=[{"name": "Hook", "rating": 3, "uses": 2}]))
    assert (games[1].rules.find("gear", "hook").rating, games[1]["ida"].gear[0].uses) == (3, 2)
    games.append(fe.rewind(games[1], games[0]))
    games.append(fe.next_scene(games[2], scene(edges=[{"name": "Knack"}]))[0])
    assert games[3].rules.find("gear", "hook").rating == 1
    for last, game in enumerate(games):
        assert fe.replay(games[0], [fe.dumps(each.latest) for each in games[1 : last + 1]]) == game
        assert fe.loads(fe.dumps(game)) == fe.loads(fe.dumps(game), first.rules) == game


def test_an_id_goes_on_meaning_what_it_meant_in_its_own_scene():
    north, south = (plugin(name, fl.Gear("pike", "Pike")) for name in ("north", "south"))
    first = scene(flavors="north", plugins=[north], npcs=[{"name": "Scot", "gear": ["pike", "sword"]}])
    second = scene(
        flavors="south",
        plugins=[south],
        npcs=[{"name": "Don", "gear": ["pike", "sword"]}],
        gear=[{"name": "Sword"}],
    )
    *_, game = campaign(first, second)
    held = [[item.id for item in npc(game.rules, "N", template=each).gear] for each in ("scot", "don")]
    assert held == [["north:pike", "core:sword"], ["south:pike", "homebrew:sword"]]
    assert fe.loads(fe.dumps(game), fe.load_rules(plugins=[north, south])) == game


def test_homebrew_that_is_set_aside_is_not_overwritten(site):
    install(site, "sea", flavor_source("sea"))
    text = fe.dumps(scene(flavors="sea", gear=[{"name": "Rum"}]).new_game())
    with pytest.raises(fe.SceneError, match="needs a flavor that is missing"):
        fe.next_scene(fe.loads(text, fe.load_rules(), keep_missing=True), scene(gear=[{"name": "Gin"}]))


def test_a_format_2_save_with_two_homebrews_has_one():
    game = fe.loads(TWO_HOMEBREWS)
    ida = game["ida"]
    assert ida.counters == (("homebrew:chill", 3),)
    assert [each.id for each in (*ida.conditions, *ida.gear)] == ["homebrew:damp", *["homebrew:flask"] * 2]
    assert [(str(clock), clock.resized) for clock in game.clocks] == [
        ("Storm 1/4", True),
        ("Tide 2/6", False),
    ]
    assert (len(game.rules.genre_rules), game.rules.find("gear", "hook").rating) == (1, 3)
    assert game["guard"].side == "players"
    assert "homebrew-" not in fe.dumps(game)
    assert fe.loads(fe.dumps(game)) == game == fe.loads(TWO_HOMEBREWS, scene(gear=[{"name": "Net"}]).rules)


def bulky(mark, **keys):
    return [{"id": f"{mark}{n}", "name": f"{mark}{n}", **keys} for n in range(900)]


PROSE = {"description": "\N{LATIN SMALL LETTER E WITH ACUTE}" * 1_000}


@pytest.mark.parametrize(("keys", "most"), [(PROSE, 100_000), ({}, 5_000)], ids=["bytes", "values"])
def test_a_scene_that_a_save_could_not_carry_is_refused_and_an_old_such_save_opens(keys, most, monkeypatch):
    for module in ("merging", "data_plugin", "data.flavor_files"):
        monkeypatch.setattr(f"fortune_engine.flavor.{module}.MAX_VALUES", most)
    first, second = (scene(gear=bulky(mark, **keys)) for mark in "ab")
    with pytest.raises(fe.LimitError, match=r"The scene does not fit: .*homebrew"):
        campaign(first, second)
    save = json.loads(TWO_HOMEBREWS)
    for flavor, mark in zip(save["game"]["flavors"][1:], "ab", strict=True):
        data = json.loads(flavor["data"])
        flavor["data"] = json.dumps(data | {"gear": data["gear"] + bulky(mark, **keys)}, ensure_ascii=False)
    game = fe.loads(json.dumps(save))
    assert fe.loads(fe.dumps(game)) == game
    assert sum(gear.flavor == "homebrew" for gear in game.rules.gear) == 1_802
    orc = fe.read_scene(json.dumps({"npcs": {"name": "Orc"}, "homebrew": {"gear": {"name": "a0"}}}))
    assert "orc" in fe.next_scene(game, orc)[0]


def test_the_sheets_cannot_outgrow_a_save():
    rules = fe.load_rules(plugins=[plugin("test", fl.Npc("mule", "Mule", gear=["club"] * 1_000))])
    mule = npc(rules, "Mule", template="mule")
    game = after(fe.new_game(rules, [pc(rules, "Ida")]), fe.Join(mule, count=70))
    tome = fe.Homebrew("Tome", **PROSE)
    for move in (fe.Join(mule, count=900), fe.Give("ida", gear=[tome] * 1_000)):
        assert "bytes in a save" in str(fe.why_not(game, move))
    assert len(fe.dumps(game)) < 10_000_000
