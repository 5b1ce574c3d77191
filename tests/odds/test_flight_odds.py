"""The odds against foes who flee, checked against a calculation that does not use the engine."""

from collections import Counter

import pytest

import fortune_engine as fe
from fortune_engine import odds
from helpers import PLAIN, after, duel, plain_fight, plain_simulation
from oracles import DECK, net

GAME = duel(
    ann={"gear": "sword", "quick": 3, "smart": 1},
    orc={"gear": "knife", "flees_when": "self.health <= 2"},
    elf={"max_health": 4, "flees_when": "count(allies) == 0 and self.hurt"},
)


def by_hand():
    """Ann strikes a random foe who is still there, and then the orc and the elf strike her."""

    def damage(quick, rating):
        return [(total + rating if total > 0 else 0, float(p)) for total, p in net(DECK, quick).items()]

    found, going = Counter(), {(5, 5, 4): 1.0}
    for _ in range(150):
        later = Counter()
        for (ann, orc, elf), chance in going.items():
            aims = [(1, 0), (0, 1)] if orc > 2 and elf else [(orc > 2, orc <= 2)]
            for at_orc, at_elf in aims:
                for dealt, p in damage(3, 2):
                    later[ann, max(0, orc - at_orc * dealt), max(0, elf - at_elf * dealt)] += (
                        chance * p / len(aims)
                    )
        for rating in (1, 0):
            going, later = later, Counter()
            for (ann, orc, elf), chance in going.items():
                elf_flees = orc <= 2 and 0 < elf < 4
                won = orc <= 2 and elf < 4
                there = orc > 2 if rating else elf > 0
                for dealt, p in damage(2, rating) if there and not won else [(0, 1)]:
                    if won or dealt >= ann:
                        facts = {
                            "won": won,
                            "orc fled": 0 < orc <= 2,
                            "elf fled": elf_flees,
                            "orc down": not orc,
                        }
                        found.update({fact: chance * p * true for fact, true in facts.items()})
                    else:
                        later[ann - dealt, orc, elf] += chance * p
        going = later
    return dict(found)


def figures(result):
    return {
        "won": result.players,
        "orc fled": result.fled["orc"],
        "elf fled": result.fled["elf"],
        "orc down": result.down["orc"],
    }


def test_exact_odds_count_the_fled_as_beaten_and_not_as_down():
    exact = plain_fight(GAME)
    assert figures(exact) == pytest.approx(by_hand(), abs=1e-8)
    assert "players: ann 5, orc 2 (fled), elf 1 (fled)" in map(str, exact.outcomes)


def test_a_simulation_and_its_records_agree():
    report, expected = plain_simulation(GAME, runs=500, seed=1), by_hand()
    for name, share in figures(report).items():
        low, high = report.interval(share, confidence=0.999)
        assert low < expected[name] < high
    fled = [row for row in report.records() if row["who"] == "orc" and row["fled"]]
    assert sum(row["weight"] for row in fled) / 500 == pytest.approx(float(report.fled["orc"]))
    assert not any(row["down"] or not row["health"] for row in fled)


def test_a_fight_that_the_last_foe_has_left_is_won():
    won = after(duel(), fe.StartEncounter(), fe.Withdraw("orc"))
    for result in (plain_fight(won), plain_simulation(won, runs=5)):
        assert (result.players, result.fled["orc"], result.down["orc"]) == (1, 1, 0)


def test_autoplay_stops_when_the_foes_have_left():
    game = after(
        duel(ann={"gear": "knife"}, orc={"max_health": 30, "flees_when": "self.hurt"}), fe.StartEncounter()
    )
    end, events = odds.autoplay(game, [fe.GM, "ann"])
    assert end.standing_sides == ("players",)
    assert end["orc"].health > 20
    assert sum(isinstance(event, fe.events.Fled) for event in events) == 1


def test_a_party_goes_on_after_a_rout_with_an_ally_who_fled():
    first = fe.read_scene("""
        characters = [{ name = "Ann", tough = 2, quick = 3, smart = 1, gear = ["cannon", "heavy-armor"] }]
        npcs = [
            { name = "Dog", side = "players", flees_when = "count(foes) > 0" },
            { name = "Troll", max_health = 90, flees_when = "self.hurt" },
        ]
    """)
    second = fe.read_scene('npcs = [{ name = "Rat", max_health = 1 }]')
    one, two = odds.gauntlet(first, [first, second], within=0.2, seed=1, **PLAIN)
    assert (one.players, one.fled["troll"], one.down["troll"], one.fled["dog"]) == (1, 1, 0, 1)
    assert (two.players, two.any_player_down) == (1, 0)
    assert 0.4 < two.fled["dog"] < 0.7
