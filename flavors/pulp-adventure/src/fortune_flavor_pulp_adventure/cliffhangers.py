"""Cliffhangers, which turn bad fortune into good."""

import attrs

from fortune_engine.flavor import (
    AddCondition,
    ChangeFortune,
    Condition,
    Consequence,
    Context,
    Failed,
    FortuneAtLeast,
    Has,
    LiftCondition,
    Not,
    On,
    Reaction,
    RestoreHealth,
    Succeeded,
    Trigger,
    Vulnerability,
)


@attrs.frozen
class Reversal(Trigger):
    """Turns bad fortune into good, point for point, up to `most`."""

    most: int = 3

    def consequences(self, context: Context) -> list[Consequence]:
        turned = min(context.who.fortune.bad, self.most)
        return [ChangeFortune(good=turned, bad=-turned)] if turned else []

    def describe(self) -> str:
        return f"up to {self.most} of your bad fortune turns good"


IN_PERIL = Condition(
    "in-peril",
    "In Peril",
    "The rope frays, the blade descends, and the reel runs out.",
    effects=[
        Vulnerability(),
        Reversal("check-over", when=Succeeded()),
        On("check-over", [LiftCondition("in-peril")], when=Succeeded()),
    ],
)

HEROIC = (
    Reaction(
        "Cliffhanger",
        when=[Failed(), Not(Has("in-peril")), FortuneAtLeast(bad=1)],
        then=[AddCondition("in-peril")],
    ),
    On("down", [ChangeFortune(good=1, bad=-2), RestoreHealth(1)], when=FortuneAtLeast(bad=2)),
)
