"""What there is to choose from: options, people, items, conditions, abilities or numbers."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs

from fortune_engine.flavor.choices import Asking, May, Pick
from fortune_engine.flavor.formulas import SELF
from fortune_engine.flavor.formulas.facts import PICKED
from fortune_engine.flavor.references import PICKED_CONDITION
from fortune_engine.flavor.rewording import reworded
from fortune_engine.game.effects.acquiring import tags_of
from fortune_engine.game.effects.consequence_targets import amount_of, might_be_among
from fortune_engine.game.effects.effect_context import condition_tags
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import Status
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.limits import MAX_PICKS
from fortune_engine.mechanics.names import Ref, bare


class Way(NamedTuple):
    """One way to answer: the `option` that is taken, from an `origin` that knows what is `picked`.

    Attributes:
        holder: Whoever is picked, or has what is.
    """

    key: str
    option: May
    origin: Origin
    picked: Ref | None = None
    holder: str | None = None


def ways_of(table: Table, origin: Origin, choice: Asking, someone: str | None = None) -> list[Way]:
    """As far as the asker may know. Some may yet be too dear, or fail a test.

    Of a crowd to pick from, only `someone` is wanted, if they are given.
    """
    if not isinstance(choice, Pick):
        return [Way(key, option, origin) for key, option in choice._keyed.items()]
    if choice.what == "number":
        least, most = (amount_of(table, origin, origin.who, n or 0) for n in (choice.least, choice.most))
        return [
            Way(str(number), choice._option, origin.noting(PICKED, number), Ref(str(number), str(number)))
            for number in range(least, most + 1)[:MAX_PICKS]
        ]
    among = might_be_among(table, origin, choice.among)
    if choice.what == "character":
        return [
            Way(who, choice._option, _turned_to(origin, who), table.ref(who), who)
            for who in among
            if someone in (None, who)
        ]
    return [way for who in among for way in _held_by(table, origin, choice, who, len(among) > 1)]


def _turned_to(origin: Origin, who: str) -> Origin:
    return attrs.evolve(origin, targets=(who,), previous=next(iter(origin.targets), None))


def _held_by(table: Table, origin: Origin, pick: Pick, who: str, several: bool) -> Iterator[Way]:
    start, copies = origin if pick.among == SELF else _turned_to(origin, who), Counter[str]()
    for ref, tags, knowing in _HOLDINGS[pick.what](table, start, who):
        if pick.tags and set(pick.tags).isdisjoint(tags):
            continue
        copies[word := bare(ref.id)] += 1
        copy = f" {copies[word]}" if copies[word] > 1 else ""
        key = f"{who}-" * several + word + copy.replace(" ", "-")
        name = f"{table.ref(who)}'s " * (who != origin.who) + ref.name + copy
        option = reworded(pick._option, ("situation", "tags", "word"), PICKED, word)
        if pick._key != "condition":
            option = reworded(option, (pick._key,), PICKED_CONDITION, ref.id)
        yield Way(key, option, knowing, Ref(ref.id, name), who)


_Held = Iterator[tuple[Ref, tuple[str, ...], Origin]]


def _items(table: Table, origin: Origin, who: str) -> _Held:
    for item in table.kit(who).items:
        if item.slot is not None:
            tags = *item.tags, *condition_tags(table.rules, table[who].gear[item.slot].conditions)
            yield item.ref, tags, attrs.evolve(origin, item=Occasion(who, slot=item.slot))


def _conditions(table: Table, origin: Origin, who: str) -> _Held:
    for held in table[who].conditions:
        if table.rules._held("condition", held.entry) and not held.private:
            status = Status(held.id, held.turns, homebrew=held.homebrew, until=held.until, level=held.level)
            ref, tags = ref_of(table.rules, "condition", held.entry), condition_tags(table.rules, [held])
            yield ref, tags, attrs.evolve(origin, condition=status)


def _abilities(table: Table, origin: Origin, who: str) -> _Held:
    kit = table.kit(who)
    causes = {offer.ref: offer.cause for offers in (kit.abilities, kit.reactions) for offer in offers}
    return ((ref, cause, origin) for ref, cause in causes.items())


def _edges(table: Table, origin: Origin, who: str) -> _Held:
    held = (table.rules._held("edge", entry) for entry in table[who].edges)
    return ((edge._ref, tags_of(edge), origin) for edge in held if edge)


def _in_the_rulebook(kind: str) -> Callable[[Table, Origin, str], _Held]:
    def entries(table: Table, origin: Origin, who: str) -> _Held:
        return ((each._ref, tags_of(each), origin) for each in table.rules.content if each.kind == kind)

    return entries


_HOLDINGS = {"item": _items, "condition": _conditions, "ability": _abilities, "edge": _edges} | {
    f"any-{kind}": _in_the_rulebook(kind) for kind in ("edge", "gear", "npc")
}
