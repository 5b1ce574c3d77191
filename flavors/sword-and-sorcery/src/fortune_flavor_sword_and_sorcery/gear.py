"""Steel, charms and cures."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    ChangeFortune,
    Damage,
    DealHarm,
    Gear,
    HealingMethod,
    LiftCondition,
    On,
    Reaction,
    Refill,
    hookimpl,
)
from fortune_flavor_sword_and_sorcery.spells import MISCAST, backfire


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        Gear(
            "great-axe",
            "Great Axe",
            "It takes both hands and leaves no room for defense, but one good swing is enough.",
            rating=3,
            effects=[
                Advantage(situation="attack", reach="opponent", when="'ranged' not in tags"),
                Damage(2, when="greens >= 2"),
            ],
        ),
        Gear(
            "horn-bow",
            "Horn Bow",
            "It creaks like a ship, and kills at two hundred paces.",
            rating=2,
            ranged=True,
        ),
        Gear(
            "adder-dagger",
            "Adder Dagger",
            "The groove in the blade is not for decoration.",
            rating=1,
            effects=[On("hit-dealt", [AddCondition("envenomed", turns=2, aim="target")], when="damage >= 1")],
        ),
        Gear(
            "pitch-torch",
            "Pitch Torch",
            "Light for the stairs, and an argument that trolls respect.",
            rating=1,
            tags="fire",
            effects=[Advantage(situation="darkness")],
        ),
        Gear(
            "oak-shield",
            "Oak Shield",
            "Good for two more bad mistakes.",
            uses=2,
            effects=[Reaction(soak=2, situation="attack", when="not self.has('great-axe')")],
        ),
        Gear(
            "silk-rope",
            "Silk Rope",
            "Fifty feet of it, and it fits in a sleeve.",
            effects=[Advantage(situation="climbing")],
        ),
        Gear(
            "rune-staff",
            "Rune Staff",
            "Forty years of a wizard's notes are carved along it.",
            rating=1,
            effects=[Advantage(situation="lore")],
        ),
        Gear(
            "warding-charm",
            "Warding Charm",
            "It cracks so that you do not, and is whole again by morning.",
            uses=1,
            effects=[
                Reaction(redraw=True, situation="spell", when=MISCAST),
                On("new-session", [Refill()], when="item.uses == 0"),
            ],
        ),
        Gear(
            "scroll-of-lightning",
            "Scroll of Lightning",
            "Read it aloud, and do not stumble on the long word.",
            uses=1,
            effects=[
                Ability(attribute="smart", rating=4, ranged=True, tags="spell"),
                backfire("scroll-of-lightning", DealHarm(2)),
            ],
        ),
        Gear(
            "serpent-rod",
            "Serpent Rod",
            "It spits green fire, and does not care at whom.",
            rating=3,
            ranged=True,
            tags=["spell", "fire"],
            effects=[backfire("serpent-rod", DealHarm(1, tags="fire"))],
        ),
        Gear(
            "saga-harp",
            "Saga Harp",
            "Strung with the hair of someone who deserved a song.",
            effects=[
                Ability(
                    attribute="smart",
                    tags="performing",
                    then=[AddCondition("saga-stirred", turns=3, aim="allies")],
                )
            ],
        ),
        Gear("red-elixir", "Red Elixir", "Two swallows left. It tastes of pennies and summer.", uses=2),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    cure = LiftCondition("envenomed", aim="target")
    return [
        HealingMethod(
            "quaff-elixir",
            "Quaff Elixir",
            "It burns all the way down, and all the way out to the wound.",
            attribute=None,
            amount=3,
            gear="red-elixir",
            then=[cure],
        ),
        HealingMethod(
            "hot-iron",
            "Hot Iron",
            "Bite on this strap. It will help one of us.",
            attribute="tough",
            amount=1,
            then=[cure],
            otherwise=[DealHarm(1, tags="fire", aim="target")],
        ),
        HealingMethod(
            "night-of-revels",
            "Night of Revels",
            "You wake whole, penniless and wanted by the watch.",
            attribute=None,
            amount=6,
            granted=True,
            when="target.hurt",
            then=[ChangeFortune(bad=1, aim="target")],
        ),
    ]
