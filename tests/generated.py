"""Hypothesis strategies for the odds tests, in the oracles' own terms."""

from itertools import permutations

from hypothesis import strategies as st


def _cards(counts):
    return tuple(card for card, number in zip((-2, -1, 1, 2), counts, strict=True) for _ in range(number))


decks = (
    st.tuples(st.integers(0, 2), st.integers(0, 4), st.integers(0, 4), st.integers(0, 2))
    .filter(lambda n: sum(n) >= 5 and n[0] + n[1] and n[2] + n[3])
    .map(_cards)
)
symmetric_decks = st.tuples(st.integers(0, 3), st.integers(3, 6)).map(lambda n: _cards((*n, *reversed(n))))
builds = st.sampled_from([(2, 2, 2), *permutations((1, 2, 3))]).map(
    lambda scores: dict(zip(("tough", "quick", "smart"), scores, strict=True))
)
counts = st.integers(1, 5)
advantages = st.integers(-7, 7)

WEAPONS = {0: [], 1: ["knife"], 2: ["sword"], 3: ["cannon"]}
ARMOR = {0: [], 1: ["light-armor"], 2: ["heavy-armor"]}
