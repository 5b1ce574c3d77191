"""An attack whose check is over hits each target (K1, K6). `damage` takes it from there."""

import attrs

from fortune_engine.events import Line
from fortune_engine.game.effects.adjustments import adjustments, lines_from
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.damage import hit
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.interruptions import opened
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as

_GREENS = Ref("greens", "Greens")


@saved_as("strike")
@attrs.frozen
class Strike(Purpose):
    """A check that succeeds hits each target, in the order named."""

    weapon: Ref
    rating: int

    def follow(self, table: Table, occasion: Occasion) -> None:
        if occasion.succeeded and len(occasion.targets) == 1:
            hit(table, occasion.targets[0], occasion, self.lines(table, occasion))
        elif occasion.succeeded:
            # What lasts through this check will be gone before the hits land, so it is counted first.
            early = "check" in table.kit(occasion.who).awaits
            for each in reversed(occasion.singly()):
                table.stack.append(Striking(self, each, tuple(self.lines(table, each)) if early else ()))
        elif "response" in table.index.channels:
            for each in reversed(occasion.singly()):
                opened(table, "miss", each)

    def lines(self, table: Table, occasion: Occasion) -> list[Line]:
        """The attacker's side of the damage to one target: Greens, rating and bonuses."""
        lines = [Line(_GREENS, occasion.greens), Line(self.weapon, self.rating)]
        if found := adjustments(table, "damage", occasion.who, occasion):
            lines += lines_from(table, occasion.who, occasion.greens + self.rating, found)
        return lines


@saved_as("striking")
@attrs.frozen
class Striking(Frame):
    """One of several targets waits for the hits on those before it to be settled."""

    strike: Strike
    occasion: Occasion
    lines: tuple[Line, ...] = ()

    def run(self, table: Table) -> None:
        lines = list(self.lines) or self.strike.lines(table, self.occasion)
        hit(table, self.occasion.targets[0], self.occasion, lines)
