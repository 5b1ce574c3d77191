import os
from pathlib import Path

import pytest

import fortune_engine as fe

# With the core alone: no type, the even build, and no edge, hindrance, gear or Luck.
PLAIN = "||||||"
NEW = "character new party.toml --flavor core"


def test_a_character_from_a_flavor(fortune, yard):
    traits, gear = "blast|invent|Shy||talking, dancing", "yes|knife (core)|yes|rifle|no"
    typed = f"the yard|Vega|guard|tough 1, quick 3|{traits}|{gear}|give|101|42|"
    status, out, _ = fortune("character new", typed)
    (vega,) = fe.load_scene("vega.toml").characters
    assert status == 0
    assert (vega.type, vega.edges, vega.quick, vega.luck.score) == ("yard:guard", ("yard:blast",), 3, 42)
    assert vega.hindrances == (fe.Homebrew("Shy", ["talking", "dancing"]),)
    assert [item.id for item in vega.gear] == ["core:club", "core:knife", "core:rifle"]
    assert out.partition("Which build?")[2].partition("Choose")[0].count("Tough") == 7


def test_homebrew_type_and_gear_and_rolled_luck(fortune):
    gear = "yes|invent|Rope|tool|climbing|yes|invent|Hide|armor|2|yes|invent|Bow|ranged||yes|b|no"
    _, out, _ = fortune(NEW, f"Ann|invent|Scout||||{gear}|roll")
    (ann,) = fe.load_scene("party.toml").characters
    assert ann.type == fe.Homebrew("Scout")
    assert [item.gear for item in ann.gear] == [
        fe.Homebrew("Rope", "climbing"),
        fe.Homebrew("Hide", armor=2),
        fe.Homebrew("Bow", rating=1, ranged=True),
    ]
    assert f"You roll Luck {ann.luck.score}." in out
    assert 32 <= ann.luck.score <= 50


@pytest.mark.parametrize(
    "name", ['Jo "Ace" \\n', "x\x1b\x7f\x00", "\u014ce \U0001f600", "[[npcs]] # '''", "b"]
)
def test_any_name_survives(fortune, name):
    fortune(NEW, name + PLAIN)
    assert fe.load_scene("party.toml").characters[0].name == name


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n")]
)
def test_adding_keeps_every_byte_of_a_scene(fortune, duel, encoding, newline):
    before = (Path("duel.toml").read_text() + "# mine").replace("\n", newline).encode(encoding)
    Path("duel.toml").write_bytes(before)
    _, out, _ = fortune("character new duel.toml", "ANN|!!|Bob" + PLAIN)
    assert "has someone called ANN already" in out
    assert Path("duel.toml").read_bytes().startswith(before)
    assert [who.id for who in fe.load_scene("duel.toml").characters] == ["ann", "bob", "orc"]


def test_a_big_endian_scene_with_a_mark_keeps_its_text(fortune, duel):
    before = Path("duel.toml").read_text() + "# \u014ce"
    Path("duel.toml").write_bytes(f"\ufeff{before}".encode("utf-16-be"))
    assert fortune("character new duel.toml", "Bob" + PLAIN).status == 0
    assert Path("duel.toml").read_bytes().decode("utf-16").startswith(before)


def test_a_scene_that_cannot_be_decoded_is_left_alone(fortune, duel):
    Path("duel.toml").write_bytes(before := Path("duel.toml").read_bytes() + b"# caf\xe9\n")
    assert "not valid UTF-8" in fortune("character new duel.toml", "Bob" + PLAIN).err
    assert Path("duel.toml").read_bytes() == before


def test_without_a_file_nothing_is_overwritten(fortune):
    Path("ann.toml").write_text("mine")
    assert "fortune play ann-2.toml" in fortune("character new", "b|none|Ann" + PLAIN).out
    assert Path("ann.toml").read_text() == "mine"


def test_b_goes_back_a_question(fortune):
    fortune(NEW, "|Ann||tough 3, quick 2|b|tough 1, quick 2||||")
    assert fe.load_scene("party.toml").characters[0].smart == 3


@pytest.mark.parametrize(("ending", "status"), [("|^C", 130), ("", 1)])
def test_an_interruption_keeps_the_finished_and_prints_the_rest(fortune, ending, status):
    run = fortune(NEW, f"Ann{PLAIN}|2|Bob||{ending}")
    assert run.status == status
    assert [who.id for who in fe.load_scene("party.toml").characters] == ["ann"]
    assert 'name = "Bob"\ntough = 2' in run.out


def test_no_answers_leave_no_file(fortune):
    assert fortune(NEW).status == 1
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ("file", '{"npcs": [{"name": "Orc"}]}', "It is JSON"),
        ("file", "Dear diary,", "not valid TOML"),
        ("file --flavor yard", 'title = "Core only"', "does not use yard"),
        ("file --flavor yrad", "", "Did you mean 'yard'?"),
        ("nowhere/file", "", "no folder"),
    ],
)
def test_what_cannot_work_is_refused_before_any_question(fortune, yard, arguments, text, cause):
    Path("file").write_text(text)
    status, out, err = fortune(f"character new {arguments}", "Ann" + PLAIN)
    assert (status, out, Path("file").read_text()) == (1, "", text)
    assert cause in err


PIRATES = """
name = "Pirates"
edges = [{ name = "Sea Legs" }, { name = "Old Salt", requires = "sea-legs" }]
gear = [{ name = "Cutlass", rating = 2 }]
genre_rules = [{ name = "Age of Sail", lacks = "grenade" }]
"""


@pytest.fixture
def voyage():
    Path("sea").mkdir()
    Path("sea/pirates.toml").write_text(PIRATES)
    Path("sea/voyage.toml").write_text('flavors = ["./pirates.toml"]\n')
    return "sea/voyage.toml"


def test_a_scene_may_list_a_flavor_file(fortune, voyage):
    assert fortune(f"character new {voyage}", "Ann|||sea legs||yes|cutlass|no||").status == 0
    (ann,) = fe.load_scene(voyage).characters
    assert (ann.edges, ann.gear[0].id) == (("pirates:sea-legs",), "pirates:cutlass")
    assert sorted(os.listdir("sea")) == ["pirates.toml", "voyage.toml"]


def test_only_what_a_new_pc_may_have_is_offered(fortune, voyage):
    out = fortune(f"character new {voyage}", "Ann|||||yes|cutlass|no||").out
    assert [name in out for name in ("Sea Legs", "Old Salt", "Cannon", "Grenade")] == [True, False] * 2


def test_a_missing_flavor_file_is_named_with_the_scene(fortune, voyage):
    Path("sea/pirates.toml").unlink()
    status, _, err = fortune(f"character new {voyage}", "Ann" + PLAIN)
    assert (status, os.listdir("sea")) == (1, ["voyage.toml"])
    assert f"added to {Path(voyage)}: flavors: {Path('sea/pirates.toml')}" in err
