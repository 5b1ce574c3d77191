"""The flavor of the format-1 fixtures. Like them, it must not change."""

from fortune_engine import flavor as fl
from helpers import plugin

EVERYTHING = [
    fl.DealHarm(aim="target"),
    fl.RestoreHealth(),
    fl.AddCondition("cursed", aim="target"),
    fl.LiftCondition("seasick"),
    fl.MoveCounter("rum"),
    fl.Refill(gear="musket"),
    fl.Drain(1, gear="musket"),
    fl.ChangeFortune(bad=1),
    fl.Summon("rat"),
    fl.Slay(aim="target"),
]
RESIST = fl.CallCheck("tough", aim="target", beat_greens=True, failure=EVERYTHING)
HEAVE = fl.CallCheck("tough", failure=fl.DealHarm())

PLUGIN = plugin(
    "voyage",
    fl.CharacterType("sailor", "Sailor", gear="musket", counters={"rum": 2}, tags="human"),
    fl.Edge("sea-legs", "Sea Legs", effects=fl.Advantage(situation="sailing")),
    fl.Power("hex", "Hex", effects=fl.Ability(attribute="smart", then=[RESIST, fl.MoveCounter("rum")])),
    fl.Gear("musket", "Musket", rating=2, ranged=True, uses=3),
    fl.Counter("rum", "Rum", effects=fl.Reaction("Swig", cost=fl.Price(counter="rum"), redraw=True)),
    fl.Condition("cursed", "Cursed", wound=True, effects=fl.Disadvantage()),
    fl.Condition("fouled", "Fouled", on_item=True, effects=fl.Forbid(situation="attack")),
    fl.Condition(
        "seasick",
        "Seasick",
        effects=[
            fl.On("turn-start", HEAVE),
            fl.On("turn-start", fl.MoveCounter("rum")),
            fl.On("turn-end", HEAVE),
        ],
    ),
    fl.HealingMethod("shore-leave", "Shore Leave", attribute="tough", granted=True),
    fl.Npc("rat", "Rat"),
    version="1.0",
)
