"""Dread: a counter that fear raises, and that grows into conditions."""

from typing import Literal

from fortune_engine.flavor import (
    AddCondition,
    CallCheck,
    Condition,
    Counter,
    Disadvantage,
    Effect,
    LiftCondition,
    MoveCounter,
    On,
    hookimpl,
)

# Each condition, by the dread at which it sets in.
STAGES = {
    2: Condition(
        "trembling",
        "Trembling",
        "Your hands have understood something that you have not.",
        effects=[Disadvantage(situation=["ranged", "healing", "repairing", "sneaking"])],
    ),
    4: Condition(
        "terrified",
        "Terrified",
        "Every thought you have is the word run.",
        effects=[Disadvantage(when="'fleeing' not in tags")],
    ),
    6: Condition(
        "catatonic",
        "Catatonic",
        "You have gone somewhere quiet, and left your body behind.",
        wound=True,
        helpless=True,
        effects=[On("turn-end", [MoveCounter("dread", -1)])],
    ),
}


def fright(dread: int, aim: Literal["target", "foes"] = "foes") -> CallCheck:
    """A monster calls for a fear check, and whoever fails it gains dread."""
    return CallCheck(
        "smart", situation=["fear", "monster"], aim=aim, failure=[MoveCounter("dread", dread, aim="target")]
    )


def _stage(level: int, condition: str) -> list[Effect]:
    dread, has = "self.counter('dread')", f"self.has('{condition}')"
    return [
        On("counter-rose", [AddCondition(condition)], when=f"{dread} >= {level} and not {has}"),
        On("counter-fell", [LiftCondition(condition)], when=f"{dread} < {level} and {has}"),
    ]


@hookimpl
def fortune_counters() -> list[Counter]:
    return [
        Counter(
            "dread",
            "Dread",
            "How much of it you can no longer explain away.",
            maximum=max(STAGES),
            effects=[
                # A monster's fright deals its own dread, even to those who had none.
                On(
                    "check-over",
                    [MoveCounter("dread")],
                    situation="fear",
                    when="failed and 'monster' not in tags",
                ),
                On("down", [MoveCounter("dread", aim="allies")]),
                *(effect for level, condition in STAGES.items() for effect in _stage(level, condition.id)),
            ],
        )
    ]
