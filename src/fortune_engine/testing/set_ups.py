"""A small fight in which an entry can matter, read off what its effects ask for."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Literal

import attrs

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine.flavor.channels import OF_THE_ACTOR
from fortune_engine.flavor.core import UNARMED
from fortune_engine.flavor.formulas import SELF, Read, tree_of
from fortune_engine.flavor.formulas.facts import AGAINST, CROWDS, FRIENDS
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.flavor.reads import bounds_of, reads_of
from fortune_engine.flavor.references import Wanted, parts
from fortune_engine.mechanics.names import bare
from fortune_engine.testing.prerequisites import required_by, with_required
from fortune_engine.testing.small_fights import Party, SetUp
from fortune_engine.testing.visible_facts import ON_A_HIT, ON_BEING_HIT

_POINTS, _LUCK = 2, 40
# Any fight has these, so they need no setting up.
_ALWAYS = {"attack", "close", "melee", "weapon", "soak", "ability", *fe.ATTRIBUTES}


def set_ups(rules: fe.Rulebook, entry: f.Content) -> Iterator[SetUp]:
    """The likeliest first. The last has the flavor's own people, for an effect that cannot be read."""
    first = set_up_for(rules, entry)
    yield first
    # What an entry asks about may be just what switches it off.
    yield attrs.evolve(first, foe=Party())
    if any(isinstance(effect, f.Ability) for each in _held(rules, entry, first) for effect in each.effects):
        # With a sword that does as well, they would never use it.
        yield attrs.evolve(first, pc=attrs.evolve(first.pc, weapon=UNARMED))
    yield attrs.evolve(first, group=True)
    types, npcs = (
        [each.id for each in kind if each.flavor == entry.flavor]
        for kind in (rules.character_types, rules.npcs)
    )
    if types or npcs:
        pc, foe = (
            attrs.evolve(first.pc, model=next(iter(types), None)),
            attrs.evolve(first.foe, model=next(iter(npcs), None)),
        )
        yield attrs.evolve(first, pc=pc, foe=foe, group=True)


def _held(rules: fe.Rulebook, entry: f.Content, set_up: SetUp) -> list[f.Content]:
    return [entry, *(rules.find("edge", id) for id in set_up.pc.edges)]


def brawl_for(rules: fe.Rulebook, entry: f.Content) -> SetUp:
    return attrs.evolve(set_up_for(rules, entry), group=True, brawl=True)


def set_up_for(rules: fe.Rulebook, entry: f.Content) -> SetUp:
    reader = _Reader(rules, entry)
    for effect in (*entry.effects, *_bestowed(rules, entry)):
        reader.read(effect)
    group = reader.group or heals_with(rules, entry) or (isinstance(entry, f.Gear) and entry.area)
    pc, foe = reader.parties.values()
    return SetUp(
        pc, foe, group, reader.luck, reader.fortune, pair=reader.pair, clocks=tuple(reader.clocks.items())
    )


def _bestowed(rules: fe.Rulebook, entry: f.Content) -> Iterator[f.Effect]:
    """The modifiers that it gives to its holder or a friend for a while, as a spell gives a ward."""
    for effect in entry.effects:
        friends = FRIENDS | ({"target"} if getattr(effect, "target", None) in ("ally", "anyone") else set())
        for step in parts(effect, f.Consequence):
            if isinstance(step, f.Boost) and step.aim.among <= friends:
                yield step._modifier
            elif isinstance(step, f.AddCondition) and step.aim.among <= friends:
                condition = rules._meant(f.Condition, step.condition, entry.flavor)
                # Its own flavor says what the ids in it mean.
                if condition and condition.flavor == entry.flavor:
                    yield from (each for each in condition.effects if isinstance(each, f.Modifier))


def heals_with(rules: fe.Rulebook, entry: f.Content) -> bool:
    """Whether it is the gear of a way to heal that works in a fight."""
    peaceful = Read("in_encounter", most=0)
    methods = [
        m
        for m in rules.healing_methods
        if not m.granted and not any(peaceful in bounds_of(r) for r in m.when)
    ]
    return any(
        method.gear and rules._meant(f.Gear, method.gear, method.flavor) is entry for method in methods
    )


Whose = Literal["pc", "foe"]


class _Reader:
    def __init__(self, rules: fe.Rulebook, entry: f.Content) -> None:
        self.rules, self.entry, self.group, self.fortune = rules, entry, False, SetUp().fortune
        self.parties: dict[Whose, Party] = {"pc": Party(edges=required_by(rules, entry)), "foe": Party()}
        self.luck: int | None = None
        self.pair = False
        self.clocks: dict[str, int] = {}

    def meant(self, kind: Wanted, name: str, flavor: str = "") -> f.Content:
        return self.rules._require(kind, name, flavor or self.entry.flavor)[0]

    def read(self, effect: f.Effect) -> None:
        actor, channel = _actor(effect), effect._channel
        asked = [read for each in effect.when for read in bounds_of(each, surely=False) if read.least]
        tags = [read.name for read in asked if read.fact in ("tags", "cause") and not read.of and read.name]
        wanted = list(filter(None, [getattr(effect, "situation", ()), *((tag,) for tag in tags)]))
        cue, heard = effect.to if isinstance(effect, f.Reaction) else None, _heard(effect)
        if cue == "ability":
            if actor == "foe":
                # They might prefer a sword, and then there would be nothing to answer.
                self.parties[actor] = attrs.evolve(self.parties[actor], weapon=UNARMED)
            self._arm(actor, lambda each: _has_ability(each, wanted))
        elif channel == "clock-filled":
            filled = (c for c in self.rules.clocks if all(bare(c.id) in choices for choices in wanted))
            self.clocks |= {clock.id: clock.size for clock in islice(filled, 1)}
        elif isinstance(effect, f.Modifier) and channel == "immunity":
            conditions = [*effect.situation, *(str(change.part) for change in effect._changes)]
            self._arm(actor, lambda each: _inflicts(each, conditions))
        else:
            on_a_hit = channel in (*ON_A_HIT, "response")
            supply = self._strike_with if on_a_hit and actor == "foe" else partial(self._supply, actor=actor)
            for choices in wanted:
                named = [tag for tag in choices if on_a_hit or "attack" in tags or not _is_a_deed(tag)]
                if not any(map(supply, choices)) and named:
                    self.parties[actor] = attrs.evolve(self.parties[actor], situation=tuple(named[:1]))
        for_a_friend = "allies" in heard and actor == "foe"
        # An amount that goes by a counter needs some points of it, too.
        counted = [read for read in reads_of(effect) if read.fact == "counter" and not read.marks]
        for read in (*asked, *sorted(counted, key=str)):
            self._meet(read, actor, "pc" if for_a_friend else "foe")
        for part in parts(effect, object):
            self._allow_for(part)
        # Nobody reacts to their own action, so a foe who is hit must be hit by a friend.
        self.pair |= "allies" in heard or (cue is not None and actor == "pc")
        if (
            isinstance(effect, f.Modifier)
            and channel == "initiative"
            and 1 in effect._gains
            and effect.reach != "foes"
        ):
            # A PC acts before their twin already.
            self.parties["foe"] = attrs.evolve(self.parties["foe"], quick=3)
        crowds = {read.fact for read in reads_of(effect)} & CROWDS - {"summons", *heard}
        self.group |= bool(crowds) and getattr(effect, "reach", None) != "foes"
        self.group |= getattr(effect, "target", None) == "ally"
        self.group |= getattr(effect, "area", False) or channel in ("healing", "recovery")

    def _allow_for(self, part: object) -> None:
        """Give a price the means to be paid, and a consequence someone to affect."""
        if isinstance(part, f.Cost) and part.counter:
            self._count("pc", part.counter, max(_POINTS, part._least.amount))
        if isinstance(part, f.Cost) and part.luck_points:
            self.luck = _LUCK
        if isinstance(part, f.MoveClock):
            # One step from full, so that filling it or putting that off can show.
            clock = self._clock(part.clock)
            self.clocks.setdefault(clock.id, clock.size - 1)
        self.group |= isinstance(part, f.RestoreHealth) and "damage" not in part._facts
        self.pair |= isinstance(part, f.TakeControl)

    def _clock(self, name: str) -> f.Clock:
        return next(clock for clock in self.rules.clocks if clock is self.meant("clock", name))

    def _others(self, whose: Whose) -> list[f.Content]:
        """What a side may be given. The PC who lacks the entry cannot have an edge that requires it."""
        others = (each for each in self.rules.content if each is not self.entry)
        return [e for e in others if whose == "foe" or self.entry.id not in required_by(self.rules, e)]

    def _arm(self, whose: Whose, fits: Callable[[f.Content], bool]) -> None:
        """Give a side what the entry answers."""
        choices = [each for each in self._others(whose) if isinstance(each, f.Gear | f.Edge) and fits(each)]
        if not choices:
            templates = (npc for npc in self.rules.npcs if whose == "foe" and fits(npc))
            return self._give(whose, npc) if (npc := next(templates, None)) else None
        return self._hand_over(whose, max(choices, key=_readiness))

    def _hand_over(self, whose: Whose, chosen: f.Content) -> None:
        """With the means to use it."""
        self.pair |= any(parts(chosen, f.TakeControl))
        for price in parts(chosen, f.Cost):
            if price.counter:
                self._count(whose, price.counter, _POINTS * price._least.amount, chosen.flavor)
        self._give(whose, chosen)

    def _supply(self, tag: str, actor: Whose) -> bool:
        """Bring in whatever gives a situation this tag, if anything does."""
        party, others = self.parties[actor], self._others(actor)
        if tag in _ALWAYS or (actor == "pc" and tag in _tags_of(self.entry)):
            return True
        if tag == "far":
            weapon = party.weapon if self.rules.find("gear", party.weapon).ranged else "core:rifle"
            self.parties[actor] = attrs.evolve(party, weapon=weapon, situation=("far",))
        elif actor == "pc" and (callers := [each for each in others if _calls_for(each, tag)]):
            self._threaten_with(max(callers, key=_readiness))
        elif giver := _nearest_a_sword(each for each in others if tag in _tags_of(each)):
            self._give(actor, giver)
        else:
            return False
        return True

    def _strike_with(self, tag: str) -> bool:
        """Have the foe's blows bear this tag, if a weapon can. A power with the tag might do no harm."""
        if tag in ("attack", "close", "melee", "weapon", "far", "quick"):
            return self._supply(tag, "foe")
        weapons = (
            each for each in self._others("foe") if isinstance(each, f.Gear) and each.rating is not None
        )
        if weapon := _nearest_a_sword(each for each in weapons if tag in _tags_of(each, abilities=False)):
            self._give("foe", weapon)
        return bool(weapon)

    def _threaten_with(self, threat: f.Content) -> None:
        if any(parts(threat, f.Ability)):
            # They might prefer a sword.
            self.parties["foe"] = attrs.evolve(self.parties["foe"], weapon=UNARMED)
        self._hand_over("foe", threat)

    def _meet(self, read: Read, actor: Whose, target: Whose) -> None:
        roles: dict[str | None, Whose] = {"target": target, "opponent": target, "actor": actor}
        whose = roles.get(read.of, "foe" if read.of in AGAINST else "pc")
        name, least = str(read.name), read.least or 0
        match read.fact, read.of:
            case "tags", "item":
                self._supply(name, "pc")
            case "tags", str():
                self.parties[whose] = attrs.evolve(
                    self.parties[whose], tags=(*self.parties[whose].tags, name)
                )
            case "has", "item" if isinstance(self.entry, f.Gear):
                pass  # An item is weighed as new, though it may wear in the fight.
            case "has", _ if (wanted := self.meant("possession", name)) in self._others(whose):
                self._give(whose, wanted)
            case "counter", _:
                self._count(whose, name, max(least, _POINTS))
            case "fortune.good" | "fortune.bad", _:
                pool = read.fact.removeprefix("fortune.")
                self.fortune = attrs.evolve(self.fortune, **{pool: max(least, getattr(self.fortune, pool))})
            case "clock", _:
                clock = self._clock(name)
                self.clocks[clock.id] = min(least, clock.size)
            case "critical" | "luck.score" | "luck.points", _:
                self.luck = _LUCK

    def _count(self, whose: Whose, name: str, points: int, flavor: str = "") -> None:
        counter = self.rules.find("counter", self.meant("counter", name, flavor).id)
        counters = {counter.id: min(points, counter.maximum)} | dict(self.parties[whose].counters)
        self.parties[whose] = attrs.evolve(self.parties[whose], counters=tuple(counters.items()))

    def _give(self, whose: Whose, content: f.Content) -> None:
        party = self.parties[whose]
        match content:
            case f.Gear(rating=int()):
                party = attrs.evolve(party, weapon=content.id)
            case f.Gear() if content.id not in party.gear:
                party = attrs.evolve(party, gear=(*party.gear, content.id))
            case f.Edge() if content.id not in party.edges:
                party = attrs.evolve(
                    party, edges=tuple(with_required(self.rules, [*party.edges, content.id]))
                )
            case f.Condition() if content.id not in party.conditions:
                party = attrs.evolve(party, conditions=(*party.conditions, content.id))
            case f.Npc() | f.CharacterType() if isinstance(content, f.Npc) == (whose == "foe"):
                party = attrs.evolve(party, model=content.id)
            case f.HealingMethod(gear=gear):
                self.group = True
                return self._give(whose, self.meant("gear", gear, content.flavor)) if gear else None
        self.parties[whose] = party
        return None


def _actor(effect: f.Effect) -> Whose:
    """Whose action an effect bears on: the foe's, if it guards its holder or hinders an opponent."""
    guards = effect._channel in (*ON_BEING_HIT, "immunity")
    if isinstance(effect, f.Reaction):
        if effect.to and "everyone" in _heard(effect):
            return "foe"
        guards = (effect.to or effect._own_cue) not in OF_THE_ACTOR
    theirs = (_heard(effect) or getattr(effect, "reach", SELF).among) <= AGAINST
    return "foe" if guards != theirs else "pc"


def _heard(effect: f.Effect) -> frozenset[str]:
    """Among whom a trigger or a reaction listens."""
    whose = effect.whose if isinstance(effect, f.Trigger | f.Reaction) else None
    return whose.among if whose else frozenset()


def _has_ability(content: f.Content, wanted: Iterable[tuple[str, ...]]) -> bool:
    """Whether it has an ability with one tag of each choice."""
    tags = _ALWAYS | _tags_of(content)
    return any(parts(content, f.Ability)) and not any(map(tags.isdisjoint, wanted))


def _inflicts(content: f.Content, conditions: Iterable[str]) -> bool:
    given: list[f.AddCondition | f.TakeControl] = [
        *parts(content, f.AddCondition),
        *parts(content, f.TakeControl),
    ]
    return any(each.aim != "self" and bare(each.condition) in map(bare, conditions) for each in given)


def _readiness(content: f.Content) -> tuple[bool, bool, int]:
    """How likely an NPC is to use it in any fight. They have no fortune or Luck to pay with."""
    abilities = list(parts(content, f.Ability))
    payable = not any(p.good or p.bad or p.luck_points or p.burn for p in parts(content, f.Cost))
    ratings = [tree_of(each.rating).span[0] for each in abilities if each.rating is not None]
    return payable, not any(each.when for each in abilities), max(ratings, default=-1)


def _is_a_deed(tag: str) -> bool:
    """Nobody is "talking" as they attack, but a GM may say that "spiders" or "darkness" bear on it."""
    return tag.endswith("ing") or tag == "contest"


def _tags_of(content: f.Content, *, abilities: bool = True) -> set[str]:
    """The tags of what can be done with it."""
    moves = [effect for effect in content.effects if abilities and isinstance(effect, f.Ability)]
    tags = {tag for each in moves for tag in (bare(offer_ref(content, each).id), *each.tags)}
    if moves and isinstance(content, f.Power):
        tags.add("power")
    if isinstance(content, f.Gear) and (moves or content.rating is not None):
        marks = {"ranged": content.ranged, "area": content.area}
        tags |= {bare(content.id), *content.tags, *(mark for mark, holds in marks.items() if holds)}
    if isinstance(content, f.HealingMethod) and not content.granted:
        tags |= {"healing", bare(content.id), *content.tags}
    return tags if isinstance(content, f.Gear | f.Edge | f.HealingMethod) else set()


def _nearest_a_sword(choices: Iterable[f.Content]) -> f.Content | None:
    """The one that changes the fight least."""

    def difference(content: f.Content) -> tuple[int, bool, int]:
        rating = content.rating if isinstance(content, f.Gear) else None
        return (
            9 if rating is None else abs(rating - 2),
            bool(getattr(content, "uses", None)),
            len(content.effects),
        )

    return min(choices, key=difference, default=None)


def _calls_for(content: f.Content, tag: str) -> bool:
    """Whether a foe who has it makes others check in this situation."""
    calls = (
        call
        for call in parts(content.effects, f.CallCheck)
        if call.aim.among & {"target", "foes", "players", "everyone"}
    )
    tags = (tag for call in calls for tag in (*call.situation, *["power"] * isinstance(content, f.Power)))
    return isinstance(content, f.Gear | f.Edge | f.Npc) and tag in tags
