"""A clock's size follows its flavor, and what it summons belongs to the table (X6)."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, reloaded, rules_with

DRONE = fl.Npc("drone", "Drone")
TICK = fl.Edge("tick", "Tick", effects=fl.Ability(then=fl.MoveClock("trace", 1)))


def traced(**keywords):
    clock = fl.Clock(
        "trace", "Trace", size=1, then=[fl.Summon("drone", **keywords), fl.MoveClock("trace", -1)]
    )
    return duel(
        DRONE, TICK, clock, ann={"edge": "tick"}, bob={"edge": "tick"}, elf={"edge": "tick", "hidden": True}
    )


def drones(game):
    return [c.id for c in reloaded(game) if c.summoned]


def test_the_limit_is_the_tables_and_the_summons_outstays_whoever_filled_the_clock():
    game = after(traced(side="npcs"), fe.Use("ann", "tick"), fe.Use("bob", "tick"), fe.Leave("ann"))
    assert drones(game) == ["drone"]
    assert drones(after(game, fe.StartEncounter(), fe.EndEncounter())) == []


def test_the_gm_moves_it_and_a_hidden_filler_stays_hidden():
    drone = after(traced(), fe.Use("ann", "tick"))["drone"]
    assert (drone.side, drone.controller, drone.summoner) == ("players", fe.GM, None)
    game = after(traced(), fe.Use("elf", "tick"))
    assert (drones(game), game["elf"].hidden) == (["drone"], True)


@pytest.mark.parametrize(("until", "left"), [("scene", []), (None, ["drone"])])
def test_an_allied_one_goes_along_only_if_it_was_to_stay(until, left):
    game = after(traced(until=until), fe.Use("ann", "tick"))
    assert drones(fe.next_scene(game, fe.read_scene('npcs = { name = "Rat" }'))[0]) == left


def sized(size):
    return fl.Clock("cave-in", "Cave-in", size=size)


@pytest.mark.parametrize(
    ("given", "size", "shown"),
    [
        ({"filled": 1}, 3, "1/3"),
        ({"filled": 4}, 9, "4/9"),
        ({"filled": 4}, 3, "2/3"),
        ({"filled": 6}, 3, "3/3"),
        ({"filled": 1, "size": 8}, 3, "1/8"),
        ({"filled": 1, "size": 6}, 3, "1/3"),
    ],
)
def test_a_clock_has_the_flavors_size_unless_the_gm_resized_it(given, size, shown):
    game = after(duel(sized(6)), fe.SetClock("cave-in", secret=True, **given))
    (clock,) = fe.loads(fe.dumps(game), rules_with(sized(size))).clocks
    assert (f"{clock.filled}/{clock.size}", clock.secret) == (shown, True)


def test_a_later_scene_resizes_it_too():
    first, second = (
        fe.read_scene(f'npcs = {{ name = "Rat" }}\nhomebrew.clocks = {{ name = "Tide", size = {n} }}')
        for n in (6, 3)
    )
    game, _ = fe.next_scene(after(first.new_game(), fe.SetClock("tide", filled=1)), second)
    assert str(game.clocks[0]) == "Tide 1/3"
