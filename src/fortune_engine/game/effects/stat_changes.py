"""Gathering the modifiers that bear on a stat, and working out what they make of it (X1)."""

from collections.abc import Hashable, Iterable
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import Line
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.formulas.tree import Node, Scope
from fortune_engine.flavor.grants import Passing
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.stats import COUNTS_AS, WAYS, Way, changed
from fortune_engine.flavor.tag_modifiers import CountsAs, Ignore
from fortune_engine.game.effects.effect_context import Sight, Unknowable, consult, silent
from fortune_engine.game.effects.presence import can_act, takes_part
from fortune_engine.game.model.character import GM
from fortune_engine.game.model.kit import Active, Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import asker, is_secret
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.attributes import MAX_NPC_ATTRIBUTE, Attribute
from fortune_engine.mechanics.limits import MAX_NUMBER

_AMOUNT = attrgetter("amount")
_NO_CHANGE = {"add": 0, "percent": 100}

Part = str | int | None
Changes = list[tuple[Way, int]]


class Adjustment(NamedTuple):
    """One change that a modifier of the `owner`'s makes."""

    owner: str
    source: Source
    modifier: Modifier
    way: Way
    amount: int


def total_of(lines: Iterable[Line]) -> int:
    return sum(map(_AMOUNT, lines))


def _worked_out(amount: Node, sight: Sight) -> int:
    # Armor may stop all of a hit, and a hit may add up to more than any one number.
    most = MAX_NUMBER + 100 + sight.damage
    return max(-most, min(most, int(amount.value(Scope(sight)))))


def changes_of(modifier: Modifier, sight: Sight, part: Part = None) -> Changes:
    """What it does now, without what would change nothing."""
    if not modifier._fits(sight):
        return []
    found: Changes = []
    for way, amount, its_part in modifier._changes:
        if its_part is None or its_part == part:
            number = amount if isinstance(amount, int) else _worked_out(amount, sight)
            if number != _NO_CHANGE.get(way):
                found.append((way, number))
    return found


_Found = dict[Hashable, list[Adjustment]]
"""Adjustments by their modifiers' keys, so that two of the same thing count once."""


class _Search:
    """For the modifiers of one stat of the `subject`'s."""

    __slots__ = ("_channel", "_part", "_settled", "_subject", "_table")

    def __init__(self, table: Table, channel: Channel, subject: str, part: Part) -> None:
        self._table, self._channel, self._subject, self._part = table, channel, subject, part
        # The changes that did not depend on the target, which are the same for the next.
        self._settled: dict[tuple[str, Source, Hashable], Changes] = {}

    def at(self, occasion: Occasion) -> _Found:
        """Their own, then those of the other parties, and then the auras of those around them."""
        table, channel, subject = self._table, self._channel, self._subject
        found: _Found = {}
        kits = table.index.kits
        for active in kits[subject].modifiers.get(channel, ()):
            if active.modifier._involves(occasion.tags):
                self._consider(found, subject, active, occasion, True)
        for bearer in (subject, *occasion.others(subject)):
            for active in kits[bearer].reaching.get(channel, ()):
                if not active.modifier._involves(occasion.tags):
                    continue
                if active.modifier.reach != "opponent":
                    self._consider(found, bearer, active, occasion, False)
                elif occasion.attack and bearer in occasion.others(subject):
                    self._consider(found, bearer, active, occasion, True)
        for modifier, side, bearers in table.index.auras.get(channel, ()):
            same, other = ("allies", "foes") if side == table[subject].side else ("foes", "allies")
            if modifier.reach.among == {other} or not modifier._involves(occasion.tags):
                continue
            for bearer, active in bearers:
                if bearer == subject:
                    self._consider(found, bearer, active, occasion, False)
                elif can_act(table, bearer) and takes_part(table, bearer) and not table[bearer].hidden:
                    self._consider(found, bearer, active, occasion, modifier.reach == same)
                if active.key in found:
                    break
        if found and channel != "ignore" and "ignore" in table.index.channels:
            ignoring = adjustments(table, "ignore", subject, occasion)
            return {
                key: each
                for key, each in found.items()
                if not any(self._ignores(by, each[0]) for by in ignoring)
            }
        return found

    def _consider(
        self, found: _Found, bearer: str, active: Active, occasion: Occasion, reaches: bool
    ) -> None:
        """`reaches` is true where that is plain, so that its selector need not be asked."""
        table, (source, modifier, key) = self._table, active
        if key in found or silent(bearer, source, occasion):
            return
        if (
            asker() is not GM
            and is_secret(table[bearer])
            and (source.item or source.content.kind != "condition")
        ):
            return
        if (
            self._channel in _OF_ONE_ITEM
            and source.item
            and not modifier.situation
            and source.slot != occasion.slot
        ):
            return
        if (changes := self._settled.get((bearer, source, key))) is None:
            sight = Sight(table, bearer, source, occasion, self._subject)
            try:
                if not reaches and not modifier.reach.includes(sight, sight.each):
                    return
                changes = consult(source, modifier, partial(changes_of, modifier, sight, self._part))
            except Unknowable:
                return
            if not sight._saw_target:
                self._settled[bearer, source, key] = changes
        if changes:
            found[key] = [Adjustment(bearer, source, modifier, way, amount) for way, amount in changes]

    def _ignores(self, by: Adjustment, other: Adjustment) -> bool:
        """Only a change that works against the one who ignores it is ignored."""
        ignore, table = by.modifier, self._table
        if not isinstance(ignore, Ignore) or (
            ignore.only and COUNTS_AS.get(ignore.only, ignore.only) != self._channel
        ):
            return False
        if isinstance(other.modifier, CountsAs) and other.source.content is by.source.content:
            return False
        welcome = 1 if by.owner == self._subject or table[by.owner].side == table[self._subject].side else -1
        named = not other.modifier._sought.union(other.source.cause).isdisjoint(ignore.what)
        return named and other.modifier._gains != {welcome}


# On an item, and with no situation, a modifier of these is about that item alone.
_OF_ONE_ITEM = ("uses", "recharge", "cost")


def _for_each_target(
    table: Table, channel: Channel, subject: str, occasion: Occasion, part: Part
) -> list[_Found]:
    search = _Search(table, channel, subject, part)
    return [search.at(each) for each in occasion.singly()]


def _size(fit: list[Adjustment]) -> int:
    return sum(abs(each.amount - (100 if each.way == "percent" else 0)) for each in fit)


def may_be_modified(table: Table, channel: Channel, subject: str, occasion: Occasion) -> bool:
    """A quick test of whether anyone who matters has a modifier of this stat."""
    kits = table.index.kits
    if channel in kits[subject].channels or channel in table.index.auras:
        return True
    for other in occasion.others(subject):  # noqa: SIM110 - Every hit asks this, and any() is slower.
        if channel in kits[other].reaching:
            return True
    return False


def adjustments(
    table: Table, channel: Channel, subject: str, occasion: Occasion, part: Part = None
) -> list[Adjustment]:
    """What changes a character's stat. With several targets, only what fits them all counts (K6)."""
    if channel not in table.index.channels or not may_be_modified(table, channel, subject, occasion):
        return []
    if len(occasion.targets) < 2:
        return [each for fit in _Search(table, channel, subject, part).at(occasion).values() for each in fit]
    first, *others = _for_each_target(table, channel, subject, occasion, part)
    shared = [key for key in first if all(key in found for found in others)]
    return [each for key in shared for each in min((found[key] for found in (first, *others)), key=_size)]


def _in_order(table: Table, subject: str, found: list[Adjustment]) -> list[Adjustment]:
    gained = table[subject].gained or table.kit(subject).setters

    def lateness(each: Adjustment) -> int:
        own = each.owner == subject and each.source.content.id in gained
        return gained.index(each.source.content.id) if own else -1

    latest = sorted((each for each in found if each.way == "set"), key=lateness)[-1:]
    return latest + sorted((each for each in found if each.way != "set"), key=lambda a: WAYS.index(a.way))


def lines_from(table: Table, subject: str, base: int, found: list[Adjustment]) -> list[Line]:
    """What each adjustment adds to a base, in the order of X1."""
    if len(found) > 1 and any(each.way != "add" for each in found):
        found = _in_order(table, subject, found)
    lines = []
    for owner, source, _, way, amount in found:
        step = changed(base, way, amount) - base
        base += step
        if step or way == "percent":
            lines.append(Line(source.ref, step, owner))
    return lines


def modified(
    table: Table, channel: Channel, who: str, occasion: Occasion, base: int, part: Part = None
) -> int:
    """A stat, with all that changes it."""
    found = adjustments(table, channel, who, occasion, part)
    return base + total_of(lines_from(table, who, base, found)) if found else base


def score(table: Table, who: str, attribute: Attribute, occasion: Occasion | None = None) -> int:
    """An attribute with whatever changes it, for a check's occasion or for none (X1)."""
    own: int = getattr(table.characters[who], attribute)
    if "attribute" not in table.index.channels:
        return own
    occasion = occasion or Occasion(who, (attribute,), (), attribute)
    return max(1, min(MAX_NPC_ATTRIBUTE, modified(table, "attribute", who, occasion, own, attribute)))


def with_added_tags(table: Table, occasion: Occasion) -> Occasion:
    found = (each.modifier for each in adjustments(table, "tags", occasion.who, occasion))
    added = [tag for each in found if isinstance(each, CountsAs) for tag in each.what]
    return attrs.evolve(occasion, tags=tuple(dict.fromkeys([*occasion.tags, *added]))) if added else occasion


def unpaid(table: Table, who: str, owner: str, source: Source) -> bool:
    """Under `traits_cost_fortune`, a PC's own trait changes their check only once it is paid for (E2)."""
    return (
        table.house.traits_cost_fortune
        and owner == who
        and source.content.kind in ("edge", "hindrance")
        and not table[who].npc
        and (who, source.content.id) not in table.paid
    )


def check_lines(
    table: Table, channel: Channel, occasion: Occasion, base: int, part: Part = None
) -> list[Line]:
    """What changes one number of a check."""
    who = occasion.who
    found = adjustments(table, channel, who, occasion, part)
    if table.house.traits_cost_fortune:
        found = [each for each in found if not unpaid(table, who, each.owner, each.source)]
    return lines_from(table, who, base, found)


def switched_on(table: Table, subject: str, found: list[Adjustment], already: bool = False) -> bool:
    """For a stat that is on or off. To add any number turns it on."""
    found = [each._replace(amount=1) if each.way == "add" else each for each in found]
    return already + total_of(lines_from(table, subject, int(already), found)) != 0


def _cause_in_words(table: Table, who: str, ban: Adjustment) -> object:
    """An NPC's conditions are plain to see, and the rest of its sheet may be a secret (S2)."""
    source, owner = ban.source, table.ref(ban.owner)
    effect: object = source.ref
    boosts = (each.id for each in table[ban.owner].conditions if each.homebrew and each.homebrew.bonus)
    if source.ref.id in boosts or (ban.owner == who and isinstance(source.content, Passing)):
        # Its name may be only "Penalty". A boost's words are told to all as it is given.
        does = str(ban.modifier).removesuffix(".")
        effect = say("{effect} ({does})", effect=effect, does=does[0].lower() + does[1:])
    if ban.owner == who:
        return effect
    if is_secret(table[ban.owner]) and (source.content.kind != "condition" or source.item):
        return owner
    return say("{owner}'s {effect}", owner=owner, effect=effect)


def check_allowed(table: Table, occasion: Occasion, named: str | None = None) -> None:
    """Refuse an action that a modifier forbids. With `named`, only a modifier of that situation counts."""
    if "forbid" not in table.index.channels:
        return
    for fits in _for_each_target(table, "forbid", occasion.who, occasion, None):
        found = [each for fit in fits.values() for each in fit if named in (None, *each.modifier.situation)]
        if switched_on(table, occasion.who, found):
            cause = _cause_in_words(table, occasion.who, found[0])
            raise IllegalMoveError(
                say("{who} cannot do that, because of {cause}.", who=table.ref(occasion.who), cause=cause),
                code="forbidden",
            )
