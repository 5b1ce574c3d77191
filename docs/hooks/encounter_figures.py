"""The charts of "Design an encounter", which `odds_figures` puts into the page."""

from functools import cache
from pathlib import Path

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.charts import bars

PAGE = "guides/encounter.md"
SCENE = Path(__file__).parents[1] / "examples" / "shrine.toml"
SEED = 1


@cache
def figures() -> dict[str, str]:
    scene = fe.load_scene(SCENE)
    found = odds.how_many(scene, "cultist", seed=SEED)
    curve = {fe.text.counted(count, "cultist"): each.players for count, each in found.curve.items()}
    sensible, plain = odds.sensible_move, odds.random_foe
    sides: dict[str, tuple[odds.Tactics, odds.Tactics]] = {
        "Both sides": (sensible, sensible),
        "Only the players": (sensible, plain),
        "Only the NPCs": (plain, sensible),
        "Neither": (plain, plain),
    }
    tactics = {
        name: odds.assess(scene, players=players, npcs=npcs, seed=SEED).players
        for name, (players, npcs) in sides.items()
    }
    return {
        "curve_chart": bars({"The players win, against": curve}),
        "tactics_chart": bars({"The players win, by who picks their moves sensibly": tactics}),
    }
