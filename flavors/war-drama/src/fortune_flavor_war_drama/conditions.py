"""What can befall someone at the front."""

from fortune_engine.flavor import Armor, BonusGreens, Condition, Disadvantage, LiftCondition, On, hookimpl
from fortune_flavor_war_drama.suppression import SUPPRESSED


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        SUPPRESSED,
        Condition(
            "dug-in",
            "Dug In",
            "Eight inches of earth, and you love every one.",
            effects=[Armor(2, situation=["ranged", "area"])],
        ),
        Condition(
            "shrapnel-wound",
            "Shrapnel Wound",
            "A piece of the war that you will be taking home.",
            wound=True,
            effects=[Disadvantage(situation=["tough", "running", "climbing"])],
        ),
        Condition(
            "zeroed-in",
            "Zeroed In",
            "Wind, range, and the gap between two heartbeats.",
            effects=[
                BonusGreens(2, situation="ranged"),
                On("check-over", [LiftCondition("zeroed-in")], situation="attack"),
                On("hurt", [LiftCondition("zeroed-in")]),
            ],
        ),
    ]
