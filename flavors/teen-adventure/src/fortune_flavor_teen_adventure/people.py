"""The character types."""

from fortune_engine.flavor import Armor, CharacterType, GenreRule, hookimpl
from fortune_flavor_teen_adventure.bruises import NEVER_BADLY_HURT
from fortune_flavor_teen_adventure.friends import shared_knack


def _kid(id: str, name: str, description: str, *, gear: list[str], knack: list[str]) -> CharacterType:
    return CharacterType(id, name, description, gear=gear, tags="kid", effects=shared_knack(*knack))


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "just-kids",
            "Just Kids",
            "You have each other, and you will all be home by dark.",
            counters={"friendship": 2},
            lacks=[
                *("knife", "sword", "axe", "spear", "mace", "pistol", "rifle", "shotgun"),
                *("cannon", "explosive", "grenade", "light-armor", "heavy-armor"),
            ],
            effects=[
                *NEVER_BADLY_HURT,
                # Armor comes off a hit that is already cut to 2, so 2 armor would stop every one.
                Armor(-1, when="self.has('heavy-armor')"),
            ],
        )
    ]


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        _kid(
            "ringleader",
            "Ringleader",
            "It was your idea. It is always your idea.",
            gear=["slingshot", "walkie-talkie", "bike"],
            knack=["fear", "talking"],
        ),
        _kid(
            "whiz-kid",
            "Whiz Kid",
            "Banned from the science fair, with an honorable mention.",
            gear=["stink-bomb", "pocket-flashlight", "walkie-talkie"],
            knack=["repairing", "researching"],
        ),
        _kid(
            "team-captain",
            "Team Captain",
            "Picked first for everything, and you still sit with this lot.",
            gear=["hockey-stick", "bike-helmet", "lunchbox"],
            knack=["running", "climbing"],
        ),
        _kid(
            "class-clown",
            "Class Clown",
            "The detention room has a chair with your name carved in it.",
            gear=["water-balloons", "bag-of-marbles", "bike"],
            knack=["distracting", "lying"],
        ),
        _kid(
            "junior-sleuth",
            "Junior Sleuth",
            "You have a notebook on every adult in town, and two of them are guilty.",
            gear=["slingshot", "pocket-flashlight", "lunchbox"],
            knack=["noticing", "tracking"],
        ),
        _kid(
            "tagalong",
            "Tagalong",
            "They had to bring you, and you fit through the cat flap.",
            gear=["bag-of-marbles", "bike-helmet", "lunchbox"],
            knack=["sneaking", "hiding"],
        ),
    ]
