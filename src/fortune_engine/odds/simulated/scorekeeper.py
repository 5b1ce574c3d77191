"""Keeping count of a simulated fight."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fortune_engine.events import AbilityUsed, Attacked, Chose, Treated
from fortune_engine.game.effects.presence import opponents
from fortune_engine.game.model.character import Character
from fortune_engine.game.rules.hands import Drawing
from fortune_engine.game.stack.questions import Chance
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import bare
from fortune_engine.odds.outcomes import Fact
from fortune_engine.odds.simulated.draw_log import DrawLog

# The events in which someone uses something, and which of their fields names it.
_USES: dict[object, int] = {Attacked: 2, AbilityUsed: 1, Treated: 2, Chose: 1}
# Which field holds the targets.
_AIMS: dict[object, int] = {Attacked: 1, AbilityUsed: 2}


class Scorekeeper:
    """Looks on at a table. It notices who falls and rises, so that no move has to look over the whole cast.

    Attributes:
        changed: Those who have fallen, risen, joined or left since it was last cleared. At first, everyone.
        log: Its draws so far.
        deeds: The damage that each has "dealt" and "taken", and how often they "used" each thing.
            Also the foe at whom each "opened", which is `None` if their first move on foes was at several.
    """

    def __init__(self, table: Table) -> None:
        self.table, table.onlooker = table, self
        self.changed, self.log = set(table), DrawLog(table)
        self.deeds = Counter[Fact]()
        self._opened: set[str] = set()
        self._givers: dict[tuple[str, str], list[str]] = {}
        self._foes: dict[str, list[str]] = {}

    def note_sheet(self, new: Character) -> None:
        old = self.table.characters.get(new.id)
        self.log.stale[new.id] = None
        if old is None or old.standing != new.standing or old.side != new.side or old.hidden != new.hidden:
            self.changed.add(new.id)
            if new.standing:
                self._foes = {}
            for foes in self._foes.values():
                with suppress(ValueError):
                    foes.remove(new.id)

    def note_event(self, event: object, fields: tuple[Any, ...]) -> None:
        if event in _USES:
            who, used = fields[0].id, fields[_USES[event]]
            if event is not Chose or self._is_a_use(who, used.id):
                self.deeds["used", (who, used.name)] += 1
            if who not in self._opened and (aim := _AIMS.get(event, len(fields))) < len(fields):
                self._note_opening(who, [ref.id for ref in fields[aim]])

    def _note_opening(self, who: str, targets: list[str]) -> None:
        if foes := [each for each in targets if self.table[each].side != self.table[who].side]:
            self._opened.add(who)
            self.deeds["opened", (who, None if foes[1:] else foes[0])] += 1

    def _is_a_use(self, who: str, source: str) -> bool:
        """A choice within an ability or a reaction, their own or another's, is part of that one use.

        So is one that another fighter hands them, which goes by that fighter's name.
        """
        if bare(source) in self.table and all(id != source for _, id in self.table.kit(who).holdings):
            return False
        kits = self.table.kit(who), *self.table.index.kits.values()
        return not any(source in kit.ability_names or source in kit.reaction_names for kit in kits)

    def note_gift(self, giver: str, cause: tuple[str, ...], bearer: str, gift: str) -> None:
        key, giver = (bearer, bare(gift)), next(self._behind(giver, cause), giver)
        self._givers[key] = [giver, *(each for each in self._givers.get(key, ()) if each != giver)]

    def _behind(self, who: str, cause: tuple[str, ...]) -> Iterator[str]:
        """What a condition or a counter does unasked is its givers' doing, the latest first."""
        for tag in () if "ability" in cause else cause:
            yield from self._givers.get((who, tag), ())

    def note_harm(self, dealer: str, cause: tuple[str, ...], victim: str, lost: int) -> None:
        """Harm to one's own side is dealt by nobody."""
        self.deeds["taken", victim] += lost
        table, dealers = self.table, (*self._behind(dealer, cause), dealer)
        masters = (self._master_of(table[who]) for who in dealers if who in table)
        if foe := next((who for who in masters if table[who].own_side != table[victim].own_side), None):
            self.deeds["dealt", foe] += lost

    def _master_of(self, fighter: Character) -> str:
        """Whoever summoned or controls them, and so on up. Two may control each other."""
        chain, table = [fighter.id], self.table
        while above := fighter.thrall.master if fighter.thrall else fighter.summoner:
            if above in chain or above not in table or table[above].side != fighter.side:
                break
            fighter = table[above]
            chain.append(above)
        return chain[-1]

    def contested(self) -> bool:
        """A quick test of whether two sides still stand. After `False`, the caller must look at everyone."""
        return any(
            self.foes_of(foes[0])
            for foes in list(self._foes.values())
            if foes and not self.table[foes[0]].thrall
        )

    def note_chance(self, question: Chance, answer: tuple[int, ...]) -> None:
        if isinstance(question, Drawing) and not question.kept:
            self.log.note(self.table, question.terms, answer)

    def foes_of(self, who: str) -> list[str]:
        fighter = self.table[who]
        if fighter.thrall:
            return [foe.id for foe in opponents(self.table, who)]
        if not self._foes.get(side := fighter.side):
            self._foes[side] = [foe.id for foe in opponents(self.table, who)]
        return self._foes[side]
