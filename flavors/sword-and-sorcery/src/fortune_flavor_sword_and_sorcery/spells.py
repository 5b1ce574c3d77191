"""Spells, each of which backfires in its own way on the Major Failure card."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Consequence,
    DealHarm,
    Modify,
    On,
    Power,
    RestoreHealth,
    Summon,
    hookimpl,
)

MISCAST = "-2 in cards"


def backfire(spell: str, *consequences: Consequence) -> On:
    """What a spell does when the final hand holds the Major Failure, whether it worked or not."""
    return On("check-over", consequences, situation=spell, when=MISCAST)


@hookimpl
def fortune_powers() -> list[Power]:
    return [
        Power(
            "fireball",
            "Fireball",
            "A spark the size of a pea drifts across the room, and then the room is gone.",
            effects=[
                Ability(attribute="smart", rating=3, ranged=True, area=True, tags=["spell", "fire"]),
                backfire("fireball", DealHarm(2, tags="fire"), DealHarm(1, tags="fire", aim="allies")),
            ],
        ),
        Power(
            "magic-missile",
            "Magic Missile",
            "A dart of blue light that has never heard of armor.",
            effects=[
                Ability(attribute="smart", rating=2, ranged=True, tags="spell"),
                Modify("armor", percent=0, situation="magic-missile", reach="opponent"),
                backfire("magic-missile", DealHarm(1)),
            ],
        ),
        Power(
            "summon-wolf",
            "Summon Wolf",
            "You whistle, and your shadow gets up on four legs.",
            effects=[
                Ability(attribute="smart", tags="spell", then=[Summon("shadow-wolf")]),
                backfire("summon-wolf", DealHarm(2, direct=False)),
            ],
        ),
        Power(
            "mend-flesh",
            "Mend Flesh",
            "The wound has to go somewhere. Usually it goes away.",
            effects=[
                Ability(
                    attribute="smart",
                    tags=["spell", "healing"],
                    then=[RestoreHealth(2, per_green=1, aim="target")],
                ),
                backfire("mend-flesh", DealHarm(1)),
            ],
        ),
        Power(
            "granite-skin",
            "Granite Skin",
            "The trick is to stop at the skin.",
            effects=[
                Ability(
                    attribute="smart",
                    area=True,
                    tags="spell",
                    then=[AddCondition("granite-skinned", turns=3, aim="target")],
                ),
                backfire("granite-skin", AddCondition("spellbound", turns=1)),
            ],
        ),
        Power(
            "lotus-sleep",
            "Lotus Sleep",
            "A pinch of black pollen. Mind which way the wind blows.",
            effects=[
                Ability(
                    attribute="smart",
                    target="foe",
                    area=True,
                    tags="spell",
                    then=[
                        AddCondition("spellbound", turns=1, aim="target"),
                        AddCondition("lotus-proof", aim="target"),
                    ],
                ),
                backfire("lotus-sleep", AddCondition("spellbound", turns=2)),
            ],
        ),
    ]
