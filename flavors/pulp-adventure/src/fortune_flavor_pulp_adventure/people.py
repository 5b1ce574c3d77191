"""The character types, and what every PC has whatever their type."""

from fortune_engine.flavor import Advantage, CharacterType, GenreRule, hookimpl
from fortune_flavor_pulp_adventure.cliffhangers import HEROIC


def _hero(id: str, name: str, description: str, *, gear: list[str], calling: list[str]) -> CharacterType:
    return CharacterType(
        id, name, description, gear=gear, tags="hero", effects=[Advantage(situation=calling)]
    )


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        _hero(
            "relic-hunter",
            "Relic Hunter",
            "The university believes that you are in the library.",
            gear=["pistol", "jungle-machete", "half-a-map"],
            calling=["researching", "traps"],
        ),
        _hero(
            "barnstormer",
            "Barnstormer",
            "You have walked away from every landing, and once had to swim.",
            gear=["pistol", "flying-jacket", "signal-pistol"],
            calling=["piloting", "driving"],
        ),
        _hero(
            "ace-reporter",
            "Ace Reporter",
            "Could the fiend spell his name for you?",
            gear=["pistol", "press-camera", "smelling-salts"],
            calling=["talking", "noticing"],
        ),
        _hero(
            "prizefighter",
            "Prizefighter",
            "You were paid to go down in the fourth, and have been traveling ever since.",
            gear=["knuckle-dusters", "flying-jacket", "hip-flask"],
            calling=["lifting", "soak"],
        ),
        _hero(
            "crackpot-inventor",
            "Crackpot Inventor",
            "The academy laughed, and the academy used to have a roof.",
            gear=["lightning-projector", "club", "smelling-salts"],
            calling=["repairing"],
        ),
        _hero(
            "masked-vigilante",
            "Masked Vigilante",
            "By day, a fortune and a yawn. By night, a hat and a reckoning.",
            gear=["pistol", "grapnel-line", "hip-flask"],
            calling=["sneaking", "fear"],
        ),
    ]


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "the-serial",
            "The Serial",
            "Whoever you are, there is another chapter next Saturday.",
            effects=HEROIC,
            lacks=["cannon", "explosive", "grenade", "mace", "heavy-armor"],
        )
    ]
