"""What a fighter's effects ask about, which is all of a sheet that a probe needs to keep.

An effect of a flavor's own class can only be guessed at. A wrong guess makes a worse choice, and never wrong
odds, since the fight itself is played on the real sheets.
"""

import operator
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fortune_engine import flavor as f
from fortune_engine.flavor.channels import Channel
from fortune_engine.flavor.costs import Cost
from fortune_engine.flavor.formulas import ANYTHING, SELF, Amount, Read, tree_of
from fortune_engine.flavor.formulas.facts import OF_A_CHARACTER, last_round_asked
from fortune_engine.flavor.lookup import Lookup
from fortune_engine.flavor.moments import BEFORE
from fortune_engine.flavor.reads import reads_of
from fortune_engine.flavor.references import Kind, parts
from fortune_engine.flavor.stats import FACTS, Role
from fortune_engine.game.model.kit import Granted, Kit, Source
from fortune_engine.mechanics.limits import MAX_LIST
from fortune_engine.odds.sensible.identity_key import Same

# A mark of health, for an effect that asks whether someone is unhurt.
HURT = -1
ROLES: dict[Channel, Role | None] = {
    **{stat: facts.role for stat, facts in FACTS.items()},
    **dict.fromkeys(("hit-taken", "hurt", "down", "healed"), "receiving"),
    **dict.fromkeys(("check-start", "check-over", "hit-dealt", "felled", "ability", "tags"), "acting"),
    **dict.fromkeys(("attacked", "miss-taken", "condition-gained", *BEFORE), "receiving"),
    **dict.fromkeys(
        ("ability-used", "attack-made", "miss-dealt", "harm-dealt", "before-harm-dealt"), "acting"
    ),
    **dict.fromkeys(("healing-given", "condition-given", "fortune-spent"), "acting"),
}
# Where an effect can matter only if someone is attacked or harmed.
_OF_HARM: set[Channel] = {
    *("damage", "all-damage", "irreducible", "damage-taken", "armor"),
    *("attack-made", "attacked", "miss-dealt", "miss-taken", "hit-dealt", "hit-taken", "harm-dealt"),
    *("hurt", "down", "felled", "before-harm-dealt", "before-hurt", "before-down", "before-death"),
}
_OF_A_FALL = {"down", "death", "before-down", "before-death"}
HARMING = f.DealHarm | f.Slay | f.MakeAttack
_RESTORED: dict[type, str] = {
    f.RestoreHealth: "health",
    f.Refill: "uses",
    f.Cleanse: "conditions",
    f.Recharge: "spent",
}
_PICKED_FROM = {"condition": "conditions", "item": "uses", "ability": "spent"}
# What any condition may change, whatever its id.
_OF_CONDITIONS = "conditions", "givers", "gear_conditions", "words", "number"
ANY_CONDITION, ANY_SUMMONS = "<any condition>", "<any summons>"


Marks = frozenset[tuple[str, int | None]]


class Asks(NamedTuple):
    """What some effects ask about one character.

    Attributes:
        health: Each number after which an answer about their health changes.
        fortune: The same for each pool, as (pool, number). The number is `None` if every point matters.
        counters: The same for each counter, by its id.
        content: The ids of the conditions that are read or lifted.
        anything: Any counter or condition may be read, as by an effect of a flavor's own class.
        exact: Every point of their health matters, so it cannot be rounded.
        uses: So does every use of their items.
        spent: And what they are waiting to recharge.
    """

    health: frozenset[int] = frozenset()
    fortune: Marks = frozenset()
    counters: Marks = frozenset()
    content: frozenset[str] = frozenset()
    luck: bool = False
    anything: bool = False
    exact: bool = False
    uses: bool = False
    spent: bool = False

    @property
    def numbers(self) -> bool:
        """Whether their health, fortune or Luck matters at all."""
        return bool(self.health or self.fortune or self.luck or self.exact)

    def plus(self, other: "Asks") -> "Asks":
        return Asks(*map(operator.or_, self, other))


class Curiosity(NamedTuple):
    """What a kit's effects ask while its holder has one role.

    Attributes:
        own: Of the holder.
        other: Of the other party.
        sources: The ids of the content that has an effect in this role.
        uses: The places of the items whose exact uses matter.
    """

    own: Asks
    other: Asks
    sources: frozenset[str]
    uses: frozenset[int | None]


Asked = list[tuple[Source, Read]]


@lru_cache(maxsize=4_096)
def is_harmless(lookup: Lookup, kit: Kit, using: str | None) -> bool:
    """Whether they are using an ability or a way to heal that neither attacks nor harms."""
    used = [offer.effect for offer in kit.abilities if offer.ref.id == using]
    if any(each.rating is not None for each in used) or any(w.gear.id == using for w in kit.weapons):
        return False
    steps = used or (using and lookup.held("healing", using))
    return bool(steps) and not any(isinstance(step, HARMING) for step in parts(steps, f.Consequence))


@lru_cache(maxsize=4_096)
def curiosity(lookup: Lookup, kit: Kit, role: Role, using: str | None, harmless: bool) -> Curiosity:
    """Of their abilities and the healing methods, only the one that they are `using` counts.

    If it is a weapon, their other weapons do not count either.
    """
    idle = (
        [each for each in kit.weapons if each.gear.id != using]
        if using in kit.gear_by_id and using not in kit.abilities_by_id
        else []
    )
    effects: list[tuple[Source, object]] = [
        (source, effect)
        for source, effect in effects_in(kit)
        if (role in roles_of(effect) or (source.content.id == using and not source.item))
        and not isinstance(effect, f.Ability)
        and source.item not in idle
        if not (harmless and effect._channel in _OF_HARM)
    ]
    effects += [(offer.source, offer.effect) for offer in kit.abilities if offer.ref.id == using]
    if using and isinstance(method := lookup.held("healing", using), f.HealingMethod):
        effects.append((Source(method), method))
    asked = [
        (source, read)
        for source, effect in effects
        for read in reads_in(
            Same(effect), using in (source.content.id, source.ref.id) or isinstance(effect, f.Ability)
        )
    ]
    own = asks_of(lookup, [(source, read) for source, read in asked if read.of not in ("target", "opponent")])
    theirs = asks_of(
        lookup, [(s, read) for s, read in asked if read == ANYTHING or read.of not in ("self", "item", None)]
    )
    slots = {source.slot for source, read in asked if read == ANYTHING or read.fact == "uses"}
    if any(read.fact == "uses" and (read.name or not source.item) for source, read in asked):
        slots |= {item.slot for item in kit.items}
    # What answers a blow only once a round may have done so already.
    if role == "receiving" and any(getattr(effect, "recharge", None) is not None for _, effect in effects):
        own = own._replace(spent=True)
    # What a fall sets off shows only in a probe that falls when the real sheet would.
    falls = set() if harmless else {*kit.triggers}
    return Curiosity(
        own._replace(exact=True) if role == "receiving" and falls & _OF_A_FALL else own,
        theirs._replace(exact=True) if role == "acting" and "felled" in falls else theirs,
        frozenset(source.content.id for source, _ in effects),
        frozenset(slots),
    )


@lru_cache(maxsize=2_048)
def has_defences(kit: Kit) -> bool:
    """Whether an effect of theirs may change the harm of every blow on them."""
    lasting = (effect for _, effect in effects_in(kit) if getattr(effect, "recharge", None) is None)
    return any(effect._channel in ("damage-taken", "before-hurt") for effect in lasting)


@lru_cache(maxsize=2_048)
def thresholds_of(lookup: Lookup, kit: Kit) -> dict[str, list[int]]:
    """For each counter of theirs, the numbers at which an unasked effect of theirs starts or stops."""
    unasked = [pair for pair in effects_in(kit) if not isinstance(pair[1], f.Ability | f.Reaction)]
    asked = [(source, read) for source, effect in unasked for read in reads_of(effect) if read.of == "self"]
    found = defaultdict[str, list[int]](list)
    for id, mark in asks_of(lookup, asked).counters:
        found[id] += [] if mark is None else [mark + 1]
    return found


@lru_cache(maxsize=2_048)
def raised_by(lookup: Lookup, kit: Kit) -> frozenset[str]:
    """The ids of the clocks and counters that an effect of theirs may move up, once a fight is under way."""
    return frozenset(
        each.id
        for source, effect in effects_in(kit)
        if effect._channel not in ("encounter-start", "encounter-end", "rest", "new-session")
        for kind, name, amounts in _moved_in(effect)
        if any(tree_of(amount).span[1] > 0 for amount in amounts)
        for each in lookup.meanings(kind, name, source.flavor)
    )


def _moved_in(effect: f.Effect) -> Iterator[tuple[Kind, str, list[Amount]]]:
    for tick in parts(effect, f.MoveClock):
        yield "clock", tick.clock, [tick.change, tick.per_green]
    for step in parts(effect, f.MoveCounter):
        yield "counter", step.counter, [step.change if step.to is None else step.to]
    for price in parts(effect, Cost):
        if price.raises:
            yield "counter", price.raises, [1]


@lru_cache(maxsize=2_048)
def can_be_set_up(lookup: Lookup, kit: Kit) -> bool:
    """Whether an ability of theirs hangs on a condition or a counter of someone else's."""
    asks = (curiosity(lookup, kit, "acting", offer.ref.id, False).other for offer in kit.abilities)
    return any(each.content or each.counters for each in asks)


@lru_cache(maxsize=2_048)
def awaited(lookup: Lookup, kit: Kit, on_foes: bool) -> dict[str, frozenset[str]]:
    """For each ability, the ids of the conditions and counters that it hangs on, among foes or else friends.

    A clock counts as a friend's, and so do their summons.
    """
    found = {}
    for offer in (each for each in kit.abilities if not is_a_reload(each)):
        ability, flavor = offer.effect, offer.source.flavor
        ours = {None, "self", "item", "allies", *(["target"] if ability.target == "ally" else [])}
        theirs = {"foes", *(["target"] if ability.target == "foe" else [])}
        reads = [
            read for read in reads_in(Same(ability), True) if read.of not in (ours if on_foes else theirs)
        ]
        asks = asks_of(lookup, [(offer.source, read) for read in reads])
        clocks = (lookup.meanings("clock", str(read.name), flavor) for read in reads if read.fact == "clock")
        vague = any(read.fact in (*_OF_CONDITIONS, "helpless") for read in reads_of(ability) & {*reads})
        ids = [*dict(asks.counters), *(clock.id for each in clocks for clock in each)]
        counts = not on_foes and any("summons" in (read.fact, read.of) for read in reads)
        found[offer.ref.id] = asks.content.union(ids, [ANY_CONDITION] * vague, [ANY_SUMMONS] * counts)
    return found


def is_a_reload(offer: Granted[f.Ability]) -> bool:
    """Whether it takes a turn, and only makes its item ready again."""
    ability, kinds = offer.effect, {type(each) for each in offer.effect.then}
    on_its_item = offer.source.slot is not None and ability.takes_turn and ability.target == "nobody"
    return on_its_item and f.Refill in kinds and kinds <= {f.Refill, f.LiftCondition}


@lru_cache(maxsize=2_048)
def minds_cards(lookup: Lookup, kit: Kit) -> bool:
    """Whether two hands that earn alike and have as many Greens may differ to its holder."""
    effects = [*(effect for _, effect in effects_in(kit)), *lookup.clocks]
    effects += [each for each in lookup.by_id.values() if isinstance(each, f.HealingMethod)]
    reads = (read for each in effects for read in reads_in(Same(each)))
    return any(read == ANYTHING or read.fact in ("cards", "total") for read in reads)


class Tokens(NamedTuple):
    """The ids of the counters and conditions that pay for something of a fighter's.

    Attributes:
        currencies: The counters that are spent.
        given_up: The conditions that end.
        taken_on: The other counters and conditions, which rise or set in.
    """

    currencies: frozenset[str]
    given_up: frozenset[str]
    taken_on: frozenset[str]


@lru_cache(maxsize=2_048)
def tokens_of(lookup: Lookup, kit: Kit) -> Tokens:
    costs = [(source.flavor, cost) for source, effect in effects_in(kit) for cost in parts(effect, Cost)]

    def named(kind: Kind, key: str) -> frozenset[str]:
        names = ((name, flavor) for flavor, cost in costs if (name := getattr(cost, key)))
        return frozenset(each.id for name, flavor in names for each in lookup.meanings(kind, name, flavor))

    spent, ended = named("counter", "counter"), named("condition", "ends")
    return Tokens(
        spent, ended, (named("counter", "raises") - spent) | (named("condition", "condition") - ended)
    )


@lru_cache(maxsize=2_048)
def last_round_minded(kit: Kit) -> int:
    """Past so many rounds, no effect of its holder's tells one from the next."""
    effects = [*(effect for _, effect in effects_in(kit)), *(active.modifier for active in kit.auras)]
    return last_round_asked(reads_of(tuple(effects)))


@lru_cache(maxsize=16)
def clock_marks(lookup: Lookup) -> dict[str, set[int]]:
    """For each clock, the numbers that it is compared with. It is always asked whether it can turn back."""
    marks = {clock.id: {0, 1} for clock in lookup.clocks}
    for entry in lookup.by_id.values():
        for read in (each for each in reads_of(entry) if each.fact == "clock"):
            clock = next(
                c for c in lookup.clocks if c in lookup.meanings("clock", str(read.name), entry.flavor)
            )
            marks[clock.id] |= {mark + 1 for mark in read.marks} or set(range(min(clock.size, MAX_LIST)))
    return marks


@lru_cache(maxsize=2_048)
def reads_in(effect: Same[object], in_use: bool = False) -> list[Read]:
    return [*reads_of(effect.value), *_touched(effect.value, in_use)]


def effects_in(kit: Kit) -> Iterator[tuple[Source, f.Effect]]:
    for actives in (*kit.modifiers.values(), *kit.reaching.values()):
        yield from ((active.source, active.modifier) for active in actives)
    yield from (pair for pairs in (*kit.triggers.values(), *kit.listening.values()) for pair in pairs)
    yield from ((offer.source, offer.effect) for offer in kit.abilities)
    yield from ((offer.source, offer.effect) for offer in kit.reactions)


def roles_of(effect: f.Effect) -> set[Role]:
    if (role := ROLES.get(effect._channel)) is None:
        either = effect._channel in ("ignore", "suppress") or getattr(effect, "automatic", False)
        return {"acting", "receiving"} if either else set()
    turned: Role = "acting" if role == "receiving" else "receiving"
    return {role if whom == "self" else turned for whom in getattr(effect, "reach", SELF).among}


def _touched(effect: object, in_use: bool) -> Iterator[Read]:
    """What its consequences move or lift has to be there for a probe to show that.

    Unless it is `in_use`, it is enough that a counter has room to move either way.
    """
    if isinstance(effect, f.Trigger) and not isinstance(effect, f.On):
        yield ANYTHING
    if isinstance(effect, f.HealingMethod) and effect._restores:
        yield Read("health", "target")
    for price in parts(effect, Cost):
        yield from [Read("luck.points", "self")] if price.luck_points else []
        yield from [Read("health", "self")] if price.health else []
        yield from (Read("counter", "self", name) for name in (price.counter, price.raises) if name)
        yield from (Read("has", "self", name) for name in (price.condition, price.ends) if name)
    for step in parts(effect, f.Consequence):
        if counter := getattr(step, "counter", None):
            yield from (Read("counter", whom, counter, None if in_use else 1) for whom in step.aim.among)
        if isinstance(effect, f.Ability | f.HealingMethod) and (fact := _RESTORED.get(type(step))):
            yield from (Read(fact, whom, getattr(step, "gear", None)) for whom in step.aim.among)
        if isinstance(effect, f.On) and isinstance(step, f.RestoreHealth) and step.aim == SELF:
            yield Read("health", "self")
        if isinstance(step, f.Remember):
            yield from (Read("words", whom) for whom in step.aim.among)
        yield from [Read("cards")] if isinstance(step, f.ReplaceCard) else []
        if isinstance(step, f.Pick) and (fact := _PICKED_FROM.get(step.what)):
            yield from (Read(fact, whom) for whom in step.among.among)
        if isinstance(step, f.LiftCondition | f.AddTemporaryHealth) and step.condition:
            yield from (Read("has", whom, step.condition) for whom in step.aim.among)


def asks_of(lookup: Lookup, asked: Asked) -> Asks:
    reads = {read for _, read in asked}
    facts, of_health = (
        {read.fact for read in reads},
        [r.marks for r in reads if r.fact in ("health", "bloodied")],
    )
    named = [
        (content, read)
        for source, read in asked
        if read.name and read.of and (fact := OF_A_CHARACTER.get(read.fact)) and fact.names
        for content in lookup.meanings(fact.names, read.name, source.flavor)
    ]
    return Asks(
        frozenset([HURT] if ANYTHING in reads or "hurt" in facts else []).union(*of_health) - {0},
        frozenset(
            (read.fact.removeprefix("fortune."), mark)
            for read in reads
            if read.fact.startswith("fortune.")
            for mark in read.marks or [None]
        ),
        frozenset(
            (each.id, mark) for each, read in named if read.fact == "counter" for mark in read.marks or [None]
        ),
        frozenset(each.id for each, read in named if read.fact != "counter"),
        not facts.isdisjoint(("critical", "luck.score", "luck.points")),
        ANYTHING in reads or not facts.isdisjoint(_OF_CONDITIONS),
        not all(of_health),
        any(read.fact == "uses" and read.of not in ("self", "item") for read in reads),
        "spent" in facts,
    )
