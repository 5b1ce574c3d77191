"""Hexes: curses that land only if the target fails to beat the caster's Greens."""

from typing import Literal

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    AnyOf,
    CallCheck,
    Condition,
    Consequence,
    DealHarm,
    Disadvantage,
    Has,
    Immunity,
    LiftCondition,
    Not,
    On,
    Power,
    Requirement,
    Vulnerability,
    hookimpl,
)

HEXES = (
    Condition(
        "evil-eyed",
        "Evil-Eyed",
        "Every light is red, every lace is loose, and every blow finds you.",
        effects=[Disadvantage(), Advantage(situation="attack", reach="opponent")],
    ),
    Condition(
        "withering",
        "Withering",
        "You are having several birthdays a second.",
        effects=[On("turn-start", [DealHarm(2, tags="hex")])],
    ),
    Condition(
        "pigeoned",
        "Pigeoned",
        "You are a pigeon. Is that a crumb?",
        helpless=True,
        effects=[On("turn-start", [AddCondition("pigeon-proof")], when=Not(Has("pigeon-proof")))],
    ),
    Condition(
        "glass-boned",
        "Glass-Boned",
        "You chime faintly when you walk.",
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


def hexed(of: Literal["self", "target"]) -> Requirement:
    """Someone bears any hex."""
    return AnyOf([Has(condition.id, of=of) for condition in HEXES])


def unhex(aim: Literal["self", "target"]) -> list[Consequence]:
    """Lift every hex."""
    return [LiftCondition(condition.id, aim=aim) for condition in HEXES]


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
