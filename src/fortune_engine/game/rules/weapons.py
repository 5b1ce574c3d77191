"""Which weapon does most for an attacker (K9), judged by their own sheet and never by the target's."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial

import attrs

from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.formulas import ANYTHING
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.stats import WAYS, Stat, Way, changed
from fortune_engine.game.effects.effect_context import Sight, Unknowable, consult, unknowable
from fortune_engine.game.effects.stat_changes import Changes, changes_of, score, unpaid
from fortune_engine.game.model.kit import Active, Held, Kit
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import hand_size, keep, possible_hands
from fortune_engine.mechanics.draws import attribute_bonus, judge_total
from fortune_engine.mechanics.house_rules import HouseRules

_STATS: tuple[Stat, ...] = ("advantage", "greens", "damage")


class _Foresight(Sight):
    """What an attacker knows of a hit before the draw, with no look at the other side."""

    __slots__ = ()

    target = others = targets = foes = everyone = cards = critical = property(unknowable)


@attrs.frozen
class _Arsenal:
    """A kit's own modifiers to an attack.

    Attributes:
        general: Those that count whatever the weapon.
        by_slot: Those that are on a weapon, and are silent for any other.
        steady: They all depend on the tags alone, so a ranking can be remembered.
    """

    general: list[Active]
    by_slot: dict[int | None, list[Active]]
    steady: bool
    rankings: dict[Hashable, Sequence[Held]] = attrs.Factory(dict)


def _is_steady(modifier: Modifier) -> bool:
    return all(read.fact == "self" or (read.fact == "tags" and not read.of) for read in modifier._asks)


@lru_cache(maxsize=2_048)
def _arsenal(kit: Kit) -> _Arsenal | None:
    """`None` if no modifier can tell one weapon from another, so that the rating decides."""
    general, by_slot = list[Active](), dict[int | None, list[Active]]()
    own = [active for stat in _STATS for active in kit.modifiers.get(stat, ())]
    for active in own:
        item = active.source.item
        on_weapon = item is not None and item.gear.rating is not None
        (by_slot.setdefault(active.source.slot, []) if on_weapon else general).append(active)
    tags = {tag for weapon in kit.weapons for tag in weapon.tags}
    if not by_slot and not any(_discerns(active.modifier, tags) for active in general):
        return None
    return _Arsenal(general, by_slot, all(_is_steady(active.modifier) for active in own))


def _discerns(modifier: Modifier, weapon_tags: set[str]) -> bool:
    """Whether a modifier may differ from one of these weapons to another."""
    if any(change.way != "add" for change in modifier._changes) or not weapon_tags.isdisjoint(
        modifier._sought
    ):
        return True
    return any(read == ANYTHING or read.of == "item" or read.fact == "cause" for read in modifier._asks)


def best_first(
    table: Table,
    who: str,
    weapons: Sequence[Held],
    occasion_with: Callable[[Held], Occasion],
    key: Hashable,
) -> Sequence[Held]:
    """Weapons that come in the order of their ratings, put in the order of what they would do.

    `key` is equal for attacks that differ only in their targets, or `None` for one not worth remembering.
    """
    arsenal = _arsenal(table.kit(who))
    if arsenal is None:
        return weapons
    memo = arsenal.rankings if arsenal.steady and key else {}
    key = key, score(table, who, "quick"), table[who].npc, table.house
    if (ranked := memo.get(key)) is None:
        ranked = memo[key] = sorted(
            weapons, key=lambda weapon: -force(table, occasion_with(weapon), weapon.gear.rating or 0)
        )
    return ranked


def force(table: Table, occasion: Occasion, rating: int) -> Fraction:
    """The mean damage of an attack before armor. What hangs on the target or the cards is left out."""
    who, arsenal = occasion.who, _arsenal(table.kit(occasion.who))
    found: dict[Channel, Changes] = {stat: [] for stat in _STATS}
    counted: set[Hashable] = set()
    for active in (*arsenal.general, *arsenal.by_slot.get(occasion.slot, ())) if arsenal else ():
        if active.key not in counted and (changes := _foreseen(table, active, occasion)):
            counted.add(active.key)
            found[active.modifier._channel] += changes
    count = score(table, who, occasion.attribute or "quick")
    advantage, bonus = (
        _after(0, found["advantage"]),
        _after(attribute_bonus(table.house, count), found["greens"]),
    )
    return _mean_damage(table.house, count, advantage, bonus, rating, tuple(found["damage"]))


def _after(value: int, changes: Iterable[tuple[Way, int]]) -> int:
    for way, amount in sorted(changes, key=lambda change: WAYS.index(change[0])):
        value = changed(value, way, amount)
    return value


def _foreseen(table: Table, active: Active, occasion: Occasion) -> Changes:
    who, (source, modifier, _) = occasion.who, active
    on_a_hit = modifier._channel == "damage"
    if not modifier._involves(occasion.tags) or (not on_a_hit and unpaid(table, who, who, source)):
        return []
    sight = _Foresight(
        table, who, source, attrs.evolve(occasion, succeeded=True, greens=1) if on_a_hit else occasion
    )
    try:
        changes = consult(source, modifier, partial(changes_of, modifier, sight))
    except Unknowable:
        return []
    # Whether to put a gun away because their hands shake is for the player to say.
    return changes if on_a_hit or source.item or _after(0, changes) > 0 else []


@lru_cache(maxsize=1_024)
def _mean_damage(
    house: HouseRules,
    count: int,
    advantage: int,
    bonus: int,
    rating: int,
    changes: tuple[tuple[Way, int], ...],
) -> Fraction:
    damage = hands = 0
    for hand, ways in possible_hands(house.deck, hand_size(house.deck, count, advantage)):
        succeeded, greens = judge_total(house, sum(keep(hand, count, advantage)[0]) + bonus)
        hands += ways
        if succeeded:
            damage += ways * max(0, _after(greens + rating, changes))
    return Fraction(damage, hands)
