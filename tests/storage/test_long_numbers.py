"""A save keeps its meaning in a language whose numbers are floats."""

import json

import jsonschema
import pytest

import fortune_engine as fe


def through_javascript(text):
    return json.dumps(json.loads(text, parse_int=lambda digits: int(float(digits))))


@pytest.mark.parametrize(
    "seed", [2**53 - 1, "1234567890123456789", 2**53 + 1, 1234567890123456789, -(10**40) - 1]
)
def test_a_seed_survives(seed):
    text = fe.dumps(fe.Reseed(seed))
    assert fe.loads(through_javascript(text)) == fe.Reseed(seed)
    jsonschema.validate(json.loads(text), fe.json_schema())


@pytest.mark.parametrize("seed", [1234567890123456789, 2**70])
def test_a_long_seed_of_format_1_opens(seed):
    assert fe.loads(f'{{"format":1,"move":{{"seed":{seed},"type":"reseed"}}}}') == fe.Reseed(seed)


@pytest.mark.parametrize(
    "seed", [{"digits": 1}, {"digits": "1e3"}, {"digits": "1", "more": 1}, {}, 1.5, True]
)
def test_any_other_form_is_refused(seed):
    with pytest.raises(fe.SaveError, match=r"move\.seed: it must be a whole number"):
        fe.loads(json.dumps({"format": 2, "move": {"type": "reseed", "seed": seed}}))
