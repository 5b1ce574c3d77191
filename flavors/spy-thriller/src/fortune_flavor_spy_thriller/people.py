"""The character types, and what every PC has whatever their type."""

from fortune_engine.flavor import Advantage, CharacterType, GenreRule, hookimpl


def _spy(
    id: str, name: str, description: str, *, gear: list[str], cover: int, trade: list[str]
) -> CharacterType:
    return CharacterType(
        id,
        name,
        description,
        gear=gear,
        counters={"cover": cover},
        tags="spy",
        effects=[Advantage(situation=trade)],
    )


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        _spy(
            "field-agent",
            "Field Agent",
            "Six passports, and you have stopped thinking of any as the real one.",
            gear=["silenced-pistol", "dinner-jacket", "steel-cigarette-case", "dart-cufflink"],
            cover=4,
            trade=["noticing"],
        ),
        _spy(
            "sleeper",
            "Sleeper",
            "Eleven years on the parish council, and last night the phone rang.",
            gear=["piano-wire", "pistol", "spare-face"],
            cover=5,
            trade=["disguise"],
        ),
        _spy(
            "boffin",
            "Boffin",
            "You came along to make sure that they bring it back in one piece.",
            gear=["pistol", "exploding-pen", "flash-lighter", "adrenaline-ring"],
            cover=4,
            trade=["repairing", "hacking"],
        ),
        _spy(
            "safecracker",
            "Safecracker",
            "The service offered you this or nine years.",
            gear=["piano-wire", "cutting-watch", "flash-lighter"],
            cover=4,
            trade=["lockpicking", "climbing"],
        ),
        _spy(
            "case-officer",
            "Case Officer",
            "You have never raised your voice, and four governments have fallen.",
            gear=["loaded-umbrella", "earpiece", "sewing-kit"],
            cover=5,
            trade=["researching"],
        ),
        _spy(
            "extraction-driver",
            "Extraction Driver",
            "If they have sent for you, the subtle part is over.",
            gear=["shotgun", "dinner-jacket", "sewing-kit"],
            cover=3,
            trade=["driving", "piloting"],
        ),
    ]


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "the-service",
            "The Service",
            "Everyone is issued a false name, and nothing that would show under a coat.",
            counters={"cover": 3},
            lacks=["cannon", "explosive", "grenade", "sword", "axe", "spear", "mace", "heavy-armor"],
        )
    ]
