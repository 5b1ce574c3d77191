"""Text for a chat shows as it was typed, does nothing, and fits its message."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import fortune_engine as fe
from helpers import npc

LINES = st.lists(st.text("ab1.)-+=#>*_`~|[]<&\\!:@ \t", max_size=12), min_size=1, max_size=4)


def shown(marked):
    """What a reader sees. Any markup but a break between lines is left in, and so fails a comparison."""
    page = MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(marked).strip()
    inner = page.removeprefix("<p>").removesuffix("</p>").replace("<br />", "")
    assert "<" not in inner
    return html.unescape(inner).replace("\u200b", "")


@pytest.mark.parametrize(
    "text", ["The door opens.\nIt is dark.", "12.", "3)", "a\n\n    b\n1.\n---\n- c", "a\tb", "Title\n==="]
)
def test_text_shows_as_typed(text):
    assert shown(fe.markdown(text)) == text


@given(LINES)
def test_any_lines_show_as_typed(lines):
    typed = "\n".join(line.rstrip() for line in lines).strip()
    assert shown(fe.markdown(typed)) == typed


def test_lines_are_not_run_together():
    assert MarkdownIt().render(fe.markdown("a\r\nb")) == "<p>a<br />\nb</p>\n"


@pytest.mark.parametrize(
    "link", ["discord.gg/abc", "see example.com", "a@b.org", "x.\u0440\u0444", "www.1.de"]
)
def test_no_bare_address_is_left_whole(link):
    marked = fe.markdown(link)
    assert (re.search(r"\w\.\w", marked), shown(marked)) == (None, link)


def test_a_large_encounter_fits_its_messages_and_loses_no_word():
    rules = fe.load_rules()
    game = fe.new_game(rules, [npc(rules, f"Skeleton Archer {n}") for n in range(150)])
    _, events = fe.play(game, fe.StartEncounter())
    packed = fe.messages(events)
    assert len(packed) == 2
    assert max(map(len, packed)) <= 2_000
    assert " ".join(map(shown, packed)).split() == " ".join(map(str, events)).split()


def test_short_events_share_a_message():
    assert fe.messages(["One.", "Two.", "x" * 18], 20) == ("One.  \nTwo.", "x" * 18)
    assert fe.messages([]) == ()


@given(st.lists(st.text("a1.-*\\@ \n\U0001f409", max_size=90), max_size=4), st.integers(20, 40))
def test_each_message_fits_and_is_inert_wherever_it_was_cut(texts, size):
    packed = fe.messages(texts, size)
    assert all(0 < len(message.encode("utf-16-le")) <= 2 * size for message in packed)
    assert "".join("".join(map(shown, packed)).split()) == "".join("".join(texts).split())


def test_a_size_that_holds_nothing_is_refused():
    with pytest.raises(fe.BadValueError, match="20 or more"):
        fe.messages(["a"], 5)
