"""A word for a side means the same wherever it is typed."""

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, npc, refusal, told


def guard_on(side, *others):
    rows = ", ".join(f'{{ name = "Guard {n}", side = "{each}" }}' for n, each in enumerate((*others, side)))
    return fe.read_scene(f"npcs = [{rows}]").characters[-1].side


@pytest.mark.parametrize(
    ("word", "side"),
    [(word, "players") for word in ("party", "The Party", "PCs", "ally", "Allies", "player")]
    + [(word, "npcs") for word in ("NPC", "enemies", "foe")],
)
def test_in_a_scene_a_move_and_a_flavor(word, side):
    assert guard_on(word) == fl.Summon("rat", side=word).side == side
    (started,) = told(ev.EncounterStarted, duel(), fe.StartEncounter(surprised=word))
    assert [who.id for who in started.surprised] == ["ann" if side == "players" else "orc"]
    ban = fl.Edge("ban", "Ban", effects=fl.Forbid(when=f"self.side == '{word}'"))
    game = duel(ban, ann={"edge": "ban"}, orc={"edge": "ban"})
    assert [bool(fe.why_not(game, fe.Attack(*pair))) for pair in (("ann", "orc"), ("orc", "ann"))] == [
        side == "players",
        side == "npcs",
    ]


@pytest.mark.parametrize(
    "sides",
    [["playres"], ["plyers"], ["partty"], ["npsc"], ["alies"], ["bandit", "bandits"], ["watch", "wacth"]],
)
def test_a_near_miss_is_refused(sides):
    with pytest.raises(fe.SceneError, match="looks like a slip for"):
        guard_on(*sides)


@pytest.mark.parametrize(
    "sides",
    [
        ["slayers"],
        ["aliens"],
        ["cats", "rats"],
        ["team-a", "team-b"],
        ["squad1", "squad2"],
        ["north", "south"],
    ],
)
def test_a_side_of_its_own_is_kept(sides):
    assert guard_on(*sides) == sides[0]


def test_a_newcomer_is_compared_with_the_sides_at_the_table():
    game = duel(orc={"side": "raiders"})
    assert refusal(game, fe.Join(npc(game.rules, "Elf", side="raider")), "'raiders'") == "bad-value"
    assert after(game, fe.Join(npc(game.rules, "Elf", side="Raiders")))["elf"].side == "raiders"
