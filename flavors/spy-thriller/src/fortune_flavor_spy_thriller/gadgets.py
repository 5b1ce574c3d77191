"""Gadgets: each works once, and is issued again at the next game session."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Effect,
    Gear,
    MoveCounter,
    On,
    Price,
    Reaction,
    Refill,
)


def _gadget(id: str, name: str, description: str, *effects: Effect) -> Gear:
    return Gear(
        id, name, description, uses=1, tags="gadget", effects=[*effects, On("new-session", [Refill()])]
    )


GADGETS = (
    _gadget(
        "exploding-pen",
        "Exploding Pen",
        "Sign nothing with it.",
        Ability(attribute="smart", rating=3, area=True, tags="blast"),
    ),
    _gadget(
        "dart-cufflink",
        "Dart Cufflink",
        "Shoot your cuffs, and catch him as he falls.",
        Ability(
            attribute="quick",
            target="foe",
            tags="poison",
            then=[AddCondition("sedated", turns=2, aim="target")],
        ),
    ),
    _gadget(
        "flash-lighter",
        "Flash Lighter",
        "Offer them a light, and shut your eyes.",
        Ability(
            cost=Price(uses=1),
            takes_turn=False,
            when="in_encounter",
            then=[AddCondition("seeing-spots", turns=1, aim="foes")],
        ),
    ),
    _gadget(
        "cutting-watch",
        "Cutting Watch",
        "Goes through an inch of steel, and loses two minutes a day.",
        Reaction(greens=3, situation=["lockpicking", "escaping", "sabotage"]),
    ),
    _gadget(
        "steel-cigarette-case",
        "Steel Cigarette Case",
        "Worn over the heart. You have never smoked.",
        Reaction(soak=4, situation="ranged"),
    ),
    _gadget(
        "spare-face",
        "Spare Face",
        "Rolls up in a sock, and comes with its own passport.",
        Ability(then=[MoveCounter("cover", 3)]),
    ),
    _gadget(
        "adrenaline-ring", "Adrenaline Ring", "Twist the stone, make a fist, and apologize to your heart."
    ),
)
