"""What the corner shop keeps under the counter."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    ChangeFortune,
    Cleanse,
    DealHarm,
    Gear,
    HealingMethod,
    On,
    Reaction,
    hookimpl,
)
from fortune_flavor_urban_fantasy.hexes import hex_with


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        Gear(
            "caped-costume",
            "Caped Costume",
            "People feel braver for seeing it. Dry clean only.",
            armor=1,
            effects=[Advantage(situation=["fear", "resisting"], reach="allies")],
        ),
        Gear(
            "warded-trench-coat",
            "Warded Trench Coat",
            "The lining is embroidered with very rude Sumerian.",
            armor=1,
            effects=[Advantage(situation="resisting")],
        ),
        Gear(
            "iron-crowbar",
            "Iron Crowbar",
            "Opens doors in this world, and closes them in the other.",
            rating=2,
            tags="iron",
        ),
        Gear(
            "thorn-switchblade",
            "Thorn Switchblade",
            "It was grown, not made, and the scratch brings bad luck.",
            rating=1,
            effects=[
                On(
                    "hit-dealt",
                    [hex_with("evil-eyed", 2)],
                    when="damage >= 1 and target.health > 0",
                )
            ],
        ),
        Gear(
            "blackthorn-cane",
            "Blackthorn Cane",
            "One tap, and your bones ring like a wine glass.",
            rating=2,
            effects=[
                On(
                    "hit-dealt",
                    [hex_with("glass-boned", 2)],
                    when="damage >= 1 and target.health > 0",
                )
            ],
        ),
        Gear(
            "rag-poppet",
            "Rag Poppet",
            "It looks a little like everyone. Three pins are included.",
            uses=3,
            effects=[
                Ability(
                    attribute="smart",
                    target="foe",
                    ranged=True,
                    tags="hex",
                    then=[hex_with("glass-boned", 3)],
                )
            ],
        ),
        Gear(
            "compact-mirror",
            "Compact Mirror",
            "Return to sender.",
            effects=[
                On(
                    "check-over",
                    [DealHarm(2, tags="hex", aim="target")],
                    situation="resisting",
                    when="succeeded",
                )
            ],
        ),
        Gear(
            "subway-token",
            "Subway Token",
            "From a line that was never built. Good for one way out.",
            uses=1,
            effects=[Reaction(greens=3, situation="resisting", when="failed")],
        ),
        Gear(
            "borrowed-face",
            "Borrowed Face",
            "The owner will want it back by Tuesday.",
            effects=[Advantage(situation=["disguise", "sneaking"])],
        ),
        Gear("spirit-chalk", "Spirit Chalk", "Four sticks, ground from the steps of a courthouse.", uses=4),
        Gear("diner-thermos", "Diner Thermos", "From the place that is only open at 3 a.m.", uses=2),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    return [
        HealingMethod(
            "uncrossing",
            "Uncrossing",
            "Stand in the circle, turn three times, and spit.",
            amount=1,
            gear="spirit-chalk",
            then=[Cleanse("hex", aim="target")],
        ),
        HealingMethod(
            "midnight-coffee",
            "Midnight Coffee",
            "One cup gets anyone up off the floor, and it has regulars to prove it.",
            attribute=None,
            amount=2,
            gear="diner-thermos",
        ),
        HealingMethod(
            "crossroads-bargain",
            "Crossroads Bargain",
            "Good as new, and nothing to pay until later.",
            attribute=None,
            amount=4,
            when="target.hurt and not self.npc and not self.has('in-hock')",
            then=[ChangeFortune(bad=2), AddCondition("in-hock")],
        ),
    ]
