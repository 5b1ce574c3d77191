"""The deck, and dealing from it (D1, D4)."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import attrs

from fortune_engine.errors import BadValueError, IllegalMoveError, LimitError, say
from fortune_engine.mechanics.limits import MAX_DECK
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import brief, several, signed, whole
from fortune_engine.mechanics.wording import counted, listed

MAJOR_FAILURE, FAILURE, SUCCESS, MAJOR_SUCCESS = -2, -1, 1, 2
CARD_NAMES = {
    MAJOR_FAILURE: "Major Failure",
    FAILURE: "Failure",
    SUCCESS: "Success",
    MAJOR_SUCCESS: "Major Success",
}
MIN_DECK = 5

Cards = tuple[int, ...]


def to_card(value: object) -> int:
    if type(value) is not int or value not in CARD_NAMES:
        raise BadValueError(say("A card is -2, -1, 1 or 2, not {value}.", value=brief(value)))
    return value


def show(cards: Iterable[int]) -> str:
    return " ".join(f"{card:+d}" for card in cards)


def show_bonus(cards: Iterable[int], total: int) -> str:
    """What a total has besides its cards, such as ", with a bonus of +1". It is empty if there is none."""
    bonus = total - sum(cards)
    return f", with a {'bonus' if bonus > 0 else 'penalty'} of {bonus:+d}" if bonus else ""


def more_cards(card: int, number: int) -> str:
    """A change to a deck in words: "1 more Failure card"."""
    return counted(abs(number), f"{'more' if number > 0 else 'fewer'} {CARD_NAMES[card]} card")


@saved_as("deck")
@attrs.frozen(slots=False, kw_only=True, cache_hash=True)
class Deck:
    """How many of each card the deck holds. The default is the game's own ten."""

    major_failure: int = 1
    failure: int = 4
    success: int = 4
    major_success: int = 1

    def __attrs_post_init__(self) -> None:
        size = sum(whole(n, f"The number of {CARD_NAMES[card]} cards") for card, n in self._counts())
        if size > MAX_DECK:
            raise LimitError(
                say("The deck has {size:,} cards; the limit is {limit}.", size=size, limit=MAX_DECK)
            )
        if size < MIN_DECK:
            raise BadValueError(
                say("A deck needs at least {limit} cards, not {size}.", limit=MIN_DECK, size=size)
            )
        if not (self.major_failure or self.failure) or not (self.success or self.major_success):
            raise BadValueError("A deck needs both colours: at least one Green card and one Red.")

    def _counts(self) -> list[tuple[int, int]]:
        counts = (self.major_failure, self.failure, self.success, self.major_success)
        return list(zip(CARD_NAMES, counts, strict=True))

    @cached_property
    def cards(self) -> tuple[int, ...]:
        """Every card's value, lowest first."""
        return tuple(card for card, number in self._counts() for _ in range(number))


STANDARD_DECK = Deck()

DeckLike = Deck | Mapping[int, int] | Iterable[int]


def to_deck(value: DeckLike) -> Deck:
    """Take a `Deck`, a list of cards, or a mapping from card to how many."""
    if isinstance(value, Deck):
        return value
    if isinstance(value, Mapping):
        counts = {to_card(card): number for card, number in value.items()}
    else:
        given: tuple[object, ...] = several(value)
        counts = Counter(map(to_card, given))
    lowest, low, high, highest = (counts.get(card, 0) for card in CARD_NAMES)
    return Deck(major_failure=lowest, failure=low, success=high, major_success=highest)


def stacked(deck: Deck, changes: Mapping[int, int]) -> Deck:
    """The deck with more or fewer of some cards. A change stops where the deck would not be legal (X5)."""
    counts = dict(deck._counts())
    # Cards go in first, since that makes room to take others out.
    for card, change in sorted(changes.items(), key=lambda pair: (pair[1] < 0, pair[0])):
        size, colour = sum(counts.values()), sum(n for each, n in counts.items() if each * card > 0)
        spare = min(counts[card], colour - 1, size - MIN_DECK)
        counts[card] += max(-spare, min(change, MAX_DECK - size))
    return to_deck(counts)


def deck_in_words(deck: Deck) -> str:
    return listed(counted(number, CARD_NAMES[card]) for card, number in deck._counts() if number)


def hand_size(deck: Deck, count: int, advantage: int) -> int:
    """How many cards leave the deck: the extra ones stop when it runs out."""
    return min(count + abs(advantage), len(deck.cards)) if advantage else count


def keep(hand: Cards, count: int, advantage: int) -> tuple[Cards, Cards]:
    """The `count` cards kept, and those discarded: the worst, or with disadvantage the best."""
    if len(hand) == count:
        return hand, ()
    discarded = sorted(hand, reverse=advantage < 0)[: len(hand) - count]
    kept = list(hand)
    for card in discarded:
        kept.remove(card)
    return tuple(kept), tuple(discarded)


def deal(rng: Rng, deck: Deck, size: int) -> tuple[Cards, Rng]:
    """Deal from a fresh shuffle. One number picks among all the ordered hands."""
    left = list(deck.cards)
    number, rng = rng.below(math.perm(len(left), size))
    hand = []
    for _ in range(size):
        number, place = divmod(number, len(left))
        hand.append(left.pop(place))
    return tuple(hand), rng


def possible_hands(deck: Deck, size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Every hand that `deal` can give, ignoring order, with the number of ways to draw it."""
    for lowest in range(min(deck.major_failure, size) + 1):
        for low in range(min(deck.failure, size - lowest) + 1):
            greens = size - lowest - low
            reds = (MAJOR_FAILURE,) * lowest + (FAILURE,) * low
            ways = math.comb(deck.major_failure, lowest) * math.comb(deck.failure, low)
            for high in range(max(0, greens - deck.major_success), min(deck.success, greens) + 1):
                hand = reds + (SUCCESS,) * high + (MAJOR_SUCCESS,) * (greens - high)
                yield (
                    hand,
                    ways * math.comb(deck.success, high) * math.comb(deck.major_success, greens - high),
                )


def check_hand(deck: Deck, hand: tuple[int, ...], size: int) -> None:
    """Refuse a hand that the deck cannot give."""
    if len(hand) != size:
        message = say(
            "Give all the cards drawn, discards too: {size}, not {given}.", size=size, given=len(hand)
        )
        raise IllegalMoveError(message, code="impossible-hand")
    for card, number in Counter(map(to_card, hand)).items():
        if number > (held := deck.cards.count(card)):
            message = say(
                "That hand has {number} of the {name} card ({card:+d}); the deck has {held}.",
                number=number,
                name=CARD_NAMES[card],
                card=card,
                held=held,
            )
            raise IllegalMoveError(message, code="impossible-hand")


def check_draw(deck: Deck, count: int, advantage: int) -> None:
    if type(count) is type(advantage) is int and 1 <= count <= MIN_DECK and abs(advantage) <= MAX_DECK:
        return
    if whole(count, "The number of cards", 1) > len(deck.cards):
        raise LimitError(
            say(
                "Cannot draw {count:,} cards: the limit is the {limit} in the deck.",
                count=count,
                limit=len(deck.cards),
            )
        )
    signed(advantage, "Advantage")
