"""The night side of the city: character types, edges, powers and hindrances."""

from fortune_engine.flavor import (
    Ability,
    Advantage,
    Armor,
    BonusGreens,
    CallCheck,
    ChangeFortune,
    CharacterType,
    Cleanse,
    Damage,
    DealHarm,
    Disadvantage,
    Edge,
    Forbid,
    GenreRule,
    Hindrance,
    On,
    Power,
    Recovery,
    Vulnerability,
    hookimpl,
)
from fortune_flavor_urban_fantasy.hexes import hex_power


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "city-limits",
            "City Limits",
            "If you cannot take it on the subway, you do not own one.",
            lacks=["spear", "cannon", "explosive", "grenade", "heavy-armor"],
        )
    ]


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        CharacterType(
            "superhero",
            "Superhero",
            "You can stop a bus, and still have to take one to work.",
            gear="caped-costume",
            effects=[Damage(2, situation="unarmed"), Advantage(situation="lifting")],
        ),
        CharacterType(
            "street-witch",
            "Street Witch",
            "Curses laid, curses lifted, keys cut while you wait.",
            gear=["knife", "rag-poppet", "spirit-chalk"],
        ),
        CharacterType(
            "night-desk-detective",
            "Night Desk Detective",
            "You get the cases where the victim wants to make a statement.",
            gear=["pistol", "iron-crowbar", "warded-trench-coat"],
        ),
        CharacterType(
            "changeling",
            "Changeling",
            "You were left in a crib in place of someone duller.",
            gear=["thorn-switchblade", "borrowed-face"],
            tags="fae",
        ),
        CharacterType(
            "ley-line-courier",
            "Ley Line Courier",
            "Anywhere in the city in nine minutes, by streets that are not there.",
            gear=["iron-crowbar", "compact-mirror", "diner-thermos"],
        ),
        CharacterType(
            "off-duty-gargoyle",
            "Off-Duty Gargoyle",
            "A century on one ledge, and you have some leave saved up.",
            gear="club",
            effects=[Armor(1), Advantage(situation="climbing")],
        ),
    ]


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "born-in-a-caul",
            "Born in a Caul",
            "Curses slide off you like rain off a taxi.",
            effects=[Advantage(2, situation="resisting")],
        ),
        Edge(
            "holds-a-grudge",
            "Holds a Grudge",
            "It works much better when you mean it.",
            effects=[BonusGreens(1, situation="hex", when="self.hurt")],
        ),
        Edge(
            "coven-raised",
            "Coven-Raised",
            "You have been joining in on the chorus since you were four.",
            effects=[Advantage(situation=["hex", "resisting"], reach="allies")],
        ),
        Edge(
            "smells-a-curse",
            "Smells a Curse",
            "You know just where the bad luck has worn them thin.",
            effects=[Damage(2, when="'hex' in target.conditions")],
        ),
        Edge(
            "too-stubborn-to-curse",
            "Too Stubborn to Curse",
            "You have a shift in the morning, and no time for this.",
            effects=[
                On(
                    "turn-start",
                    [CallCheck("tough", situation="shaking-off", success=[Cleanse("hex")])],
                    when="'hex' in self.conditions",
                )
            ],
        ),
        Edge(
            "reads-the-fine-print",
            "Reads the Fine Print",
            "You once sold a devil his own pen.",
            effects=[Advantage(situation=["bargaining", "lore"])],
        ),
        Edge(
            "sees-through-glamour",
            "Sees Through Glamour",
            "That is not a parking attendant, and those are not hands.",
            effects=[
                Advantage(situation="noticing"),
                Advantage(situation="attack", when="'fae' in target.tags"),
            ],
        ),
        Edge(
            "the-city-likes-you",
            "The City Likes You",
            "Lights turn green, and awnings are there when you fall.",
            effects=[Advantage(situation="driving"), On("new-session", [ChangeFortune(good=1)])],
        ),
        Edge(
            "knows-every-doorman",
            "Knows Every Doorman",
            "Living or otherwise, they all owe you a favor.",
            effects=[Advantage(situation=["talking", "trespassing"])],
        ),
    ]


@hookimpl
def fortune_powers() -> list[Power]:
    return [
        hex_power(
            "evil-eye",
            "Evil Eye",
            "One look over your glasses, and their whole day goes wrong.",
            "evil-eyed",
            3,
        ),
        hex_power("withering-hex", "Withering Hex", "You name the years, and they arrive.", "withering", 3),
        hex_power("pigeon-hex", "Pigeon Hex", "Toads are for country witches.", "pigeoned", 2),
        Power(
            "super-strength",
            "Super Strength",
            "You have to be so careful with doorknobs.",
            effects=[Advantage(2, situation="lifting"), Damage(1, situation="unarmed")],
        ),
        Power(
            "bulletproof",
            "Bulletproof",
            "It stings, and it is murder on shirts.",
            effects=[Armor(2, situation="ranged")],
        ),
        Power(
            "third-rail",
            "Third Rail",
            "You borrow a little from the subway, and the whole block dims.",
            effects=[Ability(attribute="tough", rating=2, ranged=True, area=True, tags="lightning")],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "burned-by-iron",
            "Burned by Iron",
            "The whole city is made of it, and you wear gloves in July.",
            effects=[Vulnerability(2, situation="iron")],
        ),
        Hindrance(
            "cannot-lie",
            "Cannot Lie",
            "The words turn to moths in your mouth.",
            effects=[Forbid(situation="lying"), Disadvantage(situation="bargaining")],
        ),
        Hindrance(
            "must-be-invited",
            "Must Be Invited",
            "You have spent a lot of your life on doormats.",
            effects=[Forbid(situation="trespassing")],
        ),
        Hindrance(
            "true-name-leaked",
            "True Name Leaked",
            "It is written in a restroom at the bus station.",
            effects=[Disadvantage(2, situation="resisting")],
        ),
        Hindrance(
            "threefold-return",
            "Threefold Return",
            "Whatever you send out knows the way home.",
            effects=[On("check-over", [DealHarm(1, tags="hex")], situation="hex", when="failed")],
        ),
        Hindrance(
            "kills-machines",
            "Kills Machines",
            "Phones weep, engines sulk, and guns think it over.",
            effects=[
                Disadvantage(situation=["driving", "hacking", "repairing"]),
                Disadvantage(situation="attack", when="'ranged' in tags and 'power' not in tags"),
            ],
        ),
        Hindrance(
            "pawned-shadow",
            "Pawned Shadow",
            "People cannot say what is wrong with you, and the payments are steep.",
            effects=[Disadvantage(situation="talking"), On("new-session", [ChangeFortune(bad=1)])],
        ),
        Hindrance(
            "one-foot-in-the-grave",
            "One Foot in the Grave",
            "They brought most of you back.",
            effects=[Recovery(-1)],
        ),
        Hindrance(
            "secret-identity",
            "Secret Identity",
            "It is a pair of glasses, and it cannot last.",
            effects=[Disadvantage(situation=["lying", "disguise"])],
        ),
    ]
