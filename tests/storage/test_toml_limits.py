"""The limits on TOML let every real scene in, and keep what is slow or needs TOML 1.1 from the parser."""

import tomllib

import pytest

import fortune_engine as fe
from fortune_engine.flavor import read_flavor

PROSE = "Run. " * 34
ORC = '[[npcs]]\nname = "Orc"\n'


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'" * 3])
@pytest.mark.parametrize("start", ["", "Go, ", "["])
def test_a_title_of_many_sentences_loads(quote, start):
    assert fe.read_scene(f"title = {quote}{start}{PROSE}{quote}\n{ORC}").title == start + PROSE.strip()


def test_so_do_such_a_comment_and_such_a_line_of_a_long_string():
    assert fe.read_scene(f'# , {PROSE}\ntitle = """\n{PROSE}\n"""\n{ORC}').title == PROSE.strip()


def test_prose_without_quotes_is_called_what_it_is():
    with pytest.raises(fe.SceneError, match=r"not valid TOML.*line 1"):
        fe.read_scene(f"title = {PROSE}")


@pytest.mark.parametrize("text", ["{} = 1", "[{}]", "[[{}]]", "a = {{ {} = 1 }}", "a = {{ b = 1, {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a"', " 'a' "])
def test_a_long_key_is_refused_wherever_it_stands(text, part):
    with pytest.raises(fe.LimitError, match="32"):
        fe.read_scene(text.format(".".join([part] * 10_000)))


def test_a_scene_in_every_style_loads():
    text = (
        'title = """A "quoted" # [title"""  # it\'s [ a comment\n'
        "surprised = [\n  'Ann', # first\n]\n"
        "house_rules.ties_succeed = true\n[house_rules.deck]\nsuccess = +5\n"
        '[[ "characters" ]]\nname = "Ann"\ntough = 2.0\nquick = 0x2\nsmart = 2\n'
        'gear = [{ name = "Rope, 50\\"", situation = ["climbing"] }, "axe"]\nfortune = {}\n'
        "  [characters.luck]\n  score = 4_2\n"
        f"{ORC}tags = [{'1, ' * 1_000}]\n[[npcs.gear]]\nname = 'Bone'\nrating = 1"
    )
    scene = fe.read_scene(text)
    assert (scene.title, [who.name for who in scene.characters]) == ('A "quoted" # [title', ["Ann", "Orc"])


def test_a_thousand_full_sheets_with_notes_load():
    sheet = (
        "# " + "She has walked a long way. " * 12 + '\n[[characters]]\nname = "Traveller %d"\n'
        "tough = 2\nquick = 2\nsmart = 2\nluck = 42\nfortune = { good = 1, bad = 2 }\n"
        'edge = { name = "Sure-footed", situation = ["climbing", "running"], description = "Never slips." }\n'
        'hindrance = { name = "Shy", situation = "talking" }\ngear = ["axe", "sword", "club"]\n\n'
    )
    assert len(fe.read_scene("".join(sheet % n for n in range(1_000))).characters) == 1_000


@pytest.mark.parametrize("text", ["#" * 750_001, "a.b = 1\n" * 20_001], ids=["letters", "dots"])
def test_what_is_too_large_never_reaches_the_parser(text, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    for read in (fe.read_scene, read_flavor):
        with pytest.raises(fe.LimitError, match="limit for TOML"):
            read(text)


def test_json_may_be_larger():
    assert len(fe.read_scene('{"npcs": [{"name": "Orc"}]' + " " * 2_000_000 + "}").characters) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('gear = [{ name = "Bone",\n rating = 1 }]', "one line"),
        ('gear = [{ # }\n name = "Bone" }]', "one line"),
        ('gear = [{ name = "Bone", }]', "No comma"),
        (r'tags = "C:\extra"', "backslash"),
        (r'tags = """\x41"""', "backslash"),
    ],
)
def test_toml_1_1_is_refused_whatever_the_parser_would_say(line, cause, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(fe.SceneError, match=f"not valid TOML.*{cause}.*line 3"):
        fe.read_scene(ORC + line)


@pytest.mark.parametrize(
    "line",
    [
        'gear = [{ name = "Bone", tags = [\n"old", # {\n] },\n]',
        'gear = { name = "Bone", description = """{\n,}"""" }',
        r"""gear = { name = 'C:\extra {', description = "\\e ,}" }""",
    ],
)
def test_what_only_looks_like_toml_1_1_loads(line):
    assert len(fe.read_scene(ORC + line).characters[0].gear) == 1


def test_another_mistake_gets_no_hint_about_braces():
    with pytest.raises(fe.SceneError, match="line 4") as refusal:
        fe.read_scene(f"{ORC}# Big,\ntough = = 2")
    assert "one line" not in str(refusal.value)
