"""What can befall a kid, or a grown-up who deserves it."""

from fortune_engine.flavor import Condition, Disadvantage, hookimpl
from fortune_flavor_teen_adventure.friends import BACKED_UP


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        BACKED_UP,
        Condition(
            "flustered",
            "Flustered",
            "Ears burning, and everybody saw.",
            effects=[Disadvantage(situation=["attack", "talking"])],
        ),
        Condition("flat-on-the-floor", "Flat on the Floor", "A fine view of the ceiling.", helpless=True),
    ]
