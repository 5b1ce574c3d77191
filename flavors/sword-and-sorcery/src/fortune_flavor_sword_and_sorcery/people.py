"""The adventurers: character types, edges and hindrances."""

from fortune_engine.flavor import (
    Advantage,
    Armor,
    BonusGreens,
    CallCheck,
    ChangeFortune,
    CharacterType,
    Damage,
    DealHarm,
    Disadvantage,
    Edge,
    Forbid,
    GenreRule,
    Hindrance,
    On,
    Recovery,
    Vulnerability,
    hookimpl,
)
from fortune_flavor_sword_and_sorcery.spells import MISCAST


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "age-of-steel",
            "Age of Steel",
            "Whatever goes off with a bang here is sorcery.",
            lacks=["pistol", "rifle", "shotgun", "cannon", "explosive", "grenade"],
        )
    ]


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        CharacterType(
            "fighter",
            "Fighter",
            "You have served four kings, and been paid by one.",
            gear=["sword", "light-armor", "oak-shield"],
        ),
        CharacterType(
            "mage",
            "Mage",
            "Your master left you his staff, and a scorch mark in the shape of a man.",
            gear=["rune-staff", "scroll-of-lightning"],
        ),
        CharacterType(
            "barbarian",
            "Barbarian",
            "You came south to see the cities, and were not impressed.",
            gear=["great-axe"],
        ),
        CharacterType(
            "cutpurse",
            "Cutpurse",
            "No idol needs two ruby eyes.",
            gear=["adder-dagger", "silk-rope", "light-armor"],
        ),
        CharacterType(
            "temple-healer",
            "Temple Healer",
            "Your god is small, but answers promptly.",
            gear=["mace", "red-elixir", "warding-charm"],
        ),
        CharacterType(
            "skald", "Skald", "Heroes die. You see to it that it rhymes.", gear=["spear", "saga-harp"]
        ),
        CharacterType(
            "beast-stalker",
            "Beast Stalker",
            "You can tell from one footprint what it ate, and whom.",
            gear=["horn-bow", "knife", "light-armor"],
        ),
    ]


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "mighty-thews",
            "Mighty Thews",
            "Doors, chains and pillars are matters of opinion.",
            effects=[
                Advantage(situation=["lifting", "climbing"]),
                Damage(1, when="'ranged' not in tags and greens >= 2"),
            ],
        ),
        Edge(
            "red-rage",
            "Red Rage",
            "The first cut only gets your attention.",
            effects=[Damage(2, when="self.health <= 3 and 'ranged' not in tags")],
        ),
        Edge(
            "riposte",
            "Riposte",
            "Every blow that touches you leaves a door open.",
            effects=[
                On(
                    "hit-taken",
                    [
                        CallCheck(
                            "quick",
                            situation="riposte",
                            success=[DealHarm(1, per_green=1, direct=False, aim="target")],
                        )
                    ],
                    situation="attack",
                    when="'ranged' not in tags and self.health > 0 and not self.has('spellbound')",
                )
            ],
        ),
        Edge(
            "shield-wall",
            "Shield Wall",
            "Nobody beside you takes a blow alone.",
            effects=[Armor(1, reach="allies", situation="attack")],
        ),
        Edge(
            "knife-in-the-dark",
            "Knife in the Dark",
            "A fair fight means that the plan went wrong.",
            effects=[
                Advantage(situation="sneaking"),
                Damage(2, when="not target.hurt and 'ranged' not in tags"),
            ],
        ),
        Edge(
            "giant-slayer",
            "Giant Slayer",
            "The bigger it is, the more there is to aim at.",
            effects=[BonusGreens(1, situation="attack", when="'huge' in target.tags")],
        ),
        Edge(
            "scorns-sorcery",
            "Scorns Sorcery",
            "You have yet to meet a wizard who was proof against an axe.",
            effects=[Disadvantage(situation="spell", reach="foes")],
        ),
        Edge(
            "tavern-legend",
            "Tavern Legend",
            "They have heard of you here, and some of it is true.",
            effects=[Advantage(situation=["talking", "carousing"])],
        ),
        Edge(
            "circle-keeper",
            "Circle Keeper",
            "You check the wizard's chalk lines, because somebody has to.",
            effects=[Advantage(situation="spell", reach="allies"), Advantage(situation="lore")],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "half-taught",
            "Half-Taught",
            "You left the tower before the lesson on stopping.",
            effects=[
                Disadvantage(situation="lore"),
                On("check-over", [DealHarm(1)], situation="spell", when=MISCAST),
            ],
        ),
        Hindrance(
            "dreads-sorcery",
            "Dreads Sorcery",
            "Steel you understand. This makes your hair stand up.",
            effects=[
                Vulnerability(situation="spell"),
                Disadvantage(situation="attack", when="'sorcerous' in target.tags"),
            ],
        ),
        Hindrance(
            "gold-hungry",
            "Gold-Hungry",
            "You saw the jewel. You did not see the tripwire.",
            effects=[Disadvantage(situation=["noticing", "temptation"])],
        ),
        Hindrance(
            "mocked-a-god",
            "Mocked a God",
            "It was a very ugly statue, and it has a long memory.",
            effects=[On("new-session", [ChangeFortune(bad=2)])],
        ),
        Hindrance(
            "code-of-the-duel",
            "Code of the Duel",
            "You kill people face to face, as you were brought up to.",
            effects=[Forbid(situation="far"), Disadvantage(situation="sneaking")],
        ),
        Hindrance(
            "overswings",
            "Overswings",
            "When you miss, you miss with your whole body.",
            effects=[On("check-over", [DealHarm(1)], situation="attack", when="-2 in cards and failed")],
        ),
        Hindrance(
            "tinder-dry",
            "Tinder-Dry",
            "You keep well back from the campfire.",
            effects=[Vulnerability(2, situation="fire")],
        ),
        Hindrance(
            "barrow-chilled",
            "Barrow-Chilled",
            "You spent a night in a king's grave, and have not been warm since.",
            effects=[Recovery(-1)],
        ),
        Hindrance(
            "outlander",
            "Outlander",
            "Your manners were perfectly good on the steppe.",
            effects=[Disadvantage(situation="talking")],
        ),
    ]
