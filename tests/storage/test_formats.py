"""A save's names are written out, and each format holds only what it had when it was released."""

import json
from pathlib import Path

import pytest

import fortune_engine as fe
from fortune_engine.storage import formats
from fortune_engine.storage.schema import schema_of
from helpers import pc, rules_with

RULES = rules_with()
RELEASED = Path(__file__).parents[2] / "docs/reference/save-format-1.schema.json"
NOTES = ("title", "description", "default", "discriminator")


def normal(schema):
    """What a schema accepts, without its names for variants, its words and its order of alternatives."""
    definitions, reached = schema["$defs"], {}

    def name(ref):
        return ref["$ref"].removeprefix("#/$defs/")

    def tidy(node):
        node = {key: value for key, value in node.items() if key not in NOTES}
        if list(node) == ["allOf"]:
            (node,) = node["allOf"]
        if list(node) == ["$ref"]:
            key = name(node).replace("-", "").lower()
            if key not in reached:
                reached[key] = None
                reached[key] = tidy(definitions[name(node)])
            return key
        if "const" in node:
            node["enum"] = [node.pop("const")]
        if "enum" in node and "type" in node:
            assert {type(each) for each in node["enum"]} == {
                {"string": str, "integer": int}[node.pop("type")]
            }
        if "prefixItems" in node:
            if node.pop("items") is False:
                node["maxItems"] = len(node["prefixItems"])
            assert node["maxItems"] == len(node["prefixItems"])
        if "oneOf" in node:
            variants = [tidy(definitions[name(each)] if "$ref" in each else each) for each in node["oneOf"]]
            node["oneOf"] = sorted(json.dumps(each, sort_keys=True) for each in variants)
        if "properties" in node:
            node["properties"] = {key: tidy(value) for key, value in node["properties"].items()}
        if "items" in node:
            node["items"] = tidy(node["items"])
        return node | {key: list(map(tidy, node[key])) for key in ("anyOf", "prefixItems") if key in node}

    return tidy({key: value for key, value in schema.items() if key != "$defs"}), reached


def test_no_tag_or_key_of_format_1_has_changed_and_nothing_new_is_passed_off_as_format_1():
    released = json.loads(RELEASED.read_text())
    assert normal(schema_of(1)) == normal(released)
    assert len(normal(released)[1]) == len(released["$defs"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"attack"', '"strike"'),
        ('"weapon"', '"tool"'),
        ('"boolean"', '"integer"'),
        ('"additionalProperties": false', '"additionalProperties": true'),
        ('"minItems": 2', '"minItems": 1'),
        ('"required": ["type", "who", "targets"]', '"required": ["type", "who"]'),
    ],
)
def test_that_comparison_sees_one_small_change(old, new):
    released = json.loads(RELEASED.read_text())
    assert normal(json.loads(json.dumps(released).replace(old, new, 1))) != normal(released)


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
