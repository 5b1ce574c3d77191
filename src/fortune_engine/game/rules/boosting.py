"""Giving a passing bonus or penalty. It is held as an invented condition, and ends as any other does."""

from functools import partial
from zlib import crc32

from fortune_engine.flavor.boosts import Bonus, Boost
from fortune_engine.flavor.homebrew import Homebrew
from fortune_engine.game.effects.bound_conditions import bound
from fortune_engine.game.effects.conditions import add_condition, outlasts, status_of, turns_given
from fortune_engine.game.effects.consequence_targets import amount_of, might_be_among, plan_consequence
from fortune_engine.game.effects.trigger_firing import Origin
from fortune_engine.game.model.character import Status
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.limits import MAX_LIST


def _name(boost: Boost, table: Table, origin: Origin) -> str:
    """Conditions are plain to see, and what an NPC has on its sheet is not (S2)."""
    if boost.name or not table[origin.who].npc:
        return boost.name or origin.source.name
    hinders = boost._modifier._gains == {-1 if boost.reach in ("self", "allies") else 1}
    return "Penalty" if hinders else "Bonus"


@plan_consequence.register
def _boost(boost: Boost, table: Table, origin: Origin, who: str) -> Deed | None:
    against = tuple(might_be_among(table, origin, boost.against)) if boost.against else ()
    amounts = tuple((way, amount_of(table, origin, who, amount)) for way, amount in boost._amounts.items())
    if (boost.against and not against) or amounts == (("add", 0),) or len(table[who].conditions) >= MAX_LIST:
        return None
    kind = origin.source.name, boost.stat, boost.card, boost.reach, *boost.situation
    apart = (*against, *([f"from {origin.who}"] if boost.as_long_as or boost.counted_by == "giver" else []))
    key = "-".join(f"{crc32(' '.join(map(str, each)).encode()):08x}" for each in (kind, apart) if each)
    bonus = Bonus(key, boost.stat, amounts, boost.card, boost.reach, against)
    held = Homebrew(_name(boost, table, origin), boost.situation, bonus=bonus)
    turns = amount_of(table, origin, who, boost.turns or 0)
    lasts = turns_given(table, origin, who, table.rules.find("condition", held), turns)
    status = bound(Status(held.id, lasts, homebrew=held, until=boost.until), boost, origin)
    if outlasts(status_of(table[who], None, status.id), status):
        return None
    return partial(add_condition, table, who, None, status)
