"""What can befall a hero, or a henchman."""

from fortune_engine.flavor import Condition, Disadvantage, LiftCondition, On, hookimpl
from fortune_flavor_pulp_adventure.cliffhangers import IN_PERIL


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        IN_PERIL,
        Condition(
            "entranced",
            "Entranced",
            "Such a very interesting watch.",
            helpless=True,
            effects=[On("hurt", [LiftCondition("entranced")])],
        ),
        Condition(
            "off-balance",
            "Off Balance",
            "One foot on the running board, and one on nothing.",
            effects=[Disadvantage(situation="quick")],
        ),
    ]
