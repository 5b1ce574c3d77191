"""What spells, songs and venom leave behind."""

from fortune_engine.flavor import (
    Advantage,
    Armor,
    Condition,
    DealHarm,
    Immunity,
    LiftCondition,
    On,
    Recovery,
    hookimpl,
)


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        Condition(
            "spellbound",
            "Spellbound",
            "You stand as still as a temple carving.",
            helpless=True,
            effects=[Advantage(situation="attack", reach="opponent")],
        ),
        Condition(
            "lotus-proof",
            "Lotus-Proof",
            "Your blood has learned the trick, and no spell will hold you again in this fight.",
            effects=[
                Immunity(conditions="spellbound"),
                On("encounter-end", [LiftCondition("lotus-proof")]),
                On("new-session", [LiftCondition("lotus-proof")]),
            ],
        ),
        Condition("granite-skinned", "Granite-Skinned", "Blades strike sparks from you.", effects=[Armor(2)]),
        Condition(
            "envenomed",
            "Envenomed",
            "A cold thread is climbing toward your heart.",
            effects=[On("turn-start", [DealHarm(1, tags="poison")])],
        ),
        Condition(
            "saga-stirred",
            "Saga-Stirred",
            "You can already hear the verse that they will sing about this.",
            effects=[Advantage(situation=["attack", "fear"])],
        ),
        Condition("scorched", "Scorched", "Burnt flesh is slow to knit.", effects=[Recovery(-1)]),
    ]
