"""Shields that recharge. A generator's uses are its charge, so it starts full and leaves with the item."""

from fortune_engine.flavor import (
    AddCondition,
    Armor,
    Condition,
    Consequence,
    Disadvantage,
    Drain,
    Gear,
    Modifier,
    On,
    Refill,
)

STRAINED = Condition(
    "shields-strained",
    "Shields Strained",
    "The field howls and flickers. It will not recharge, and everyone can see where you are.",
    effects=[Disadvantage(situation="sneaking")],
)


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
            On("turn-start", [Refill(1)], when=f"not self.has('shields-strained') and item.uses < {charge}"),
            On("encounter-end", [Refill()], when=f"item.uses < {charge}"),
        ],
    )


GENERATORS = (
    _generator(
        "deflector-belt",
        "Deflector Belt",
        "A soap bubble that has opinions about gunfire. It yields to a stronger field.",
        2,
        Armor("item.uses", when="'ion' not in tags and not self.has('siege-screen')"),
    ),
    _generator(
        "siege-screen",
        "Siege Screen",
        "A shuttle's shield, with shoulder straps. It fits badly over heavy armor.",
        3,
        Armor("item.uses", when="'ion' not in tags"),
        Armor(-1, when="'ion' not in tags and self.has('heavy-armor') and item.uses >= 3"),
    ),
)
SHIELDED = " or ".join(f"self.has('{generator.id}')" for generator in GENERATORS)


def recharge(uses: int | None = None) -> list[Consequence]:
    """Give charge to whichever generator you wear. With no number, fill it."""
    return [Refill(uses, gear=generator.id) for generator in GENERATORS]


def discharge() -> list[Consequence]:
    """Empty whichever generator you wear."""
    return [Drain(gear=generator.id) for generator in GENERATORS]
