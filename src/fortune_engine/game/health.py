"""Getting health back (H1)."""

from fortune_engine.game.events import Healed, Woke
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Table
from fortune_engine.game.triggers import fire
from fortune_engine.mechanics.values import changed


def lost_health(table: Table, who: str) -> int:
    character = table[who]
    return 0 if character.dead or character.away else character.max_health - character.health


def restore_health(table: Table, who: str, amount: int, occasion: Occasion) -> None:
    """Never above the maximum. Any health at all wakes the incapacitated."""
    character = table[who]
    if (gained := min(amount, lost_health(table, who))) > 0:
        table.put(changed(character, health=character.health + gained, ignoring_wound=False))
        table.tell(Healed, table.ref(who), gained, character.health + gained)
        if character.incapacitated:
            table.tell(Woke, table.ref(who))
        fire(table, "healed", who, occasion)
