"""Getting health back (H1), and temporary health (X1)."""

import attrs

from fortune_engine.events import Healed, TemporaryHealthChanged, Woke
from fortune_engine.game.effects.about_to_happen import Impending, happen
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import with_numbers
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as


def lost_health(table: Table, who: str) -> int:
    character = table[who]
    return (
        0 if character.dead or character.away or character.fled else character.max_health - character.health
    )


def restore_health(table: Table, who: str, amount: int, occasion: Occasion) -> None:
    if amount > 0 and lost_health(table, who):
        happen(table, "before-healed", Restoring(who, occasion, amount))


@saved_as("restoring")
@inner_value
class Restoring(Impending):
    """Health that is about to come back."""

    def land(self, table: Table) -> None:
        _restore(table, self.recipient, self.amount, self.occasion)


def _restore(table: Table, who: str, amount: int, occasion: Occasion) -> None:
    """Never above the maximum. Any health at all wakes the incapacitated."""
    character = table[who]
    if (gained := min(amount, lost_health(table, who))) > 0:
        table.put(with_numbers(character, health=character.health + gained, ignoring_wound=False))
        table.tell(Healed, table.ref(who), gained, character.health + gained)
        if character.incapacitated:
            table.tell(Woke, table.ref(who))
        if not table.index.channels.isdisjoint(("healed", "healing-given")):
            occasion = attrs.evolve(occasion, amount=gained)
            if occasion.who != who:
                fire(table, "healing-given", occasion.who, occasion)
            fire(table, "healed", who, occasion)


def set_temporary_health(table: Table, who: str, points: int, source: str | None) -> None:
    change = points - table[who].temporary_health
    table.put(with_numbers(table[who], temporary_health=points, temporary_source=source if points else None))
    table.tell(TemporaryHealthChanged, table.ref(who), change, points)


def past_temporary_health(table: Table, who: str, damage: int) -> int:
    """Temporary health is lost first (X1). This gives the damage that is left."""
    character = table[who]
    if lost := min(damage, character.temporary_health):
        set_temporary_health(table, who, character.temporary_health - lost, character.temporary_source)
    return damage - lost
