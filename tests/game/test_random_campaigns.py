"""Random play with every kind of effect and move at once. Each state must survive a save."""

import random

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import odds
from helpers import (
    duel,
    leaves,
    npc,
    reloaded,
)
from new_effects import CONTENT

TRAITS = [entry.id for entry in CONTENT if entry.kind == "edge"]
GEAR = [entry.id for entry in CONTENT if entry.kind == "gear"]
SCENE = fe.read_scene('npcs = [{ name = "Orc", quick = 2 }, { name = "Elf", hidden = true }]')


def improvised(pick, game):
    who, other = (pick.choice(game.characters).id for _ in range(2))
    return pick.choice(
        [
            fe.Give(who, edge=pick.sample(TRAITS, 3), gear=pick.sample(GEAR, 3)),
            fe.Take(who, gear=pick.choice(GEAR)),
            fe.SetCondition(
                who, pick.choice(["aboard", "hasted", "slow", "cursed", fe.Homebrew("Prone")]), turns=2
            ),
            fe.Harm(who, 2, direct=False),
            fe.Correct(who, "health", 3),
            fe.Amend(who, tough=1, quick=3, smart=2),
            fe.Join(npc(game.rules, "Car", template="car", side=pick.choice(["players", "npcs"])), count=2),
            fe.Join(npc(game.rules, "Spy", hidden=True, edge=pick.choice(["guard", "charm"]))),
            fe.Leave(who),
            fe.HandOver(who, other, gear=pick.choice(GEAR)),
            fe.Contest(fe.Check(who, "quick", clock="ritual"), fe.Check(other, "smart")),
            fe.Together([fe.D100Test(who, 50, helper=other), fe.D100Test(other, 40, clock="alarm")]),
            fe.Use(who, "bolt", [c.id for c in game if c.id != who]),
            fe.SetClock("ritual", filled=2),
            fe.UseRealCards(pick.random() < 0.5),
        ]
    )


def step(pick, game):
    if not game.pending and (pick.random() < 0.01 or not game.characters):
        try:
            return fe.next_scene(game, SCENE)
        except fe.SceneError:
            return game, ()
    if game.characters and pick.random() < 0.35 and not fe.why_not(game, move := improvised(pick, game)):
        return fe.play(game, move)
    seat = game.pending.who if game.pending else game.turn or pick.choice([fe.GM, *(c.id for c in game)])
    choosing = isinstance(game.pending, fe.Decision) or (game.turn and not game.pending)
    if choosing and pick.random() < 0.1:
        return fe.play(game, odds.rank(game, game.waiting_for)[0].move, by=game.waiting_for)
    moves = fe.legal_moves(game, seat, seat=fe.GM) or fe.legal_moves(
        game, seat if seat is fe.GM else game[seat].controller
    )
    kind = pick.choice(list(dict.fromkeys(map(type, moves))) or [None])
    move = pick.choice([move for move in moves if type(move) is kind] or [fe.NewSession()])
    # Only its player can make a move that a secret stands against.
    return fe.play(game, move, by=game[move.who].controller if fe.why_not(game, move) else fe.GM)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_campaign(seed):
    pick = random.Random(seed)
    rich = {"luck": 42, "fortune": fe.Fortune(2, 2)}
    game = duel(*CONTENT, ann=rich, bob={}, elf={"hidden": True}, traits_cost_fortune=seed % 3 == 0)
    for who in ("ann", "bob", "orc", "elf"):
        game, _ = fe.play(
            game, fe.Give(who, edge=["fencer", *pick.sample(TRAITS, 4)], gear=pick.sample(GEAR, 4))
        )
    start, log = game, []
    for _ in range(120):
        again = pick.getstate()
        loaded = reloaded(game)
        game, events = step(pick, game)
        pick.setstate(again)
        assert step(pick, loaded) == (game, events)
        shown = fe.view(game, fe.AUDIENCE), game.latest.seen_by(fe.AUDIENCE)
        hidden = {c.id for c in game if c.hidden} - {
            e.who.id for e in game.latest.events if isinstance(e, ev.Left)
        }
        assert hidden.isdisjoint(leaf for leaf in leaves(shown) if isinstance(leaf, str))
        assert all(fe.loads(fe.dumps(event)) == event for event in events)
        log.append(fe.dumps(game.latest))
    assert fe.replay(start, log) == game
