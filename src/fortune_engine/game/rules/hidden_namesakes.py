"""A newcomer in plain sight takes the first free id, and a hidden NPC who had it is renumbered (S2)."""

from collections.abc import Sequence
from typing import Any

import attrs

from fortune_engine.events import Renumbered
from fortune_engine.game.model.character import Character, with_statuses
from fortune_engine.game.model.numbering import renumbered
from fortune_engine.game.stack.rewriting import NAMING, rewritten
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.annotations import fields_of
from fortune_engine.mechanics.names import Ref

_NAMING = NAMING | {"owner", "giver", "givers", "summoner", "master", "order", "late"}


def in_the_way(table: Table, newcomers: Sequence[Character]) -> list[str]:
    return [c.id for c in newcomers if not c.hidden and c.id in table and table[c.id].hidden]


def make_way(table: Table, newcomers: Sequence[Character]) -> None:
    taken, moved = {*table, *(each.id for each in newcomers)}, {}
    for who in in_the_way(table, newcomers):
        moved[who] = renumbered(table[who], taken)
        taken.add(moved[who].id)
    if not moved:
        return
    before, ids = {who: table.ref(who) for who in moved}, {who: npc.id for who, npc in moved.items()}

    def now(named: Any) -> Any:
        return tuple(map(now, named)) if isinstance(named, tuple) else ids.get(named, named)

    def follow(part: Any) -> Any:
        if isinstance(part, Ref):
            return Ref(ids[part.id], moved[part.id].name, True) if part == before.get(part.id) else part
        fields = (field.name for field in fields_of(type(part)) if field.name in _NAMING)
        return attrs.evolve(part, **{name: now(getattr(part, name)) for name in fields})

    sheets = (with_statuses(follow(moved.get(c.id, c)), follow) for c in table.values())
    table.characters = {c.id: attrs.evolve(c, thrall=rewritten(c.thrall, follow)) for c in sheets}
    table.stack[:] = rewritten(tuple(table.stack), follow)
    table.encounter = rewritten(table.encounter, follow)
    table.envelope.results = rewritten(table.envelope.results, follow)
    table.paid, table.surprised = (
        tuple(sorted((now(who), it) for who, it in table.paid)),
        now(table.surprised),
    )
    table.recast()
    for who, ref in before.items():
        table.tell(Renumbered, table.ref(ids[who]), ref)
