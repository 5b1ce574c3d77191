"""What guards the treasure, from pushover to boss, and the wolf that a mage can call."""

from fortune_engine.flavor import (
    AddCondition,
    Damage,
    DealHarm,
    Immunity,
    Npc,
    On,
    RestoreHealth,
    Summon,
    hookimpl,
)

_TOO_BIG_TO_DRUG = Immunity(conditions="spellbound")


@hookimpl
def fortune_npcs() -> list[Npc]:
    return [
        Npc("gutter-goblin", "Gutter Goblin", "Brave in dozens.", quick=2, max_health=2, gear="knife"),
        Npc(
            "barrow-guard",
            "Barrow Guard",
            "Nobody has told these bones that the king is dead too.",
            max_health=3,
            gear=["spear", "light-armor"],
            hindrances="tinder-dry",
            tags="undead",
        ),
        Npc(
            "shadow-wolf",
            "Shadow Wolf",
            "It leaves no tracks, only tooth marks.",
            quick=3,
            max_health=3,
            effects=[Damage(1)],
        ),
        Npc(
            "serpent-priest",
            "Serpent Priest",
            "He blinks sideways, and only when he remembers to.",
            tough=2,
            quick=3,
            smart=3,
            gear="adder-dagger",
            edges="lotus-sleep",
            tags="sorcerous",
        ),
        Npc(
            "bridge-troll",
            "Bridge Troll",
            "Whatever you cut off, it considers a loan.",
            tough=5,
            max_health=9,
            gear="mace",
            hindrances="tinder-dry",
            tags="huge",
            effects=[
                _TOO_BIG_TO_DRUG,
                On("hurt", [AddCondition("scorched", turns=2)], situation="fire"),
                On("turn-start", [RestoreHealth(1)], when="not self.has('scorched') and self.hurt"),
            ],
        ),
        Npc(
            "sorcerer-king",
            "Sorcerer King",
            "He has outlived his city, his gods and his patience.",
            tough=3,
            quick=3,
            smart=5,
            max_health=12,
            gear=["serpent-rod", "light-armor"],
            edges=["fireball", "summon-wolf"],
            tags="sorcerous",
            effects=[On("encounter-start", [Summon("barrow-guard")])],
        ),
        Npc(
            "ash-dragon",
            "Ash Dragon",
            "What you took for a hill opens one eye.",
            tough=5,
            quick=3,
            smart=4,
            max_health=15,
            gear="heavy-armor",
            tags="huge",
            effects=[
                _TOO_BIG_TO_DRUG,
                Damage(3),
                On(
                    "check-over",
                    [DealHarm(2, tags="fire", direct=False, aim="foes")],
                    situation="attack",
                    when="2 in cards",
                ),
            ],
        ),
    ]
