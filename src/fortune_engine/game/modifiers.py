"""Gathering the modifiers that bear on a number, from the sources that are present."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple, cast

from fortune_engine.errors import IllegalMoveError
from fortune_engine.flavor.modifiers import Modifier, Stat
from fortune_engine.game.events import Line
from fortune_engine.game.kit import Source
from fortune_engine.game.sight import Sight, consult, silent
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Table
from fortune_engine.mechanics.limits import signed
from fortune_engine.mechanics.values import changed

_AMOUNT = attrgetter("amount")


class Adjustment(NamedTuple):
    owner: str
    source: Source
    amount: int

    @property
    def line(self) -> Line:
        return Line(self.source.ref, self.amount, self.owner)


def total_of(lines: Iterable[Line]) -> int:
    return sum(map(_AMOUNT, lines))


def _bearers(table: Table, subject: str, occasion: Occasion) -> Iterator[tuple[str, str]]:
    """Whose modifiers can bear on `subject`, and with which reach."""
    yield subject, "self"
    if occasion.attack:
        yield from ((other, "opponent") for other in occasion.others(subject))
    side, encounter = table[subject].side, table.encounter
    for other in table.index.auras:
        if other != subject and table.can_act(other) and (encounter is None or other in encounter.order):
            yield other, "allies" if table[other].side == side else "foes"


def _amount(source: Source, modifier: Modifier, sight: Sight) -> int:
    return consult(
        source,
        modifier,
        lambda: signed(modifier.adjust(sight), "What adjust() returns") if modifier._fits(sight) else 0,
    )


def _gather(table: Table, stat: Stat, subject: str, occasion: Occasion) -> dict[object, Adjustment]:
    found: dict[object, Adjustment] = {}
    for bearer, reach in _bearers(table, subject, occasion):
        for source, effect in table.kit(bearer).effects.get(stat, ()):
            modifier = cast(Modifier, effect)
            # Two of the same thing count once, but each piece of armor is judged by itself.
            piece = source.slot if stat == "armor" and source.item and source.item.gear.armor else None
            key = source.content.id, source.content.kind, source.content.effects.index(effect), piece
            if modifier.reach != reach or key in found or silent(bearer, source, occasion):
                continue
            if amount := _amount(source, modifier, Sight(table, bearer, source, occasion)):
                found[key] = Adjustment(bearer, source, amount)
    return found


def _for_each_target(
    table: Table, stat: Stat, subject: str, occasion: Occasion
) -> list[dict[object, Adjustment]]:
    if len(occasion.targets) < 2:
        return [_gather(table, stat, subject, occasion)]
    return [
        _gather(table, stat, subject, changed(occasion, targets=(target,))) for target in occasion.targets
    ]


def adjustments(table: Table, stat: Stat, subject: str, occasion: Occasion) -> list[Adjustment]:
    """What adjusts a character's stat. With several targets, only what fits them all counts (K6)."""
    if stat not in table.index.channels:
        return []
    each = _for_each_target(table, stat, subject, occasion)
    shared = [key for key in each[0] if all(key in found for found in each)]
    return [min((found[key] for found in each), key=lambda fit: abs(fit.amount)) for key in shared]


def check_allowed(table: Table, occasion: Occasion) -> None:
    """Refuse an action that a modifier forbids."""
    if "forbid" not in table.index.channels:
        return
    for found in _for_each_target(table, "forbid", occasion.who, occasion):
        for owner, source, _ in found.values():
            # What is on someone else's sheet may be a secret.
            cause = source.ref if owner == occasion.who else table.ref(owner)
            raise IllegalMoveError(
                f"{table.ref(occasion.who)} cannot do that, because of {cause}.", code="forbidden"
            )
