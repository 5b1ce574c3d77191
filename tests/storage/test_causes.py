"""An error from `loads` names what was read, and what is wrong with it."""

import pytest

import fortune_engine as fe


@pytest.mark.parametrize(("typed", "shown"), [("1.0", "1.0"), ('"1"', "'1'"), ("true", "True"), ("-1", "-1")])
def test_a_format_that_is_no_whole_number(typed, shown):
    with pytest.raises(fe.SaveError, match=f'"format" must be a whole number from 1 up, not {shown}'):
        fe.loads(f'{{"format": {typed}, "move": {{"type": "accept"}}}}')


@pytest.mark.parametrize("kind", ["move", "character", "event", "view"])
def test_what_is_no_game_is_not_called_a_save(kind):
    with pytest.raises(fe.SaveError, match=f"^The {kind}: At {kind}: it must be an object"):
        fe.loads(f'{{"format": 1, "{kind}": 7}}')


@pytest.mark.parametrize(("expect", "noun"), [(fe.Attack, "move"), (fe.Game, "save"), (None, "save")])
def test_broken_text_is_called_what_was_expected(expect, noun):
    with pytest.raises(fe.SaveError, match=f"^The {noun}: It is not valid JSON"):
        fe.loads("{", expect=expect)
