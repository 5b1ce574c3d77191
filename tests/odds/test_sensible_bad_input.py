"""No legal flavor crashes or hangs sensible play."""

import json
import random

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible import look_ahead
from helpers import after, pc, rules_with

ANN = 'name = "Ann", tough = 2, quick = 3, smart = 1, gear = "sword", fortune = { good = 1 }'


def duel(effects, *, of="npc", more=""):
    """Ann against an orc, one of whom has an edge with these effects."""
    ann, orc = (', edge = "Knack"' * (of == each) for each in ("pc", "npc"))
    return fe.read_scene(f"""
        characters = [{{ {ANN}{ann} }}]
        npcs = [{{ name = "Orc", tough = 2, quick = 2, gear = "club"{orc} }}]
        [homebrew]
        edges = [{{ name = "Knack", effects = [{effects}] }}]
        {more}
    """)


def played_out(scene):
    game = fe.play(scene.new_game(seed=1), fe.StartEncounter(), policy=odds.sensible_answer)[0]
    if game.turn and len(game.standing_sides) > 1:
        assert odds.rank(game, fe.GM)
    return odds.autoplay(game, [fe.GM, *(each.id for each in game if not each.npc)])[0]


def test_a_foe_whose_hits_do_good_is_beaten():
    gift = '{ type = "add-temporary-health", amount = 9, aim = "target" }'
    assert played_out(duel(f'{{ type = "on", moment = "hit-dealt", then = [{gift}] }}')).standing_sides == (
        "players",
    )


def test_a_free_way_to_hold_a_foe_off_does_not_stall_the_fight():
    step = '{ type = "take-control", condition = "bound", turns = 1 }'
    control = f'{{ type = "ability", target = "foe", then = [{step}] }}'
    scenes = [duel(effect, of="pc", more='conditions = [{ name = "Bound" }]') for effect in ("", control)]
    without, having = (odds.simulate(scene, runs=50, seed=1) for scene in scenes)
    assert having.players >= without.players > 0.6


def test_a_huge_deck_is_looked_through_within_a_budget(monkeypatch):
    cards = ", ".join(f'{{ type = "extra-cards", card = {card}, amount = 45 }}' for card in (-2, -1, 1, 2))
    again = '{ type = "call-check", attribute = "smart", success = [{ type = "deal-harm", aim = "foes" }] }'
    chain = f'{{ type = "on", moment = "check-over", situation = "attack", then = [{again}] }}'
    steps, run = [], look_ahead.run
    monkeypatch.setattr(look_ahead, "run", lambda *args, **keys: steps.append(1) or run(*args, **keys))
    game = played_out(duel(f'{{ type = "advantage", amount = 90 }}, {chain}, {cards}'))
    # One draw from that deck has over 60,000 hands.
    assert len(game.standing_sides) == 1
    assert 0 < len(steps) < 5_000


NUMBERS = [
    1,
    2,
    40,
    "self.smart",
    "count(foes)",
    "self.health - 4",
    "6 / self.counter('heat')",
    "0 - self.tough",
]
TESTS = [
    "self.hurt",
    "count(allies) > 0",
    "self.counter('heat') >= 2",
    "not self.has('odd')",
    "clock('doom') > 0",
]
WHOM = ["self", "self", "allies", "foes", "everyone", "least(foes, each.health)", "where(allies, each.hurt)"]
STATS = ["greens", "damage", "damage-taken", "armor", "advantage", "max-health", "forbid", "healing", "quick"]
MOMENTS = [
    "turn-start",
    "turn-end",
    "hit-dealt",
    "hit-taken",
    "down",
    "felled",
    "encounter-start",
    "check-start",
]


def step(rng, aims, depth=0):
    pick = rng.choice

    def inner(more=()):
        return [step(rng, [*aims, *more], depth + 1) for _ in range(rng.randint(1, 2))]

    steps = [
        lambda: {
            "type": pick(["deal-harm", "restore-health", "add-temporary-health"]),
            "amount": pick(NUMBERS),
        },
        lambda: {"type": "add-condition", "condition": pick(["odd", "out"]), "turns": rng.randint(1, 3)},
        lambda: {"type": "move-counter", "counter": "heat", "change": pick([1, -1, "self.smart"])},
        lambda: {
            "type": "boost",
            "stat": pick(STATS[:5]),
            "add": pick(NUMBERS),
            "until": pick(["check", "rest"]),
        },
        lambda: {"type": "call-check", "attribute": "smart", "success": inner()},
        lambda: {"type": "may", "cost": {"counter": "heat"}, "then": inner()},
        lambda: {"type": "one-of", "options": [{"name": name, "then": inner()} for name in ("This", "That")]},
    ]
    unaimed = [
        lambda: {"type": "move-clock", "clock": "doom", "change": pick([1, -1])},
        lambda: {"type": "summon", "npc": "imp", "limit": 2},
        lambda: {"type": "extra-action"},
        lambda: {
            "type": "pick",
            "among": "foes",
            "then": inner(["target"]) if depth < 2 else ["make-attack"],
        },
        lambda: {"type": "take-control", "condition": "odd", "turns": 1, "aim": "least(foes, each.health)"},
    ]
    return (
        pick(unaimed)()
        if rng.random() < 0.25
        else pick(steps[: 7 if depth < 2 else 4])() | {"aim": pick(aims)}
    )


def effect(rng, name):
    pick, kind = rng.choice, rng.choice(["modify", "on", "ability", "ability", "reaction"])
    if kind == "modify":
        keys = {"stat": pick(STATS), "add": pick(NUMBERS)}
    elif kind == "on":
        keys = {"moment": pick(MOMENTS), "recharge": 0, "then": [step(rng, WHOM)]}
    else:
        keys = {
            "name": name,
            "then": [step(rng, [*WHOM, "target", "target"]) for _ in range(rng.randint(1, 2))],
        }
        if kind == "reaction":
            keys |= {"to": pick(["attack", "hit", "hurt", "miss"]), "whose": pick(["self", "allies", "foes"])}
        else:
            free = {"takes_turn": False, "cost": {"counter": "heat"}}
            keys |= {"target": pick(["foe", "ally", "anyone"])} | pick(
                [{}, {"attribute": "smart"}, {"area": True}, free]
            )
    return {"type": kind, **keys} | ({"when": pick(TESTS)} if rng.random() < 0.3 else {})


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + " }"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def generated_scene(seed):
    """The first scene of this seed that is legal."""
    rng = random.Random(seed)
    for _ in range(50):
        homebrew = {
            "edges": [
                {"name": n, "effects": [effect(rng, f"{n} {k}") for k in "AB"]} for n in ("Red", "Blue")
            ],
            "conditions": [
                {"name": "Odd", "effects": [effect(rng, "Fit")]},
                {"name": "Out", "helpless": True},
            ],
            "counters": [{"name": "Heat", "maximum": 3}],
            "clocks": [{"name": "Doom", "size": 2, "then": [step(rng, WHOM, 2)]}],
            "npcs": [{"name": "Imp", "max_health": 2}],
        }
        sheet = {"tough": 2, "quick": 3, "smart": 1, "gear": "sword", "counters": {"heat": 2}}
        cast = {
            "characters": [{"name": "Ann", "edge": "Red", "luck": 30, **sheet}, {"name": "Bo", **sheet}],
            "npcs": [{"name": "Orc", "edge": "Blue", **sheet}, {"name": "Elf", "edge": "Red", **sheet}],
        }
        try:
            return fe.read_scene(
                "\n".join(f"{k} = {toml(v)}" for k, v in (cast | {"homebrew": homebrew}).items())
            )
        except fe.FortuneError:
            continue
    raise AssertionError("No scene of this seed is legal.")


@pytest.mark.parametrize("seed", range(15))
def test_generated_flavors_get_legal_moves_and_advice(seed):
    game = fe.play(generated_scene(seed).new_game(seed=seed), fe.StartEncounter())[0]
    for _ in range(20):
        if not game.pending and (not game.turn or len(game.standing_sides) < 2):
            break
        move = odds.sensible_answer(game) if game.pending else odds.sensible_move(game, game.turn)
        assert odds.rank(game, fe.GM)[0].move == move
        game = fe.play(game, move)[0]


def test_looking_ahead_does_not_follow_a_flood_of_summons(monkeypatch):
    flood = fl.Pick("foes", fl.Summon("ooze", limit=900), times=100, repeat=True)
    rules = rules_with(fl.Npc("ooze", "Ooze", quick=5, effects=fl.On("turn-start", flood)))
    game = fe.new_game(rules, [pc(rules, "Ann"), fe.create_npc(rules, template="ooze")], seed=1)
    game = after(game, fe.StartEncounter())
    assert len(game.characters) == 102
    sizes, put = [], Table.put
    monkeypatch.setattr(Table, "put", lambda table, who: (sizes.append(len(table)), put(table, who)))
    assert odds.autoplay(game)[0].turn == "ann"
    assert max(sizes) < 200
