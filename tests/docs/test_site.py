"""The manual builds, leaves nothing out, and says what the engine does."""

import html
import importlib
import itertools
import re
import subprocess
import sys
import types
from fractions import Fraction
from pathlib import Path

import markdown
import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.flavor import Flavor, Gear, Npc, hookimpl

ROOT = Path(__file__).parents[2]
FLAVORS = sorted(path.parent.name for path in ROOT.glob("flavors/*/pyproject.toml"))
RULE_COUNTS = {"c": 4, "d": 5, "f": 4, "e": 4, "k": 10, "h": 3, "l": 10, "p": 3}
DECK = [-2, -1, -1, -1, -1, 1, 1, 1, 1, 2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The HTML of each page, by its address."""
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    build = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert build.returncode == 0, build.stderr
    assert not (folder / "hooks").exists()
    return {
        page.parent.relative_to(folder).as_posix(): page.read_text(encoding="utf-8")
        for page in folder.rglob("index.html")
    }


@pytest.fixture
def hook(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs" / "hooks")
    return importlib.import_module


def under(site, prefix):
    return "".join(page for address, page in site.items() if address.startswith(prefix))


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())


def entry(site, name):
    """The words of one API entry, up to the next."""
    return words(re.search(rf'<h3 id="{re.escape(name)}".*?(?=<h[23] )', under(site, "reference"), re.S)[0])


def table_rows(page):
    lines = (ROOT / "docs" / "rules" / page).read_text(encoding="utf-8").replace("\u2212", "-").splitlines()
    return [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.strip().startswith("|")
    ]


def test_no_page_fetches_from_outside(site):
    for address, page in site.items():
        assert not re.findall(r'<(?:script|link|img|iframe)[^>]*"(?:https?:)?//[^>]*>', page), address


def test_no_placeholder_is_left(site):
    assert not re.findall(r"\{\{ \w+ \}\}", site["odds-of-the-game"] + site["flavors"])


@pytest.mark.parametrize("suffix", ["", ".events", ".flavor", ".odds", ".testing"])
def test_every_public_name_is_in_the_api_reference(site, suffix):
    module = importlib.import_module(f"fortune_engine{suffix}")
    headings = re.findall(r'<h\d id="([^"]+)"', under(site, "reference"))
    assert [name for name in module.__all__ if f"{module.__name__}.{name}" not in headings] == []


def test_fields_from_private_bases_are_shown_and_the_bases_are_not(site):
    assert re.search(r"Give\( ?who: str, \*, gear: ", entry(site, "fortune_engine.Give"))
    assert "Bases: Move" in entry(site, "fortune_engine.Give")
    assert re.search(
        r"Advantage\( ?amount: int \| str = 1, \*,", entry(site, "fortune_engine.flavor.Advantage")
    )
    assert not re.findall(r"Bases: _\w+|\b_state\b", words(under(site, "reference")))


def test_every_rule_has_one_anchor(site):
    anchors = re.findall(r'<h2 id="([a-z]\d+)"', under(site, "rules"))
    expected = [f"{letter}{n + 1}" for letter, count in RULE_COUNTS.items() for n in range(count)]
    assert sorted(anchors) == sorted(expected)


def test_every_house_rule_is_explained_and_indexed(site):
    names = sorted(fe.HouseRules.__annotations__)
    assert sorted(re.findall(r"House rule: <code>(\w+)</code>", under(site, "rules"))) == names
    assert sorted(re.findall(r"<td><code>(\w+)</code>", site["rules"])) == names


def test_the_weapon_table_is_the_engines():
    rows = [row for row in table_rows("combat.md") if re.fullmatch(r"\+\d", row[1])]
    listed = {name: (int(rating), edge) for names, rating, edge in rows for name in names.split(", ")}
    assert listed == {
        gear.name.lower(): (gear.rating, "Ranged" * gear.ranged + "Area Effect" * gear.area)
        for gear in fe.load_rules().gear
        if gear.rating is not None
    }


def test_the_difficulty_table_is_the_engines():
    rows = table_rows("d100.md")[2:]
    assert {name.lower().replace(" ", "-"): int(modifier) for name, modifier in rows} == fe.DIFFICULTIES


def test_the_chances_in_d5_are_the_engines():
    rows = [row[1:] for row in table_rows("checks.md") if row[0] == "succeeds"]
    assert [[Fraction(cell.split()[0]) for cell in row] for row in rows] == [
        [odds.draw(n).at_least(1) for n in (1, 2, 3)],
        [odds.draw(n).at_least(1 - (n - 1)) for n in (1, 2, 3)],
    ]


@pytest.mark.parametrize("id", FLAVORS)
def test_a_flavors_page_holds_all_its_content(site, id):
    page = words(site[f"flavors/{id}"])
    own = [content for content in fe.load_rules(id).content if content.flavor == id]
    texts = [text for content in own for text in (content.name, content.description, *content.describe())]
    assert [text for text in ["How it plays", *texts] if text not in page] == []
    assert f'<td><a href="{id}/">' in site["flavors"]


def test_a_flavors_text_stays_text(hook):
    text = "<b>x</b> *a* _b_ `c` [d](e) | &amp; { #f }"
    flavor, plugin = Flavor("odd", text, text), types.ModuleType("odd")
    plugin.fortune_flavor = hookimpl(lambda: flavor)
    plugin.fortune_gear = hookimpl(lambda: [Gear("thing", text, text)])
    plugin.fortune_npcs = hookimpl(lambda: [Npc("someone", text)])
    source = hook("flavor_pages").flavor_page(fe.load_rules(plugins=[plugin]), flavor, "## How it plays\n")
    page = markdown.markdown(source, extensions=["attr_list", "md_in_html", "tables"])
    # Two each for the flavor and the gear, and the NPC's name in its table and on its card.
    assert words(page).count(text) == 6


@pytest.mark.parametrize("attribute", [1, 2, 3])
def test_the_worth_of_a_check_agrees_with_counting_hands(hook, attribute):
    def chance(size, test):
        hands = list(itertools.combinations(DECK, size))
        return Fraction(sum(map(test, hands)), len(hands))

    plain = chance(attribute, lambda hand: sum(hand) > 0)
    critical = chance(attribute, lambda hand: sum(hand) < 0 and -2 in hand) * Fraction(60, 100)
    worth = hook("odds_figures").worth_on_a_check(attribute)
    assert worth == {
        "A hindrance": chance(attribute + 1, lambda hand: sum(hand[:-1]) > 0),
        "Nothing": plain,
        "1 Luck Point": plain + (1 - plain - critical) * plain,
        "1 good fortune": plain + (1 - plain) * plain,
        "An edge": chance(attribute + 1, lambda hand: sum(hand[1:]) > 0),
    }
    assert worth["1 Luck Point"] < worth["1 good fortune"] < worth["An edge"]


def test_what_the_odds_page_says_of_points_in_a_duel(hook):
    plain, redraws, soaks = hook("odds_figures").worth_in_a_duel().values()
    assert plain["An edge"] > max(plain["1 Luck Point"], *redraws.values(), *soaks.values())
    assert redraws["Start with 1"] > soaks["Start with 1"]


def test_what_the_odds_page_says_of_a_campaign(hook):
    saver, thrifty, free = hook("odds_figures").campaigns().values()
    assert saver.good_earned == pytest.approx(saver.bad_earned, abs=0.25)
    assert thrifty.bad_earned < saver.bad_earned < thrifty.good_earned
    assert thrifty.out_of_points > 0.5
    assert free.success < thrifty.success
    assert (thrifty.luck_lasts, free.luck_lasts is None) == (None, False)


def test_what_the_odds_page_says_of_the_builds(hook):
    figures = hook("odds_figures")
    written = figures.duels(figures.CORE)
    best, *_, worst = figures.ranking(written)
    assert (best, worst) == ("2-3-1", "1-2-3")
    assert written["3-1-2"]["3-2-1"] > 0.5
    by_quick_then_tough = ["2-3-1", "1-3-2", "3-2-1", "2-2-2", "1-2-3", "3-1-2", "2-1-3"]
    assert list(figures.ranking(figures.duels(figures.ATTRIBUTE_BONUS))) == by_quick_then_tough
