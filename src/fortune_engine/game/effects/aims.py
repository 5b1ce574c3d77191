"""Whom a consequence befalls, and whether it would change anything. The rules register what each one does."""

from functools import singledispatch

from fortune_engine.flavor.action_consequences import ExtraAction
from fortune_engine.flavor.consequences import (
    AddCondition,
    ChangeFortune,
    Consequence,
    LiftCondition,
    RestoreHealth,
    Summon,
)
from fortune_engine.flavor.sheet_consequences import Cleanse, TakeControl
from fortune_engine.game.effects.firing import Origin, Step
from fortune_engine.game.effects.presence import absence, all_standing, around
from fortune_engine.game.effects.secrets import reveal
from fortune_engine.game.model.character import NPCS, PLAYERS
from fortune_engine.game.stack.asker import is_secret
from fortune_engine.game.stack.table import Deed, Table


def recipients(table: Table, origin: Origin, consequence: Consequence) -> list[str]:
    match consequence.aim:
        case "self":
            return [origin.who]
        case "target":
            return list(origin.targets)
        case "actor":
            return [origin.actor or origin.who]
        case "summons":
            return [c.id for c in table.values() if c.summoner == origin.who]
        case "allies" | "foes" as aim:
            return [other.id for other in around(table, origin.who, allies=aim == "allies")]
        case aim:
            return [
                c.id
                for c in all_standing(table)
                if aim in ("everyone", PLAYERS if c.side == PLAYERS else NPCS)
            ]


def carry_out(table: Table, frame: Step) -> None:
    """Carry a consequence out for its recipient, or first work out whom it is aimed at."""
    origin, consequence = frame.origin, frame.consequence
    if frame.recipient is None:
        table.stack += [
            Step(origin, consequence, who) for who in reversed(recipients(table, origin, consequence))
        ]
    elif deed := _plan(table, origin, consequence, frame.recipient):
        if table[origin.who].hidden and (frame.recipient != origin.who or isinstance(consequence, Summon)):
            reveal(table, origin.who)
        deed()


def could_change(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> bool:
    """Whether any of them would do anything, or might for all that whoever is asking knows (S2)."""
    return any(
        (is_secret(table[who]) and not _plain_to_see(each)) or _plan(table, origin, each, who)
        for each in consequences
        for who in recipients(table, origin, each)
    )


def _plain_to_see(consequence: Consequence) -> bool:
    """Whether anyone at the table could tell if it would change an NPC."""
    if isinstance(consequence, AddCondition | LiftCondition):
        return consequence.gear is None
    return isinstance(consequence, RestoreHealth | Cleanse | ChangeFortune | TakeControl | ExtraAction)


def _plan(table: Table, origin: Origin, consequence: Consequence, who: str) -> Deed | None:
    return None if absence(table, who) else plan_consequence(consequence, table, origin, who)


@singledispatch
def plan_consequence(consequence: Consequence, table: Table, origin: Origin, who: str) -> Deed | None:
    """What a consequence does to one character, or `None` if it changes nothing. Missing content is inert."""
    raise NotImplementedError(f"{type(consequence).__name__} has no plan.")
