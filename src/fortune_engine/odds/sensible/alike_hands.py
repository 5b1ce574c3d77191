"""Which hands of cards come to the same, so that looking ahead need follow only one of them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import attrs

from fortune_engine.game.rules.hands import Drawing, Hand, Terms
from fortune_engine.game.stack.questions import Outcome
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.cards import (
    MAJOR_FAILURE,
    MAJOR_SUCCESS,
    Deck,
    deal,
    hand_size,
    keep,
    possible_hands,
)
from fortune_engine.mechanics.fortune import pool_earned
from fortune_engine.mechanics.rng import Rng
from fortune_engine.odds.sensible.what_effects_read import minds_cards

# The budget. Where a draw has more hands than this, a few stand for them all.
_MOST_HANDS, _SAMPLED = 120, 24
# In a check that follows from another, more Greens than this count as one case.
_LATER_GREENS = 2


def cards_are_minded(table: Table) -> bool:
    """Whether some effect on the table asks more of a hand than what it earns, and its Greens."""
    lookup = table.rules._lookup
    return "total" in table.index.channels or any(minds_cards(lookup, k) for k in table.index.kits.values())


def unalike_hands(table: Table, terms: Terms, *, later: bool) -> list[tuple[Outcome, int]]:
    """The commonest hand of all that come to the same, with their number. A `later` check has fewer cases."""
    me = table[terms.occasion.who]
    draw = terms.deck_at(table), terms.count, terms.advantage, terms.bonus, table.house.ties_succeed
    return _hands(*draw, cards_are_minded(table), later, not me.npc, bool(me.luck))


@lru_cache(maxsize=512)
def _hands(
    deck: Deck,
    count: int,
    advantage: int,
    bonus: int,
    ties: bool,
    exact: bool,
    later: bool,
    earns: bool,
    lucky: bool,
) -> list[tuple[Outcome, int]]:
    size = hand_size(deck, count, advantage)
    hands = list(islice(possible_hands(deck, size), _MOST_HANDS + 1))
    if len(hands) > _MOST_HANDS:
        hands = [(deal(Rng(seed), deck, size)[0], 1) for seed in range(_SAMPLED)]
    first, ways = dict[object, Outcome](), Counter[Outcome]()
    for hand, number in sorted(hands, key=lambda each: -each[1]):
        kept = sorted(keep(hand, count, advantage)[0])
        total = sum(kept) + bonus
        # With Luck, a Major card that goes the way of the total may be a critical.
        critical = bool(lucky and total and (MAJOR_SUCCESS if total > 0 else MAJOR_FAILURE) in kept)
        result = _plain_total(total, ties)
        case = min(result, _LATER_GREENS) if later else (result, earns and _earns_good(kept))
        ways[first.setdefault(tuple(kept) if exact else (case, critical), hand)] += number
    return list(ways.items())


def _plain_total(total: int, ties: bool) -> int:
    """All failures are alike."""
    return total if total > 0 or (ties and total == 0) else -1


def _earns_good(cards: Sequence[int]) -> bool:
    """Bad fortune has no price in sensible play."""
    return pool_earned(sum(cards)) == "good"


def plainest(frame: Frame, minded: bool, ties: bool) -> Frame:
    """What stands for a check on which nothing more will be spent. The cards may be `minded`."""
    if isinstance(frame, Drawing):
        return Drawing(frame.terms, kept=frame.kept)
    if not isinstance(frame, Hand):
        return frame
    if minded:
        return attrs.evolve(frame, used=(), rerolled=False)
    card, terms = MAJOR_SUCCESS * _earns_good(frame.cards), attrs.evolve(frame.terms, advantage=0, bonus=0)
    shift = _plain_total(frame.total, ties) - card
    return attrs.evolve(frame, terms=terms, cards=(card,), shift=shift, bought=0, used=(), rerolled=False)
