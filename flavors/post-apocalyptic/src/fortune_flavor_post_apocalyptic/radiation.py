"""Rads: a poison that builds up, and the fuel of every mutation."""

from typing import Literal

from fortune_engine.flavor import (
    Ability,
    CallCheck,
    Counter,
    Disadvantage,
    MoveCounter,
    On,
    Power,
    Price,
    Reaction,
    Recovery,
    RestoreHealth,
    Vulnerability,
    hookimpl,
)

RADS = Counter(
    "rads",
    "Rads",
    "You cannot see it or smell it, and it is keeping count.",
    maximum=6,
    effects=[
        # A dose deals its own rads, even to those who had none.
        On("check-over", [MoveCounter("rads")], situation="radiation", when="failed and 'dose' not in tags"),
        Recovery(-1, when="self.counter('rads') >= 2"),
        Vulnerability(1, when="self.counter('rads') >= 4"),
        Disadvantage(when="self.counter('rads') >= 6"),
    ],
)


def dose(rads: int, aim: Literal["self", "target", "foes"]) -> CallCheck:
    """Call for a Tough check, and whoever fails it gains rads."""
    gain = MoveCounter("rads", rads, aim="self" if aim == "self" else "target")
    return CallCheck("tough", situation=["radiation", "dose"], aim=aim, failure=[gain])


@hookimpl
def fortune_powers() -> list[Power]:
    one_rad = Price(counter="rads")
    return [
        Power(
            "glow-spit",
            "Glow Spit",
            "What the wasteland put into you, you can give back.",
            effects=[
                Ability(
                    attribute="tough",
                    rating=3,
                    ranged=True,
                    tags="mutation",
                    cost=one_rad,
                    then=[MoveCounter("rads", 2, aim="target")],
                )
            ],
        ),
        Power(
            "lizard-flesh",
            "Lizard Flesh",
            "It grows back. Not always the same color.",
            effects=[Ability(cost=one_rad, takes_turn=False, tags="mutation", then=[RestoreHealth(2)])],
        ),
        Power(
            "slag-hide",
            "Slag Hide",
            "Where they hit you, you turn to glass and cinders.",
            effects=[Reaction(soak=3, cost=one_rad)],
        ),
    ]
