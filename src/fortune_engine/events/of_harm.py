"""The events of harm and healing."""

import attrs

from fortune_engine.events.basics import (
    CharacterEvent,
    Line,
    NearMisses,
    change_in_words,
    slips_in_words,
    sum_in_words,
)
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


def _left(health: int | None) -> str:
    return "" if health is None else f" (health {health})"


@saved_as("attacked")
@attrs.frozen
class Attacked(CharacterEvent):
    """An attack begins."""

    targets: tuple[Ref, ...]
    weapon: Ref
    far: bool

    def _words(self) -> str:
        reach = " from afar" if self.far else ""
        return f"{self.who} attacks {listed(self.targets)}{reach} ({self.weapon})."


@saved_as("hit")
@attrs.frozen
class Hit(CharacterEvent):
    """Damage is worked out line by line. It has not landed yet, and may be soaked.

    Attributes:
        near_misses: As for `CheckBegan`, among the tags of the GM's `Harm`.
    """

    lines: tuple[Line, ...]
    damage: int
    near_misses: NearMisses = ()

    def _words(self) -> str:
        hit = f"{self.who} is hit for {self.damage} ({sum_in_words(self.lines)})."
        return hit + slips_in_words(self.near_misses)


@saved_as("soaked")
@attrs.frozen
class Soaked(CharacterEvent):
    """Some waiting damage is soaked, and `left` still waits."""

    amount: int
    left: int

    def _words(self) -> str:
        return f"{self.who} soaks {self.amount}, leaving {self.left}."


@saved_as("hurt")
@attrs.frozen
class Hurt(CharacterEvent):
    """Damage lands, or health is `paid` as a price. `health` is what is left, or `None` if that is hidden."""

    damage: int
    health: int | None
    paid: bool = False

    def _words(self) -> str:
        loses = f"pays {self.damage} health" if self.paid else f"takes {self.damage} damage"
        return f"{self.who} {loses}{_left(self.health)}."


@saved_as("incapacitated")
@attrs.frozen
class Incapacitated(CharacterEvent):
    """Someone falls at 0 health."""

    def _words(self) -> str:
        return f"{self.who} is incapacitated."


@saved_as("died")
@attrs.frozen
class Died(CharacterEvent):
    """Someone dies."""

    def _words(self) -> str:
        return f"{self.who} dies."


@saved_as("treated")
@attrs.frozen
class Treated(CharacterEvent):
    """A healing begins."""

    target: Ref
    method: Ref

    def _words(self) -> str:
        if self.who == self.target:
            return f"{self.who} tries to recover ({self.method})."
        return f"{self.who} treats {self.target} ({self.method})."


@saved_as("healed")
@attrs.frozen
class Healed(CharacterEvent):
    """Health comes back. `amount` is what was really gained."""

    amount: int
    health: int | None

    def _words(self) -> str:
        return f"{self.who} regains {self.amount} health{_left(self.health)}."


@saved_as("woke")
@attrs.frozen
class Woke(CharacterEvent):
    """Healing wakes someone."""

    def _words(self) -> str:
        return f"{self.who} is back on their feet."


@saved_as("transformed")
@attrs.frozen
class Transformed(CharacterEvent):
    """An NPC takes on the sheet of another `template`, which is `None` where it is hidden."""

    template: Ref | None = None

    def _words(self) -> str:
        return f"{self.who} changes shape{f' to {self.template}' if self.template else ''}."


@saved_as("hit-redirected")
@attrs.frozen
class HitRedirected(CharacterEvent):
    """Someone takes the hit that was `meant_for` another."""

    meant_for: Ref

    def _words(self) -> str:
        return f"{self.who} takes the hit for {self.meant_for}."


@saved_as("temporary-health-changed")
@attrs.frozen
class TemporaryHealthChanged(CharacterEvent):
    """Temporary health moved by `change`. `points` is what is left, or `None` where it is hidden."""

    change: int
    points: int | None

    def _words(self) -> str:
        left = "" if self.points is None else f" (now {self.points})"
        return f"{self.who} {change_in_words(self.change)} temporary health{left}."


@saved_as("max-health-changed")
@attrs.frozen
class MaxHealthChanged(CharacterEvent):
    """An effect moved someone's maximum health to `max_health`. `health` is what they have of it."""

    max_health: int
    health: int

    def _words(self) -> str:
        return f"{self.who}'s maximum health is now {self.max_health}{_left(self.health)}."
