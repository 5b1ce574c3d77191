"""The schema has what a generator of types needs: names, descriptions, tags and plain tuples."""

import json
import re

import jsonschema
import pytest

import fortune_engine as fe
from fortune_engine.mechanics.docstrings import field_words
from fortune_engine.mechanics.saved import SAVED, members
from helpers import duel

SCHEMA = fe.json_schema()
DEFS = SCHEMA["$defs"]
GAME = duel(ann={"gear": "sword", "luck": 40})


def target(ref):
    return DEFS[ref.removeprefix("#/$defs/")]


def objects(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for part in node.values() if isinstance(node, dict) else node:
            yield from objects(part)


def test_every_entry_has_a_name_fit_for_a_type_and_a_description():
    for name, entry in DEFS.items():
        assert re.fullmatch("[A-Z][A-Za-z0-9]*", name)
        assert entry["title"] == name
        assert entry["description"]
        assert "Attributes:" not in entry["description"]


def test_no_two_classes_share_an_entry():
    """One for each class, each kind of save, and a long number."""
    assert len(DEFS) >= len(SAVED) + len(SCHEMA["oneOf"]) + 1


@pytest.mark.parametrize("family", [kind for kind, saved in SAVED.items() if saved.family])
def test_a_family_is_a_union_of_named_variants_told_apart_by_type(family):
    union = DEFS[SAVED[family].tag.title().replace("-", "")]
    mapping = union["discriminator"]["mapping"]
    assert (union["discriminator"]["propertyName"], list(mapping)) == ("type", list(members(family)))
    assert union["oneOf"] == [{"$ref": ref} for ref in mapping.values()]
    for tag, ref in mapping.items():
        assert target(ref)["properties"]["type"] == {"type": "string", "const": tag}
        assert "type" in target(ref)["required"]


def test_descriptions_and_defaults_come_from_the_classes():
    attack = DEFS["AttackMove"]
    assert attack["description"] == fe.Attack.__doc__.splitlines()[0]
    assert attack["properties"]["weapon"]["description"].endswith('and "pistol#2" names the second.')
    assert [attack["properties"][key]["default"] for key in ("far", "situation")] == [False, []]


def test_a_field_is_described_by_the_base_that_has_it():
    class Base:
        """A base.

        Attributes:
            who: Someone,
                or other: anyone.
        """

    class Leaf(Base):
        """A leaf."""

    assert field_words(Leaf) == {"who": "Someone, or other: anyone."}


def test_nothing_trips_a_generator():
    for node in objects(SCHEMA):
        assert node.get("items") is not False
        assert "$ref" not in node or len(node) == 1


@pytest.mark.parametrize(
    ("pair", "valid"), [(["a", 1], True), ([1, "a"], False), (["a"], False), (["a", 1, 1], False)]
)
def test_a_pair_is_still_exact(pair, valid):
    data = fe.to_data(GAME["ann"])
    data["character"]["counters"] = [pair]
    assert jsonschema.Draft202012Validator(SCHEMA).is_valid(data) == valid


def test_sheets_and_catalogues_fit():
    for value in (fe.sheet(GAME, "ann"), fe.sheet(GAME, "orc", seat="ann"), fe.catalogue(GAME.rules)):
        jsonschema.Draft202012Validator(SCHEMA).validate(fe.to_data(value))


def test_it_can_be_narrowed_and_moved_into_an_openapi_document():
    prefix = "#/components/schemas/"
    schema = fe.json_schema("move", "Sheet", ref_prefix=prefix)
    definitions = schema.pop("$defs")
    assert set(re.findall(r'"(#/[^"]*)"', json.dumps([schema, definitions]))) == {
        prefix + name for name in definitions
    }
    assert {"Game", "Event", "Frame"}.isdisjoint(definitions)
    validator = jsonschema.Draft202012Validator(schema | {"components": {"schemas": definitions}})
    assert validator.is_valid(fe.to_data(fe.Attack("ann", "orc")))
    assert not validator.is_valid(fe.to_data(GAME))


def test_a_wrong_kind_is_refused():
    with pytest.raises(fe.UnknownNameError, match="Did you mean 'move'"):
        fe.json_schema("moves")
