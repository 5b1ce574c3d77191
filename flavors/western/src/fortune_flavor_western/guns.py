"""Guns that run dry, jam and need reloading."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    Condition,
    Damage,
    Forbid,
    Gear,
    LiftCondition,
    On,
    Price,
    Refill,
)

# Without a price of its own, a move on a gun would spend a round.
RELOAD = Ability("Reload", cost=Price(), then=[Refill(), LiftCondition("jammed")])
JAMS = On("check-over", [AddCondition("jammed")], situation="attack", when="-2 in cards")
FAN_THE_HAMMER = Ability(
    "Fan the Hammer", attribute="quick", rating=1, target="foe", area=True, max_targets=3, cost=Price(uses=3)
)

JAMMED = Condition(
    "jammed",
    "Jammed",
    "The hammer falls, and the whole street hears the click.",
    on_item=True,
    effects=[Forbid(situation="attack")],
)

GUNS = (
    Gear(
        "six-shooter",
        "Six-Shooter",
        "Six answers to any question, provided the cylinder turns.",
        rating=2,
        ranged=True,
        uses=6,
        tags="gun",
        effects=[JAMS, RELOAD, FAN_THE_HAMMER],
    ),
    Gear(
        "saddle-carbine",
        "Saddle Carbine",
        "Reaches across a canyon, and gets in the way across a table.",
        rating=2,
        ranged=True,
        uses=8,
        tags="gun",
        effects=[Advantage(situation="far"), Damage(-1, situation="close"), RELOAD],
    ),
    Gear(
        "coach-gun",
        "Coach Gun",
        "Two short barrels, and no interest in anything across the street.",
        rating=3,
        ranged=True,
        uses=2,
        tags="gun",
        effects=[Damage(-2, situation="far"), RELOAD],
    ),
    Gear(
        "derringer",
        "Derringer",
        "Lives up a sleeve, and is at its best as a surprise.",
        rating=1,
        ranged=True,
        uses=2,
        tags="gun",
        effects=[Damage(2, when="not target.hurt"), RELOAD],
    ),
)
