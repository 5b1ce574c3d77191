"""A draw, and whether it succeeds (D2 to D5)."""

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.mechanics.cards import DeckLike, check_draw, check_hand, deal, hand_size, keep
from fortune_engine.mechanics.house_rules import HouseRules
from fortune_engine.mechanics.rng import Rng
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import instance

_AS_WRITTEN = HouseRules()


def attribute_bonus(house: HouseRules, count: int) -> int:
    """The bonus Greens of the house rule that gives one for each point above 1 (D5)."""
    return count - 1 if house.attribute_bonus else 0


def judge_total(house: HouseRules, total: int) -> tuple[bool, int]:
    """Whether a total succeeds, and with how many Greens (D2, D3)."""
    return (True, total) if total > 0 else (total == 0 and house.ties_succeed, 0)


@saved_as("draw")
@attrs.frozen(repr=False)
class Draw:
    """The cards of one check, and how it came out.

    Attributes:
        cards: The cards kept, in the order drawn.
        discarded: Those that advantage or disadvantage discarded.
        house_rules: The rules that it was drawn under.
    """

    cards: tuple[int, ...]
    discarded: tuple[int, ...] = ()
    house_rules: HouseRules = _AS_WRITTEN

    def __repr__(self) -> str:
        house = "" if self.house_rules == _AS_WRITTEN else f", house_rules={self.house_rules}"
        return f"Draw(cards={self.cards}, discarded={self.discarded}{house})"

    @property
    def net(self) -> int:
        """Greens less Reds on the kept cards. Fortune is earned by this."""
        return sum(self.cards)

    @property
    def total(self) -> int:
        """The net, plus the Greens of the house rule `attribute_bonus`."""
        return self.net + attribute_bonus(self.house_rules, len(self.cards))

    @property
    def succeeded(self) -> bool:
        """Whether the total is 1 or more. A total of 0 fails, except under the house rule `ties_succeed`."""
        return judge_total(self.house_rules, self.total)[0]


def check_possible(drawn: Draw) -> None:
    """Refuse what `draw` could not have given."""
    hand = instance(drawn.cards, tuple, "cards") + instance(drawn.discarded, tuple, "discarded")
    deck, count = instance(drawn.house_rules, HouseRules, "house_rules").deck, len(drawn.cards)
    check_draw(deck, count, 0)
    check_hand(deck, hand, len(hand))
    if sorted(drawn.discarded) not in (sorted(keep(hand, count, advantage)[1]) for advantage in (1, -1)):
        raise BadValueError("The discarded cards must be the worst of the hand, or the best.")


def draw(
    rng: Rng,
    count: int,
    advantage: int = 0,
    *,
    deck: DeckLike | None = None,
    house_rules: HouseRules = _AS_WRITTEN,
) -> tuple[Draw, Rng]:
    """Draw cards for a check, from a fresh shuffle.

    Args:
        rng: The generator.
        count: How many cards to keep, which is the attribute.
        advantage: How many more to draw and discard. A negative number is disadvantage.
        deck: A deck in place of that of the house rules.
        house_rules: Their `deck`, `ties_succeed` and `attribute_bonus` apply.

    Returns:
        The draw, and the generator to use next.
    """
    house = instance(house_rules, HouseRules, "house_rules")
    if deck is not None:
        house = attrs.evolve(house, deck=deck)
    check_draw(house.deck, count, advantage)
    hand, rng = deal(instance(rng, Rng, "The generator"), house.deck, hand_size(house.deck, count, advantage))
    return Draw(*keep(hand, count, advantage), house), rng
