"""Gear, and the ways to heal."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    CallCheck,
    DealHarm,
    Gear,
    HealingMethod,
    On,
    Reaction,
    Recovery,
    Refill,
    hookimpl,
)
from fortune_flavor_western.guns import GUNS


@hookimpl
def fortune_gear() -> list[Gear]:
    return [
        *GUNS,
        Gear(
            "dynamite",
            "Dynamite",
            "It sweats in warm weather, and so should you.",
            rating=3,
            area=True,
            uses=2,
            tags="blast",
            effects=[
                On(
                    "check-over",
                    [DealHarm(2, tags="blast")],
                    situation="attack",
                    when="-2 in cards and failed",
                )
            ],
        ),
        Gear(
            "lariat",
            "Lariat",
            "Forty feet of rope that works on anything with legs.",
            effects=[
                BonusGreens(situation="lasso"),
                Ability(
                    "Lasso",
                    attribute="quick",
                    target="foe",
                    then=[AddCondition("roped", turns=2, aim="target")],
                ),
            ],
        ),
        Gear("duster", "Duster", "So stiff with trail dirt that it can stand up without you.", armor=1),
        Gear(
            "tin-star",
            "Tin Star",
            "Two ounces of tin, with the whole territory behind it.",
            effects=[Advantage(situation="talking"), Advantage(situation="fear", reach="allies")],
        ),
        Gear(
            "marked-deck",
            "Marked Deck",
            "Fifty-two old friends, and a fifty-third for emergencies.",
            uses=1,
            effects=[
                Advantage(situation="gambling"),
                Reaction("Palmed Ace", card=2, when="failed"),
                On("new-session", [Refill()]),
            ],
        ),
        Gear(
            "cow-pony",
            "Cow Pony",
            "Ugly, tireless and usually right.",
            effects=[Advantage(situation="riding")],
        ),
        Gear("snake-oil", "Snake Oil", "A tonic for gout, grief and gunshot. It also strips paint.", uses=3),
        Gear(
            "black-bag", "Black Bag", "Forceps, thread, and a strap with other people's tooth marks.", uses=4
        ),
        Gear(
            "coffee-pot",
            "Coffee Pot",
            "Never washed, on principle.",
            effects=[Recovery(situation="rest"), Recovery(situation="rest", reach="allies")],
        ),
    ]


@hookimpl
def fortune_healing_methods() -> list[HealingMethod]:
    backfire = [DealHarm(1, tags="poison", aim="target"), AddCondition("queasy", aim="target")]
    return [
        HealingMethod(
            "tonic",
            "Tonic",
            "Guess the dose right, and the patient gets up singing.",
            gear="snake-oil",
            amount=2,
            otherwise=[CallCheck("tough", aim="target", situation="poison", failure=backfire)],
        ),
        HealingMethod(
            "dig-out-the-lead",
            "Dig Out the Lead",
            "It takes a table, a lamp and two strong friends.",
            gear="black-bag",
            amount=1,
            per_green=2,
            when="not in_encounter",
        ),
    ]
