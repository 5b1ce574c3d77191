"""The moments at which someone gains or loses a trait or an item."""

from typing import Literal

from fortune_engine.flavor.content import Content, Gear
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.kit import Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table


def tags_of(content: Content) -> tuple[str, ...]:
    """Its ids, and all that it counts as."""
    more = content._tags if isinstance(content, Gear) else getattr(content, "tags", ())
    return tuple(dict.fromkeys((*Source(content).cause, *more)))


def fire_for(table: Table, moment: Literal["gained", "lost"], who: str, content: Content | None) -> None:
    """It comes while they hold it, so that its own triggers can answer."""
    if content and moment in table.index.channels:
        fire(table, moment, who, Occasion(who, tags_of(content)), (content.kind, content.id))
