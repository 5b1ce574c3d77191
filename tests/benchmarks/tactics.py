"""How good sensible play is in each shipped scene: `python tests/benchmarks/tactics.py`.

It prints the players' chance to win when one side changes to plain tactics and spends all that it can.
The error is 3 points, or 1 above 90%. Neither side should do better for the change.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from sensible import SCENES

import fortune_engine as fe
from fortune_engine import odds

EVERYTHING = fe.Spend(redraw=True, soak=True, luck_points=True, reactions=True, gm=True)
SENSIBLE, PLAIN = odds.sensible_move, (odds.random_foe, odds.weakest_foe)


def players_win(scene, players, npcs):
    def policy(tactics):
        return odds.sensible_answer if tactics is SENSIBLE else EVERYTHING

    seats = {who.id: policy(players) for who in scene.characters if not who.npc} | {fe.GM: policy(npcs)}
    assess = partial(odds.assess, scene, players=players, npcs=npcs, policy=seats, seed=1)
    rough = float(assess().players)
    # Near 100% the gaps are small, and a closer look is cheap.
    return float(assess(within=0.01).players) if rough > 0.9 else rough


def row(name):
    scene = fe.load_scene(SCENES[name])
    both = players_win(scene, SENSIBLE, SENSIBLE)
    players = max(players_win(scene, plain, SENSIBLE) for plain in PLAIN)
    npcs = min(players_win(scene, SENSIBLE, plain) for plain in PLAIN)
    return f"| {name} | {both:.0%} | {players:.0%} | {npcs:.0%} |"


if __name__ == "__main__":
    print("| scene | both sensible | the players plain | the NPCs plain |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(row, SCENES):
            print(line, flush=True)
