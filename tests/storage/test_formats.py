"""A save's names are written out, and each format holds only what it had when it was released."""

import json
from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine.storage import formats
from fortune_engine.storage.schema import schema_of
from helpers import pc, rules_with

RULES = rules_with()


def unordered(schema):
    """The order of a family's members means nothing."""
    if isinstance(schema, dict):
        tidy = {key: unordered(value) for key, value in schema.items()}
        return tidy | ({"oneOf": sorted(tidy["oneOf"], key=json.dumps)} if "oneOf" in tidy else {})
    return [unordered(each) for each in schema] if isinstance(schema, list) else schema


def test_no_tag_or_key_of_format_1_has_changed_and_nothing_new_is_passed_off_as_format_1():
    released = Path(__file__).parents[2] / "docs/reference/save-format-1.schema.json"
    assert unordered(schema_of(1)) == unordered(json.loads(released.read_text()))


@pytest.mark.parametrize(("luck", "format"), [(None, 1), (fe.Luck(42, points=4), 1), (fe.Luck(42), 2)])
def test_a_value_is_written_in_the_oldest_format_that_holds_it(luck, format):
    ann = pc(RULES, "Ann", luck=luck)
    assert json.loads(fe.dumps(ann))["format"] == format
    assert fe.loads(fe.dumps(ann)) == ann


def test_an_older_save_goes_through_each_later_step(monkeypatch):
    def renaming(save):
        return save | {"move": {"type": save["move"]["kind"]}}

    monkeypatch.setattr(formats, "STEPS", (renaming,))
    assert fe.loads('{"format": 1, "move": {"kind": "accept"}}') == fe.Accept()
    assert fe.loads('{"format": 2, "move": {"type": "accept"}}') == fe.Accept()
