"""The guards on a scene's shape refuse only what is no scene, and before the parser is asked."""

import tomllib

import pytest

import fortune_engine as fe

PROSE = "Run. " * 34
ORC = '[[npcs]]\nname = "Orc"\n'
PADDING = "# " + "x" * 1_000_000 + "\n"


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
def test_a_long_key_is_still_refused_wherever_it_stands(text, part):
    with pytest.raises(fe.LimitError, match="32"):
        fe.read_scene(text.format(".".join([part] * 50_000)))


def test_a_long_scene_in_every_style_loads_as_a_short_one_does():
    text = (
        'title = """A "quoted" # [title"""  # it\'s [ a comment\n'
        "surprised = [\n  'Ann', # first\n]\n"
        "house_rules.ties_succeed = true\n[house_rules.deck]\nsuccess = +5\n"
        '[[ "characters" ]]\nname = "Ann"\ntough = 2.0\nquick = 0x2\nsmart = 2\n'
        'gear = [{ name = "Rope, 50\\"", situation = ["climbing"] }, "axe"]\nfortune = {}\n'
        "  [characters.luck]\n  score = 4_2\n"
        f"{ORC}tags = [{'1, ' * 1_000}]\n[[npcs.gear]]\nname = 'Bone'\nrating = 1"
    )
    assert fe.read_scene(PADDING + text) == fe.read_scene(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = [" + "1," * 2_000, "too many entries"),
        ("a = [" + "[1]," * 2_000 + "]", "too many entries"),
        (ORC * 3_000, "too many characters"),
        ("".join(f"k{n} = 1\n" for n in range(2_000)), "too many keys"),
        ("".join(f"[t{n}]\n" for n in range(2_000)), "too many tables"),
        (ORC + "[[npcs.gear]]\n" * 9_000, "too many tables"),
        ("a = " + "[" * 100, "nested deeper"),
        ("a = " + "[ " * 100 + "]" * 100, "nested deeper"),
        (ORC + "oops", "not valid TOML"),
        (ORC + "gear = ['axe' 'axe']", "not valid TOML"),
        (ORC + "gear = ['axe'", "not valid TOML"),
    ],
    ids=range(11),
)
def test_a_long_malformed_scene_never_reaches_the_parser(text, cause, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(fe.FortuneError, match=cause):
        fe.read_scene(PADDING + text)
