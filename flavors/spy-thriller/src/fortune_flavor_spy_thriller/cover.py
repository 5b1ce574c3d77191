"""Cover, which slips and gunfire wear away."""

from fortune_engine.flavor import Advantage, Counter, Disadvantage, MoveCounter, On, Price, Reaction, hookimpl

TRADECRAFT = ("talking", "lying", "sneaking", "disguise")
SOLID = "self.counter('cover') >= 3"
BLOWN = "self.counter('cover') == 0"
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
                On("check-over", [SLIP], situation=TRADECRAFT, when="failed and 'attack' not in tags"),
                On("check-over", [SLIP], situation="attack", when="failed or 'quiet' not in tags"),
                Reaction("Break Character", cost=ONE_COVER, greens=1, when="failed"),
            ],
        )
    ]
