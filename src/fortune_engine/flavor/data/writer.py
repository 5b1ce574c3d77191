"""From the classes to plain data: the one spelling of a flavor, which saves carry."""

from collections.abc import Iterable
from typing import Any

import attrs

from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.vocabulary import (
    TABLE_OF,
    TYPE,
    family_of,
    keys_of,
    pairs_in,
    type_word,
)
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.mechanics.saved import WrittenAsText


def written(flavor: Flavor, content: Iterable[Content]) -> dict[str, Any]:
    """A flavor of stock content with bare ids, without whatever is at its default."""
    document: dict[str, Any] = _plain(flavor)
    for entry in content:
        document.setdefault(TABLE_OF[type(entry)], []).append(_plain(entry))
    return document


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind is tuple:
        return [_plain(entry) for entry in value]
    if isinstance(value, WrittenAsText):
        return str(value)
    if not attrs.has(kind):
        return value
    table: dict[str, Any] = {TYPE: type_word(kind)} if family_of(kind) else {}
    for name, key in keys_of(kind).items():
        if (held := getattr(value, name)) != key.default:
            table[name] = dict(_plain(held)) if pairs_in(key.annotation) else _plain(held)
    return table
