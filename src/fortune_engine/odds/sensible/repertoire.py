"""What a fighter has to act with: each weapon, ability and way to heal, before it is aimed at anyone."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from fortune_engine import flavor as f
from fortune_engine.flavor.choices import Asking
from fortune_engine.flavor.formulas import tree_of
from fortune_engine.flavor.references import Kind, parts
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.game.effects.recharging import charge_of
from fortune_engine.game.effects.spending import price_of
from fortune_engine.game.model.character import Character, counter_value
from fortune_engine.game.model.kit import Granted, Kit, Source, kit_of
from fortune_engine.game.model.moves import Attack, Heal, Move, Use
from fortune_engine.game.plans.use import most_targets
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.durations import SPANS, Until
from fortune_engine.mechanics.price import ONE_USE, Price
from fortune_engine.odds.sensible.look_ahead import small_table
from fortune_engine.odds.sensible.what_effects_read import HARMING, is_a_reload

# The budget: the options of an ability, and the means of each kind, that are weighed.
_OPTIONS_TRIED, _OF_A_KIND = 6, 24
# An ability that recharges is counted on for its uses within this many turns.
_TURNS = 8

Whom = Literal["nobody", "foes", "friends", "hurt", "anyone"]


class Means(NamedTuple):
    """One thing to do with a turn.

    Attributes:
        id: The weapon's, the ability's or the healing method's.
        whom: Those at whom it is worth aiming.
        attacks: It is an attack, or deals harm to foes in some other way.
        restores: It may give health back.
        also: Those whom it may touch besides its targets: "allies", "foes", both or neither.
        picks: How many of those it touches, if they are picked.
        option: What is chosen, if it gives a choice.
    """

    kind: Literal["attack", "use", "heal"]
    id: str
    whom: Whom
    area: bool = False
    attacks: bool = False
    restores: bool = False
    takes_turn: bool = True
    also: frozenset[str] = frozenset()
    max_targets: int | None = None
    picks: int | None = None
    option: str | None = None

    def at(self, who: str, targets: Sequence[str]) -> Move:
        return _move(self.kind, self.id, who, tuple(targets))


@lru_cache(maxsize=4_096)
def _move(kind: str, id: str, who: str, targets: tuple[str, ...]) -> Move:
    if kind == "attack":
        return Attack(who, targets, weapon=id)
    return Use(who, id, targets) if kind == "use" else Heal(who, targets[0], method=id)


_WHOM: dict[str | None, Whom] = {"nobody": "nobody", "foe": "foes", "ally": "friends", "anyone": "anyone"}


_GROUPS: dict[str, tuple[str, ...]] = {"allies": ("allies",), "foes": ("foes",)} | dict.fromkeys(
    ("players", "npcs", "everyone"), ("allies", "foes")
)


def means_of(rules: Rulebook, character: Character) -> dict[Means, float]:
    """Those that they can pay for by themself."""
    return {means: times for means, times in all_means_of(rules, character).items() if times}


@lru_cache(maxsize=1_024)
def all_means_of(rules: Rulebook, character: Character) -> dict[Means, float]:
    """Each of their means, with the number of times that their uses and counters can pay for it."""
    kit, found = kit_of(rules, character), defaultdict[Means, float](float)
    table = small_table(rules, [character], fighting=True)
    for weapon in sorted(kit.weapons, key=lambda each: -(each.gear.rating or 0))[:_OF_A_KIND]:
        means = Means("attack", weapon.gear.id, "foes", weapon.gear.area, attacks=True)
        found[means] += _times(rules, character, ONE_USE, Source(weapon.gear, weapon))
    for offer in kit.abilities[:_OF_A_KIND]:
        # Luck that is burned is gone for good, which no one fight is worth.
        price = price_of(table, character.id, offer)
        if not price.burn and not _can_wait(character, offer):
            times = min(_times(rules, character, price, offer.source), _charges(table, character, offer))
            summons = [each for each in _ability_parts(offer.effect.then) if isinstance(each, f.Summon)]
            times = min([times, *(max(1, tree_of(each.limit).span[0]) for each in summons)])
            means = _ability(offer.ref.id, offer.effect, most_targets(table, character.id, offer))
            for option in _options(offer.effect.then):
                found[means._replace(option=option)] += times
    for method in rules.healing_methods:
        if not method.granted and not method.cost.burn and _knows(rules, character, kit, method):
            found[Means("heal", method.id, "friends" if method.then else "hurt", restores=True)] = math.inf
    return dict(found)


@lru_cache(maxsize=1_024)
def _ability_parts(then: tuple[f.Consequence, ...]) -> list[f.Consequence]:
    return list(parts(then, f.Consequence))


@lru_cache(maxsize=1_024)
def _options(then: tuple[f.Consequence, ...]) -> list[str | None]:
    """An ability that gives a choice is as good as its best option, so each is tried."""
    keys = (key for choice in parts(then, Asking) for key in choice._samples)
    return [None, *list(dict.fromkeys(keys))[:_OPTIONS_TRIED]]


def _ability(id: str, ability: f.Ability, max_targets: int | None) -> Means:
    does = _ability_parts(ability.then + ability.otherwise)
    kinds, picks = set(map(type, does)), [p for p in does if isinstance(p, f.Pick) and p.among != "self"]
    touched = [*(each.aim for each in does), *(each.among for each in picks)]
    harms = any(isinstance(each, HARMING) and each.aim.among & {"target", "foes"} for each in does)
    return Means(
        "use",
        id,
        "foes" if ability.rating is not None and ability.target == "anyone" else _WHOM[ability.target],
        ability.area,
        attacks=ability.takes_turn and (ability.rating is not None or harms),
        restores=bool(kinds & {f.RestoreHealth, f.Revive}),
        takes_turn=ability.takes_turn,
        also=frozenset(group for who in touched for name in who.among for group in _GROUPS.get(name, ())),
        picks=sum(
            1 if each.repeat else max(1, tree_of(each.times).span[0]) for each in picks if not each.every
        )
        or None,
        max_targets=max_targets,
    )


def _can_wait(character: Character, offer: Granted[f.Ability]) -> bool:
    """Reloading takes a turn however much it brings back, so it waits until the item is empty or faulty."""
    item = None if offer.source.slot is None else character.gear[offer.source.slot]
    return bool(item and item.uses and not item.conditions and is_a_reload(offer))


def _charges(table: Table, character: Character, offer: Granted[f.Ability]) -> float:
    """How often recharging allows it within the turns that are counted ahead."""
    if (charge := charge_of(table, character.id, offer)) is None:
        return math.inf
    if charge.until in SPANS:
        return max(0, charge.left(table))
    return charge.uses * max(1, _TURNS // rounds_to_recharge(charge.until))


def rounds_to_recharge(until: int | Until) -> float:
    """From one use to the next. What waits for a rest, or the like, is not back in this fight."""
    return until + 1 if isinstance(until, int) else math.inf if until in SPANS else 1


def _times(rules: Rulebook, character: Character, price: Price, source: Source) -> float:
    times = [math.inf]
    if price.uses and source.slot is not None and (uses := character.gear[source.slot].uses) is not None:
        times.append(uses // price.uses)
    if price.counter and (counter := rules._meant(f.Counter, price.counter, source.content.flavor)):
        times.append(counter_value(character, counter.id) // price.amount)
    if price.good or price.bad or price.luck_points:
        times.append(1)  # These come and go, so they are counted on for no more than that.
    return min(times)


def _knows(rules: Rulebook, character: Character, kit: Kit, method: f.HealingMethod) -> bool:
    """A PC can try any method. An NPC uses only one that its own gear or counter gives it."""
    needs: list[tuple[Kind, str | None]] = [("gear", method.gear), ("counter", method.cost.counter)]
    held = [(kind, rules._require(kind, name, method.flavor)[0].id) for kind, name in needs if name]
    return kit.holdings.issuperset(held) and (bool(held) or not character.npc)
