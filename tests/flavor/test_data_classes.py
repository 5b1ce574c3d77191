"""Whatever the stock classes can say in Python, a flavor file can say."""

import copy
import inspect
import json
import re
from pathlib import Path

import attrs
import jsonschema
import pytest

import fortune_engine as fe
from fortune_engine import flavor
from fortune_engine.flavor.data.writer import written
from fortune_engine.flavor.references import parts

SHIPPED = sorted(path.name for path in (Path(__file__).parents[2] / "flavors").iterdir() if path.is_dir())
BASES = (flavor.Effect, flavor.Consequence, flavor.Requirement)
STOCK = [
    kind
    for kind in map(vars(flavor).get, flavor.__all__)
    if inspect.isclass(kind)
    and issubclass(kind, BASES)
    and kind not in BASES
    and not inspect.isabstract(kind)
]
VALIDATOR = jsonschema.Draft7Validator(flavor.flavor_schema())


def holding(kind, table):
    """A file with this one effect, consequence or requirement."""
    if issubclass(kind, flavor.Consequence):
        table = {"type": "on", "moment": "hurt", "then": [table]}
    elif issubclass(kind, flavor.Requirement):
        table = {"type": "advantage", "when": [table]}
    return json.dumps({"name": "Test", "edges": [{"name": "Knack", "effects": [table]}]})


def kebab(kind):
    return "-".join(re.findall("[A-Z][a-z0-9]*", kind.__name__)).lower()


@pytest.mark.parametrize("kind", STOCK, ids=kebab)
def test_every_stock_class_is_known_with_every_keyword(kind):
    keys = {field.name for field in attrs.fields(kind) if field.init} - {"said"}  # The rulebook sets that.
    assert set(VALIDATOR.schema["definitions"][kind.__name__]["properties"]) == {"type", *keys}
    # No key can hold a fraction, so the reader must come to each by its name, and know what it wants.
    for key in keys:
        with pytest.raises(fe.FlavorError, match=rf"\('{kebab(kind)}'\): {key}: .*This must be .*0\.5"):
            flavor.read_flavor(holding(kind, {"type": kebab(kind), key: 0.5}))


def is_stock(entry):
    return all(type(part) in STOCK for base in BASES for part in parts(entry, base))


def unqualified(entry):
    made = copy.copy(entry)
    object.__setattr__(made, "id", entry.id.partition(":")[2])
    return made


@pytest.mark.parametrize("id", SHIPPED)
def test_the_stock_content_of_a_shipped_flavor_goes_through_data_unchanged(id):
    rules = fe.load_rules(id)
    about = next(each for each in rules.flavors if each.id == id)
    content = [unqualified(entry) for entry in rules.content if entry.flavor == id and is_stock(entry)]
    document = written(about, content)
    plugin = flavor.read_flavor(json.dumps(document))
    assert len(content) > 20
    assert (plugin.flavor, list(plugin.content)) == (about, content)
    VALIDATOR.validate(document)
