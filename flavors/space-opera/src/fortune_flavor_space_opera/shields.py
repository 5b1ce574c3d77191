"""Shields that recharge. A generator's uses are its charge, so it starts full and leaves with the item."""

import attrs

from fortune_engine.flavor import (
    AddCondition,
    AnyOf,
    Armor,
    Condition,
    Consequence,
    Context,
    Disadvantage,
    Drain,
    Gear,
    Has,
    Modifier,
    Not,
    On,
    Refill,
    Tagged,
    UsesLeft,
)

STRAINED = Condition(
    "shields-strained",
    "Shields Strained",
    "The field howls and flickers. It will not recharge, and everyone can see where you are.",
    effects=[Disadvantage(situation="sneaking")],
)


@attrs.frozen
class Deflection(Modifier):
    """Armor equal to the charge that is left in the generator."""

    stat = "armor"

    def adjust(self, context: Context) -> int:
        return (context.item.uses or 0) if context.item else 0

    def describe(self) -> str:
        return "+1 armor for each use left"


def _generator(id: str, name: str, description: str, charge: int, *field: Modifier) -> Gear:
    return Gear(
        id,
        name,
        description,
        uses=charge,
        effects=[
            *field,
            On("hit-taken", [Drain(1), AddCondition(STRAINED.id, turns=1)]),
            On("hit-taken", [Drain()], situation="ion"),
            On("turn-start", [Refill(1)], when=[Not(Has(STRAINED.id)), Not(UsesLeft(charge))]),
            On("encounter-end", [Refill()], when=Not(UsesLeft(charge))),
        ],
    )


_NOT_ION = Not(Tagged("ion"))

GENERATORS = (
    _generator(
        "deflector-belt",
        "Deflector Belt",
        "A soap bubble that has opinions about gunfire. It yields to a stronger field.",
        2,
        Deflection(when=[_NOT_ION, Not(Has("siege-screen"))]),
    ),
    _generator(
        "siege-screen",
        "Siege Screen",
        "A shuttle's shield, with shoulder straps. It fits badly over heavy armor.",
        3,
        Deflection(when=_NOT_ION),
        Armor(-1, when=[_NOT_ION, Has("heavy-armor"), UsesLeft(3)]),
    ),
)
SHIELDED = AnyOf([Has(generator.id) for generator in GENERATORS])


def recharge(uses: int | None = None) -> list[Consequence]:
    """Give charge to whichever generator you wear. With no number, fill it."""
    return [Refill(uses, gear=generator.id) for generator in GENERATORS]


def discharge() -> list[Consequence]:
    """Empty whichever generator you wear."""
    return [Drain(gear=generator.id) for generator in GENERATORS]
