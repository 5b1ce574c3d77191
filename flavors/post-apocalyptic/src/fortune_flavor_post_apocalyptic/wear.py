"""Gear that wears out in two steps, and the scrap that patches it."""

import attrs

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Armor,
    CallCheck,
    Condition,
    Counter,
    Damage,
    Forbid,
    Gear,
    LiftCondition,
    MoveCounter,
    On,
    Price,
)

WEAR = (
    Condition("worn", "Worn", "Something inside it has begun to rattle.", on_item=True, effects=[Damage(-1)]),
    Condition(
        "wrecked",
        "Wrecked",
        "It is now two things, and neither is a weapon.",
        on_item=True,
        effects=[Forbid(situation="attack")],
    ),
    Condition("dented", "Dented", "You can see daylight through it.", on_item=True, effects=[Armor(-1)]),
    Condition("shredded", "Shredded", "It is mostly straps.", on_item=True, effects=[Armor(-1)]),
)

SCRAP = Counter(
    "scrap",
    "Scrap",
    "Wire, tape and springs: the only money that is good everywhere.",
    maximum=5,
    effects=[
        On(
            "encounter-end",
            [CallCheck("smart", situation="scavenging", success=[MoveCounter("scrap")])],
            when="self.health > 0 and self.counter('scrap') < 5",
        ),
    ],
)


def salvaged(gear: Gear) -> Gear:
    """The same weapon or armor, but it wears out and can be patched up."""
    if gear.rating is None:
        first, second, strain = "dented", "shredded", On("hit-taken", [], when="damage >= 2")
    else:
        first, second, strain = (
            "worn",
            "wrecked",
            On("check-over", [], situation="attack", when="-2 in cards"),
        )

    def step(condition: str, *when: str) -> On:
        fresh = f"not item.has('{condition}')"
        return attrs.evolve(strain, then=[AddCondition(condition)], when=[*strain.when, *when, fresh])

    patch_up = Ability(
        "Patch Up",
        attribute="smart",
        tags="repairing",
        cost=Price(counter="scrap"),
        then=[LiftCondition(second), LiftCondition(first)],
    )
    return attrs.evolve(
        gear, effects=[*gear.effects, step(first), step(second, f"item.has('{first}')"), patch_up]
    )
