"""Which hands of cards come to the same, so that looking ahead need follow only one of them."""

from collections import Counter
from functools import lru_cache
from itertools import islice, repeat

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
_EARNING = {"good": MAJOR_SUCCESS, "bad": MAJOR_FAILURE, None: 0}


def cards_are_minded(table: Table) -> bool:
    """Whether some effect on the table asks more of a hand than what it earns, and its Greens."""
    kits = table.index.kits.values()
    return "total" in table.index.channels or any(map(minds_cards, repeat(table.rules._lookup), kits))


def unalike_hands(table: Table, terms: Terms) -> list[tuple[Outcome, int]]:
    """One hand for all that come to the same, with their number."""
    me = table[terms.occasion.who]
    draw = terms.deck_at(table), terms.count, terms.advantage
    return _hands(*draw, terms.bonus, cards_are_minded(table), not me.npc, bool(me.luck))


@lru_cache(maxsize=512)
def _hands(
    deck: Deck, count: int, advantage: int, bonus: int, exact: bool, earns: bool, lucky: bool
) -> list[tuple[Outcome, int]]:
    size = hand_size(deck, count, advantage)
    hands = list(islice(possible_hands(deck, size), _MOST_HANDS + 1))
    if len(hands) > _MOST_HANDS:
        hands = [(deal(Rng(seed), deck, size)[0], 1) for seed in range(_SAMPLED)]
    first, ways = dict[object, Outcome](), Counter[Outcome]()
    for hand, number in hands:
        kept = sorted(keep(hand, count, advantage)[0])
        total = max(-1, sum(kept) + bonus)
        # With Luck, a Major card that goes the way of the total may be a critical.
        critical = lucky and total and (MAJOR_SUCCESS if total > 0 else MAJOR_FAILURE) in kept
        key = tuple(kept) if exact else (total, earns and pool_earned(sum(kept)), critical)
        ways[first.setdefault(key, hand)] += number
    return list(ways.items())


def plainest(frame: Frame, minded: bool) -> Frame:
    """What stands for a check on which nothing more will be spent. The cards may be `minded`."""
    if isinstance(frame, Drawing):
        return Drawing(frame.terms, kept=frame.kept)
    if not isinstance(frame, Hand) or minded:
        return frame
    card = _EARNING[pool_earned(sum(frame.cards))]
    shift = max(-1, frame.total) - card - frame.terms.bonus
    return attrs.evolve(frame, cards=(card,), shift=shift, bought=0, used=(), rerolled=False)
