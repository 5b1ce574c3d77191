from pathlib import Path

import pytest

import fortune_engine as fe

ROOT = Path(__file__).parents[2]
SCENES = sorted([*ROOT.glob("docs/examples/*.toml"), *ROOT.glob("flavors/*/scene.toml")])


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.parent.name)
def test_each_pc_has_a_type_an_edge_and_a_hindrance(path):
    scene = fe.load_scene(path)
    if all(each.npc for each in scene.characters):
        scene = scene.with_party(fe.load_scene(path.with_name("party.toml")))
    pcs = [each for each in scene.characters if not each.npc]
    assert {(bool(pc.type), len(pc.edges), len(pc.hindrances)) for pc in pcs} == {(True, 1, 1)}
