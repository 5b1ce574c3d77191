"""What must recharge before it is used again. An item's recharge belongs to that copy (S3)."""

from functools import partial
from typing import NamedTuple

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.game.effects.effect_context import number_for
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.effects.stat_changes import modified
from fortune_engine.game.effects.trigger_firing import Limit, Origin
from fortune_engine.game.model.character import Spent, all_spent, times_spent, with_item, with_numbers
from fortune_engine.game.model.kit import Granted, Offered
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.durations import BY_TURNS, FLEETING, Until
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.names import Ref


class Charge(NamedTuple):
    """Something of a character's that works `uses` times, each of which is then spent `until` its time.

    Attributes:
        slot: The item that has it.
        shared: What anyone on their side has spent counts.
    """

    who: str
    ref: Ref
    slot: int | None
    until: int | Until
    uses: int
    shared: bool = False

    def left(self, table: Table) -> int:
        if self.shared:
            side = (c for c in table.values() if c.side == table[self.who].side)
            return self.uses - sum(each.id == self.ref.id for c in side for each in all_spent(c))
        return self.uses - times_spent(table[self.who], self.ref.id, self.slot)

    def check(self, table: Table) -> None:
        if self.left(table) <= 0:
            message = say("{ability} is spent, and has yet to recharge.", ability=self.ref)
            raise IllegalMoveError(message, code="cannot-afford")

    def spend(self, table: Table) -> None:
        # Outside an encounter there are no turns to wait for.
        until = "action" if table.encounter is None and self.until in (0, *BY_TURNS) else self.until

        def more(spent: tuple[Spent, ...]) -> tuple[Spent, ...]:
            return tuple(sorted([*spent, Spent(self.ref.id, until, self.uses)], key=lambda each: each.id))

        character = table[self.who]
        if self.slot is None:
            store = partial(refit, table) if until in FLEETING else table.put
            store(with_numbers(character, spent=more(character.spent)))
        else:
            item = character.gear[self.slot]
            refit(table, with_item(character, self.slot, attrs.evolve(item, spent=more(item.spent))))


def charge_of(table: Table, who: str, offer: Granted[Offered]) -> Charge | None:
    effect, source = offer.effect, offer.source
    if effect.recharge is None:
        return None
    uses = number_for(table, who, source, Occasion(who), effect.uses)
    return _modified(
        table, Charge(who, offer.ref, source.slot, effect.recharge, uses, effect.shared), offer.cause
    )


def charges_of(table: Table, who: str, offer: Granted[Offered], targets: tuple[str, ...]) -> list[Charge]:
    """All that one use spends: its one charge, or that for each of the `targets`."""
    if (charge := charge_of(table, who, offer)) is None:
        return []
    if not (offer.effect.per_target and targets):
        return [charge]
    name = offer.ref.name
    return [
        charge._replace(ref=Ref(f"{offer.ref.id}/{each}", f"{name} on {table.ref(each)}")) for each in targets
    ]


def _modified(table: Table, charge: Charge, tags: tuple[str, ...]) -> Charge:
    """The stat `recharge` counts turns, so it leaves alone what waits for a time."""
    who, until, occasion = charge.who, charge.until, Occasion(charge.who, tags, slot=charge.slot)
    if isinstance(until, int):
        until = max(0, min(MAX_NUMBER, modified(table, "recharge", who, occasion, until)))
    return charge._replace(until=until, uses=modified(table, "uses", who, occasion, charge.uses))


def charge_within(table: Table, origin: Origin, limit: Limit) -> Charge:
    """That of a trigger or an option. Its item may only be in use, and not be what has it."""
    content, gear, slot = origin.holding or origin.source.id, table[origin.who].gear, origin.slot
    item = gear[slot] if slot is not None and slot < len(gear) else None
    owned = item and content in (item.id, *(status.id for status in item.conditions))
    ref = Ref(f"{origin.source.id}/{limit.key}", origin.source.name)
    return _modified(
        table,
        Charge(origin.who, ref, slot if owned else None, limit.recharge, limit.uses, limit.shared),
        origin.cause,
    )
