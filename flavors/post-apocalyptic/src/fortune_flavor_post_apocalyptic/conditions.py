"""The states and tallies of the wasteland."""

from fortune_engine.flavor import Condition, Counter, DealHarm, On, hookimpl
from fortune_flavor_post_apocalyptic.radiation import RADS, dose
from fortune_flavor_post_apocalyptic.wear import SCRAP, WEAR


@hookimpl
def fortune_conditions() -> list[Condition]:
    return [
        *WEAR,
        Condition(
            "in-the-hot-zone",
            "In the Hot Zone",
            "The clicks have run together into one long note.",
            effects=[On("turn-start", [dose(1, "self")])],
        ),
        Condition(
            "ablaze",
            "Ablaze",
            "That was good fuel, too.",
            effects=[On("turn-start", [DealHarm(1, tags="fire")])],
        ),
    ]


@hookimpl
def fortune_counters() -> list[Counter]:
    return [RADS, SCRAP]
