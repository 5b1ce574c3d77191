"""What the night leaves on the mind and the body."""

from fortune_engine.flavor import Advantage, Armor, Condition, Disadvantage, hookimpl
from fortune_flavor_horror.dread import STAGES


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        *STAGES.values(),
        Condition(
            "mauled",
            "Mauled",
            "It is better not to look at the leg.",
            wound=True,
            effects=[Disadvantage(situation="quick")],
        ),
        Condition(
            "in-sunlight",
            "In Sunlight",
            "Plain, honest daylight, with nowhere to hide in it.",
            effects=[Disadvantage(situation="sneaking"), Advantage(situation="fear")],
        ),
        Condition(
            "flash-blind",
            "Flash-Blind",
            "The world is one large purple spot.",
            effects=[Disadvantage(2, situation=["attack", "noticing"])],
        ),
        Condition(
            "within-the-salt",
            "Within the Salt",
            "It paces along the white line, looking for a gap.",
            effects=[Armor(2, when="'unnatural' in actor.tags")],
        ),
        Condition(
            "forewarned",
            "Forewarned",
            "The last victim has told you how it happened.",
            effects=[Disadvantage(situation="attack", reach="opponent")],
        ),
    ]
