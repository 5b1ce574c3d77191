"""Effects that a step gives for a while. A rulebook turns each such step into a condition of its own."""

import copy
from collections.abc import Iterable
from typing import Any
from zlib import crc32

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.abilities import Ability, Reaction
from fortune_engine.flavor.choices import May
from fortune_engine.flavor.consequences import AddCondition, LiftCondition, to_count
from fortune_engine.flavor.content import Condition, Content
from fortune_engine.flavor.effects import Effect, to_effects
from fortune_engine.flavor.formulas import SELF, Amount
from fortune_engine.flavor.formulas.facts import PICKED
from fortune_engine.flavor.named_numbers import check_named_numbers
from fortune_engine.flavor.plugin import check_offers, qualified
from fortune_engine.flavor.references import APART, parts
from fortune_engine.flavor.rewording import remade
from fortune_engine.flavor.sheet_consequences import Timed
from fortune_engine.flavor.triggers import On
from fortune_engine.mechanics.names import slug, to_id

_USED = (On, Reaction, Ability)


@attrs.frozen
class Grant(Timed):
    """Give any effects for a while: `Grant(On("hit-dealt", RestoreHealth()), until="action")`.

    Attributes:
        effects: What the bearer gets. In them, `self` is the bearer.
        uses: It ends when its triggers, reactions and abilities have been used this often.
        name: What a sheet calls it. Formulas and steps can then name it as they do a condition.
        level: A number that its effects can read, as a condition's.
    """

    _of_data = True
    effects: tuple[Effect, ...] = attrs.field(converter=to_effects, metadata=APART)
    uses: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)
    name: str | None = attrs.field(default=None, kw_only=True)
    level: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)

    def __attrs_post_init__(self) -> None:
        if self.name is not None:
            to_id(self.name, "A grant's name")
        self._check_timing(self.turns, self.until)
        usable = any(isinstance(each, _USED) for each in self.effects)
        faults = {
            "Grant needs effects=.": not self.effects,
            'Grant needs uses=, turns= or until=, such as until="action".': not (self.uses or self._term),
            'Modifiers are not counted by uses=. Give until="check" or "hit".': self.uses and not usable,
            "The level of a grant with uses= is the uses that it has left.": self.uses and self.level,
            'Its effects cannot see what is picked. "remember" that, and read it with self.words().': any(
                PICKED in getattr(each, "situation", ()) for each in self.effects
            ),
        }
        for fault in (fault for fault, found in faults.items() if found):
            raise BadValueError(fault)
        check_named_numbers(self.effects)
        check_offers(Condition("grant", "Grant", effects=self.effects))

    def describe(self) -> str:
        terms = [f'"{self.name}"' if self.name else "this"]
        terms += [f"for {self._counted(self.uses, 'use')}"] if self.uses else []
        terms += [f"with {self._counted(self.level, 'level')}"] if self.level else []
        effects = " ".join(map(str, self.effects)).removesuffix(".")
        voice = "" if self.aim == SELF else "as their sheet puts it: "
        return f"{self._does('get')} {' '.join(terms)}{self._term} ({voice}{effects})"


@attrs.frozen
class Passing(Condition):
    """The condition that holds what a `Grant` gives.

    Attributes:
        unnamed: The id of its twin for an NPC to give, whose name tells nothing of their sheet (S2).
    """

    unnamed: str | None = attrs.field(default=None, kw_only=True)


def counts_uses(condition: object) -> bool:
    """Whether its level is the uses that a grant has left."""
    return isinstance(condition, Passing) and any(s.said for s in parts(condition.effects, LiftCondition))


def _spending(effect: Effect, id: str) -> Effect:
    """The effect, with a last step that takes one use. An option that is passed over takes none."""
    if not isinstance(effect, _USED):
        return effect
    spend = LiftCondition(id, levels=1, said="that is one use")
    may = effect.then[0] if isinstance(effect, On) and len(effect.then) == 1 else None
    if isinstance(may, May) and may.aim == SELF:
        option = attrs.evolve(may, then=(*may.then, spend), when=(*may.when, f"self.has('{id}')"))
        return attrs.evolve(effect, then=option)
    if isinstance(effect, Ability) and effect.attribute:
        return attrs.evolve(effect, then=(*effect.then, spend), otherwise=(*effect.otherwise, spend))
    return attrs.evolve(effect, then=(*effect.then, spend))


def with_grants_declared(content: Iterable[Content]) -> list[Content]:
    """The entries with an `AddCondition` in place of each `Grant`, and then those conditions."""
    entries, declared = list(content), dict[tuple[str, str, Grant], str]()
    taken = {entry.id for entry in entries if isinstance(entry, Condition)}
    made: list[Content] = []

    def declare(entry: Content, grant: Grant, name: str, stem: str, unnamed: str | None = None) -> str:
        ids = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
        id = next(id for id in ids if f"{entry.flavor}:{id}" not in taken)
        taken.add(f"{entry.flavor}:{id}")
        effects = [_spending(each, id) if grant.uses else each for each in grant.effects]
        made.append(qualified(Passing(id, name, effects=effects, unnamed=unnamed), entry.flavor))
        return id

    def step(entry: Content, grant: Any) -> Any:
        if not isinstance(grant, Grant):
            return grant
        # The same gift is one condition, whoever gets it and for however long.
        key = entry.flavor, grant.name or entry.id, Grant(grant.effects, uses=grant.uses and 1, turns=1)
        if key not in declared and grant.name:
            declared[key] = declare(entry, grant, grant.name, slug(grant.name))
        elif key not in declared:
            twin = declare(entry, grant, "Passing Effect", f"effect-{crc32(entry.id.encode()):08x}")
            declared[key] = declare(entry, grant, entry.name, f"{entry.id.partition(':')[2]}-effect", twin)
        shared = ("aim", "when", "turns", "until", "counted_by", "as_long_as")
        level = grant.level or (None if grant.uses == 1 else grant.uses)
        terms = {name: getattr(grant, name) for name in shared}
        return AddCondition(declared[key], level=level, said=grant.describe(), **terms)

    def rewritten(entry: Content) -> Content:
        if not any(parts(entry, Grant)):
            return entry
        new = copy.copy(entry)
        for name in ("effects", "then", "otherwise"):
            if held := getattr(entry, name, ()):
                object.__setattr__(new, name, remade(held, lambda part: step(entry, part)))
        return new

    return [*map(rewritten, entries), *made]
