"""Settling the ids of a data flavor once the rules are known. A name may stand for one; none may dangle."""

import copy
from collections import Counter as Tally
from typing import Any

import attrs

from fortune_engine.errors import AmbiguousNameError, BadValueError, FlavorError, UnknownNameError
from fortune_engine.flavor.data.reader import label
from fortune_engine.flavor.data.vocabulary import TABLE_OF, family_of, type_word
from fortune_engine.flavor.formulas import Formula
from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.plugin import Pack
from fortune_engine.flavor.references import POSSESSIONS, Wanted
from fortune_engine.flavor.requirements import Holds
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.mechanics.names import bare, match_key
from fortune_engine.mechanics.validation import brief
from fortune_engine.mechanics.wording import listed
from fortune_engine.reading.documents import at


def settled(rules: Rulebook, pack: Pack) -> Pack:
    """The pack with a true id wherever it gave a name. An error says which entry and key are at fault."""
    settler, places, content = _Settler(rules, pack.flavor.id, pack.origin), Tally[type](), []
    for entry in pack.content:
        places[type(entry)] += 1
        where = label(TABLE_OF[type(entry)], places[type(entry)], entry.name)
        with at(f"{pack.origin}: {where}", FlavorError):
            content.append(settler.within(entry))
    return attrs.evolve(pack, content=tuple(content))


@attrs.frozen
class _Settler:
    rules: Rulebook
    flavor: str
    origin: str | None

    def within(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(self._entry(place, entry) for place, entry in enumerate(value, 1))
        if isinstance(value, Formula):
            return self._formula(value)
        if not attrs.has(type(value)):
            return value
        made = copy.copy(value)
        for field in attrs.fields(type(value)):
            held, wanted = getattr(value, field.name), field.metadata.get("names")
            if held and (wanted or isinstance(held, tuple | Formula) or attrs.has(type(held))):
                with at(field.name, BadValueError):
                    object.__setattr__(
                        made, field.name, self._ids(wanted, held) if wanted else self.within(held)
                    )
        return made

    def _formula(self, formula: Formula) -> Formula:
        def true_id(wanted: Wanted, name: str) -> str:
            with at(f"In the formula {brief(formula)}, at {brief(name)}", BadValueError):
                return self._id(wanted, name)

        return formula.renamed(true_id)

    def _entry(self, place: int, entry: object) -> Any:
        if not family_of(type(entry)) or isinstance(entry, Holds):
            return self.within(entry)
        with at(f"entry {place} ({type_word(type(entry))!r})", BadValueError):
            return self.within(entry)

    def _ids(self, wanted: Wanted, held: Any) -> Any:
        """One id, several, or pairs of an id and a number."""
        if isinstance(held, tuple):
            return tuple(self._ids(wanted, part) for part in held)
        return self._id(wanted, held) if isinstance(held, str) else held

    def _id(self, wanted: Wanted, name: str) -> str:
        lookup = self.rules._lookup
        if lookup.meanings(wanted, name, self.flavor):
            return name
        called = [
            entry
            for kind in (POSSESSIONS if wanted == "possession" else (wanted,))
            for typed in (name, name.replace(":", " "))
            for entry in lookup.by_key.get((kind, match_key(typed)), ())
        ]
        for flavor in lookup.scopes[self.flavor]:
            found = {entry.id: entry for entry in called if entry.flavor == flavor}
            if len(found) > 1:
                raise AmbiguousNameError(
                    f"{brief(name)} could be {listed(map(bare, found), 'or')}. Give one."
                )
            for id, entry in found.items():
                return bare(id) if lookup.meanings(wanted, bare(id), self.flavor) == (entry,) else id
        try:
            self.rules._require(wanted, name, self.flavor)
        except UnknownNameError as error:
            key = "flavors" if self.origin == HOMEBREW else "requires"
            raise UnknownNameError(f"{error} To use another flavor's ids, list it in `{key}`.") from error
        return name
