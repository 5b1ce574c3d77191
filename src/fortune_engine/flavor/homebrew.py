"""What players invent (C3)."""

import attrs

from fortune_engine.errors import BuildError
from fortune_engine.flavor.content import CharacterType, Content, Edge, Gear, Hindrance
from fortune_engine.flavor.modifiers import Advantage, Disadvantage
from fortune_engine.flavor.references import Kind
from fortune_engine.mechanics.names import slug, to_id, to_tags
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import flag, whole

HOMEBREW = "homebrew"


@saved_as("homebrew")
@attrs.frozen
class Homebrew:
    """An invented edge, hindrance, item or character type. It needs no flavor.

    Attributes:
        name: What it is called.
        situation: The tags for which an edge or an item gives advantage, or a hindrance disadvantage.
        rating: Makes an item a weapon.
        armor: Makes an item armor.
        ranged: Lets a weapon reach a far target.
    """

    name: str
    situation: tuple[str, ...] = attrs.field(default=(), converter=to_tags)
    rating: int | None = attrs.field(default=None, kw_only=True)
    armor: int = attrs.field(default=0, kw_only=True)
    ranged: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        to_id(self.name, "A homebrew's name")
        whole(self.armor, f"The armor of {self.name}")
        flag(self.ranged, "ranged")
        if self.rating is not None:
            whole(self.rating, f"The rating of {self.name}")

    @property
    def id(self) -> str:
        """Its qualified id, such as `homebrew:shy`."""
        return f"{HOMEBREW}:{slug(self.name)}"


Entry = str | Homebrew
"""How a character holds content: a qualified id, or the homebrew itself."""


def id_of(entry: Entry) -> str:
    return entry if isinstance(entry, str) else entry.id


def brew(kind: Kind, homebrew: Homebrew) -> Content:
    """The content that a homebrew stands for, with its bare id."""
    own, name, situation = slug(homebrew.name), homebrew.name, homebrew.situation
    if kind == "gear":
        effects = [Advantage(situation=situation)] if situation else []
        return Gear(
            own, name, effects=effects, rating=homebrew.rating, armor=homebrew.armor, ranged=homebrew.ranged
        )
    if homebrew.rating is not None or homebrew.armor or homebrew.ranged:
        raise BuildError(f"Only gear has a rating, armor or range, and {name} is given as a {kind}.")
    if kind == "type":
        if situation:
            raise BuildError(f"The type {name} cannot have a situation. Give that to an edge.")
        return CharacterType(own, name)
    if not situation:
        raise BuildError(f'The {kind} {name} needs a situation in which it applies, such as "talking".')
    if kind == "edge":
        return Edge(own, name, effects=[Advantage(situation=situation)])
    return Hindrance(own, name, effects=[Disadvantage(situation=situation)])
