"""The character types, and what every PC has whatever their type."""

from fortune_engine.flavor import Advantage, CharacterType, GenreRule, hookimpl
from fortune_flavor_war_drama.command import LEADS
from fortune_flavor_war_drama.suppression import HIT_THE_DIRT


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        CharacterType(
            "soldier",
            "Soldier",
            "A year ago you sold shoes. Now you can sleep while marching.",
            gear=["service-rifle", "stick-grenade", "steel-helmet", "first-aid-kit"],
        ),
        CharacterType(
            "squad-leader",
            "Squad Leader",
            "You count them every night, and dread the arithmetic.",
            gear=["pistol", "steel-helmet", "field-glasses"],
            effects=LEADS,
        ),
        CharacterType(
            "stretcher-bearer",
            "Stretcher-Bearer",
            "When everyone else gets down, you get up.",
            gear=["pistol", "steel-helmet", "first-aid-kit", "surgeons-roll"],
            effects=[Advantage(situation="healing")],
        ),
        CharacterType(
            "machine-gunner",
            "Machine Gunner",
            "Everyone wants you nearby, and nobody wants you next to them.",
            gear=["machine-gun", "knife", "steel-helmet"],
        ),
        CharacterType(
            "signaller",
            "Signaller",
            "Thirty pounds of radio, and the only voice that the guns obey.",
            gear=["service-rifle", "field-radio", "letter-from-home"],
        ),
        CharacterType(
            "partisan",
            "Partisan",
            "To them it is a map square. You learned to swim in that river.",
            gear=["scoped-rifle", "knife", "smoke-canister"],
            effects=[Advantage(situation="sneaking")],
        ),
    ]


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "the-front",
            "The Front",
            "Everyone learns to get down, and carries what the army issues.",
            effects=[HIT_THE_DIRT],
            lacks=[
                "rifle",
                "cannon",
                "explosive",
                "grenade",
                "sword",
                "axe",
                "spear",
                "mace",
                "light-armor",
                "heavy-armor",
            ],
        )
    ]
