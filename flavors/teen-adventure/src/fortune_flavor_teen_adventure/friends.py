"""Friends help each other's checks."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    Condition,
    Counter,
    LiftCondition,
    MoveCounter,
    On,
    Price,
    hookimpl,
)


def shared_knack(*situation: str) -> tuple[Advantage, Advantage]:
    """What one kid is good at, the whole gang is good at, while that kid can act."""
    return Advantage(situation=situation), Advantage(situation=situation, reach="allies")


ONE_FRIENDSHIP = Price(counter="friendship")

BACKED_UP = Condition(
    "backed-up",
    "Backed Up",
    "Somebody is holding the ladder.",
    effects=[BonusGreens(), On("check-over", [LiftCondition("backed-up")])],
)


@hookimpl
def fortune_counters() -> list[Counter]:
    return [
        Counter(
            "friendship",
            "Friendship",
            "Sworn in a treehouse, and binding in every court that matters.",
            maximum=3,
            effects=[
                Ability(
                    "Lend a Hand",
                    target="ally",
                    cost=ONE_FRIENDSHIP,
                    takes_turn=False,
                    then=[AddCondition("backed-up", aim="target")],
                ),
                On("check-over", [MoveCounter("friendship")], when="self.has('backed-up') and greens >= 2"),
                On("new-session", [MoveCounter("friendship", 3)]),
            ],
        )
    ]
