"""What can befall a kid, or a grown-up who deserves it."""

from fortune_engine.flavor import Condition, Disadvantage, LiftCondition, On, hookimpl
from fortune_flavor_teen_adventure.friends import BACKED_UP


@hookimpl
def fortune_conditions() -> list[Condition]:
    forget = [LiftCondition("heard-it-before")]
    return [
        BACKED_UP,
        Condition(
            "flustered",
            "Flustered",
            "Ears burning, and everybody saw.",
            effects=[Disadvantage(situation=["attack", "talking"])],
        ),
        Condition("flat-on-the-floor", "Flat on the Floor", "A fine view of the ceiling.", helpless=True),
        Condition(
            "heard-it-before",
            "Heard It Before",
            "It was a good speech, but it will not work twice in one scrape.",
            effects=[On("encounter-start", forget), On("encounter-end", forget), On("new-session", forget)],
        ),
    ]
