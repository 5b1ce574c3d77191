"""What can be found, built or swallowed."""

from fortune_engine.flavor import (
    AddCondition,
    Advantage,
    Armor,
    Damage,
    Gear,
    HealingMethod,
    MoveCounter,
    On,
    Price,
    hookimpl,
)
from fortune_flavor_post_apocalyptic.radiation import dose
from fortune_flavor_post_apocalyptic.wear import salvaged

BLUNT = ("rock", "club", "mace", "rebar-maul")


@hookimpl
def fortune_gear() -> list[Gear]:
    wearing = [
        Gear(
            "pipe-gun",
            "Pipe Gun",
            "Plumbing with ambitions, and now and then it achieves them.",
            rating=2,
            ranged=True,
            effects=[Damage(2, when="2 in cards")],
        ),
        Gear(
            "relic-rifle",
            "Relic Rifle",
            "Made in a factory, by people who had eaten breakfast.",
            rating=3,
            ranged=True,
            uses=8,
        ),
        Gear(
            "sawblade-axe",
            "Sawblade Axe",
            "A bat, a bolt and the best part of a lumber mill. It goes through most things.",
            rating=2,
            effects=[Armor(-1, reach="opponent", when="'sawblade-axe' in tags")],
        ),
        Gear(
            "rebar-maul",
            "Rebar Maul",
            "It still has some of the overpass attached.",
            rating=2,
            effects=[Damage(1, when="'machine' in target.tags")],
        ),
        Gear(
            "core-thrower",
            "Core Thrower",
            "A cracked reactor with a shutter at the front. The second helping is worse.",
            rating=2,
            ranged=True,
            effects=[
                On("hit-dealt", [dose(2, "target")]),
                Damage(1, when="target.counter('rads') >= 2"),
            ],
        ),
        Gear(
            "tire-armor",
            "Tire Armor",
            "Good for another ten thousand miles, and clubs bounce off.",
            armor=1,
            effects=[Armor(situation=BLUNT)],
        ),
        Gear(
            "road-sign-plate",
            "Road Sign Plate",
            "It says YIELD, and people do.",
            armor=2,
            effects=[Advantage(situation="threatening")],
        ),
        Gear(
            "lead-lined-coat",
            "Lead-Lined Coat",
            "Sewn from the aprons of a dozen dentists.",
            armor=1,
            effects=[Advantage(2, situation="radiation", when="not item.has('dented')")],
        ),
    ]
    return [
        *map(salvaged, wearing),
        Gear(
            "bottle-bomb",
            "Bottle Bomb",
            "A day's driving, spent in a second.",
            rating=1,
            area=True,
            uses=1,
            tags="fire",
            effects=[On("hit-dealt", [AddCondition("ablaze", turns=2, aim="target")])],
        ),
        Gear(
            "filter-mask",
            "Filter Mask",
            "The air tastes of rubber, which is an improvement.",
            effects=[Advantage(situation=["radiation", "fumes"])],
        ),
        Gear(
            "click-box",
            "Click Box",
            "When it chatters, you all walk the other way.",
            effects=[Advantage(situation="radiation"), Advantage(situation="radiation", reach="allies")],
        ),
        Gear("purge-tablets", "Purge Tablets", "Best before a date that no longer means anything.", uses=3),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod(
            "rad-purge",
            "Rad Purge",
            "An ugly ten minutes behind a wall, and you stop glowing.",
            attribute=None,
            gear="purge-tablets",
            then=[MoveCounter("rads", -3, aim="target")],
        ),
        HealingMethod(
            "staples-and-tape",
            "Staples and Tape",
            "It held the truck together.",
            amount=2,
            cost=Price(counter="scrap"),
        ),
        HealingMethod(
            "crater-water",
            "Crater Water",
            "Wounds close while you watch. Try not to wonder why.",
            attribute=None,
            amount=3,
            when="target.hurt and target.counter('rads') < 5",
            then=[MoveCounter("rads", 2, aim="target")],
        ),
        HealingMethod(
            "clean-camp",
            "Clean Camp",
            "Sweet water, a roof, and a night without clicking.",
            attribute=None,
            amount="tough",
            granted=True,
            then=[MoveCounter("rads", -1, aim="target")],
        ),
    ]
