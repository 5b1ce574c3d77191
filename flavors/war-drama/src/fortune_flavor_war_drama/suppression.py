"""Fire that keeps heads down for some turns."""

from fortune_engine.flavor import Ability, AddCondition, CallCheck, Condition, Disadvantage, LiftCondition, On

SUPPRESSED = Condition(
    "suppressed",
    "Suppressed",
    "The air above you is full of metal, and the mud has never looked so good.",
    effects=[Disadvantage(situation=["attack", "running", "noticing"])],
)


def suppress(turns: int) -> AddCondition:
    return AddCondition("suppressed", turns=turns, aim="target")


SUPPRESSES = (
    On("hit-dealt", [suppress(2)], when="in_encounter and target.health > 0"),
    On(
        "check-over",
        [CallCheck("smart", aim="target", situation="fear", failure=[suppress(1)])],
        situation="attack",
        when="failed and in_encounter and target.health > 0",
    ),
)


def covering_fire(*, area: bool) -> Ability:
    return Ability(
        "Covering Fire",
        target="foe",
        ranged=True,
        area=area,
        when="in_encounter",
        then=[CallCheck("smart", aim="target", situation="fear", failure=[suppress(2)])],
    )


HIT_THE_DIRT = Ability(
    "Hit the Dirt", when="in_encounter", then=[LiftCondition("suppressed"), AddCondition("dug-in", turns=2)]
)
