"""A small fight in which an entry can matter, read off what its effects ask for."""

from collections.abc import Iterable, Iterator
from typing import Literal

import attrs

import fortune_engine as fe
from fortune_engine import flavor as f
from fortune_engine.flavor.plugin import offer_ref
from fortune_engine.flavor.references import Wanted, parts
from fortune_engine.mechanics.names import bare
from fortune_engine.odds.sensible.turn import sensible_move

_POINTS, _LUCK = 2, 40
_SWORD, _ONE_GOOD = "core:sword", fe.Fortune(good=1)
# Any fight has these, so they need no setting up.
_ALWAYS = {"attack", "close", "soak", "ability", *fe.ATTRIBUTES}
_ON_BEING_HIT = ("vulnerability", "armor", "hit-taken", "hurt", "down")


@attrs.frozen
class Party:
    """What one side is given. `situation` is added to its attacks, as a GM would add it."""

    weapon: str = _SWORD
    gear: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    conditions: tuple[str, ...] = ()
    situation: tuple[str, ...] = ()
    model: str | None = None

    def words(self) -> list[str]:
        ids = [self.model or "", "" if self.weapon == _SWORD else self.weapon, *self.gear, *self.edges]
        ids += [*self.tags, *self.conditions, *self.situation]
        return [*map(bare, filter(None, ids)), *(f"{points} {bare(id)}" for id, points in self.counters)]


@attrs.frozen
class SetUp:
    """A PC with 2 in each attribute against their twin or, as a `group`, with a friend against three.

    Those three fall to one hit, so that extra damage cannot show. In a `brawl` they are sturdy but unarmed.
    """

    pc: Party = Party()
    foe: Party = Party()
    group: bool = False
    luck: int | None = None
    fortune: fe.Fortune = _ONE_GOOD
    brawl: bool = False

    def __str__(self) -> str:
        mine = [*self.pc.words(), *(["Luck"] if self.luck else [])]
        sides = [
            f"{whose} {', '.join(words)}"
            for whose, words in (("PC:", mine), ("foe:", self.foe.words()))
            if words
        ]
        return "; ".join(["brawl" if self.brawl else "group" if self.group else "duel", *sides])

    def game(self, rules: fe.Rulebook, entry: f.Content | None) -> fe.Game:
        """The fight, in which the PC "pc" has the entry. A weapon takes the place of theirs."""
        held = {entry.kind: [entry.id]} if entry else {}
        armed = isinstance(entry, f.Gear) and entry.rating is not None
        cast = [self._pc(rules, "PC", [] if armed else [self.pc.weapon]), self._foe(rules, "NPC", self.foe)]
        if self.group:
            others = attrs.evolve(self.foe, model=None)
            cast += [
                self._pc(rules, "Friend", [_SWORD]),
                *(self._foe(rules, name, others) for name in ("Second", "Third")),
            ]
        edges, gear, hindrances = (
            [*self.pc.edges, *held.get("edge", ())],
            held.get("gear", []),
            held.get("hindrance", []),
        )
        moves: list[fe.Move] = [fe.Give("pc", edge=edges, gear=gear, hindrance=hindrances)]
        game = fe.new_game(rules, cast, seed=0)
        for who in game:
            for id in (self.foe if who.npc else self.pc).conditions:
                on_item = rules.find("condition", id).on_item and who.gear
                moves.append(fe.SetCondition(who.id, id, gear=who.gear[0].id if on_item else None))
        for move in moves:
            if fe.why_not(game, move) is None:
                game, _ = fe.play(game, move, policy=fe.Spend())
        return game

    def _pc(self, rules: fe.Rulebook, name: str, weapon: list[str]) -> fe.Character:
        pc = self.pc
        return fe.create_character(
            rules,
            name,
            tough=2,
            quick=2,
            smart=2,
            type=pc.model,
            gear=[*weapon, *pc.gear],
            tags=pc.tags,
            counters=pc.counters,
            luck=self.luck,
            fortune=self.fortune,
        )

    def _foe(self, rules: fe.Rulebook, name: str, foe: Party) -> fe.Character:
        if foe.model:
            return fe.create_npc(rules, name, template=foe.model, tags=foe.tags, counters=foe.counters)
        return fe.create_npc(
            rules,
            name,
            tough=2,
            quick=2,
            smart=2,
            max_health=2 if self.group and not self.brawl else None,
            gear=foe.gear if self.brawl and foe.weapon == _SWORD else [foe.weapon, *foe.gear],
            edge=foe.edges,
            tags=foe.tags,
            counters=foe.counters,
        )

    def tactics(self, game: fe.Game, who: str) -> fe.Move:
        """Sensible play, with each side's situation on its attacks."""
        move, tags = sensible_move(game, who), (self.foe if game[who].npc else self.pc).situation
        if not tags or not isinstance(move, fe.Attack):
            return move
        tagged = attrs.evolve(move, far="far" in tags, situation=[tag for tag in tags if tag != "far"])
        return move if fe.why_not(game, tagged) else tagged


def set_ups(rules: fe.Rulebook, entry: f.Content) -> Iterator[SetUp]:
    """The likeliest first. The last has the flavor's own people, for an effect that cannot be read."""
    first = set_up_for(rules, entry)
    yield first
    # What an entry asks about may be just what switches it off.
    yield SetUp(first.pc, group=first.group, luck=first.luck, fortune=first.fortune)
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


def brawl_for(rules: fe.Rulebook, entry: f.Content) -> SetUp:
    return attrs.evolve(set_up_for(rules, entry), group=True, brawl=True)


def set_up_for(rules: fe.Rulebook, entry: f.Content) -> SetUp:
    reader = _Reader(rules, entry)
    for effect in entry.effects:
        reader.read(effect)
    group = reader.group or heals_with(rules, entry) or (isinstance(entry, f.Gear) and entry.area)
    return SetUp(reader.parties["pc"], reader.parties["foe"], group, reader.luck, reader.fortune)


def heals_with(rules: fe.Rulebook, entry: f.Content) -> bool:
    """Whether it is the gear of a way to heal that works in a fight."""
    methods = [m for m in rules.healing_methods if not m.granted and f.Not(f.InEncounter()) not in m.when]
    return any(
        method.gear and rules._meant(f.Gear, method.gear, method.flavor) is entry for method in methods
    )


Whose = Literal["pc", "foe"]


class _Reader:
    def __init__(self, rules: fe.Rulebook, entry: f.Content) -> None:
        self.rules, self.entry, self.group, self.fortune = rules, entry, False, _ONE_GOOD
        self.parties: dict[Whose, Party] = {"pc": Party(), "foe": Party()}
        self.luck: int | None = None

    def meant(self, kind: Wanted, name: str, flavor: str = "") -> f.Content:
        return self.rules._require(kind, name, flavor or self.entry.flavor)[0]

    def read(self, effect: f.Effect) -> None:
        reach = getattr(effect, "reach", "self")
        # Whose action the effect bears on: the foe's, if it guards its holder or hinders an opponent.
        guards = effect._channel in _ON_BEING_HIT or bool(getattr(effect, "soak", 0))
        actor: Whose = "foe" if guards != (reach in ("opponent", "foes")) else "pc"
        asked = [each.requirements[0] if isinstance(each, f.AnyOf) else each for each in effect.when]
        tags = [each.tag for each in asked if isinstance(each, f.Tagged)]
        of_an_attack = "attack" in tags or effect._channel in ("damage", "hit-dealt", *_ON_BEING_HIT)
        for choices in filter(None, [getattr(effect, "situation", ()), *((tag,) for tag in tags)]):
            if not any(self._supply(tag, actor) for tag in choices) and of_an_attack:
                self.parties[actor] = attrs.evolve(self.parties[actor], situation=choices[:1])
        for requirement in asked:
            self._meet(requirement, actor)
        for part in parts(effect, object):
            if isinstance(part, f.Price | f.Modifier) and (
                name := getattr(part, "counter", None) or getattr(part, "per", None)
            ):
                self._count("pc", name, max(_POINTS, part.amount if isinstance(part, f.Price) else 0))
            if isinstance(part, f.Price) and part.luck_points:
                self.luck = _LUCK
            self.group |= getattr(part, "aim", None) in ("allies", "foes") or isinstance(
                part, f.RestoreHealth
            )
        self.group |= (
            reach == "allies" or getattr(effect, "target", None) == "ally" or getattr(effect, "area", False)
        )
        self.group |= effect._channel in ("healing", "recovery")

    def _supply(self, tag: str, actor: Whose) -> bool:
        """Bring in whatever gives a situation this tag, if anything does."""
        party, others = self.parties[actor], [each for each in self.rules.content if each is not self.entry]
        if tag in _ALWAYS or tag in _tags_of(self.entry):
            return True
        if tag == "far":
            weapon = party.weapon if self.rules.find("gear", party.weapon).ranged else "core:rifle"
            self.parties[actor] = attrs.evolve(party, weapon=weapon, situation=("far",))
        elif giver := _nearest_a_sword(each for each in others if tag in _tags_of(each)):
            self._give(actor, giver)
        elif caller := next((each for each in others if _calls_for(each, tag)), None):
            self._give("foe", caller)
        else:
            return False
        return True

    def _meet(self, requirement: f.Requirement, actor: Whose) -> None:
        of = getattr(requirement, "of", "self")
        whose: Whose = "foe" if of == "target" else actor if of == "actor" else "pc"
        match requirement:
            case f.Is(tag=tag) if of == "item":
                self._supply(tag, "pc")
            case f.Is(tag=tag):
                self.parties[whose] = attrs.evolve(self.parties[whose], tags=(*self.parties[whose].tags, tag))
            case f.Has(of="item") if isinstance(self.entry, f.Gear):
                pass  # An item is weighed as new, though it may wear in the fight.
            case f.Has(name=name) if (wanted := self.meant("possession", name)) is not self.entry:
                self._give(whose, wanted)
            case f.CounterAtLeast(counter=name, amount=amount):
                self._count(whose, name, max(amount, _POINTS))
            case f.FortuneAtLeast(good=good, bad=bad):
                self.fortune = fe.Fortune(max(good, self.fortune.good), max(bad, self.fortune.bad))
            case f.Critical():
                self.luck = _LUCK

    def _count(self, whose: Whose, name: str, points: int) -> None:
        counter = self.rules.find("counter", self.meant("counter", name).id)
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
                party = attrs.evolve(party, edges=(*party.edges, content.id))
            case f.Condition() if content.id not in party.conditions:
                party = attrs.evolve(party, conditions=(*party.conditions, content.id))
            case f.Npc() | f.CharacterType() if isinstance(content, f.Npc) == (whose == "foe"):
                party = attrs.evolve(party, model=content.id)
            case f.HealingMethod(gear=gear):
                self.group = True
                return self._give(whose, self.meant("gear", gear, content.flavor)) if gear else None
        self.parties[whose] = party
        return None


def _tags_of(content: f.Content) -> set[str]:
    """The tags of what can be done with it."""
    abilities = [effect for effect in content.effects if isinstance(effect, f.Ability)]
    tags = {tag for each in abilities for tag in (bare(offer_ref(content, each).id), *each.tags)}
    if abilities and isinstance(content, f.Power):
        tags.add("power")
    if isinstance(content, f.Gear) and (abilities or content.rating is not None):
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
    calls = (call for call in parts(content.effects, f.CallCheck) if call.aim in ("target", "foes"))
    return isinstance(content, f.Gear | f.Edge | f.Npc) and any(tag in call.situation for call in calls)
