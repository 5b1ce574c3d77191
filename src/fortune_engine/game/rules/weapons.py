"""Which weapon does most for an attacker (K9), judged by their own sheet and never by the target's."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache, partial

import attrs

from fortune_engine.flavor import modifiers as stock
from fortune_engine.flavor.channels import Stat
from fortune_engine.flavor.modifiers import Modifier
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.requirements import AnyOf, Has, Is, Not, Requirement, Tagged, UsesLeft
from fortune_engine.game.effects.adjustments import Adjustment, score
from fortune_engine.game.effects.sight import Sight, Unknowable, consult, unknowable
from fortune_engine.game.model.kit import Active, Held, Kit
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.checks import unpaid
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.cards import hand_size, keep, possible_hands
from fortune_engine.mechanics.draws import attribute_bonus, judge_total
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.validation import instance

_STATS: tuple[Stat, ...] = ("advantage", "greens", "damage", "damage-dealt")
_ON_A_HIT = ("damage", "damage-dealt")
_FLAT = (stock.Advantage, stock.Disadvantage, stock.BonusGreens, stock.Damage)


class _Foresight(Sight):
    """What an attacker knows of a hit before the draw, with no look at the other side."""

    __slots__ = ()

    target = foes = cards = critical = property(unknowable)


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


def _requirements(modifier: Modifier) -> list[Requirement]:
    return [part for part in parts(modifier.when, object) if isinstance(part, Requirement)]


def _is_steady(modifier: Modifier) -> bool:
    flat = isinstance(modifier, _FLAT) and type(modifier) in _FLAT and modifier.per is None
    return flat and all(type(each) in (Tagged, Not, AnyOf) for each in _requirements(modifier))


@lru_cache(maxsize=2_048)
def _arsenal(kit: Kit) -> _Arsenal | None:
    """`None` if no modifier can tell one weapon from another, so that the rating decides."""
    general, by_slot = list[Active](), dict[int | None, list[Active]]()
    own = [active for stat in _STATS for active in kit.modifiers.get((stat, "self"), ())]
    for active in own:
        item = active.source.item
        on_weapon = item is not None and item.gear.rating is not None
        (by_slot.setdefault(active.source.slot, []) if on_weapon else general).append(active)
    tags = {tag for weapon in kit.weapons for tag in weapon.tags}
    if not by_slot and not any(_discerns(active.modifier, tags) for active in general):
        return None
    return _Arsenal(general, by_slot, all(_is_steady(active.modifier) for active in own))


def _discerns(modifier: Modifier, weapon_tags: set[str]) -> bool:
    """Whether it might be worth more with one of these weapons than with another."""
    if type(modifier) not in _FLAT or not weapon_tags.isdisjoint(modifier.situation):
        return True
    return any(_reads_weapon(part, weapon_tags) for part in _requirements(modifier))


def _reads_weapon(requirement: Requirement, weapon_tags: set[str]) -> bool:
    if type(requirement).__module__ != Requirement.__module__:
        return True  # A flavor's own may read anything.
    if isinstance(requirement, Tagged):
        return requirement.tag in weapon_tags
    if isinstance(requirement, Has | Is):
        return requirement.of == "item"
    return isinstance(requirement, UsesLeft)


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
    sums = dict.fromkeys(_STATS, 0)
    counted: set[Hashable] = set()
    share = Fraction(1)
    for active in (*arsenal.general, *arsenal.by_slot.get(occasion.slot, ())) if arsenal else ():
        if active.key not in counted and (amount := _foreseen(table, active, occasion)):
            counted.add(active.key)
            sums[active.modifier.stat] += amount
            share *= Fraction(100 + amount, 100) if active.modifier.stat == "damage-dealt" else 1
    count = score(table, who, occasion.attribute or "quick")
    bonus = sums["greens"] + attribute_bonus(table.house, count)
    return share * _mean_damage(table.house, count, sums["advantage"], bonus, rating + sums["damage"])


def _foreseen(table: Table, active: Active, occasion: Occasion) -> int:
    who, (source, modifier, _) = occasion.who, active
    if not modifier._involves(occasion.tags):
        return 0
    if modifier.stat in _ON_A_HIT:
        occasion = attrs.evolve(occasion, succeeded=True, greens=1)
    elif unpaid(table, who, Adjustment(who, source, 0)):
        return 0
    try:
        amount = consult(
            source, modifier, partial(_amount, modifier, _Foresight(table, who, source, occasion))
        )
    except Unknowable:
        return 0
    # Whether to put a gun away because their hands shake is for the player to say.
    return amount if modifier.stat in _ON_A_HIT or source.item else max(0, amount)


def _amount(modifier: Modifier, sight: Sight) -> int:
    return instance(modifier.adjust(sight), int, "What adjust() returns") if modifier._fits(sight) else 0


@lru_cache(maxsize=1_024)
def _mean_damage(house: HouseRules, count: int, advantage: int, bonus: int, rating: int) -> Fraction:
    damage = hands = 0
    for hand, ways in possible_hands(house.deck, hand_size(house.deck, count, advantage)):
        succeeded, greens = judge_total(house, sum(keep(hand, count, advantage)[0]) + bonus)
        hands += ways
        if succeeded:
            damage += ways * max(0, greens + rating)
    return Fraction(damage, hands)
