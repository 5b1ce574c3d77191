"""NPCs, from pushover to boss."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    Damage,
    Immunity,
    Npc,
    On,
    Summon,
    Unhurt,
    Vulnerability,
    hookimpl,
)


@hookimpl
def fortune_npcs() -> list[Npc]:
    imperil = On("hit-dealt", [AddCondition("in-peril", aim="target")], when="target.health > 0")
    return [
        Npc(
            "dockside-goon",
            "Dockside Goon",
            "Hired by the dozen, and sold a cap each.",
            quick=2,
            max_health=2,
            tags="henchman",
            gear="club",
            hindrances="glass-chin",
        ),
        Npc(
            "airship-trooper",
            "Airship Trooper",
            "Goggles, jackboots and no parachute.",
            max_health=3,
            tags="henchman",
            gear="drum-gun",
        ),
        Npc(
            "temple-jaguar",
            "Temple Jaguar",
            "You took it for one of the carvings.",
            quick=3,
            tags="animal",
            effects=[Damage(), Advantage(situation="attack", when=Unhurt(of="target"))],
        ),
        Npc(
            "rival-collector",
            "Rival Collector",
            "She lets you find it first. It saves so much digging.",
            tough=2,
            quick=3,
            smart=3,
            tags="villain",
            gear=["pistol", "flying-jacket"],
            hindrances="must-make-a-speech",
            effects=[imperil],
        ),
        Npc(
            "riveted-colossus",
            "Riveted Colossus",
            "Nine feet of boiler plate, with one idea.",
            tough=3,
            tags="machine",
            gear=["mace", "heavy-armor"],
            effects=[Vulnerability(situation="electric"), Immunity(conditions="entranced")],
        ),
        Npc(
            "baron-meridian",
            "Baron Meridian",
            "By midnight, every clock on earth will keep his time.",
            tough=3,
            quick=4,
            smart=5,
            max_health=12,
            tags="villain",
            gear=["sword", "pistol", "flying-jacket"],
            edges=["mesmeric-gaze", "the-more-the-merrier"],
            hindrances="must-make-a-speech",
            effects=[
                imperil,
                Ability("Seize Them", when="in_encounter", then=[Summon("airship-trooper", limit=2)]),
            ],
        ),
    ]
