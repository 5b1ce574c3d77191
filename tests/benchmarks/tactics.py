"""How good sensible play is: `python tests/benchmarks/tactics.py [scene ...]`.

For each scene it tries every plan of tests/one_line_plans.py against the other side's default, and prints the
one that gains most. It exits non-zero if that is more than 5 points. A scene is a name or a file.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import fortune_engine as fe
from one_line_plans import FIGHTS, SHIPPED, default_job, gains, measured_again

# A plan plays on to the next of these numbers of fights only while it may yet gain too much.
STAGES, ALLOWED = (40, 120, 300), 0.05
# The best of many is flattered by its luck, so it is measured again on other seeds.
AGAIN = 400


def row(name):
    game, job = default_job(fe.load_scene((SHIPPED | FIGHTS).get(name, name)), seed=1)
    found, chance = gains(game, job, STAGES, ALLOWED)
    gain, error, _, side, words = found[0] if found else (0, 0, 0, "", "none")
    if gain > ALLOWED:
        gain, error = measured_again(game, job, side, words, AGAIN)
    print(
        f"| {name} | {chance:.0%} | {len(found)} | {side}: {words} | {gain * 100:+.0f} ± {error * 196:.0f} |",
        flush=True,
    )
    return gain


if __name__ == "__main__":
    print("| scene | the players win | plans | the best one | its gain |\n|---|---|---|---|---|")
    sys.exit(max([row(name) for name in sys.argv[1:] or SHIPPED | FIGHTS]) > ALLOWED)
