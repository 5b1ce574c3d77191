"""Racing orders: which to try in the next trials, when to stop, and which have won.

It knows nothing of fights, so that it can be measured on made-up trials whose truth is known.
"""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from fortune_engine.odds.simulated.batches import BATCH
from fortune_engine.odds.simulated.search_tuning import SEARCH_TUNED, SearchTuning
from fortune_engine.odds.simulated.standings import Belief, Entrant, standings

FEWEST_TRIALS, MOST_TRIALS, _FIRST_LOOK = 100, 1_000, 50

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

    given: Sequence[int]
    heeded: Sequence[bool]
    scores: dict[str, float]
    steps: int


Racing = list[list[int]]
"""For each slot, the places of the orders that are still being tried."""


def race(
    slots: Sequence[Slot[object]],
    play: Callable[[Racing, int], list[Trial]],
    budget: int,
    tuning: SearchTuning = SEARCH_TUNED,
) -> list[int]:
    """The place of the best order in each slot. `play` plays on to so many trials, and gives them all.

    An order that could hardly beat the leader sits out, unless later trials bring it back.
    """
    racing, leaders = [list(range(len(slot.orders))) for slot in slots], [0] * len(slots)
    trials: list[Trial] = []
    decisive: dict[int, int] = {}
    while any(each[1:] for each in racing) and (end := _next_look(trials, budget, decisive, tuning)):
        trials = play(racing, end)
        found = _standings(slots, trials, decisive, tuning)
        if (now := _decisive(found, tuning)) != decisive:
            found = _standings(slots, trials, decisive := now, tuning)
        leaders = [_leader(each, tuning) for each in found]
        won = fmean([trial.scores[slots[0].side] for trial in trials[end // 4 :]])
        least = tuning.worth_finding / max(won * (1 - won), tuning.least_closeness)
        racing = [_hopeful(each, least) for each in found]
    return leaders


def _next_look(
    trials: list[Trial], budget: int, decisive: dict[int, int], tuning: SearchTuning
) -> int | None:
    """At how many trials to look again, if the budget allows any more."""
    if not trials:
        return _FIRST_LOOK if budget >= FEWEST_TRIALS else None
    counted = sum(tuning.without_it if _lacking(trial, decisive) else 1 for trial in trials)
    affordable = int(len(trials) - counted + tuning.most_steps / (1 + fmean([t.steps for t in trials])))
    end = min(budget, MOST_TRIALS, max(FEWEST_TRIALS, min(affordable, len(trials) * 3 // 2))) // BATCH * BATCH
    return end if end > len(trials) else None


def _lacking(trial: Trial, decisive: dict[int, int]) -> set[int]:
    """The slots in which it did not have the decisive order."""
    return {slot for slot, order in decisive.items() if trial.given[slot] != order}


def _standings(
    slots: Sequence[Slot[object]], trials: list[Trial], decisive: dict[int, int], tuning: SearchTuning
) -> list[list[Belief]]:
    """What each order does for its own side."""
    lacking = [_lacking(trial, decisive) for trial in trials]

    def entrant(slot: int, order: int, ours: bool) -> Entrant:
        """An order can matter only in the share of its fights in which it changes a move."""
        numbers = [number for number, trial in enumerate(trials) if trial.given[slot] == order]
        share = (sum(trials[n].heeded[slot] for n in numbers) + 1) / (len(numbers) + 1) if order else 0.0
        prior = Belief(share * tuning.usual_loss * (-1 if ours else 1), (share * tuning.variation) ** 2)
        return Entrant({n: tuning.without_it if lacking[n] - {slot} else 1.0 for n in numbers}, prior)

    def for_side(side: str) -> list[list[Belief]]:
        entrants = [
            [entrant(place, order, slot.side == side) for order in range(len(slot.orders))]
            for place, slot in enumerate(slots)
        ]
        return standings([trial.scores[side] for trial in trials], entrants, tuning)

    by_side = {side: for_side(side) for side in dict.fromkeys(slot.side for slot in slots)}
    return [by_side[slot.side][place] for place, slot in enumerate(slots)]


def _leader(found: list[Belief], tuning: SearchTuning) -> int:
    return max(range(len(found)), key=lambda order: found[order].mean - (tuning.least_lead if order else 0))


def _decisive(found: list[list[Belief]], tuning: SearchTuning) -> dict[int, int]:
    leaders = ((slot, _leader(each, tuning), each) for slot, each in enumerate(found))
    return {slot: best for slot, best, each in leaders if each[best].mean - each[0].mean > tuning.decisive}


def _hopeful(found: list[Belief], least: float) -> list[int]:
    best = max(found, key=lambda each: each.mean)
    return [order for order, each in enumerate(found) if each is best or each.may_beat(best) > least]
