"""The edges that must be given together, since one is refused without those that it requires."""

from collections.abc import Iterable

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine.flavor.variants import variants


def with_required(rules: fe.Rulebook, edges: Iterable[str]) -> list[str]:
    """These ids, and then those of all that they require, however indirectly."""
    held = list(dict.fromkeys(edges))
    for id in held:
        held += dict.fromkeys(next(variants(each), each).id for each in _unmet(rules, id, held))
    return held


def required_by(rules: fe.Rulebook, entry: f.Content) -> tuple[str, ...]:
    """The ids of the edges without which an entry does nothing."""
    return tuple(with_required(rules, [entry.id])[1:]) if isinstance(entry, f.Edge) else ()


def _unmet(rules: fe.Rulebook, edge: str, held: list[str]) -> list[f.Content]:
    ids = {id for each in held for id in rules.find("edge", each)._ids}
    return rules._lookup.unmet(rules.find("edge", edge), ids)
