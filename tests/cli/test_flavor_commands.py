import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from helpers import flavor_source, install


def test_list_shows_a_broken_flavor_with_its_cause(fortune, site, yard):
    install(site, "wreck", "raise RuntimeError('no [b]wheels')")
    status, out, _ = fortune("flavor list")
    assert status == 0
    assert "yard (The Yard 2)\n    [red]Mud[/red] :smile:" in out
    assert "wreck (broken)" in out
    assert "RuntimeError: no [b]wheels" in out


def test_with_nothing_installed(fortune, monkeypatch):
    monkeypatch.setattr("fortune_engine.flavor.discovery.entry_points", lambda group: [])
    assert "No flavor is installed" in fortune("flavor list").out
    assert "Which flavor?" not in fortune("character new", "Ann").out


def test_show_prints_a_flavors_own_content_in_words(fortune, site, yard):
    out = fortune("flavor show YARD").out
    assert "Edges\n  Ace (ace)\n    Born aloft.\n" in out
    assert "- Weapon +2, Ranged, 1 use." in out
    assert "Sword" not in out
    install(site, "shed", flavor_source("shed", requires=["yard"]))
    assert fortune("flavor show shed").out.endswith("It builds on: yard.\n")


def test_check_fails_on_a_finding(fortune, site):
    install(site, "wreck", flavor_source("wreck", requires=["nothing"]))
    status, out, _ = fortune("flavor check wreck")
    assert status == 1
    assert "1 finding:" in out
    assert "'nothing', which is not installed" in out


def test_check_prints_notes_and_still_passes(fortune):
    Path("a.toml").write_text(
        'name = "A"\nconditions = { name = "Keen", effects = [{ type = "damage", situation = "adjacent" }] }'
    )
    status, out, _ = fortune("flavor check a.toml")
    assert status == 0
    assert "1 note" in out
    assert "Did you mean 'close'?" in " ".join(out.split())


def test_show_and_check_take_a_file(fortune, yard):
    Path("mine.toml").write_text('name = "Zoo"\nrequires = "yard"\nnpcs = { name = "Ape", gear = "muskit" }')
    for command in ("show", "check"):
        status, out, err = fortune(f"flavor {command} mine.toml")
        assert status == 1
        assert "mine.toml: npcs, entry 1 ('Ape'): gear:" in out + err
    Path("mine.toml").write_text('name = "Ark"\nrequires = "yard"\nclocks = { name = "Flood", size = 4 }')
    out = fortune("flavor show mine.toml").out
    assert out.startswith("Ark (ark 0)")
    assert "Clocks\n  Flood (flood)" in out


def test_the_balance_tables_come_on_request_and_after_the_findings(fortune):
    Path("a.toml").write_text(
        'name = "A"\nedges = { name = "Glib", effects = [{ type = "advantage", situation = "talking" }] }'
    )
    _, out, err = fortune("flavor check a.toml")
    assert ("glib" in out, "--balance" in err) == (False, True)
    status, out, err = fortune("flavor check a.toml --balance")
    assert (status, err) == (0, "")
    assert out.index("No findings.") < out.index("glib")


def test_show_and_check_take_a_scenes_homebrew(fortune, yard):
    scene = """
    flavors = ["yard"]
    npcs = [{ name = "Preacher", edge = "Sermon" }]
    [[homebrew.powers]]
    name = "Sermon"
    effects = [{ type = "ability", target = "foe", then = [
        { type = "call-check", attribute = "smart", aim = "target", failure = [{ type = "deal-harm" }] }] }]
    """
    Path("mine.toml").write_text(scene)
    out = fortune("flavor show mine.toml").out
    assert ("on a failure you take 1 direct damage" in out, "Ace" in out) == (True, False)
    status, out, _ = fortune("flavor check mine.toml")
    assert (status, "homebrew:sermon [self-harm]" in out) == (1, True)
    Path("mine.toml").write_text(scene.replace('"deal-harm"', '"deal-harm", aim = "target"'))
    assert fortune("flavor check mine.toml").status == 0
    assert "nothing.toml" in fortune("flavor check nothing.toml").err


def test_a_new_data_flavor_shows_and_plays_with_no_installing(fortune, monkeypatch):
    printed = fortune("flavor new --data sky-pirates").out.splitlines()
    monkeypatch.chdir("fortune-flavor-sky-pirates")
    show, _, play = (line.partition("fortune ")[2] for line in printed[-3:])
    assert "Heavy Hand (heavy-hand)" in fortune(show).out
    assert " win." in fortune(f"{play} --seed 1").out


@pytest.mark.parametrize("option", ["", "--data"])
def test_a_new_flavor_passes_its_tests(fortune, option):
    assert fortune(f"flavor new sky-pirates {option}").status == 0
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd="fortune-flavor-sky-pirates",
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("option", ["", "--data"])
def test_a_new_flavors_wheel_installs_plays_and_checks(fortune, site, option):
    fortune(f"flavor new sky-pirates {option}")
    (wheel,) = WheelBuilder(os.path.abspath("fortune-flavor-sky-pirates")).build(directory=str(site / "dist"))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    try:
        assert " win." in fortune("play fortune-flavor-sky-pirates/scene.toml --auto --seed 1").out
        status, out, _ = fortune("flavor check sky-pirates")
    finally:
        sys.modules.pop("fortune_flavor_sky_pirates", None)
    assert status == 0
    assert out == "\nNo findings.\n"


@pytest.mark.parametrize(
    "id", ["core", "home-brew", "yard", "Sky", "../up", "a--b", "9-lives", "\xe9", "a" * 51]
)
def test_new_refuses_a_bad_or_taken_id(fortune, yard, id):
    assert fortune(f"flavor new {id}").status == 1
    assert os.listdir() == []


def test_new_never_overwrites(fortune):
    Path("fortune-flavor-mine").mkdir()
    assert "exists already" in fortune("flavor new mine").err
    assert os.listdir("fortune-flavor-mine") == []


def test_new_leaves_no_half_package(fortune, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full_disk)
    assert "No space left" in fortune("flavor new mine").err
    assert os.listdir() == []
