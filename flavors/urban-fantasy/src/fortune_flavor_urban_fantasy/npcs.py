"""The neighbors, from pushover to boss."""

from fortune_engine.flavor import Damage, Npc, On, hookimpl
from fortune_flavor_urban_fantasy.hexes import hex_with


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc(
            "meter-imp",
            "Meter Imp",
            "Lives in a parking meter, and feeds on the last two minutes.",
            max_health=2,
            hindrances="burned-by-iron",
            tags="fae",
            effects=[On("hit-dealt", [hex_with("evil-eyed", 1)])],
        ),
        Npc(
            "redcap-bouncer",
            "Redcap Bouncer",
            "You are not on the list, and his hat needs dyeing.",
            tough=2,
            quick=2,
            gear="axe",
            edges="smells-a-curse",
            hindrances="burned-by-iron",
            tags="fae",
        ),
        Npc(
            "laundromat-hag",
            "Laundromat Hag",
            "She is washing a shirt just like yours, and the stain will not come out.",
            tough=2,
            quick=3,
            smart=3,
            gear="blackthorn-cane",
            edges="pigeon-hex",
            hindrances="threefold-return",
        ),
        Npc(
            "asphalt-golem",
            "Asphalt Golem",
            "The pothole has had enough.",
            tough=5,
            gear="heavy-armor",
            effects=[Damage(2)],
        ),
        Npc(
            "captain-blackout",
            "Captain Blackout",
            "He saved the city eleven times, and then it towed his car.",
            tough=4,
            quick=3,
            smart=2,
            max_health=10,
            edges=["super-strength", "bulletproof", "third-rail"],
            hindrances="true-name-leaked",
            effects=[Damage(2, situation="unarmed")],
        ),
        Npc(
            "penthouse-queen",
            "Penthouse Queen",
            "She owns the skyline, and the rent is due in years.",
            tough=3,
            quick=5,
            smart=5,
            max_health=14,
            gear=["blackthorn-cane", "compact-mirror", "warded-trench-coat"],
            edges="withering-hex",
            hindrances=["burned-by-iron", "cannot-lie"],
            tags="fae",
            effects=[
                On(
                    "hit-taken",
                    [hex_with("withering", 1)],
                    situation="attack",
                    when="self.health > 0 and 'hex' not in target.conditions",
                ),
            ],
        ),
    ]
