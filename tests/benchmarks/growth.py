"""How the work grows. Each row is the time for a large case over the time for a small one."""

import gc
import statistics
import sys
import time
from functools import partial
from itertools import cycle
from pathlib import Path

import fortune_engine as fe
from fortune_engine import flavor as fl

sys.path.insert(0, str(Path(__file__).parents[1]))

from helpers import npc, pc, rules_with


def seconds(function):
    gc.collect()
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def scaling(work, small, large, laps=7):
    """`work(size)` sets a case up, and gives the function to time. The two sizes take turns."""
    ours, peer = work(large), work(small)
    ours(), peer()
    times = [(seconds(ours), seconds(peer)) for _ in range(laps)]
    medians = (f"{statistics.median(each) * 1e3:.3g} ms" for each in zip(*times, strict=True))
    return statistics.median(mine / theirs for mine, theirs in times), " against ".join(medians)


def gang(size, **keywords):
    """Half kids of every type, whose modifiers reach their allies, and half NPCs. All carry a grenade."""
    rules = fe.load_rules("teen-adventure")
    types, templates = cycle(rules.character_types), cycle(rules.npcs[:5])
    kids = [pc(rules, f"kid {n}", type=next(types).id, gear="grenade", **keywords) for n in range(size // 2)]
    foes = [npc(rules, f"foe {n}", template=next(templates).id, gear="grenade") for n in range(size // 2)]
    return fe.new_game(rules, kids + foes, seed=1)


def listing(size):
    return partial(fe.legal_moves, gang(size, hindrance="glory-hog"), "kid-0")


def labelling(size):
    game = gang(size)
    moves = fe.legal_moves(game, "kid-0")
    return lambda: [fe.label(game, move) for move in moves]


def grenade(size, thrower="kid-0", **keywords):
    """It is sure to hit everyone on the other side."""
    game = gang(size, **keywords)
    targets = [each.id for each in game if each.side != game[thrower].side]
    move = fe.Attack(thrower, targets, weapon="grenade", advantage=9)
    return partial(fe.play, game, move, policy=fe.Spend())


def looking_up(size):
    game = gang(size)

    def work():
        view = fe.view(game, "kid-0")
        return [view[each.id] for each in game]

    return work


def armoury(count):
    gear = [fl.Gear(f"gun-{n}", f"Gun {n}", rating=1, effects=fl.Damage(n % 3)) for n in range(count)]
    rules = rules_with(*gear)
    cast = [pc(rules, "Ann", gear=[each.id for each in gear]), npc(rules, "Orc")]
    return partial(fe.legal_moves, fe.new_game(rules, cast), "ann")


def ending(count):
    """Ten fighters have this many timed conditions each."""
    conditions = [fl.Condition(f"c-{n}", f"C {n}", effects=fl.Armor(reach="allies")) for n in range(count)]
    rules = rules_with(*conditions)
    game, _ = fe.play(fe.new_game(rules, [npc(rules, f"Rat {n}") for n in range(10)]), fe.StartEncounter())
    for who in game.order:
        for condition in conditions:
            game, _ = fe.play(game, fe.SetCondition(who, condition.id, turns=5))
    return partial(fe.play, game, fe.EndEncounter())


def refusing(size):
    text = "[[npcs]]\nname = 'Orc'\ngear = [" + "'axe', " * 1_000 + "]\n"

    def work():
        try:
            fe.read_scene(text * (size // len(text)) + "oops")
        except fe.SceneError:
            return
        raise AssertionError("The scene was not refused.")

    return work


# The name, the highest ratio that we accept, and how to measure it.
GROWTH = [
    ("legal moves, 1,000 characters / 100", 15, lambda: scaling(listing, 100, 1_000)),
    ("labels, 1,000 characters / 100", 15, lambda: scaling(labelling, 100, 1_000)),
    ("grenade, 1,000 characters / 100", 15, lambda: scaling(grenade, 100, 1_000)),
    (
        "grenade that flusters, 1,000 / 100",
        15,
        lambda: scaling(partial(grenade, thrower="foe-3"), 100, 1_000),
    ),
    (
        "grenade with a friend nearby, 1,000 / 100",
        15,
        lambda: scaling(partial(grenade, edge="leave-them-alone", hindrance="hates-being-alone"), 100, 1_000),
    ),
    ("looking up a view, 1,000 / 100", 15, lambda: scaling(looking_up, 100, 1_000)),
    ("legal moves, 500 weapons / 50", 15, lambda: scaling(armoury, 50, 500)),
    ("end of an encounter, 100 conditions / 20", 7.5, lambda: scaling(ending, 20, 100)),
    ("refusing a scene, 750 KB / 150 KB", 7.5, lambda: scaling(refusing, 150_000, 750_000, laps=3)),
]
