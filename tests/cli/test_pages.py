"""The pages to print."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

import fortune_engine as fe

PLAIN = "--players plain --npcs plain --seed 1"
ODDS = f"odds duel.toml {PLAIN} --runs 20"
EVERY_PAGE = [ODDS, "sheet duel.toml --gm", "rules duel.toml", "cards"]
SLY = "<script src=x>&{{7*7}}\u202e"


class Page(HTMLParser):
    """`words` is what a reader sees, with a box as [ ] or [x]."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.parts = set(), set(), []
        self.feed(re.sub(r"(?s)<style>.*?</style>", "", source))
        self.words = " ".join(" ".join(self.parts).split()).replace("[ \N{MULTIPLICATION SIGN} ]", "[x]")

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}
        self.parts += ["["] * (tag == "i")

    def handle_endtag(self, tag):
        self.parts += ["]"] * (tag == "i")

    def handle_data(self, data):
        self.parts.append(data)


@pytest.fixture
def page(fortune):
    def write(command):
        Path("page.html").unlink(missing_ok=True)
        run = fortune(f"{command} --html page.html")
        assert (run.status, "Written to page.html" in run.err) == (0, True)
        found = Page(Path("page.html").read_text("utf-8"))
        found.out = run.out
        return found

    return write


@pytest.mark.parametrize("command", EVERY_PAGE)
def test_nothing_is_overwritten(fortune, duel, command):
    before = Path("duel.toml").read_bytes()
    for name, words in (
        ("duel.toml", "exists already"),
        (".", "exists already"),
        ("no/page.html", "written"),
    ):
        status, out, err = fortune(f"{command} --html {name}")
        assert (status, out, words in err) == (1, "", True)
    assert ([each.name for each in Path().iterdir()], Path("duel.toml").read_bytes()) == (
        ["duel.toml"],
        before,
    )


@pytest.mark.parametrize(
    "command",
    [
        *EVERY_PAGE[:3],
        f"odds duel.toml {PLAIN} --budget 100000",
        f"odds duel.toml duel.toml {PLAIN} --within 30 --in-a-row",
        f"odds duel.toml {PLAIN} --within 30 --how-many orc",
    ],
)
def test_names_stay_text_and_nothing_is_fetched(page, command):
    sly = json.dumps(SLY)
    noted = f"name = {sly}\nnotes = {sly}\ndescription = {sly}\ngear = {{ name = {sly}, rating = 9 }}"
    Path("duel.toml").write_text(
        f'title = {sly}\n[[homebrew.conditions]]\nid = "sly"\nname = {sly}\ndescription = {sly}\n'
        f'[[homebrew.genre_rules]]\nid = "sly"\nname = {sly}\ndescription = {sly}\n'
        f'[[characters]]\nid = "ann"\ntough = 2\nquick = 2\nsmart = 2\n{noted}\n[[npcs]]\nid = "orc"\n{noted}'
    )
    found = page(command)
    assert SLY.replace("\u202e", "\\u202e") in found.words
    assert "\u202e" not in found.words
    assert not found.tags & {"script", "link", "img"}
    assert not found.attributes & {"src", "href"}


def test_the_report_has_the_figures_of_the_json(page, duel):
    duel(orc='count = 2\nflees_when = "self.health <= 2"\nnotes = "A coward."')
    found = page(f"{ODDS} --json")
    data = json.loads(found.out)
    wins, (ann, orcs) = data["players"], data["contributions"]
    assert (
        f"Players {wins['value']:.0%} ({100 * wins['low']:.0f}\N{EN DASH}{100 * wins['high']:.0f})"
        in found.words
    )
    assert (
        f"Deals Ann {ann['dealt']:.1f} Orc x2 {orcs['dealt']:.1f} Takes Ann {ann['taken']:.1f}" in found.words
    )
    fled = (data["fled"]["orc-1"]["value"] + data["fled"]["orc-2"]["value"]) / 2
    assert float(re.search(r"yields Orc x2 (\d+)%", found.words)[1]) == pytest.approx(100 * fled, abs=0.51)
    assert "coward" not in found.words


def test_several_fights_have_an_overview_and_a_part_each(page, duel):
    Path("cave.toml").write_text('title = "The Cave"\n[[npcs]]\nname = "Bat"\nhealth = 1')
    found = page(f"odds duel.toml cave.toml {PLAIN} --within 30 --rest --json")
    assert f"2. The Cave {json.loads(found.out)[1]['players']['value']:.0%}" in found.words
    assert all(words in found.words for words in ("2 fights in a row", "has a rest", "Fight 2 of 2 The Cave"))
    twice = page(f"odds duel.toml duel.toml {PLAIN} --runs 9").words
    assert "2 fights compared" in twice
    assert "less that in the first, is +0.0 (" in twice


def test_sensible_play_and_a_fight_with_no_players_have_a_page(page, duel):
    assert "The plan of the players" in page("odds duel.toml --runs 5 --seed 1").words
    duel(ann='side = "red"')
    assert re.search("Who wins .*red .*Who goes down", page(ODDS).words)


def test_a_sheet_has_boxes_for_all_that_changes(page, duel):
    duel(
        ann="health = 3\nluck = { score = 42, points = 1 }\nfortune = { good = 9 }\n"
        'gear = { name = "Dart", uses = 2 }'
    )
    words = page("sheet duel.toml").words
    assert (
        "Health 5 Mark what is lost. [x] [x] [ ] [ ] [ ] Luck Points Mark what is spent. [x] [x] [x] [ ] G"
        in words
    )
    assert f"you have. {'[x] ' * 9}[ ] [ ] Bad fortune The GM spends it. {'[ ] ' * 8}Lucky" in words
    assert re.search(r"Dart \(2 uses left\) [^[]* \[ \] \[ \]$", words)


def test_sheets_keep_the_gms_secrets_unless_they_are_asked_for(fortune, page, duel):
    duel(ann='notes = "Owes a horse."', orc='notes = "A coward."\nmax_health = 900', top='notes = "A trap."')
    for flag, shown in (("", [True, False, False, False]), ("--gm", [True] * 4)):
        for words in (page(f"sheet duel.toml {flag}").words, fortune(f"sheet duel.toml {flag}").out):
            assert [each in words for each in ("a horse", "Orc", "A coward", "A trap")] == shown
    assert "Health 900 Mark what is lost. [ ] 0 of 900" in page("sheet duel.toml --gm").words


def test_sheets_need_someone_to_show_and_take_a_save_and_a_scene_in_any_order(fortune, duel):
    Path("cave.toml").write_text('[[npcs]]\nname = "Bat"')
    Path("game.json").write_text(fe.dumps(fe.load_scene("duel.toml").new_game()))
    assert "holds no PC. For the NPCs' sheets, add --gm" in fortune("sheet cave.toml").err
    assert re.findall(r"(?m)^\w+", fortune("sheet cave.toml game.json --gm").out) == ["Ann", "Bat"]
    assert "game.json is a saved game, and not a scene" in fortune("sheet game.json game.json").err


def test_the_rules_and_the_cards_are_those_of_the_table(fortune, page, duel, yard):
    assert re.findall("(?:Major )?(?:Success|Failure)", page("cards").words) == [
        "Major Success", *["Success"] * 4, *["Failure"] * 4, "Major Failure"
    ]  # fmt: skip
    duel(top=f"{yard}\nhouse_rules = {{ ties_succeed = true, deck = {{ success = 6, major_failure = 0 }} }}")
    cards = page("cards duel.toml").words
    assert (cards.count("Success"), cards.count("Failure")) == (7, 4)
    for words in (page("rules duel.toml").words, fortune("rules duel.toml").out):
        assert all(each in words for each in ("6 Success", "A total of 0 succeeds", "Dizzy"))
