"""Cover, which slips and gunfire wear away."""

from fortune_engine.flavor import (
    Advantage,
    AnyOf,
    Counter,
    CounterAtLeast,
    Disadvantage,
    Failed,
    MoveCounter,
    Not,
    On,
    Price,
    Reaction,
    Tagged,
    hookimpl,
)

TRADECRAFT = ("talking", "lying", "sneaking", "disguise")
SOLID = CounterAtLeast("cover", 3)
BLOWN = Not(CounterAtLeast("cover", 1))
SLIP = MoveCounter("cover", -1)
ONE_COVER = Price(counter="cover")


@hookimpl
def fortune_counters() -> list[Counter]:
    return [
        Counter(
            "cover",
            "Cover",
            "How much longer they will believe that you are in farm machinery.",
            maximum=5,
            effects=[
                Advantage(situation=TRADECRAFT, when=SOLID),
                Disadvantage(reach="opponent", when=SOLID),
                Disadvantage(situation=TRADECRAFT, when=BLOWN),
                Advantage(reach="opponent", when=BLOWN),
                On("check-over", [SLIP], situation=TRADECRAFT, when=[Failed(), Not(Tagged("attack"))]),
                On("check-over", [SLIP], situation="attack", when=AnyOf([Failed(), Not(Tagged("quiet"))])),
                Reaction("Break Character", cost=ONE_COVER, greens=1, when=Failed()),
            ],
        )
    ]
