"""An attack whose check is over hits each target (K1, K6). `damage` takes it from there."""

from fortune_engine.events import Line
from fortune_engine.game.effects.stat_changes import adjustments, lines_from, total_of
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.damage import hardened, hit
from fortune_engine.game.rules.hands import Purpose
from fortune_engine.game.rules.interruptions import opened
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as

_GREENS = Ref("greens", "Greens")
_OF_AN_ATTACK = ("attack-made", "attacked", "miss-dealt", "miss-taken")


@saved_as("strike")
@inner_value
class Strike(Purpose):
    """A check that succeeds hits each target, in the order named."""

    weapon: Ref
    rating: int
    extra: tuple[Line, ...] = ()

    def follow(self, table: Table, occasion: Occasion) -> None:
        channels = table.index.channels
        if not channels.isdisjoint(_OF_AN_ATTACK):
            _announce(table, occasion)
        if occasion.succeeded and len(occasion.targets) == 1:
            lines = self.lines(table, occasion)
            hit(
                table,
                occasion.targets[0],
                hardened(table, occasion) if "irreducible" in channels else occasion,
                lines,
            )
        elif occasion.succeeded:
            # What lasts through this check will be gone before the hits land, so it is counted first.
            early = "check" in table.kit(occasion.who).awaits
            for each in reversed(occasion.singly()):
                lines = self.lines(table, each) if early else []
                table.stack.append(Striking(self, hardened(table, each), tuple(lines)))
        elif "response" in channels:
            for each in reversed(occasion.singly()):
                opened(table, "miss", each)

    def lines(self, table: Table, occasion: Occasion) -> list[Line]:
        """The attacker's side of the damage to one target: Greens, rating and bonuses."""
        lines = [Line(_GREENS, occasion.greens), Line(self.weapon, self.rating), *self.extra]
        found = adjustments(table, "damage", occasion.who, occasion)
        if "all-damage" in table.index.channels:
            found += adjustments(table, "all-damage", occasion.who, occasion)
        if found:
            lines += lines_from(table, occasion.who, total_of(lines), found)
        return lines


def _announce(table: Table, attack: Occasion) -> None:
    """These happen once the hits are settled."""
    fire(table, "attack-made", attack.who, attack)
    for each in reversed(attack.singly()):
        fire(table, "attacked", each.targets[0], each)
        if not attack.succeeded:
            fire(table, "miss-dealt", each.who, each)
            fire(table, "miss-taken", each.targets[0], each)


@saved_as("striking")
@inner_value
class Striking(Frame):
    """One of several targets waits for the hits on those before it to be settled."""

    strike: Strike
    occasion: Occasion
    lines: tuple[Line, ...] = ()

    def run(self, table: Table) -> None:
        lines = list(self.lines) or self.strike.lines(table, self.occasion)
        hit(table, self.occasion.targets[0], self.occasion, lines)
