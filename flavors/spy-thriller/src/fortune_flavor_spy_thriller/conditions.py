"""What can befall an agent, or a guard."""

from fortune_engine.flavor import Condition, Disadvantage, LiftCondition, On, Vulnerability, hookimpl


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        Condition(
            "sedated",
            "Sedated",
            "Too much champagne, you explain to the other guests.",
            helpless=True,
            effects=[On("hurt", [LiftCondition("sedated")])],
        ),
        Condition(
            "seeing-spots",
            "Seeing Spots",
            "The room is one large green blot.",
            effects=[Disadvantage(2, situation=["attack", "noticing"])],
        ),
        Condition(
            "in-the-dossier",
            "In the Dossier",
            "Somebody has read about your bad knee.",
            effects=[
                Vulnerability(situation="attack"),
                On("encounter-end", [LiftCondition("in-the-dossier")]),
            ],
        ),
    ]
