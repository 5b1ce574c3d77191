"""What an effect may see. All of it is read-only, and none of it is the game or the generator."""

from typing import Protocol

from fortune_engine.mechanics.attributes import Attribute
from fortune_engine.mechanics.fortune import Fortune
from fortune_engine.mechanics.luck import Luck


class Actor(Protocol):
    """A character, as an effect sees them. A bare id means the effect's own flavor first."""

    @property
    def id(self) -> str:
        """Their id in this game."""

    @property
    def npc(self) -> bool:
        """Whether they are an NPC."""

    @property
    def side(self) -> str:
        """Whom they fight for."""

    @property
    def tough(self) -> int:
        """Their own Tough, before anything changes it."""

    @property
    def quick(self) -> int:
        """Their own Quick."""

    @property
    def smart(self) -> int:
        """Their own Smart."""

    @property
    def health(self) -> int:
        """Their health now."""

    @property
    def max_health(self) -> int:
        """Their health when unhurt."""

    @property
    def hurt(self) -> bool:
        """Whether they are below their maximum health."""

    @property
    def standing(self) -> bool:
        """False when they are incapacitated, dead or out of play."""

    @property
    def fortune(self) -> Fortune:
        """Their pools, which are always 0 for an NPC."""

    @property
    def luck(self) -> Luck | None:
        """Their Luck, if they have any."""

    @property
    def tags(self) -> tuple[str, ...]:
        """What they are, such as "undead"."""

    @property
    def temporary_health(self) -> int:
        """What they lose before health."""

    @property
    def armor(self) -> int:
        """What their best piece of armor soaks, before anything changes it."""

    @property
    def helpless(self) -> bool:
        """Whether a condition keeps them from acting."""

    @property
    def acted(self) -> bool:
        """Whether their turn in this round is over."""

    @property
    def surprised(self) -> bool:
        """Whether they sit out this round, being surprised or late."""

    @property
    def conditions(self) -> tuple[str, ...]:
        """The ids and the tags of their conditions."""

    @property
    def gear(self) -> tuple[str, ...]:
        """The ids and the tags of all that they carry, and that is not out of use."""

    @property
    def gear_conditions(self) -> tuple[str, ...]:
        """The ids and the tags of the conditions on all that they carry."""

    def level(self, name: str) -> int:
        """The level of this condition: 1 if it was given with none, and 0 if they lack it."""

    def turns(self, name: str) -> int:
        """The turns that this condition has left, or 0 if it is not timed."""

    def givers(self, tag: str) -> tuple[str, ...]:
        """The ids of all who gave them a condition with this id or tag, if some formula asks."""

    @property
    def summoner(self) -> str | None:
        """The id of whoever summoned them."""

    def uses(self, name: str) -> int:
        """The uses left in all their copies of this gear."""

    def has(self, name: str) -> bool:
        """Whether they have this type, edge, hindrance, gear or condition."""

    def counter(self, name: str) -> int:
        """Where this counter stands; 0 if they lack it."""

    def giver(self, name: str) -> str | None:
        """The id of whoever gave them this condition. It is known only if a formula or `GivenBy` asks."""


class Carried(Protocol):
    """One carried item, as an effect sees it."""

    @property
    def id(self) -> str:
        """The gear's qualified id."""

    @property
    def uses(self) -> int | None:
        """The uses left, or `None` if it never runs out."""

    @property
    def tags(self) -> tuple[str, ...]:
        """The gear's id, its tags, and those that the rules give it, such as "melee"."""

    @property
    def rating(self) -> int:
        """The gear's rating, or 0 if it is no weapon."""

    def level(self, name: str) -> int:
        """The level of this condition of the item's."""

    def has(self, name: str) -> bool:
        """Whether this item is that gear, or has that condition."""


class Context(Protocol):
    """What is happening, from the side of the character who has the effect."""

    @property
    def who(self) -> Actor:
        """The character who has the effect."""

    @property
    def actor(self) -> Actor:
        """Whoever is checking, attacking or healing. Often that is `who`."""

    @property
    def target(self) -> Actor | None:
        """The other party: whom the actor aims at or, if that is `who`, the actor."""

    @property
    def others(self) -> tuple[Actor, ...]:
        """Every other party. An area has several, and `target` is the first."""

    @property
    def opponents(self) -> tuple[Actor, ...]:
        """The `others`, if this is an attack."""

    @property
    def targets(self) -> tuple[Actor, ...]:
        """Those whom the actor aims at, who may include `who`."""

    @property
    def each(self) -> Actor:
        """Whoever has the stat that a modifier changes, or whom a consequence affects."""

    @property
    def item(self) -> Carried | None:
        """The item that has the effect, or else the one that `who` is using."""

    @property
    def tags(self) -> tuple[str, ...]:
        """The situation, such as `("attack", "close", "sword")`."""

    @property
    def cause(self) -> tuple[str, ...]:
        """The tags of the power, item or trait that set this going. For a move, they are its `tags`."""

    @property
    def attribute(self) -> Attribute | None:
        """The attribute of the check, if there is one."""

    @property
    def cards(self) -> tuple[int, ...]:
        """The kept cards, lowest first. Empty before the draw."""

    @property
    def succeeded(self) -> bool | None:
        """Whether the check succeeded. `None` before the draw."""

    @property
    def greens(self) -> int:
        """The Greens of a check that succeeded, or else 0."""

    @property
    def total(self) -> int:
        """The check's total, which may be below 0."""

    @property
    def critical(self) -> bool:
        """Whether the check ended as a critical success or failure."""

    @property
    def damage(self) -> int:
        """For armor, the damage before armor. For a trigger, the damage that got through."""

    @property
    def advantage(self) -> int:
        """The check's advantage, less its disadvantage. It is known only if some formula asks."""

    @property
    def amount(self) -> int:
        """The damage, health, points or turns that a moment is about."""

    @property
    def in_encounter(self) -> bool:
        """Whether an encounter is running."""

    def clock(self, name: str) -> int:
        """How far this clock is filled."""

    @property
    def allies(self) -> tuple[Actor, ...]:
        """The others who stand on `who`'s side."""

    @property
    def foes(self) -> tuple[Actor, ...]:
        """Those who stand on another side."""

    @property
    def everyone(self) -> tuple[Actor, ...]:
        """All who stand."""

    @property
    def fallen(self) -> tuple[Actor, ...]:
        """Those who are incapacitated, and not dead."""

    @property
    def dead(self) -> tuple[Actor, ...]:
        """Those who are dead."""

    @property
    def summons(self) -> tuple[Actor, ...]:
        """All that `who` has summoned."""

    @property
    def helper(self) -> Actor | None:
        """Whoever helps with the check."""

    @property
    def turn(self) -> Actor | None:
        """Whoever has the turn."""

    @property
    def previous(self) -> Actor | None:
        """In a step, whoever was the target before the latest pick."""

    def value(self, name: str) -> int:
        """In a step, a number that was given on the way, such as "picked" or "rolled"."""

    def character(self, id: str) -> Actor | None:
        """Whoever has this id, unless they are gone or hidden."""
