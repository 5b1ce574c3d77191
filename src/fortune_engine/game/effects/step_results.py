"""Showing later steps how an attack or a check went."""

from collections.abc import Iterator

import attrs

from fortune_engine.flavor.consequences import Consequence
from fortune_engine.game.effects.trigger_firing import Fired, Origin, Step, unfold
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as


def onlookers(table: Table, origin: Origin) -> Iterator[tuple[int, Step]]:
    """The steps still to come of the same effect that ask about a result, with their places."""
    for place in reversed(range(len(table.stack))):
        frame = table.stack[place]
        if isinstance(frame, Fired):
            return
        if not isinstance(frame, Step) or frame.recipient or not frame.consequence._looks_back:
            continue
        if (frame.origin.source, frame.origin.who) == (origin.source, origin.who):
            yield place, frame


def show(table: Table, origin: Origin, result: Occasion) -> None:
    """Give the waiting steps a result. A check's result keeps any damage that they saw earlier."""
    for place, step in list(onlookers(table, origin)):
        seen = step.origin.recalled or Occasion(step.origin.actor or step.origin.who)
        drawn = {name: getattr(result, name) for name in ("cards", "total", "succeeded", "critical")}
        seen = attrs.evolve(seen, **drawn, damage=result.damage if result.attack else seen.damage)
        told = attrs.evolve(step.origin, greens=result.greens).recalling(seen, (step.consequence,))
        table.stack[place] = attrs.evolve(step, origin=told)


@saved_as("tallying")
@inner_value
class Tallying(Frame):
    """Lies under an attack's hits, and adds up in `occasion.damage` what gets through, for the `steps`.

    Attributes:
        shown: The steps that follow the attack see it too.
    """

    origin: Origin
    occasion: Occasion
    steps: tuple[Consequence, ...]
    shown: bool

    def run(self, table: Table) -> None:
        origin = self.origin
        if self.shown:
            show(table, origin, self.occasion)
        if origin.recalled:
            origin = origin.recalling(origin.recalled.dealing(self.occasion.damage), self.steps)
        unfold(table, origin, self.steps)


def tally(table: Table, hit: Occasion) -> None:
    for place in reversed(range(len(table.stack))):
        frame = table.stack[place]
        if isinstance(frame, Fired):
            return
        if isinstance(frame, Tallying) and (frame.occasion.who, frame.occasion.cause) == (hit.who, hit.cause):
            table.stack[place] = attrs.evolve(
                frame, occasion=frame.occasion.dealing(frame.occasion.damage + hit.damage)
            )
            return
