"""Checking that a save of a released format opens whole."""

import json
import re

import fortune_engine as fe


def lost(old, new, path=""):
    """The paths of all that the old data has, and the new lacks or has changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old for each in lost(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for pair in zip(old, new, strict=True) for each in lost(*pair, path)]
    return [] if (type(old), old) == (type(new), new) else [path]


# What format 3 changes on purpose. A flavor's version moves on.
CHANGED = (".format", ".flavors.version", ".lent")


def assert_each_line_opens_whole(path, rules=None):
    lines = path.read_text().splitlines()
    assert lines
    for line in lines:
        assert_opens_whole(line, rules)


def assert_opens_whole(text, rules=None):
    loaded = fe.loads(text, rules)
    again = fe.dumps(loaded)
    # Format 3 has one homebrew for a game.
    old = json.loads(re.sub("homebrew-[0-9a-f]{10}", "homebrew", text))
    if old["format"] < 3 and old.get("move", {}).get("type") in ("rest", "start-encounter"):
        # There an empty list stood for the default, which format 3 writes as null.
        old["move"] = {key: None if held == [] else held for key, held in old["move"].items()}
    assert [path for path in lost(old, json.loads(again)) if not path.endswith(CHANGED)] == []
    assert fe.loads(again, rules) == loaded
