"""Cliffhangers, which turn bad fortune into good."""

from fortune_engine.flavor import (
    AddCondition,
    ChangeFortune,
    Condition,
    LiftCondition,
    On,
    Reaction,
    RestoreHealth,
    Vulnerability,
)

_REVERSAL = ChangeFortune(good="min(self.fortune.bad, 3)", bad="-min(self.fortune.bad, 3)")

IN_PERIL = Condition(
    "in-peril",
    "In Peril",
    "The rope frays, the blade descends, and the reel runs out.",
    effects=[
        Vulnerability(),
        On("check-over", [_REVERSAL], when="succeeded and self.fortune.bad > 0"),
        On("check-over", [LiftCondition("in-peril")], when="succeeded"),
    ],
)

HEROIC = (
    Reaction(
        "Cliffhanger",
        when="failed and not self.has('in-peril') and self.fortune.bad >= 1",
        then=[AddCondition("in-peril")],
    ),
    On("down", [ChangeFortune(good=1, bad=-2), RestoreHealth(1)], when="self.fortune.bad >= 2"),
)
