"""The survivors: character types, edges, hindrances, and what all of them start with."""

from fortune_engine.flavor import (
    Advantage,
    ChangeFortune,
    CharacterType,
    Damage,
    Disadvantage,
    Edge,
    GenreRule,
    Hindrance,
    MoveCounter,
    On,
    Price,
    Reaction,
    Recovery,
    Vulnerability,
    hookimpl,
)


def _survivor(
    id: str, name: str, description: str, *gear: str, rads: int = 0, scrap: int = 1
) -> CharacterType:
    return CharacterType(id, name, description, gear=gear, counters={"rads": rads, "scrap": scrap})


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        _survivor(
            "ruin-picker",
            "Ruin Picker",
            "The old world left everything lying about, and you have a sack.",
            "pipe-gun",
            "click-box",
            scrap=3,
        ),
        _survivor(
            "convoy-outrider",
            "Convoy Outrider",
            "You ride ahead, so that it happens to you first.",
            "pipe-gun",
            "tire-armor",
            "bottle-bomb",
        ),
        _survivor(
            "glowborn",
            "Glowborn",
            "Your mother drank from the crater, and you can read by your own light.",
            "rebar-maul",
            rads=3,
        ),
        _survivor(
            "bunker-child",
            "Bunker Child",
            "You were raised on tins and filmstrips. Nobody mentioned the sky.",
            "relic-rifle",
            "lead-lined-coat",
            scrap=0,
        ),
        _survivor(
            "wasteland-stitcher",
            "Wasteland Stitcher",
            "You own two thirds of a medical textbook.",
            "sawblade-axe",
            "purge-tablets",
            "filter-mask",
        ),
        _survivor(
            "pit-champion",
            "Pit Champion",
            "You won your freedom, and kept the outfit.",
            "sawblade-axe",
            "road-sign-plate",
        ),
    ]


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "tape-and-prayer",
            "Tape and Prayer",
            "Nothing is broken. Some things are resting.",
            effects=[Advantage(2, situation="repairing")],
        ),
        Edge(
            "wastes-nothing",
            "Wastes Nothing",
            "You have their bootlaces before they hit the ground.",
            effects=[
                Advantage(situation="scavenging"),
                On("check-over", [MoveCounter("scrap")], situation="scavenging", when="succeeded"),
            ],
        ),
        Edge(
            "cockroach-blood",
            "Cockroach Blood",
            "Your family has been surviving this for generations.",
            effects=[Advantage(2, situation="radiation")],
        ),
        Edge(
            "runs-hot",
            "Runs Hot",
            "The sicker you get, the harder you swing.",
            effects=[
                Damage(1, when="self.counter('rads') >= 2"),
                Damage(1, when="self.counter('rads') >= 4"),
            ],
        ),
        Edge(
            "knows-that-rattle",
            "Knows That Rattle",
            "A worn weapon is one that has told you all its secrets.",
            effects=[Damage(2, when="item.has('worn')")],
        ),
        Edge(
            "nails-in-the-load",
            "Nails in the Load",
            "If it fits down the barrel, it is ammunition.",
            effects=[
                Reaction(
                    greens=2,
                    situation="attack",
                    when="'ranged' in tags and succeeded",
                    cost=Price(counter="scrap"),
                )
            ],
        ),
        Edge(
            "bolted-on-bits",
            "Bolted-On Bits",
            "That saucepan lid was there for a reason.",
            effects=[Reaction(soak=2, cost=Price(counter="scrap"))],
        ),
        Edge(
            "born-at-the-wheel",
            "Born at the Wheel",
            "They did not stop the truck for it, either.",
            effects=[Advantage(situation="driving")],
        ),
        Edge(
            "reads-the-dust",
            "Reads the Dust",
            "Three trucks, an hour ago, and one of them is coming back.",
            effects=[Advantage(situation=["noticing", "tracking"])],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "hard-on-gear",
            "Hard on Gear",
            "It survived the end of the world, and then it met you.",
            effects=[
                Disadvantage(situation="repairing"),
                On(
                    "check-over",
                    [MoveCounter("scrap", -1)],
                    when="-2 in cards and self.counter('scrap') >= 1",
                ),
            ],
        ),
        Hindrance(
            "soaks-it-up",
            "Soaks It Up",
            "You could get a dose from a luminous watch.",
            effects=[Disadvantage(situation="radiation")],
        ),
        Hindrance(
            "ash-lung",
            "Ash Lung",
            "They hear your cough a street before they see you.",
            effects=[Disadvantage(situation=["sneaking", "fleeing", "climbing"])],
        ),
        Hindrance(
            "one-face-too-many",
            "One Face Too Many",
            "The small one does not talk, but it stares.",
            effects=[Disadvantage(situation="talking")],
        ),
        Hindrance(
            "half-starved",
            "Half-Starved",
            "Your body has nothing left to mend itself with.",
            effects=[Recovery(-1)],
        ),
        Hindrance(
            "flash-scarred-eyes",
            "Flash-Scarred Eyes",
            "You looked. Everyone said not to.",
            effects=[Disadvantage(situation=["noticing", "far"])],
        ),
        Hindrance(
            "fears-the-old-machines",
            "Fears the Old Machines",
            "They ended the world once, and some are still switched on.",
            effects=[
                Disadvantage(situation="old-tech"),
                Disadvantage(situation="attack", when="'machine' in target.tags"),
            ],
        ),
        Hindrance(
            "owes-the-water-baron",
            "Owes the Water Baron",
            "It was one canteen, but there is interest.",
            effects=[On("new-session", [MoveCounter("scrap", -2), ChangeFortune(bad=1)])],
        ),
        Hindrance(
            "reeks-of-fuel",
            "Reeks of Fuel",
            "It has been in your clothes so long that it is in your skin.",
            effects=[Vulnerability(situation="fire")],
        ),
    ]


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "the-wasteland",
            "The Wasteland",
            "It gets into everyone, and nothing comes new from a factory.",
            counters={"rads": 0, "scrap": 1},
            lacks=[
                "pistol",
                "rifle",
                "shotgun",
                "cannon",
                "explosive",
                "grenade",
                "sword",
                "axe",
                "mace",
                "light-armor",
                "heavy-armor",
            ],
        )
    ]
