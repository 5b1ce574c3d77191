"""The newest format is written, and older ones are read through the steps between."""

import json

import jsonschema
import pytest

import fortune_engine as fe
from fortune_engine.storage import formats
from helpers import pc, rules_with
from released_saves import lost

ANN = pc(rules_with(), "Ann")


def test_an_older_save_goes_through_each_later_step(monkeypatch):
    def renaming(old, new):
        return lambda save: save | {"move": {new: save["move"][old]}}

    monkeypatch.setattr(formats, "STEPS", (renaming("sort", "kind"), renaming("kind", "type")))
    for format, key in enumerate(["sort", "kind", "type"], start=1):
        assert fe.from_data({"format": format, "move": {key: "accept"}}) == fe.Accept()


def test_only_an_older_save_may_lack_a_key():
    data = fe.to_data(ANN)
    del data["character"]["temporary_health"]
    assert fe.from_data(data | {"format": 1}) == ANN
    with pytest.raises(fe.SaveError, match="'temporary_health' is missing"):
        fe.from_data(data)


def test_a_move_may_leave_out_any_default_at_any_depth():
    data = {"format": 3, "move": {"type": "give", "who": "ann", "gear": [{"name": "Rope"}]}}
    assert fe.loads(json.dumps(data)) == fe.Give("ann", gear=fe.Homebrew("Rope"))
    jsonschema.validate(data, fe.json_schema("move"))


def test_the_check_of_released_saves_sees_what_is_lost():
    old = {"a": [{"b": 1, "c": 0}], "d": [1], "e": None}
    assert lost(old, old | {"new": 1}) == []
    assert lost(old, {"a": [{"b": 2, "c": False}], "d": []}) == [".a.b", ".a.c", ".d", ".e"]
