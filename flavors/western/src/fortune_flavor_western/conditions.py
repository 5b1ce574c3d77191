"""What can befall a rider or a gun."""

from fortune_engine.flavor import Advantage, BonusGreens, Condition, Disadvantage, LiftCondition, On, hookimpl
from fortune_flavor_western.guns import JAMMED


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        JAMMED,
        Condition(
            "roped",
            "Roped",
            "Arms pinned, hat gone, dignity following.",
            effects=[Disadvantage(situation="quick"), Advantage(reach="opponent")],
        ),
        Condition(
            "queasy",
            "Queasy",
            "The horizon will not hold still, and neither will breakfast.",
            effects=[Disadvantage(), On("check-over", [LiftCondition("queasy")])],
        ),
        Condition(
            "got-the-drop",
            "Got the Drop",
            "Your gun is out, and theirs is still an intention.",
            effects=[BonusGreens(situation="gun")],
        ),
        Condition(
            "cowed",
            "Cowed",
            "It has just come to you how much you like being alive.",
            effects=[Disadvantage(situation=["attack", "talking"])],
        ),
    ]
