"""Friends help each other's checks."""

import attrs

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    Condition,
    Context,
    Counter,
    Has,
    LiftCondition,
    MoveCounter,
    On,
    Price,
    Requirement,
    Succeeded,
    hookimpl,
)


@attrs.frozen
class FriendNearby(Requirement):
    """An ally is standing. With `hurt`, one who has lost health."""

    hurt: bool = False

    def holds(self, context: Context) -> bool:
        return any(not self.hurt or ally.health < ally.max_health for ally in context.allies)

    def describe(self) -> str:
        return f"a {'hurt ' if self.hurt else ''}friend is standing with you"


@attrs.frozen
class ForAFriend(Requirement):
    """The other party is someone else on the same side."""

    def holds(self, context: Context) -> bool:
        who, other = context.who, context.target
        return other is not None and other.id != who.id and other.side == who.side

    def describe(self) -> str:
        return "it is for a friend"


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
                On("check-over", [MoveCounter("friendship")], when=[Has("backed-up"), Succeeded(2)]),
                On("new-session", [MoveCounter("friendship", 3)]),
            ],
        )
    ]
