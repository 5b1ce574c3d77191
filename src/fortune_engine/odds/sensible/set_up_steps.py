"""One step of a set-up: what it gives, and the field once it has worked."""

from functools import partial
from typing import NamedTuple

from fortune_engine.odds.sensible.aiming import Aimed
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.changes import Prospects, prospects
from fortune_engine.odds.sensible.look_ahead import clocks_moved, do_in_turn, summoned
from fortune_engine.odds.sensible.probes import Probe
from fortune_engine.odds.sensible.what_effects_read import ANY_CONDITION, ANY_SUMMONS


class SetUp(NamedTuple):
    who: str
    aimed: Aimed

    @property
    def party(self) -> str:
        """To whom it is done."""
        return self.aimed.targets[0] if self.aimed.targets else self.aimed.reaching or self.who

    def probe(self, field: Battlefield) -> Probe:
        me, other = field.table[self.who], field.table[self.party]
        return field.probe(me, self.aimed.means, other, aimed=not self.aimed.reaching) or Probe()

    def given(self, probe: Probe) -> dict[str, set[str]]:
        """For each party, the ids of what it likely gives them, or moves. Clocks and summons are the mover's.

        What an attack does to its target is weighed with their worth, so only its maker's gains count here.
        """
        own = _ids_in(probe.own, paying=True)
        if self.aimed.means.attacks:
            return {self.who: own} if own else {}
        given = {self.party: _ids_in(probe.other, paying=False)}
        given[self.who] = own.union(dict(probe.clocks), [ANY_SUMMONS] * bool(probe.summoned))
        return {who: ids for who, ids in given.items() if ids}

    def done(self, field: Battlefield) -> tuple[Battlefield, float] | None:
        """The field once it has worked, and the tries that that takes on average."""
        if field.over_budget:
            return None
        table, parties, wanted = field.table, (self.who, self.party), self.given(self.probe(field))
        move, worked = self.aimed.means.at(self.who, self.aimed.targets), []
        for ending in field.endings(partial(do_in_turn, who=self.who, move=move), parties):
            sure = [(1.0, ending[1])]
            own, other = (prospects(table[who], sure) for who in parties)
            probe = Probe(own, other, summoned(table, sure), clocks=clocks_moved(table.clocks, sure))
            given = self.given(probe)
            if all(ids <= given.get(who, set()) for who, ids in wanted.items()):
                worked.append(ending)
        return (field.after(worked), 1 / sum(chance for chance, _ in worked)) if worked else None


def _ids_in(prospects: Prospects, *, paying: bool) -> set[str]:
    """What someone who is `paying` loses is only the price."""
    if not prospects.likeliest_sheet:
        return set()
    change = prospects.likeliest_sheet[0]
    return {
        *(id for _, status in change.added for id in (status.id, ANY_CONDITION)),
        *(id for id, points in change.counters if points > 0 or not paying),
        *(item.id for item in change.gained),
        *(each.id for _, each in change.recharged),
        *(f"uses {slot}" for slot, _ in change.uses if not paying),
    }
