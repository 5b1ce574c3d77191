"""A rulebook's content, ready to show."""

from collections.abc import Iterator

import attrs

from fortune_engine.flavor.homebrew import HOMEBREW
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.play.described import HEADINGS, Described, described
from fortune_engine.game.play.layout import Block, LaidOut, Row
from fortune_engine.mechanics.names import Ref, one_of
from fortune_engine.mechanics.roster import distinct_names
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import instance


@saved_as("catalogue")
@attrs.frozen
class Catalogue(LaidOut):
    """A rulebook's content, ready to show. `str`, `markdown`, `messages` and `dumps` all take it.

    Attributes:
        entries: Section by section, and within one in the rulebook's order.
    """

    entries: tuple[Described, ...]

    @property
    def sections(self) -> dict[str, tuple[Described, ...]]:
        """The entries under each title. No section is empty."""
        titles = dict.fromkeys(entry.section for entry in self.entries)
        return {title: tuple(entry for entry in self.entries if entry.section == title) for title in titles}

    def _blocks(self) -> Iterator[Block]:
        if not self.entries:
            yield (Row("title", "There is nothing to list."),)
        for title, (first, *others) in self.sections.items():
            yield Row("title", title), *first._rows(first.label)
            yield from (entry._rows(entry.label) for entry in others)


def catalogue(rules: Rulebook, kind: str | None = None, *, flavor: str | None = None) -> Catalogue:
    """All that a rulebook holds, with names, descriptions and effects in words.

    Args:
        rules: The rulebook.
        kind: Only this kind, as `Rulebook.find` takes it. "edge" takes in the powers; "power" is those alone.
        flavor: Only what this flavor brings, by its id. The core's is "core". The homebrew of scenes is the
            GM's preparation, and is listed only for "homebrew".
    """
    content = instance(rules, Rulebook, "rules").content
    if flavor is not None:
        flavor = one_of(flavor, [each.id for each in rules.flavors], "flavor")
    entries = [described(c) for c in content if (c.flavor == flavor if flavor else c.flavor != HOMEBREW)]
    if kind is not None:
        kind = one_of(kind, list(HEADINGS), "kind of content")
        entries = [entry for entry in entries if entry.kind == kind or (entry.power and kind == "power")]
    return catalogue_of(rules, entries)


def catalogue_of(rules: Rulebook, entries: list[Described]) -> Catalogue:
    offered = {gear.id for gear in rules.starting_gear}
    listed = []
    for _, title in HEADINGS.values():
        section = [entry for entry in entries if entry.section == title]
        names = distinct_names(Ref(entry.id, entry.name) for entry in section)
        for entry in section:
            lacked = entry.kind == "gear" and entry.id not in offered
            label = names[entry.id] + (" (not offered in this genre)" if lacked else "")
            listed.append(attrs.evolve(entry, label=label, offered=not lacked))
    return Catalogue(tuple(listed))
