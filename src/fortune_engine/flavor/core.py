"""The core content (K2, H1, H2), which comes in by the same hooks as any flavor's."""

from fortune_engine.flavor.content import Gear, HealingMethod
from fortune_engine.flavor.hooks import Flavor, hookimpl

CORE = "core"
UNARMED = "core:unarmed"


@hookimpl
def fortune_flavor() -> Flavor:
    return Flavor(CORE, "Core", "The gear and healing of every table.", version="1")


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        Gear("unarmed", "Unarmed", "Fists, feet and whatever else you were born with.", rating=0),
        Gear("rock", "Rock", "The first weapon, and still in stock.", rating=1),
        Gear("knife", "Knife", "Cuts rope, bread and arguments short.", rating=1),
        Gear("club", "Club", "Needs no sharpening.", rating=1),
        Gear("sword", "Sword", "A yard of steel with one purpose.", rating=2),
        Gear("axe", "Axe", "It does not mind whether it meets a door or a foe.", rating=2),
        Gear("spear", "Spear", "Keeps trouble at the far end.", rating=2),
        Gear("mace", "Mace", "A lump of iron with a handle.", rating=2),
        Gear("pistol", "Pistol", "Small enough to hide, loud enough to matter.", rating=1, ranged=True),
        Gear("rifle", "Rifle", "For settling things from a distance.", rating=2, ranged=True),
        Gear("shotgun", "Shotgun", "Forgives a shaky aim.", rating=2, ranged=True),
        Gear("cannon", "Cannon", "Heavy to bring, and hard to answer.", rating=3, ranged=True),
        Gear("explosive", "Explosive", "Light it, and be elsewhere.", rating=3, area=True, tags="blast"),
        Gear("grenade", "Grenade", "Addressed to whom it may concern.", rating=3, area=True, tags="blast"),
        Gear("light-armor", "Light Armor", "Leather, padding or a good thick coat.", armor=1),
        Gear("heavy-armor", "Heavy Armor", "Plate between you and the world.", armor=2),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod("aid", "Aid", "Clean it, bind it, and hope."),
        HealingMethod(
            "rest", "Rest", "A safe place and a night's sleep.", attribute=None, amount="tough", granted=True
        ),
    ]
