"""Racing orders: which to try in the next trials, when to stop, and which have won.

It knows nothing of fights, so that it can be measured on made-up trials whose truth is known.
"""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from fortune_engine.odds.simulated.batches import BATCH
from fortune_engine.odds.simulated.search_tuning import SEARCH_TUNED, SearchTuning
from fortune_engine.odds.simulated.standings import Entrant, Given, Standings, chance_at

FEWEST_TRIALS, MOST_TRIALS = 100, 1_000
# Each look at the standings takes time, so they come more seldom as the trials add up.
_FIRST_LOOK, _GROWTH = 50, 1.1

T = TypeVar("T", covariant=True)


class Slot(NamedTuple, Generic[T]):
    """Orders that exclude each other, such as whom to go for. The first is to have none of them."""

    side: str
    orders: Sequence[T]


class Trial(NamedTuple):
    """One fight.

    Attributes:
        given: For each slot, the place of the order that it had.
        heeded: For each slot, whether that changed a move.
        scores: For each side, from about 0 for a loss to 1 for a win, less the luck of the cards.
    """

    given: Given
    heeded: Sequence[bool]
    scores: dict[str, float]
    steps: int


Racing = list[list[int]]
"""For each slot, the places of the orders that are being tried.

The leader's stands twice, which keeps the trials like the fight that will be played.
"""


def race(
    slots: Sequence[Slot[object]],
    play: Callable[[Racing, int], list[Trial]],
    budget: int,
    tuning: SearchTuning = SEARCH_TUNED,
) -> Given:
    """The best order in each slot, given the others. `play` plays on to so many trials, and gives them all.

    An order that could hardly beat its leader sits out, unless later trials or other leaders bring it back.
    """
    racing, leaders = [list(range(len(slot.orders))) for slot in slots], (0,) * len(slots)
    trials: list[Trial] = []
    of_side = {slot.side: Standings([each.side == slot.side for each in slots], tuning) for slot in slots}
    course = _Course(slots, of_side, tuning)
    while slots and (end := _next_look(trials, budget, tuning)):
        trials = play(racing, end)
        heeded = dict(_shares_heeded(slots, trials))
        for side, standings in of_side.items():
            standings.fit([(trial.given, trial.scores[side]) for trial in trials], heeded)
        leaders = course.settled(leaders)
        if rivals := list(course.hopeful(leaders)):
            racing = [[*sorted(set(places)), places[0]] for places in zip(leaders, *rivals, strict=True)]
        elif end >= FEWEST_TRIALS:
            break
    return leaders


def _next_look(trials: list[Trial], budget: int, tuning: SearchTuning) -> int | None:
    """At how many trials to look again, if the budget allows any more."""
    if not trials:
        return _FIRST_LOOK if budget >= FEWEST_TRIALS else None
    affordable = max(tuning.always_afforded, tuning.most_steps / (1 + fmean([each.steps for each in trials])))
    end = int(min(budget, MOST_TRIALS, affordable, len(trials) * _GROWTH + BATCH)) // BATCH * BATCH
    return end if end > len(trials) else None


def _shares_heeded(slots: Sequence[Slot[object]], trials: list[Trial]) -> Iterator[tuple[Entrant, float]]:
    for slot, each in enumerate(slots):
        for place in range(1, len(each.orders)):
            heeded = [trial.heeded[slot] for trial in trials if trial.given[slot] == place]
            yield (slot, place), fmean([True, *heeded])


class _Course(NamedTuple):
    """Picks the leaders and their rivals, by each side's standings."""

    slots: Sequence[Slot[object]]
    of_side: dict[str, Standings]
    tuning: SearchTuning

    def _rivals(self, given: Given, side: str) -> list[Given]:
        """A side may change one order, or drop all its orders for one."""
        ours = [slot for slot, each in enumerate(self.slots) if each.side == side]
        bare = tuple(0 if slot in ours else place for slot, place in enumerate(given))
        changed = (
            (*start[:slot], place, *start[slot + 1 :])
            for start in (given, bare)
            for slot in ours
            for place in range(len(self.slots[slot].orders))
        )
        return [each for each in dict.fromkeys(changed) if each != given]

    def settled(self, given: Given) -> Given:
        """The change that gains its side most is made, again and again.

        If each plan has an answer that beats it, that goes round. Then it takes the least beaten on its way.
        """
        beaten_by: dict[Given, float] = {}
        while given not in beaten_by:
            gain, better = max([(0.0, given), *self._gains(given)])
            beaten_by[given], given = gain, better
        return min(beaten_by, key=beaten_by.__getitem__)

    def _gains(self, given: Given) -> Iterator[tuple[float, Given]]:
        for side, standings in self.of_side.items():
            now = self._merit(standings, given)
            yield from ((self._merit(standings, each) - now, each) for each in self._rivals(given, side))

    def _merit(self, standings: Standings, given: Given) -> float:
        return standings.log_odds(given) - self.tuning.least_lead * sum(map(bool, given))

    def hopeful(self, leaders: Given) -> Iterator[Given]:
        """The rivals that may yet beat them."""
        for side, standings in self.of_side.items():
            won = chance_at(standings.log_odds(leaders))
            least = self.tuning.worth_finding / max(won * (1 - won), self.tuning.least_closeness)
            rivals = self._rivals(leaders, side)
            yield from (each for each in rivals if standings.lead(each, leaders).promise > least)
