"""NPCs, from pushover to boss."""

from fortune_engine.flavor import Advantage, Damage, Disadvantage, MoveCounter, Npc, On, hookimpl


@hookimpl
def fortune_npcs() -> list[Npc]:
    expose = MoveCounter("cover", -1, aim="target")
    return [
        Npc(
            "informer",
            "Informer",
            "She runs the front desk, and holds every envelope up to the light.",
            smart=2,
            max_health=2,
            effects=[On("hit-taken", [expose], when="self.health > 0")],
        ),
        Npc(
            "embassy-guard",
            "Embassy Guard",
            "Your name is not on his list, and he has read it twice.",
            quick=2,
            gear="pistol",
        ),
        Npc(
            "spycatcher",
            "Spycatcher",
            "Just one or two small points about your visa.",
            tough=2,
            smart=4,
            gear="pistol",
            effects=[Disadvantage(situation=["lying", "disguise"], reach="foes"), On("hit-dealt", [expose])],
        ),
        Npc(
            "silent-valet",
            "Silent Valet",
            "He takes your hat, your coat and, if asked, your arm off.",
            tough=5,
            gear="dinner-jacket",
            edges="embassy-judo",
            effects=[Damage(situation="unarmed")],
        ),
        Npc(
            "opposite-number",
            "Opposite Number",
            "Same training, same tailor, and the same dream about retiring.",
            tough=2,
            quick=3,
            smart=3,
            tags="spy",
            gear=["silenced-pistol", "dinner-jacket", "dart-cufflink", "steel-cigarette-case"],
            edges=["never-saw-it-coming", "gloves-off"],
            counters={"cover": 5},
        ),
        Npc(
            "the-chairman",
            "The Chairman",
            "He has been expecting you, and has had your usual room made up.",
            tough=3,
            quick=4,
            smart=5,
            max_health=9,
            gear=["silenced-pistol", "dinner-jacket", "exploding-pen"],
            edges="card-index-memory",
            effects=[
                Advantage(situation="attack"),
                Damage(),
                On("turn-start", [MoveCounter("cover", -1, aim="foes")]),
            ],
        ),
    ]
