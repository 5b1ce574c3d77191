"""The content that an invented edge, hindrance, item, condition or type stands for (C3)."""

from fortune_engine.errors import BuildError
from fortune_engine.flavor.action_consequences import Dismiss
from fortune_engine.flavor.content import CharacterType, Condition, Content, Edge, Gear, Hindrance
from fortune_engine.flavor.homebrew import Homebrew
from fortune_engine.flavor.references import Kind
from fortune_engine.flavor.stock_modifiers import Advantage, Disadvantage
from fortune_engine.flavor.triggers import On
from fortune_engine.mechanics.names import bare


def brew(kind: Kind, homebrew: Homebrew) -> Content:
    """The content that a homebrew stands for, with its bare id."""
    name, situation = homebrew.name, homebrew.situation
    title = bare(homebrew.id), name, homebrew.description
    if homebrew.bonus and kind == "condition":
        return Condition(*title, effects=homebrew.bonus.modifier(situation))
    if homebrew.times == "stay" and kind == "condition":
        return Condition(*title, effects=On("condition-ended", Dismiss()))
    if kind == "gear":
        return Gear(
            *title,
            effects=[Advantage(situation=situation)] if situation else [],
            rating=homebrew.rating,
            armor=homebrew.armor,
            ranged=homebrew.ranged,
            area=homebrew.area,
            uses=homebrew.uses,
            tags=homebrew.tags,
        )
    if homebrew.rating is not None or homebrew.armor or homebrew.ranged or homebrew.area or homebrew.uses:
        raise BuildError(f"Only gear has a rating, armor or range, or uses, and {name} is given as a {kind}.")
    if kind == "type":
        if situation:
            raise BuildError(f"The type {name} cannot have a situation. Give that to an edge.")
        return CharacterType(*title, tags=homebrew.tags)
    if homebrew.tags:
        raise BuildError(f"Only gear and types have tags. Did you mean the situation of the {kind} {name}?")
    if kind == "condition":
        return Condition(*title, effects=[Disadvantage(situation=situation)] if situation else [])
    if not situation:
        raise BuildError(f'The {kind} {name} needs a situation in which it applies, such as "talking".')
    if kind == "edge":
        return Edge(*title, effects=[Advantage(situation=situation)])
    return Hindrance(*title, effects=[Disadvantage(situation=situation)])
