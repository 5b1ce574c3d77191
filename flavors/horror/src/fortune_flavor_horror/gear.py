"""What to bring, and how to get through until morning."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Damage,
    Gear,
    HealingMethod,
    LiftCondition,
    MoveCounter,
    On,
    Reaction,
    RestoreHealth,
    hookimpl,
)


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        Gear(
            "silver-knife",
            "Silver Knife",
            "Made for cutting wedding cake, and sharpened since.",
            rating=1,
            tags="silver",
        ),
        Gear(
            "silver-loaded-revolver",
            "Silver-Loaded Revolver",
            "Six bullets, each of which used to be a spoon.",
            rating=2,
            ranged=True,
            uses=6,
            tags="silver",
        ),
        Gear(
            "ash-stake",
            "Ash Stake",
            "For when the dead thing is nearly finished, to make sure.",
            rating=1,
            effects=[Damage(3, when="'undead' in target.tags and target.health <= 4")],
        ),
        Gear(
            "holy-water",
            "Holy Water",
            "Blessed in a hurry, and carried in a gin bottle.",
            rating=1,
            area=True,
            uses=3,
            tags="holy",
        ),
        Gear(
            "sun-lamp",
            "Sun Lamp",
            "A July noon, wired to a car battery.",
            rating=1,
            ranged=True,
            uses=4,
            tags="sunlight",
            effects=[On("hit-dealt", [AddCondition("in-sunlight", turns=2, aim="target")])],
        ),
        Gear(
            "flash-camera",
            "Flash Camera",
            "The pictures never come out, but the flash is useful.",
            uses=3,
            effects=[
                Ability(
                    attribute="quick",
                    target="foe",
                    area=True,
                    then=[AddCondition("flash-blind", turns=2, aim="target")],
                )
            ],
        ),
        Gear(
            "bag-of-salt",
            "Bag of Salt",
            "Enough for one circle, if everyone stands close.",
            uses=1,
            effects=[Ability(then=[AddCondition("within-the-salt", turns=2, aim="self + allies")])],
        ),
        Gear(
            "black-grimoire",
            "Black Grimoire",
            "It always falls open at the page that you need.",
            effects=[
                Reaction(
                    redraw=True,
                    situation="smart",
                    when="failed and 'fear' not in tags",
                    then=[MoveCounter("dread")],
                )
            ],
        ),
        Gear(
            "first-aid-kit", "First Aid Kit", "Gauze, iodine and a leaflet that does not cover this.", uses=3
        ),
        Gear(
            "rending-claws",
            "Rending Claws",
            "The coroner will put down farm machinery.",
            rating=2,
            effects=[On("hit-dealt", [AddCondition("mauled", aim="target")], when="damage >= 3")],
        ),
        Gear(
            "thirsting-fangs",
            "Thirsting Fangs",
            "Two small marks, very neatly made.",
            rating=2,
            effects=[
                On("hit-dealt", [RestoreHealth(1), MoveCounter("dread", aim="target")], when="damage >= 1")
            ],
        ),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    mend = LiftCondition("mauled", aim="target")
    return [
        HealingMethod(
            "first-aid",
            "First Aid",
            "Hold the flashlight still, and do not look.",
            amount=1,
            gear="first-aid-kit",
            then=[mend],
        ),
        HealingMethod(
            "talk-down",
            "Talk Down",
            "Look at me. Not at the door. At me.",
            per_green=0,
            when="target != self",
            then=[MoveCounter("dread", -2, aim="target")],
            otherwise=[MoveCounter("dread")],
        ),
        HealingMethod(
            "see-the-dawn",
            "See the Dawn",
            "Birds, a milk van, and you are still here.",
            attribute=None,
            amount="tough",
            granted=True,
            then=[MoveCounter("dread", -3, aim="target"), mend],
        ),
    ]
