import json
from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli.edited_text import edited
from fortune_engine.odds.tuning_a_fight.foe_changes import changes_to, kinds_in, recast, scene_with

CAMP = """# The camp at the ford.
title = "Camp"   # working title
surprised = ["Bandit 2", "Chief"]

[[npcs]]
name = "Lurker"
hidden = "yes"
flees_when = "self.health <= 1"

# They are hungry.
[[ npcs ]]
name   = "Bandit"
Count  = 2        # one is asleep
gear = "knife, light armor"

[[characters]]
name = "Ann"
tough = 2
quick = 3
smart = 1

[[npcs]]
name = "Chief"
notes = '''
[[npcs]]
is how a table starts.'''
health = 6  # a big man
gear = [
  "axe",  # his father's
  "heavy-armor",  # stolen
]
[npcs.hindrance]
name = "Vain"
situation = "talking"

[[homebrew.gear]]
name = "Light Armor"
armor = 1

[[homebrew.npcs]]
name = "Goblin"
gear = ["knife"]

[[npcs]]
template = "goblin"
max_health = 4
health = 2

[[npcs]]
name = "Guard 1"

[[npcs]]
name = "Guard 2"

# Their guide.
[[npcs]]
name = "Pim"
side = "allies"
"""
INLINE = """npcs = [
  # The rank and file.
  { name = "Rat", count = 3 },  # squeak
  { name = "Rat", count = 2, quick = 3, gear = ["club"] },
  { name = "King", Max-Health = "5", gear = { name = "Crown", armor = 1 } },
]
"""
ONE_TABLE = '[NPCs]\nname = "Orc" # alone'
JSON = '{\n  "npcs": [{"name": "Orc", "count": 2.0, "gear": null}, {"name": "Imp"}], "surprised": "imp"}'


def edits_to(text):
    """For each thing that can change about each kind, a change or two."""
    scene, ends = fe.read_scene(text), {}
    kinds = kinds_in(scene)
    for change in changes_to(kinds, scene.rules):
        ends.setdefault((change.kinds, change.key), []).append(change)
    for change in {
        each
        for alike in ends.values()
        for each in alike
        if each.key == "gear" or each is alike[-1] or each.by == -1
    }:
        after = scene_with(scene, changed := recast(kinds, [change]))
        yield odds.Edit(change.words, after, None, 0.5, True, tuple(changed), after.opening != scene.opening)


def written(text, words, encoding="utf-8"):
    (edit,) = (each for each in edits_to(text) if each.words == words)
    return edited(text.encode(encoding), edit, Path("new.toml")).decode(encoding)


@pytest.mark.parametrize("text", [CAMP, INLINE, ONE_TABLE, JSON], ids=["camp", "inline", "one table", "json"])
def test_each_change_is_written_as_the_fight_that_was_tried(text, monkeypatch):
    """`edited` reads its own result back, and refuses one that differs."""

    def sheets(scene):
        return [(c.quick, c.smart, c.health, c.max_health, c.gear, c.flees_when) for c in scene.characters]

    comments = [line[line.index("#") :] for line in text.splitlines() if "#" in line]
    before = sheets(fe.read_scene(text))
    monkeypatch.setattr("fortune_engine.cli.edited_text.loaded_beside", lambda _, new, __: fe.read_scene(new))
    for edit in edits_to(text):
        new = edited(text.encode(), edit, Path("new.toml")).decode()
        assert sheets(edit.scene) != before
        assert "Pim" not in edit.words
        assert [each for each in comments if each not in new] == [], edit.words


def test_only_what_changes_is_touched():
    assert written(CAMP, "have 6 of Bandit, not 2") == CAMP.replace("Count  = 2 ", "Count  = 6 ")
    fewer = CAMP.replace("Count  = 2 ", "Count  = 1 ").replace('"Bandit 2", "Chief"', '"chief"')
    assert written(CAMP, "have 1 of Bandit, not 2") == fewer
    quicker = CAMP.replace('light armor"\n', 'light armor"\nquick = 3\n')
    assert written(CAMP, "give each Bandit Quick 3, not 1") == quicker
    assert written(INLINE, "give King 12 health, not 5") == INLINE.replace('"5"', "12")


def test_a_foe_who_is_left_out_stays_as_a_comment():
    assert '\n# [[npcs]]\n# name = "Lurker"\n' in written(CAMP, "leave out Lurker")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encoding_the_line_ends_and_a_fence_stay(encoding):
    text = '```toml\r\n[[npcs]]\r\nname = "Örc"\r\n```\r\n'
    assert written(text, "have 3 of Örc, not 1", encoding) == text.replace('c"\r\n', 'c"\r\ncount = 3\r\n')


def test_a_file_that_would_be_another_fight_is_not_written():
    edit = next(each for each in edits_to(ONE_TABLE) if "Quick" in each.words)
    with pytest.raises(fe.SceneError, match="Make the edit by hand"):
        edited(f"{ONE_TABLE}\ntough = 3".encode(), edit, Path("new.toml"))


@pytest.fixture
def two_files(monkeypatch):
    """A party and a scene, which are tuned roughly and with plain play, to save time."""
    Path("party.toml").write_text(
        '[[characters]]\nname = "Ann"\ntough = 2\nquick = 3\nsmart = 1\ngear = "axe"'
    )
    Path("ford.toml").write_text('# Mine.\n[[npcs]]\nname = "[b]Orc"\nmax_health = 6\ngear = "club"\n')
    tune, quick = odds.tune, {"within": 0.1, "tactics": odds.random_foe, "policy": fe.Spend()}
    monkeypatch.setattr(odds, "tune", lambda scene, **asked: tune(scene, **asked, **quick))


@pytest.mark.usefixtures("two_files")
def test_it_lists_the_edits_and_the_same_seed_writes_one(fortune):
    status, out, _ = fortune("tune party.toml ford.toml --win hard --seed 1")
    assert (status, "--seed 1 --pick N" in out, "[b]Orc" in out) == (0, True, True)
    assert sorted(path.name for path in Path().iterdir()) == ["ford.toml", "party.toml"]
    data = json.loads(fortune("tune ford.toml party.toml --win hard --seed 1 --pick 1 --json").out)
    assert f"1. {data['edits'][0]['words']}" in out
    assert (data["file"], data["edits"][0]["verdict"]) == ("ford-tuned.toml", "hard")
    assert Path("ford-tuned.toml").read_text().startswith("# Mine.\n")
    assert fe.load_scene("ford-tuned.toml").characters != fe.load_scene("ford.toml").characters


@pytest.mark.usefixtures("two_files")
def test_a_terminal_asks_which_to_write(fortune, monkeypatch):
    monkeypatch.setattr("fortune_engine.cli.tune_command._at_a_terminal", lambda: True)
    assert (
        "Edit 1 is written to ford-tuned.toml."
        in fortune("tune party.toml ford.toml --win 40% --seed 1", "1").out
    )


@pytest.mark.usefixtures("two_files")
def test_out_of_reach_it_says_so_and_an_edit_that_is_not_there_is_not_written(fortune):
    Path("ford.toml").write_text('[[npcs]]\nname = "Rat"\nmax_health = 1')
    status, out, err = fortune("tune party.toml ford.toml --win 1 --seed 1 --pick 2 --out new.toml")
    assert out.startswith("No small edit was found for a win 1% of the time. The nearest is:")
    assert (status, "no edit 2" in err, Path("new.toml").exists()) == (1, True, False)


@pytest.mark.usefixtures("two_files")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("party.toml ford.toml --win 0", "from 1 to 99"),
        ("party.toml ford.toml --win 100", "from 1 to 99"),
        ("party.toml ford.toml --win 0.7", "from 1 to 99"),
        ("party.toml ford.toml --win 7o", "from 1 to 99"),
        ("party.toml ford.toml --win hrad", "Did you mean 'hard'?"),
        ("party.toml", "no foes"),
        ("ford.toml", "only NPCs"),
        ("party.toml ford.toml --out ford.toml", "exists already"),
        ("party.toml ford.toml --out nowhere/new.toml", "cannot be written"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_overwritten(fortune, arguments, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = fortune(f"tune {arguments}")
    assert (status, out, cause in err) == (1, "", True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
