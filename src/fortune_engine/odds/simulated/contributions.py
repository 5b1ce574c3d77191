"""Who did what in a fight: the damage that each dealt and took, and what they used."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping

import attrs

from fortune_engine.errors import printable
from fortune_engine.flavor.choices import Asking, Pick
from fortune_engine.flavor.content import Gear
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.rulebook import Rulebook
from fortune_engine.flavor.triggers import Trigger
from fortune_engine.game.model.character import Character
from fortune_engine.game.model.kit import kit_of
from fortune_engine.odds.outcomes import Tally
from fortune_engine.odds.simulated.npc_copies import unnumbered


@attrs.frozen
class Contribution:
    """What one fighter does in an average fight. Numbered NPCs, such as Goblin 1 and 2, are added together.

    Attributes:
        name: Such as "Ann" or "Goblin x2".
        ids: Whom it covers.
        side: The side that they start on.
        dealt: The health that foes lose to them, their summons and those whom they control.
        taken: The health that they lose, temporary health included. What a friend does to them is dealt
            by nobody.
        never_used: The names of their abilities, reactions, options and healing gear that no run used.
    """

    name: str
    ids: tuple[str, ...]
    side: str
    dealt: float
    taken: float
    _used: tuple[tuple[str, float], ...]
    never_used: tuple[str, ...]

    @property
    def used(self) -> Mapping[str, float]:
        """How often they use each weapon, ability, reaction, option and way to heal, most used first."""
        return dict(self._used)

    @property
    def uses_in_words(self) -> str:
        """Such as "Sword 2.4, Aid 0.3"."""
        return ", ".join(
            f"{name} {times:.1f}" if times >= 0.05 else f"{name} <0.1" for name, times in self._used
        )

    def __str__(self) -> str:
        uses = f", and uses {self.uses_in_words}" if self._used else ""
        return printable(f"{self.name} deals {self.dealt:.1f}, takes {self.taken:.1f}{uses}.")


def contributions(rules: Rulebook, cast: Iterable[Character], tally: Tally) -> tuple[Contribution, ...]:
    """They are of the runs that got to this fight. If none did, there is nothing to say."""
    if not (reached := tally.share("reached")):
        return ()
    groups = defaultdict[object, list[Character]](list)
    for who in cast:
        groups[(unnumbered(who.name), who.own_side) if who.npc else who.id].append(who)
    uses = defaultdict[str, set[str]](set)
    for id, name in tally.values("used"):
        uses[id].add(name)

    def mean(subject: str, values: Iterable[Hashable]) -> float:
        return float(sum(tally.share(subject, value) for value in values) / reached)

    def contribution(group: list[Character]) -> Contribution:
        ids = tuple(who.id for who in group)
        names = sorted({name for id in ids for name in uses[id]})
        used = [(name, mean("used", [(id, name) for id in ids])) for name in names]
        held = dict.fromkeys(name for who in group for name in _could_use(rules, who))
        return Contribution(
            f"{unnumbered(group[0].name)} x{len(group)}" if group[1:] else group[0].name,
            ids,
            group[0].own_side,
            mean("dealt", ids),
            mean("taken", ids),
            tuple(sorted(used, key=lambda each: -each[1])),
            tuple(name for name in held if name not in names),
        )

    return tuple(map(contribution, groups.values()))


def _asks(trigger: Trigger) -> bool:
    """To pick everyone is no choice, and so is never told as a use."""
    return any(not (isinstance(each, Pick) and each.every) for each in parts(trigger, Asking))


def _could_use(rules: Rulebook, who: Character) -> Iterator[str]:
    kit = kit_of(rules, who)
    yield from (offer.ref.name for offers in (kit.abilities, kit.reactions) for offer in offers)
    for triggers in (*kit.triggers.values(), *kit.listening.values()):
        yield from (source.ref.name for source, trigger in triggers if _asks(trigger))
    for method in rules.healing_methods:
        gear = method.gear and rules._meant(Gear, method.gear, method.flavor)
        if gear and gear.id in kit.gear_by_id and not method.granted:
            yield method.name
