"""Resolving the ids of a data flavor once the rules are known. A name may stand for an id."""

import copy
from collections import Counter as Tally
from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from fortune_engine.errors import AmbiguousNameError, BadValueError, FlavorError, UnknownNameError
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.reader import label
from fortune_engine.flavor.data.vocabulary import TABLE_OF, family_of, type_word
from fortune_engine.flavor.formulas import Formula
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.plugin import Pack
from fortune_engine.flavor.references import PICKED_CONDITION, Wanted, kinds_wanted
from fortune_engine.flavor.requirements import Holds
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.mechanics.names import bare, match_key
from fortune_engine.mechanics.validation import brief
from fortune_engine.mechanics.wording import listed
from fortune_engine.reading.mistakes import at, read_all


def settled(rules: Rulebook, pack: Pack) -> Pack:
    """The pack with a true id wherever it gave a name. An error says which entry and key are at fault."""
    with at(str(pack.origin), FlavorError):
        return attrs.evolve(pack, content=settled_entries(rules, pack))


def settled_entries(rules: Rulebook, pack: Pack) -> tuple[Content, ...]:
    settler, places = Settler(partial(_true_id, rules, pack.flavor.id)), Tally[type]()

    def settle(entry: Content) -> Any:
        places[type(entry)] += 1
        with at(label(TABLE_OF[type(entry)], places[type(entry)], entry.name), FlavorError):
            return settler.within(entry)

    return tuple(read_all(partial(settle, entry) for entry in pack.content))


@attrs.frozen
class Settler:
    """Puts what `true_id` gives in place of each id within a value."""

    true_id: Callable[[Wanted, str], str]

    def within(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(read_all(partial(self._entry, *pair) for pair in enumerate(value, 1)))
        if isinstance(value, Formula):
            return self._formula(value)
        if not attrs.has(type(value)):
            return value
        made = copy.copy(value)
        read_all(partial(self._field, made, field) for field in attrs.fields(type(value)))
        return made

    def _field(self, made: object, field: "attrs.Attribute[Any]") -> None:
        held, wanted = getattr(made, field.name), field.metadata.get("names")
        if held and (wanted or isinstance(held, tuple | Formula) or attrs.has(type(held))):
            with at(field.name, BadValueError):
                object.__setattr__(made, field.name, self._ids(wanted, held) if wanted else self.within(held))

    def _formula(self, formula: Formula) -> Formula:
        def true_id(wanted: Wanted, name: str) -> str:
            with at(f"In the formula {brief(formula)}, at {brief(name)}", BadValueError):
                return self.true_id(wanted, name)

        return formula.renamed(true_id)

    def _entry(self, place: int, entry: object) -> Any:
        if not family_of(type(entry)) or isinstance(entry, Holds):
            return self.within(entry)
        with at(f"entry {place} ({type_word(type(entry))!r})", BadValueError):
            return self.within(entry)

    def _ids(self, wanted: Wanted, held: Any) -> Any:
        """One id, several, or pairs of an id and a number."""
        if isinstance(held, tuple):
            return tuple(read_all(partial(self._ids, wanted, part) for part in held))
        return self.true_id(wanted, held) if isinstance(held, str) and held != PICKED_CONDITION else held


def _true_id(rules: Rulebook, own: str, wanted: Wanted, name: str) -> str:
    lookup = rules._lookup
    if lookup.meanings(wanted, name, own):
        return name
    called = [
        entry
        for kind in kinds_wanted(wanted)
        for typed in (name, name.replace(":", " "))
        for entry in lookup.by_key.get((kind, match_key(typed)), ())
    ]
    for flavor in lookup.scopes[own]:
        found = {entry.id: entry for entry in called if entry.flavor == flavor}
        if len(found) > 1:
            raise AmbiguousNameError(f"{brief(name)} could be {listed(map(bare, found), 'or')}. Give one.")
        for id, entry in found.items():
            return bare(id) if lookup.meanings(wanted, bare(id), own) == (entry,) else id
    try:
        rules._require(wanted, name, own)
    except UnknownNameError as error:
        key = "flavors" if own == HOMEBREW else "requires"
        raise UnknownNameError(f"{error} To use another flavor's ids, list it in `{key}`.") from error
    return name
