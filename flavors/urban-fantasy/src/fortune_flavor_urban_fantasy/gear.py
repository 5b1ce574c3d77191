"""What the corner shop keeps under the counter."""

import attrs

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    ChangeFortune,
    Context,
    DamageAtLeast,
    DealHarm,
    Failed,
    Gear,
    Has,
    HealingMethod,
    HealthAtMost,
    Not,
    On,
    Reaction,
    Requirement,
    Succeeded,
    Unhurt,
    hookimpl,
)
from fortune_flavor_urban_fantasy.hexes import hex_with, unhex


@attrs.frozen
class IsPlayer(Requirement):
    """You are a PC, and so have fortune to pay with."""

    def holds(self, context: Context) -> bool:
        return not context.who.npc

    def describe(self) -> str:
        return "you are a PC"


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
                    when=[DamageAtLeast(1), Not(HealthAtMost(0, of="target"))],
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
                    when=[DamageAtLeast(1), Not(HealthAtMost(0, of="target"))],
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
                    when=Succeeded(),
                )
            ],
        ),
        Gear(
            "subway-token",
            "Subway Token",
            "From a line that was never built. Good for one way out.",
            uses=1,
            effects=[Reaction(greens=3, situation="resisting", when=Failed())],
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
            then=unhex("target"),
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
            when=[Not(Unhurt(of="target")), IsPlayer(), Not(Has("in-hock"))],
            then=[ChangeFortune(bad=2), AddCondition("in-hock")],
        ),
    ]
