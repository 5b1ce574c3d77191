"""Hexes: curses that land only if the target fails to beat the caster's Greens."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    CallCheck,
    Condition,
    DealHarm,
    Disadvantage,
    Immunity,
    LiftCondition,
    On,
    Power,
    Vulnerability,
    hookimpl,
)

HEXES = (
    Condition(
        "evil-eyed",
        "Evil-Eyed",
        "Every light is red, every lace is loose, and every blow finds you.",
        tags="hex",
        effects=[Disadvantage(), Advantage(situation="attack", reach="opponent")],
    ),
    Condition(
        "withering",
        "Withering",
        "You are having several birthdays a second.",
        tags="hex",
        effects=[On("turn-start", [DealHarm(2, tags="hex")])],
    ),
    Condition(
        "pigeoned",
        "Pigeoned",
        "You are a pigeon. Is that a crumb?",
        helpless=True,
        tags="hex",
        effects=[On("turn-start", [AddCondition("pigeon-proof")], when="not self.has('pigeon-proof')")],
    ),
    Condition(
        "glass-boned",
        "Glass-Boned",
        "You chime faintly when you walk.",
        tags="hex",
        effects=[Vulnerability(2, situation="attack")],
    ),
)


def hex_with(condition: str, turns: int) -> CallCheck:
    """The target must beat your Greens with a Smart check, or bear the condition."""
    return CallCheck(
        "smart",
        situation="resisting",
        beat_greens=True,
        aim="target",
        failure=[AddCondition(condition, turns=turns, aim="target")],
    )


def hex_power(id: str, name: str, description: str, condition: str, turns: int) -> Power:
    """A power that casts one hex on a foe, near or far."""
    cast = Ability(
        attribute="smart", target="foe", ranged=True, tags="hex", then=[hex_with(condition, turns)]
    )
    return Power(id, name, description, effects=[cast])


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        *HEXES,
        Condition(
            "pigeon-proof",
            "Pigeon-Proof",
            "You know the way back now, and it will not work twice in one fight.",
            effects=[Immunity(conditions="pigeoned"), On("encounter-end", [LiftCondition("pigeon-proof")])],
        ),
        Condition(
            "in-hock",
            "In Hock",
            "The crossroads gives no more credit tonight.",
            effects=[On("new-session", [LiftCondition("in-hock")])],
        ),
    ]
