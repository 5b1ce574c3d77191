"""Those who go down to the cellar: character types, edges, powers and hindrances."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    CharacterType,
    Damage,
    DealHarm,
    Disadvantage,
    Edge,
    GenreRule,
    Hindrance,
    MoveCounter,
    On,
    Power,
    Vulnerability,
    hookimpl,
)


def _mortal(id: str, name: str, description: str, *gear: str) -> CharacterType:
    return CharacterType(id, name, description, gear=gear)


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "only-human",
            "Only Human",
            "Anyone can be frightened, and nobody came dressed for a war.",
            counters={"dread": 0},
            lacks=["sword", "spear", "mace", "cannon", "grenade", "heavy-armor"],
        )
    ]


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        _mortal(
            "occult-scholar",
            "Occult Scholar",
            "You have read how this ends, in the original Latin.",
            "silver-knife",
            "black-grimoire",
        ),
        _mortal(
            "night-nurse",
            "Night Nurse",
            "You know what a dog bite looks like, and that was not one.",
            "knife",
            "first-aid-kit",
        ),
        _mortal(
            "defrocked-priest",
            "Defrocked Priest",
            "The bishop did not believe you. The bishop is missing.",
            "club",
            "holy-water",
        ),
        _mortal(
            "spirit-medium",
            "Spirit Medium",
            "It was a good living until someone answered.",
            "silver-knife",
            "bag-of-salt",
        ),
        _mortal(
            "monster-hunter",
            "Monster Hunter",
            "You melted down the family spoons, and have no family left to mind.",
            "silver-loaded-revolver",
            "ash-stake",
            "light-armor",
        ),
        _mortal(
            "tabloid-stringer",
            "Tabloid Stringer",
            "For once the story is true, and nobody will print it.",
            "flash-camera",
            "sun-lamp",
        ),
    ]


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "seen-worse",
            "Seen Worse",
            "You do not talk about it, but it was bigger than this.",
            effects=[Advantage(situation="fear")],
        ),
        Edge(
            "cornered-animal",
            "Cornered Animal",
            "Past a certain point, fear has teeth.",
            effects=[
                Damage(1, when="self.counter('dread') >= 2"),
                Damage(1, when="self.counter('dread') >= 4"),
            ],
        ),
        Edge(
            "last-one-alive",
            "Last One Alive",
            "Somebody has to be left to tell it.",
            effects=[BonusGreens(1, when="in_encounter and not any(allies)")],
        ),
        Edge(
            "gallows-humor",
            "Gallows Humor",
            "The joke is terrible, and everyone breathes again.",
            effects=[
                On("check-over", [MoveCounter("dread", -1, aim="allies")], situation="fear", when="succeeded")
            ],
        ),
        Edge(
            "lantern-bearer",
            "Lantern Bearer",
            "While you are on your feet, the others can bear the dark.",
            effects=[Advantage(situation=["fear", "darkness"], reach="allies")],
        ),
        Edge(
            "knows-the-old-tales",
            "Knows the Old Tales",
            "Grandmother's bedtime stories were instructions.",
            effects=[
                Advantage(situation="lore"),
                Advantage(situation="attack", when="'unnatural' in target.tags"),
            ],
        ),
        Edge(
            "it-can-bleed",
            "It Can Bleed",
            "Once you have hurt it, it is only an animal.",
            effects=[
                On(
                    "hit-dealt",
                    [MoveCounter("dread", -1)],
                    when="'unnatural' in target.tags and damage >= 1 and self.counter('dread') >= 1",
                )
            ],
        ),
        Edge(
            "never-looks-back",
            "Never Looks Back",
            "You heard the floorboard, and you are already on the stairs.",
            effects=[Advantage(situation=["fleeing", "noticing"])],
        ),
        Edge(
            "soothing-voice",
            "Soothing Voice",
            "You say that it will be all right, and for a moment it is.",
            effects=[Advantage(2, situation="talk-down"), Advantage(situation="talking")],
        ),
    ]


@hookimpl
def fortune_powers() -> list[Power]:
    return [
        Power(
            "rite-of-banishing",
            "Rite of Banishing",
            "You speak its name, and it learns yours.",
            effects=[
                Ability(
                    attribute="smart",
                    rating=3,
                    ranged=True,
                    tags="holy",
                    when="'unnatural' in target.tags",
                    otherwise=[MoveCounter("dread")],
                )
            ],
        ),
        Power(
            "ask-the-dead",
            "Ask the Dead",
            "They are glad to help. They so seldom have company.",
            effects=[
                Ability(
                    attribute="smart",
                    then=[AddCondition("forewarned", turns=3, aim="self + allies")],
                    otherwise=[MoveCounter("dread")],
                )
            ],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "harmed-by-silver",
            "Harmed by Silver",
            "Even the small change in a pocket makes your teeth ache.",
            effects=[Vulnerability(situation="silver")],
        ),
        Hindrance(
            "harmed-by-sunlight",
            "Harmed by Sunlight",
            "You remember mornings. They did not use to smoke.",
            effects=[
                Vulnerability(situation="sunlight"),
                On("turn-start", [DealHarm(1)], when="self.has('in-sunlight')"),
            ],
        ),
        Hindrance(
            "unhallowed",
            "Unhallowed",
            "Church bells give you nosebleeds.",
            effects=[Vulnerability(2, situation="holy")],
        ),
        Hindrance(
            "afraid-of-the-dark",
            "Afraid of the Dark",
            "You always suspected that there was something in it.",
            effects=[Disadvantage(situation=["darkness", "fear"])],
        ),
        Hindrance(
            "night-terrors",
            "Night Terrors",
            "It starts on you before the evening does.",
            effects=[On("new-session", [MoveCounter("dread", 2)])],
        ),
        Hindrance(
            "faints-at-blood",
            "Faints at Blood",
            "Your own is the worst.",
            effects=[Disadvantage(situation="first-aid"), On("hurt", [MoveCounter("dread")])],
        ),
        Hindrance(
            "screamer",
            "Screamer",
            "It is out of your mouth before you can stop it.",
            effects=[On("check-over", [MoveCounter("dread", aim="allies")], situation="fear", when="failed")],
        ),
        Hindrance(
            "marked-as-prey",
            "Marked as Prey",
            "Something licked you in your sleep, and told the others.",
            effects=[Advantage(situation="attack", reach="opponent", when="'unnatural' in actor.tags")],
        ),
        Hindrance(
            "always-trips",
            "Always Trips",
            "There is one root in the whole forest, and you will find it.",
            effects=[Disadvantage(situation=["fleeing", "climbing", "sneaking"])],
        ),
    ]
