"""Reading the tables of a flavor to the end, whatever mistakes they have."""

from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from fortune_engine.errors import BadValueError, FlavorError, FortuneError
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.data.id_resolution import settled_entries
from fortune_engine.flavor.data.reader import ValueReader, given_for, label
from fortune_engine.flavor.data.vocabulary import TABLES
from fortune_engine.flavor.hooks import Flavor
from fortune_engine.flavor.plugin import Pack, check_entry, qualified
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.reading.mistakes import at, read_all
from fortune_engine.reading.typed_by_hand import Reader, is_blank, spelling, table

_KNOWN = {spelling(key) for key in (*TABLES, "requires")}

Setting = Callable[[], tuple[Flavor, Rulebook]]
"""Gives who the flavor is, and rules with all that it builds on."""


@attrs.define
class Draft:
    """`rows` has each entry as it was typed, and as it was read if it has no mistake."""

    reader: ValueReader
    document: dict[str, Any]
    as_list: Reader
    rows: list[tuple[str, object, Content | None]] = attrs.Factory(list)
    seen: set[tuple[str, str]] = attrs.Factory(set)

    def read(
        self, readers: dict[str, Reader], setting: Setting
    ) -> tuple[dict[str, Any], tuple[Content, ...]]:
        """The keys that `readers` names, and the entries of all the tables."""
        top: dict[str, Any] = {}

        def read_top() -> None:
            left_for_later: dict[str, Reader] = dict.fromkeys(TABLES, bool)
            top.update(table(self.document, readers | left_for_later, needs=("name",) if readers else ()))

        steps: list[Callable[[], None]] = [read_top, *(partial(self._table, name) for name in TABLES)]
        steps.append(partial(self._check_ids, setting, top))
        read_all(steps)
        return {key: top[key] for key in top if key in readers}, tuple(made for *_, made in self.rows if made)

    def _table(self, name: str) -> None:
        given = given_for(spelling(name), self.document)
        with at(name, FlavorError):
            rows = [] if is_blank(given) else self.as_list(given)
        read_all(partial(self._entry, name, *row) for row in enumerate(rows, 1))

    def _entry(self, name: str, place: int, given: object) -> None:
        self.rows.append((name, given, None))
        with at(label(name, place, given_for("name", given)), FlavorError):
            # TOML invites a header with the entry's id in it: `[gear.rum]`.
            if not isinstance(given, dict) or (given and all(isinstance(v, dict) for v in given.values())):
                raise BadValueError(f'Start each entry with [[{name}]], and give it a name: name = "...".')
            check_entry(made := self.reader.entry(TABLES[name], given), self.seen)
        self.rows[-1] = name, given, made

    def _check_ids(self, setting: Setting, top: dict[str, Any]) -> None:
        """A flavor that is refused never joins any rules, so its dangling ids are sought here."""
        if (top or not self.document) and all(made for *_, made in self.rows):
            return
        if any(spelling(key) not in _KNOWN and isinstance(held, list) for key, held in self.document.items()):
            return  # A misspelt table may hold what they name.
        try:
            flavor, rules = setting()
            content = [made or self._stand_in(name, given) for name, given, made in self.rows]
        except FortuneError:
            return  # Without the rules, ids cannot be checked.
        pack = Pack(flavor, tuple(qualified(entry, flavor.id) for entry in content))
        settled_entries(Rulebook((*rules._packs, pack), rules.house_rules), pack)

    def _stand_in(self, name: str, given: object) -> Content:
        """An entry with a mistake can still be named by others."""
        kind = TABLES[name]
        keys = ("id", "name", *(("choices",) if hasattr(kind, "choices") else ()))
        return self.reader.entry(kind, {key: given_for(key, given) for key in keys})
