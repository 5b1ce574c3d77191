"""What players invent (C3)."""

from functools import lru_cache
from typing import Literal

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.boosts import Bonus
from fortune_engine.mechanics.names import check_id, slug, spoken, to_id, to_tags
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import brief, flag, instance, note, whole

HOMEBREW = "homebrew"
PRIVATE = ("loan", "memory")


@saved_as("homebrew")
@attrs.frozen
class Homebrew:
    """An invented edge, hindrance, item, condition or character type. It needs no flavor.

    Attributes:
        name: What it is called.
        situation: The tags for which an edge or an item gives advantage, or a hindrance or a
            condition disadvantage.
        rating: Makes an item a weapon.
        armor: Makes an item armor.
        ranged: Lets a weapon reach a far target.
        uses: How often an item can be used.
        area: Lets a weapon hit several targets.
        tags: An item's, as for `Gear`, or a type's.
        description: A line to read aloud.
        bonus: What the condition does, if a `Boost` gave it.
        times: What ends with the condition, if it is only there to time temporary health, a summons' stay,
            something gained for a while, or a memory.
    """

    name: str
    situation: tuple[str, ...] = attrs.field(default=(), converter=to_tags)
    rating: int | None = attrs.field(default=None, kw_only=True)
    armor: int = attrs.field(default=0, kw_only=True)
    ranged: bool = attrs.field(default=False, kw_only=True)
    uses: int | None = attrs.field(default=None, kw_only=True)
    area: bool = attrs.field(default=False, kw_only=True)
    tags: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=to_tags)
    description: str = attrs.field(default="", kw_only=True)
    bonus: Bonus | None = attrs.field(default=None, kw_only=True, repr=False, metadata={"typed": False})
    times: Literal["health", "stay", "loan", "memory"] | None = attrs.field(
        default=None, kw_only=True, repr=False, metadata={"typed": False}
    )

    def __attrs_post_init__(self) -> None:
        to_id(self.name, "A homebrew's name")
        whole(self.armor, f"The armor of {self.name}")
        flag(self.ranged, "ranged")
        flag(self.area, "area")
        if self.uses is not None:
            whole(self.uses, f"The uses of {self.name}", 1)
        if self.description != "":
            note(self.description, f"The description of {self.name}")
        if self.rating is not None:
            whole(self.rating, f"The rating of {self.name}")
        if self.times not in (None, "health", "stay", *PRIVATE):
            raise BadValueError(f'times= is "health", "stay", "loan" or "memory", not {brief(self.times)}.')
        if self.bonus is not None:
            check_id(instance(self.bonus, Bonus, "bonus=").key, "A bonus's key")
            self.bonus.modifier(self.situation)

    @property
    def id(self) -> str:
        """Its qualified id, such as `homebrew:shy`."""
        key = self.bonus.key if self.bonus else self.times if self.times in PRIVATE else None
        return f"{HOMEBREW}:{slug(self.name)}" + (f"-{key}" if key else "")


@lru_cache(maxsize=256)
def memory(name: str) -> Homebrew:
    """The invented condition that holds what someone remembers under a name."""
    return Homebrew(spoken(name).title(), times="memory")


Entry = str | Homebrew
"""How a character holds content: a qualified id, or the homebrew itself."""


def id_of(entry: Entry) -> str:
    return entry if isinstance(entry, str) else entry.id
