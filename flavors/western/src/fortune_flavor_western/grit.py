"""Grit, which is spent as an option while a check or a hit is pending."""

from fortune_engine.flavor import Counter, MoveCounter, On, Price, Reaction, hookimpl

ONE_GRIT = Price(counter="grit")

GRIT = Counter(
    "grit",
    "Grit",
    "What is left when the water, the bullets and the luck have run out.",
    maximum=3,
    effects=[
        Reaction("Dig Deep", cost=ONE_GRIT, redraw=True, when="failed"),
        Reaction("Bite the Bullet", cost=ONE_GRIT, soak=2),
        On("hurt", [MoveCounter("grit")], when="damage >= 3 and self.health > 0"),
        On("new-session", [MoveCounter("grit", 2)]),
    ],
)


@hookimpl
def fortune_counters() -> list[Counter]:
    return [GRIT]
