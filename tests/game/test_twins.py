"""Whatever is offered or mentioned together can be told apart."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc, plugin, waiting

RULES = fe.load_rules()


def labels(game, seat):
    return [fe.label(game, move) for move in fe.legal_moves(game, seat)]


def goblins(*names):
    ids = ["goblin", "goblin-2", "third"]
    return fe.new_game(
        RULES, [pc(RULES, "Ann"), *(npc(RULES, n, id=id) for n, id in zip(names, ids, strict=False))]
    )


def test_twins_differ_in_labels_events_and_views():
    game = goblins("Goblin", "Goblin")
    assert labels(game, "ann")[:2] == ["Attack Goblin (Unarmed)", "Attack Goblin (goblin-2) (Unarmed)"]
    assert str(fe.play(game, fe.Kill("goblin-2"))[1][0]) == "Goblin (goblin-2) dies."
    assert fe.view(game, "ann").name_of("goblin-2") == game.name_of("goblin-2") == "Goblin (goblin-2)"
    assert game["Goblin (goblin-2)"].name == "Goblin"
    assert after(game, fe.Leave("goblin")).name_of("goblin-2") == "Goblin"


@pytest.mark.parametrize("twin", ["GOBLIN", " Goblin ", "Gob\u200blin", "Goblin\ufe0f"])
def test_names_that_only_look_alike_are_twins(twin):
    assert goblins("Goblin", twin).name_of("goblin-2").endswith("(goblin-2)")


def test_a_name_cannot_pass_for_a_twins():
    game = goblins("Goblin", "Goblin", "Goblin (goblin-2)")
    assert len({game.name_of(each.id) for each in game}) == 4


def test_a_players_moves_say_whose_they_are():
    found = labels(duel(elf={"controller": "ann"}), "ann")
    assert {"Check Tough", "Elf: Check Tough"} <= set(found)
    assert len(set(found)) == len(found)


def test_namesakes_from_two_flavors_differ():
    content = (
        fl.Gear("knife", "Knife", rating=1, effects=[fl.Ability("Wave"), fl.Reaction("Again", redraw=True)]),
        fl.HealingMethod("aid", "Aid"),
        fl.HealingMethod("rest", "Rest", amount=1, granted=True),
    )
    rules = fe.load_rules(plugins=[plugin(id, *content) for id in ("red", "blue")])
    game = fe.new_game(
        rules, [pc(rules, "Ann", health=1, gear=["red:knife", "blue:knife"]), npc(rules, "Orc")]
    )
    assert "Attack Orc (Knife (red:knife))" in labels(game, "ann")
    for found in (
        labels(game, "ann"),
        labels(game, fe.GM),
        labels(waiting(game, fe.Check("ann", "quick"), [1, -1]), "ann"),
    ):
        assert len(set(found)) == len(found) > 2


@pytest.mark.parametrize(
    ("entries", "names"),
    [
        ([("Goblin", 2), ("Goblin", 2)], ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]),
        ([("Goblin", 1), ("Goblin", 1)], ["Goblin 1", "Goblin 2"]),
        ([("Goblin", 2), ("Goblin", 1)], ["Goblin 1", "Goblin 2", "Goblin"]),
        ([("Goblin", 2), ("Goblin 2", 1)], ["Goblin 1", "Goblin 3", "Goblin 2"]),
    ],
)
def test_a_scene_numbers_its_groups_on_from_each_other(entries, names):
    scene = fe.read_scene("".join(f'[[npcs]]\nname = "{name}"\ncount = {count}\n' for name, count in entries))
    assert [each.name for each in scene.characters] == names


def test_an_id_given_twice_in_a_scene_is_still_refused():
    with pytest.raises(fe.SceneError, match="Two characters have the id 'boss'"):
        fe.read_scene('[[npcs]]\nname = "Orc"\nid = "boss"\n' * 2)
