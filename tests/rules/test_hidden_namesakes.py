"""No name, number or id that the players see gives a hidden NPC away (S2)."""

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, npc, reloaded, told, waiting

GOBLIN = fl.Npc("goblin", "Goblin")
CALL = fl.Edge(
    "call",
    "Call",
    effects=fl.Ability(
        target="anyone", then=[fl.Summon("goblin", limit=3)] * 2 + [fl.DealHarm(1, aim="target")]
    ),
)


def seen(game):
    return [(c.id, c.name) for c in fe.view(game, "ann")]


def with_hidden(game, count):
    return after(game, fe.Join(npc(game.rules, "Goblin", hidden=True), count=count))


@pytest.mark.parametrize("hidden", [1, 3])
@pytest.mark.parametrize("joining", [1, 2, "summoned"])
def test_those_who_join_are_named_as_if_nobody_were_hidden(hidden, joining):
    plain = after(duel(GOBLIN, CALL, ann={"edge": "call", "quick": 3, "tough": 1}), fe.StartEncounter())
    move = (
        fe.Use("ann", "call", "orc")
        if joining == "summoned"
        else fe.Join(npc(plain.rules, "Goblin"), count=joining)
    )
    start = with_hidden(plain, hidden)
    without, beside = fe.play(plain, move)[0], reloaded(fe.play(start, move)[0])
    assert seen(beside) == seen(without)
    assert beside.latest.seen_by("ann") == without.latest.seen_by("ann")
    assert sum(c.hidden for c in beside) == hidden
    assert set(beside.order) == {c.id for c in beside}
    assert fe.replay(start, [beside.latest]) == beside


def test_the_gm_is_told_and_what_was_aimed_at_the_hidden_one_still_befalls_it():
    game, move = with_hidden(duel(GOBLIN, CALL, orc={"edge": "call"}), 1), fe.Use("orc", "call", "goblin")
    assert str(told(ev.Renumbered, game, move)[0]) == "The hidden Goblin is now Goblin 2."
    assert [(c.id, c.hidden) for c in after(game, move) if c.health < c.max_health] == [("goblin-3", True)]


def test_so_does_an_action_that_waits():
    game = waiting(with_hidden(duel(manual=True), 1), fe.Attack("orc", "goblin"))
    game = reloaded(waiting(game, fe.Join(npc(game.rules, "Goblin"))))
    game = after(game, fe.Drew([1, 1]))
    assert (game["goblin"].health, game["goblin-2"].health) == (5, 3)


def test_two_hidden_ones_still_need_their_own_ids():
    game = with_hidden(duel(), 1)
    assert "Two characters" in str(fe.why_not(game, fe.Join(game["goblin"])))


@pytest.mark.parametrize("hidden", ['name = "Goblin"', 'name = "Goblin 2"', 'name = "Goblin", count = 2'])
@pytest.mark.parametrize("count", [1, 3])
def test_a_scene_numbers_them_so_too(hidden, count):
    row = f'{{ name = "Goblin", count = {count} }}'
    beside, without = (
        fe.read_scene(f"npcs = [{each}]") for each in (f"{{ {hidden}, hidden = true }}, {row}", row)
    )
    assert tuple(c for c in beside.characters if not c.hidden) == without.characters


def test_a_hidden_ally_makes_way_for_the_next_scene():
    game = duel(elf={"hidden": True, "side": "players"})
    game, _ = fe.next_scene(game, fe.read_scene('surprised = "Elf"\nnpcs = [{ name = "Elf" }]'))
    assert [(c.id, c.side, c.hidden) for c in game if c.npc] == [
        ("elf-2", "players", True),
        ("elf", "npcs", False),
    ]
    assert after(reloaded(game), fe.StartEncounter()).latest.events[0].surprised[0].id == "elf"
