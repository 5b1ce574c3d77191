"""Who is there: who can act, who takes part, and who stands with or against whom."""

from collections.abc import Iterator

from fortune_engine.errors import say
from fortune_engine.game.model.character import Character
from fortune_engine.game.stack.table import Table


def absence(table: Table, who: str) -> str | None:
    """Why nothing can happen to someone, if that is so."""
    if (character := table.characters[who]).dead:
        return say("{who} is dead.", who=table.ref(who))
    if character.away:
        return say("{who} is out of play until the encounter ends.", who=table.ref(who))
    if character.fled:
        return say("{who} has given up the fight, and is out of play until it ends.", who=table.ref(who))
    return None


def can_act(table: Table, who: str) -> bool:
    return table.characters[who].standing and not table.index.kits[who].helpless


def takes_part(table: Table, who: str) -> bool:
    """Whether they are in the encounter. Outside one, everyone takes part."""
    return table.encounter is None or who in table.encounter.fighters


def all_standing(table: Table) -> list[Character]:
    """All who stand in plain sight: within the encounter, if one is running."""
    present = map(table.characters.__getitem__, table.encounter.order) if table.encounter else table.values()
    return [c for c in present if c.standing and not c.hidden]


def acting_between(table: Table, first: str, last: str) -> Iterator[Character]:
    """Those in plain sight who can act, and whose turns come after the one's and before the other's."""
    if table.encounter and {first, last} <= table.encounter.fighters:
        coming = (table.encounter.order * 2)[table.encounter.order.index(first) + 1 :]
        for who in coming[: coming.index(last)]:
            if can_act(table, who) and not table[who].hidden:
                yield table[who]


def around(table: Table, who: str, *, allies: bool) -> list[Character]:
    """Someone's allies, or foes, among `all_standing`."""
    side = table[who].side
    return [c for c in all_standing(table) if (c.side == side) == allies and c.id != who]


def opponents(table: Table, who: str) -> list[Character]:
    """Whom someone has to beat. Those whom their side controls come last, but must fall too (X2)."""
    return opponents_among(all_standing(table), table[who])


def opponents_among(standing: list[Character], me: Character) -> list[Character]:
    side = me.side
    against = [c for c in standing if c.own_side != side and c.id != me.id]
    return [c for c in against if c.side != side] or against
