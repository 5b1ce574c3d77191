"""The character types, and what every PC has whatever their type."""

from fortune_engine.flavor import Advantage, CharacterType, GenreRule, hookimpl


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        CharacterType(
            "gunslinger",
            "Gunslinger",
            "You sit facing the door, in every town, for good reason.",
            gear=["six-shooter", "six-shooter", "knife"],
        ),
        CharacterType(
            "town-marshal",
            "Town Marshal",
            "Forty dollars a month, and the town pays for the funeral.",
            gear=["coach-gun", "six-shooter", "tin-star"],
        ),
        CharacterType(
            "sawbones",
            "Sawbones",
            "Surgeon, dentist and barber, all with the same chair.",
            gear=["derringer", "knife", "black-bag", "snake-oil"],
            effects=[Advantage(situation="healing")],
        ),
        CharacterType(
            "cardsharp",
            "Cardsharp",
            "You have never left a town by daylight.",
            gear=["derringer", "knife", "marked-deck", "snake-oil"],
        ),
        CharacterType(
            "cowhand",
            "Cowhand",
            "A thousand miles behind cattle has made you hard to impress.",
            gear=["six-shooter", "lariat", "cow-pony", "coffee-pot"],
            counters={"grit": 3},
        ),
        CharacterType(
            "prospector",
            "Prospector",
            "Twenty years of being one day away from rich.",
            gear=["axe", "dynamite", "duster", "coffee-pot"],
            counters={"grit": 3},
        ),
    ]


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "the-frontier",
            "The Frontier",
            "Nobody gets this far west without some grit, and every gun runs dry.",
            counters={"grit": 2},
            lacks=[
                "pistol",
                "rifle",
                "shotgun",
                "cannon",
                "explosive",
                "grenade",
                "sword",
                "mace",
                "heavy-armor",
            ],
        )
    ]
