"""The crew: character types, edges, powers and hindrances."""

from fortune_engine.flavor import (
    Ability,
    AddCondition,
    Advantage,
    BonusGreens,
    CharacterType,
    Damage,
    Disadvantage,
    Edge,
    GenreRule,
    Healing,
    Hindrance,
    On,
    Power,
    Recovery,
    Vulnerability,
    hookimpl,
)
from fortune_flavor_space_opera.shields import SHIELDED, discharge, recharge


@hookimpl
def fortune_genre_rules() -> list[GenreRule]:
    return [
        GenreRule(
            "age-of-starships",
            "Age of Starships",
            "Plain steel is for museums.",
            lacks=["sword", "axe", "spear", "mace"],
        )
    ]


@hookimpl
def fortune_character_types() -> list[CharacterType]:
    return [
        CharacterType(
            "pilot",
            "Pilot",
            "You have never met a gap too narrow, only ships too wide.",
            gear=["holdout-blaster", "deflector-belt"],
        ),
        CharacterType(
            "bounty-hunter",
            "Bounty Hunter",
            "It is a big galaxy, but everyone has to refuel somewhere.",
            gear=["blaster-carbine", "tangle-net", "light-armor"],
            tags="hunter",
        ),
        CharacterType(
            "doctor",
            "Doctor",
            "Licensed for eleven species, and willing to guess at the rest.",
            gear=["holdout-blaster", "nanobot-injector", "deflector-belt"],
        ),
        CharacterType(
            "decker",
            "Decker",
            "Every door, drone and shield is listening. You know what to say.",
            gear=["holdout-blaster", "cyberdeck"],
        ),
        CharacterType(
            "void-marine",
            "Void Marine",
            "First through the airlock, whether or not it is open.",
            gear=["blaster-carbine", "siege-screen"],
        ),
        CharacterType(
            "drive-engineer",
            "Drive Engineer",
            "The ship runs on antimatter and your personal reassurance.",
            gear=["ion-spanner", "spare-cell", "deflector-belt"],
        ),
        CharacterType(
            "star-mystic",
            "Star Mystic",
            "You listened to the dark between the suns until it answered.",
            gear=["phase-blade"],
        ),
    ]


@hookimpl
def fortune_edges() -> list[Edge]:
    return [
        Edge(
            "hot-shot-pilot",
            "Hot Shot Pilot",
            "You treat an asteroid field as a short cut.",
            effects=[Advantage(situation="piloting")],
        ),
        Edge(
            "dead-eye",
            "Dead Eye",
            "If you can see it, it is already too late for it.",
            effects=[Advantage(situation="attack", when="'ranged' in tags")],
        ),
        Edge(
            "shield-tuner",
            "Shield Tuner",
            "You voided the warranty, and now your shield recharges under fire.",
            effects=[On("turn-start", recharge(1), when="self.has('shields-strained')")],
        ),
        Edge(
            "target-painter",
            "Target Painter",
            "Whatever you hit lights up on all your friends' visors.",
            effects=[On("hit-dealt", [AddCondition("target-locked", turns=2, aim="target")])],
        ),
        Edge(
            "opening-salvo",
            "Opening Salvo",
            "You like to make a strong first impression.",
            effects=[Damage(1, when="not target.hurt")],
        ),
        Edge(
            "red-alert",
            "Red Alert",
            "You do your best work when all the sirens are going.",
            effects=[BonusGreens(1, when="self.health <= 2 and in_encounter")],
        ),
        Edge(
            "grid-ghost",
            "Grid Ghost",
            "According to the logs, you were never born.",
            effects=[Advantage(situation="hacking")],
        ),
        Edge(
            "xenolinguist",
            "Xenolinguist",
            "You can apologize in clicks, colors and three kinds of smell.",
            effects=[Advantage(situation=["aliens", "talking"])],
        ),
        Edge(
            "heavy-worlder",
            "Heavy Worlder",
            "Where you grew up, falling over was a serious accident.",
            effects=[Advantage(situation=["soak", "lifting"]), Damage(1, situation="unarmed")],
        ),
        Edge(
            "crash-cart",
            "Crash Cart",
            "Nobody leaves this crew without your signature.",
            effects=[Healing(2, when="target.health <= 0")],
        ),
    ]


@hookimpl
def fortune_powers() -> list[Power]:
    return [
        Power(
            "gravity-fist",
            "Gravity Fist",
            "You close your hand, and for a moment down is wherever you say.",
            effects=[Ability(attribute="smart", rating=1, ranged=True, area=True, tags="psionic")],
        ),
        Power(
            "heartbeat-ahead",
            "A Heartbeat Ahead",
            "You duck, and then they pull the trigger.",
            effects=[Disadvantage(situation="ranged", reach="opponent")],
        ),
    ]


@hookimpl
def fortune_hindrances() -> list[Hindrance]:
    return [
        Hindrance(
            "hates-an-alien-race",
            "Hates an Alien Race",
            "The war ended years ago for everyone else.",
            effects=[
                Disadvantage(situation="aliens"),
                Disadvantage(situation="healing", when="'alien' in target.tags"),
            ],
        ),
        Hindrance(
            "bad-repairing-tech",
            "Bad Repairing Tech",
            "There are always a few parts left over.",
            effects=[Disadvantage(situation="repairing")],
        ),
        Hindrance(
            "posted-bounty",
            "Posted Bounty",
            "Your face hangs in every port, and it is a good likeness.",
            effects=[
                Disadvantage(situation="disguise"),
                Advantage(situation="attack", reach="opponent", when="'hunter' in actor.tags"),
            ],
        ),
        Hindrance(
            "exposed-circuits",
            "Exposed Circuits",
            "The shielded model cost extra.",
            effects=[Vulnerability(2, situation="ion")],
        ),
        Hindrance(
            "orbit-born",
            "Orbit Born",
            "Your bones were built for a place where nothing weighs anything.",
            effects=[
                Disadvantage(situation="lifting"),
                Vulnerability(situation="attack", when="'ranged' not in tags"),
            ],
        ),
        Hindrance(
            "nanite-allergy",
            "Nanite Allergy",
            "Your blood fights the doctor, and often wins.",
            effects=[Recovery(-1, situation=["nanobots", "regrowth-tank"])],
        ),
        Hindrance(
            "jump-sick",
            "Jump Sick",
            "Your stomach arrives about an hour after the ship does.",
            effects=[Disadvantage(situation=["piloting", "zero-gravity"])],
        ),
        Hindrance(
            "crossed-wires",
            "Crossed Wires",
            "Your gun and your shield share a fuse.",
            effects=[
                On(
                    "check-over",
                    discharge(),
                    situation="attack",
                    when=["'ranged' in tags and -2 in cards", SHIELDED],
                )
            ],
        ),
        Hindrance(
            "copy-of-a-copy",
            "Copy of a Copy",
            "The first six clones got all the good cells.",
            effects=[Disadvantage(situation="tough")],
        ),
    ]
