"""Gathering the modifiers that bear on a number, from the sources that are present."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import Line
from fortune_engine.flavor.channels import Stat
from fortune_engine.game.effects.presence import can_act, takes_part
from fortune_engine.game.effects.sight import Sight, Unknowable, consult, silent
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.kit import Active, Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import asker, is_secret
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import MAX_NPC_ATTRIBUTE, Attribute
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.validation import signed


class Adjustment(NamedTuple):
    owner: str
    source: Source
    amount: int

    @property
    def line(self) -> Line:
        return Line(self.source.ref, self.amount, self.owner)


def total_of(lines: Iterable[Line]) -> int:
    return sum([line.amount for line in lines])


_Found = dict[Hashable, Adjustment]
"""Adjustments by their modifiers' keys, so that two of the same thing count once."""

_Settled = dict[tuple[str, Source, Hashable], int]
"""The amounts that did not depend on the target, which are the same for the next."""


def _gather(table: Table, stat: Stat, subject: str, occasion: Occasion, settled: _Settled) -> _Found:
    """A character's own modifiers, then their opponent's, and then the auras of those around them."""
    found: _Found = {}
    for active in table.kit(subject).modifiers.get((stat, "self"), ()):
        _consider(found, table, subject, active, occasion, settled)
    for other in occasion.others(subject) if occasion.attack else ():
        for active in table.kit(other).modifiers.get((stat, "opponent"), ()):
            _consider(found, table, other, active, occasion, settled)
    for modifier, side, bearers in table.index.auras.get(stat, ()):
        if (side == table[subject].side) == (modifier.reach == "allies") and modifier._involves(
            occasion.tags
        ):
            for other, active in bearers:
                if (
                    other != subject
                    and can_act(table, other)
                    and takes_part(table, other)
                    and not table[other].hidden
                ):
                    _consider(found, table, other, active, occasion, settled)
                if active.key in found:
                    break
    return found


def _consider(
    found: _Found, table: Table, bearer: str, active: Active, occasion: Occasion, settled: _Settled
) -> None:
    source, modifier, key = active
    if key in found or not modifier._involves(occasion.tags) or silent(bearer, source, occasion):
        return
    if asker() is not GM and is_secret(table[bearer]) and (source.item or source.content.kind != "condition"):
        return
    if (amount := settled.get((bearer, source, key))) is None:
        # Armor may stop all of a hit, and a hit may add up to more than any one number.
        sight, most = Sight(table, bearer, source, occasion), MAX_NUMBER + occasion.damage
        try:
            amount = consult(
                source,
                modifier,
                lambda: _within(modifier.adjust(sight), most) if modifier._fits(sight) else 0,
            )
        except Unknowable:
            return
        if not sight._saw_target:
            settled[bearer, source, key] = amount
    if amount:
        found[key] = Adjustment(bearer, source, amount)


def _within(amount: object, most: int) -> int:
    return amount if type(amount) is int and abs(amount) <= most else signed(amount, "What adjust() returns")


def _for_each_target(table: Table, stat: Stat, subject: str, occasion: Occasion) -> list[_Found]:
    if len(occasion.targets) < 2:
        return [_gather(table, stat, subject, occasion, {})]
    settled: _Settled = {}
    return [
        _gather(table, stat, subject, attrs.evolve(occasion, targets=(target,)), settled)
        for target in occasion.targets
    ]


def adjustments(table: Table, stat: Stat, subject: str, occasion: Occasion) -> list[Adjustment]:
    """What adjusts a character's stat. With several targets, only what fits them all counts (K6)."""
    if stat not in table.index.channels:
        return []
    each = _for_each_target(table, stat, subject, occasion)
    if len(each) == 1:
        return list(each[0].values())
    shared = [key for key in each[0] if all(key in found for found in each)]
    return [min((found[key] for found in each), key=lambda fit: abs(fit.amount)) for key in shared]


def score(table: Table, who: str, attribute: Attribute, occasion: Occasion | None = None) -> int:
    """An attribute with whatever changes it, for a check's occasion or for none (X1)."""
    own: int = getattr(table[who], attribute)
    if "attribute" not in table.index.channels:
        return own
    found = adjustments(table, "attribute", who, occasion or Occasion(who, (attribute,), (), attribute))
    return max(1, min(MAX_NPC_ATTRIBUTE, own + sum(each.amount for each in found)))


def multiplied(table: Table, stat: Stat, who: str, occasion: Occasion, lines: list[Line]) -> list[Line]:
    """The lines of some damage, and one more for each percentage, which multiplies all before it."""
    for owner, source, percent in adjustments(table, stat, who, occasion):
        damage = max(0, total_of(lines))
        # Doubling upon doubling must not outgrow what a save can hold.
        scaled = min(damage * max(0, 100 + percent) // 100, max(damage, MAX_NUMBER))
        lines = [*lines, Line(source.ref, scaled - damage, owner)]
    return lines


def check_allowed(table: Table, occasion: Occasion) -> None:
    """Refuse an action that a modifier forbids."""
    if "forbid" not in table.index.channels:
        return
    for found in _for_each_target(table, "forbid", occasion.who, occasion):
        for owner, source, _ in found.values():
            # What is on someone else's sheet may be a secret.
            cause = source.ref if owner == occasion.who else table.ref(owner)
            raise IllegalMoveError(
                say("{who} cannot do that, because of {cause}.", who=table.ref(occasion.who), cause=cause),
                code="forbidden",
            )
