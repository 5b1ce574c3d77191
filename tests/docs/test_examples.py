"""Every Python example in the manual runs and prints what the page says, and every scene in it loads."""

import re
import sys
import textwrap
import tomllib
import types
from pathlib import Path
from typing import NamedTuple

import pytest

import fortune_engine as fe

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("flavors/*/README.md"))]

FENCE = re.compile(r"^( *)(`{3,}) *(\w*)[^\n]*\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ ", re.MULTILINE)
INCLUDE = re.compile(r'\s*--8<-- "([^":]+)[^"]*"\s*')


class Block(NamedTuple):
    line: int
    code: str
    output: str


def blocks(page, language):
    """A block's output is the next block, if that is `text` and in the same section."""
    text = page.read_text(encoding="utf-8")
    fences = list(FENCE.finditer(text))
    found = []
    for fence, after in zip(fences, [*fences[1:], None], strict=False):
        if fence[3] == language:
            shown = after and after[3] == "text" and not HEADING.search(text, fence.end(), after.start())
            line = text.count("\n", 0, fence.start()) + 1
            found.append(Block(line, textwrap.dedent(fence[4]), unindented(after) if shown else ""))
    return found


def unindented(fence):
    return "".join(line.removeprefix(fence[1]) for line in fence[4].splitlines(keepends=True))


def pages_with(language):
    return [
        pytest.param(page, id=page.relative_to(ROOT).as_posix()) for page in PAGES if blocks(page, language)
    ]


def is_include(block):
    """An included file has tests of its own."""
    found = INCLUDE.fullmatch(block.code)
    assert not found or (ROOT / found[1]).is_file(), f"line {block.line} includes a file that is not there"
    return bool(found)


def lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a page's blocks in order, as one script started in the root of a clone."""

    def run(page):
        script = types.ModuleType("__main__")
        monkeypatch.setitem(sys.modules, "__main__", script)
        monkeypatch.chdir(ROOT)
        for block in blocks(page, "python"):
            if not is_include(block):
                # The padding makes a traceback point at the page's own line.
                exec(compile("\n" * block.line + block.code, str(page), "exec"), vars(script))
                assert lines(capsys.readouterr().out) == lines(block.output), f"{page.name}:{block.line}"

    return run


def load_scenes(page):
    for block in blocks(page, "toml"):
        tables = () if is_include(block) else tomllib.loads(block.code)
        # A flavor file has NPCs too.
        if "characters" in tables or ("npcs" in tables and "edges" not in tables):
            fe.read_scene(block.code, name=f"{page.name}:{block.line}")


@pytest.mark.parametrize("page", pages_with("python"))
def test_each_example_prints_what_the_page_says(page, run):
    run(page)


@pytest.mark.parametrize("page", pages_with("toml"))
def test_each_scene_loads(page):
    load_scenes(page)


@pytest.mark.parametrize(
    "text",
    [
        "```python\nprint(1)\n```\n\n```text\n2\n```\n",
        "```python\nprint(1)\n```\n",
        "```python\nprint(1)\n```\n\n## Next\n\n```text\n1\n```\n",
        "```python\nx = 1\n```\n\n```text\n1\n```\n",
        '!!! note\n\n    ```python title="x.py"\n    print(1)\n    ```\n',
        '```python\n--8<-- "docs/examples/nothing.py"\n```\n',
    ],
    ids=["wrong", "not shown", "shown in another section", "not printed", "indented", "dangling include"],
)
def test_a_page_that_misleads_is_caught(text, run, tmp_path):
    (page := tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError):
        run(page)


def test_a_broken_scene_is_caught(tmp_path):
    (page := tmp_path / "page.md").write_text('```toml\n[[npcs]]\nname = "Orc"\ntuogh = 2\n```\n')
    with pytest.raises(fe.SceneError, match="tuogh"):
        load_scenes(page)
