"""What one character holds, as the entries of their sheet."""

from collections import Counter
from collections.abc import Iterable

import attrs

from fortune_engine.flavor import content
from fortune_engine.flavor.content import Content
from fortune_engine.flavor.homebrew import Entry, id_of
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.maximums import most_points
from fortune_engine.game.model.character import Character, Item, Status, contents
from fortune_engine.game.model.kit import kit_of
from fortune_engine.game.play.described import Described, described, inert
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.durations import lasts
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.wording import counted


def _in_play(content: Content) -> Described:
    """The sheet says what they have now, so how these kinds start out, and their range, is left unsaid."""
    entry = described(content)
    if content.kind in ("type", "npc", "genre", "counter"):
        return attrs.evolve(entry, effects=tuple(map(str, content.effects)))
    return entry


class Holdings:
    def __init__(self, rules: Rulebook, character: Character) -> None:
        self._rules, self._character = rules, character
        self._conditions = {id_of(entry): entry for kind, entry in contents(character) if kind == "condition"}

    def _entry(self, kind: Kind, entry: Entry) -> Described:
        content = self._rules._held(kind, entry)
        return _in_play(content) if content else inert(kind, id_of(entry))

    def all_of(self, *kinds: Kind) -> tuple[Described, ...]:
        return tuple(self._entry(kind, entry) for kind, entry in self._character._holdings() if kind in kinds)

    def genre_rules(self) -> tuple[Described, ...]:
        return () if self._character.npc else tuple(map(_in_play, self._rules.genre_rules))

    def counters(self, table: Table) -> tuple[Described, ...]:
        return tuple(self._counter(table, id, value) for id, value in self._character.counters)

    def _counter(self, table: Table, id: str, value: int) -> Described:
        entry = self._entry("counter", id)
        if isinstance(counter := self._rules._held("counter", id), content.Counter):
            entry = attrs.evolve(entry, maximum=most_points(table, self._character.id, counter))
        label = f"{entry.name} {value}" + (f" of {entry.maximum}" if entry.maximum else "")
        return attrs.evolve(entry, label=label, value=value)

    def conditions(self, statuses: Iterable[Status]) -> tuple[Described, ...]:
        return tuple(map(self._condition, statuses))

    def _condition(self, status: Status) -> Described:
        entry = self._entry("condition", self._conditions.get(status.id, status.id))
        label = (
            status._called(entry.name, self._rules._held("condition", status.entry))
            + lasts(status.turns, status.until, status.by_giver, status.tie is not None)
            + (" (ignored)" if status.ignored else "")
        )
        return attrs.evolve(
            entry, label=label, turns=status.turns, until=status.until, ignored=status.ignored
        )

    def spent(self) -> tuple[Ref, ...]:
        kit, character = kit_of(self._rules, self._character), self._character
        held = [*self._rules.genre_rules, *(self._rules._held(*each) for each in contents(character))]
        names = (
            {content.id: content.name for content in held if content} | kit.ability_names | kit.reaction_names
        )
        found = []
        for spent in (character.spent, *(item.spent for item in character.gear)):
            for (id, uses), count in Counter((each.id, each.of) for each in spent).items():
                # That of a trigger or an option is its content's id, and then its own key.
                if name := names.get(id.partition("/")[0]):
                    found.append(Ref(id, name if count >= uses else f"{name} ({count} of {uses} uses)"))
        return tuple(found)

    def gear(self) -> tuple[Described, ...]:
        totals, seen = Counter(item.id for item in self._character.gear), Counter[str]()
        entries = []
        for item in self._character.gear:
            seen[item.id] += 1
            entries.append(self._item(item, seen[item.id] if totals[item.id] > 1 else None))
        return tuple(entries)

    def _item(self, item: Item, number: int | None) -> Described:
        entry, conditions = self._entry("gear", item.gear), self.conditions(item.conditions)
        facts = [] if item.uses is None else [f"{counted(item.uses, 'use')} left"]
        facts += [condition.label for condition in conditions]
        label = entry.name + (f" #{number}" if number else "") + (f" ({', '.join(facts)})" if facts else "")
        return attrs.evolve(entry, label=label, uses=item.uses, number=number, conditions=conditions)
