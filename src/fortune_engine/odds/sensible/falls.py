"""What a fighter's fall may set off, at once or soon after. It may be avenged, or undone."""

from collections.abc import Collection

from fortune_engine.events import Line
from fortune_engine.game.effects.bound_conditions import bearers
from fortune_engine.game.effects.conditions import placed_statuses
from fortune_engine.game.effects.trigger_firing import is_heard
from fortune_engine.game.model.character import as_if_fallen, with_numbers
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.damage import hit
from fortune_engine.game.rules.wounds import Falling
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.changes import stamina_of
from fortune_engine.odds.sensible.look_ahead import WHILE_DOWN, Endings, pass_turns, run_on
from fortune_engine.odds.sensible.third_parties import minds_others, reaches_others

# The budget: for so many of their turns, the fallen are watched for a sign of rising.
_TURNS_DOWN = 3


def is_heeded(table: Table, who: str) -> bool:
    return bool(_heeding(table, who) or table.kit(who).triggers.keys() & {"down", *WHILE_DOWN})


def _heeding(table: Table, who: str) -> list[str]:
    kits = table.index.kits.items()
    return [id for id, kit in kits if id != who and (reaches_others(kit) or minds_others(kit))]


def pass_a_round(who: str, table: Table) -> None:
    """For the others who would heed their fall."""
    for each in _heeding(table, who):
        pass_turns(each, table, 1)


def fall(who: str, table: Table) -> None:
    """They fall, and then that round passes, and their next turns."""
    table.put(as_if_fallen(table[who]))
    pass_a_round(who, table)
    table.stack.append(Falling(who, Occasion(who)))
    # The fall of the last of a side ends the fight.
    if any(c.standing and c.own_side == table[who].own_side for c in table.values()):
        lie_there(who, table)


def lie_there(who: str, table: Table) -> None:
    """Their turns pass, until they rise or something hangs on chance."""
    for _ in range(_TURNS_DOWN if is_heard(table, "turn-down", who) else 0):
        run_on(table)
        waiting, table.stack = table.stack, []
        if who in table and table[who].incapacitated:
            pass_turns(who, table, 1)
        table.stack += waiting
        if waiting:
            return


def upholds(table: Table, giver: str, ids: Collection[str]) -> bool:
    """Whether someone else has a condition that is tied to them, or has one of these `ids`."""
    others = (c for c in (table.values() if ids else map(table.__getitem__, bearers(table))) if c.id != giver)
    statuses = (status for c in others for _, status in placed_statuses(c))
    return any(status.id in ids or (status.tie and status.giver == giver) for status in statuses)


def strike_down(who: str, table: Table) -> None:
    """A heavy blow hurts them, and then they are put down. What the fall itself sets off is left out."""
    harm = stamina_of(table[who])
    table.put(with_numbers(table[who], health=table[who].health + 1))
    hit(table, who, Occasion(who), [Line(table.ref(who), harm)], direct=True)
    run_on(table)
    if who in table:
        table.put(as_if_fallen(table[who]))


def chance_to_stand(who: str, ended: Endings) -> float:
    return sum(chance for chance, end in ended if who in end and end[who].standing)
