"""The choices that a table makes."""

import attrs

from fortune_engine.mechanics.cards import STANDARD_DECK, Deck, to_deck
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import flag


@saved_as("house-rules")
@attrs.frozen(kw_only=True, cache_hash=True)
class HouseRules:
    """Changes to the rules. Each is off by default.

    Attributes:
        deck: D1. Another mix of cards: a `Deck`, a list of cards, or a mapping from card to how many.
        ties_succeed: D3. A total of 0 is a success with no Greens.
        attribute_bonus: D5. One bonus Green for each point of the attribute above 1.
        traits_cost_fortune: E2. A PC's edges, hindrances and active powers are paid for with fortune.
        npcs_soak: K4. The GM may spend bad fortune to let an NPC soak.
        goal_oriented_luck: L3. Start with 1 Luck Point, and get more only as awards.
        burn_only_when_spent: L7. Burn for a degree or a reroll only at 0 Luck Points.
        cheat_death: L10. Every death may be cheated, without asking the GM.
    """

    deck: Deck = attrs.field(default=STANDARD_DECK, converter=to_deck)
    ties_succeed: bool = False
    attribute_bonus: bool = False
    traits_cost_fortune: bool = False
    npcs_soak: bool = False
    goal_oriented_luck: bool = False
    burn_only_when_spent: bool = False
    cheat_death: bool = False

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(HouseRules):
            if field.type is bool:
                flag(getattr(self, field.name), f"The house rule {field.name}")
