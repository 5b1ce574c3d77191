"""Twins, copies and tags of several words, at the table."""

import pytest

from helpers import flavor_source, install

FAE = flavor_source("fae") + (
    "from fortune_engine.flavor import Hindrance, Vulnerability\n"
    "weakness = Hindrance('fae', 'Fae', effects=Vulnerability(situation='cold iron'))\n"
    "fortune_hindrances = hookimpl(lambda: [weakness])\n"
)
PLAY = "play duel.toml --manual --save game.json"


def test_twins_are_told_apart(fortune, duel, saved):
    duel(orc='[[npcs]]\nname = "Orc"\nid = "boss"')
    assert "3 Orc (boss) - health 4/4" in fortune(PLAY, "g|kill|orc boss|q").out
    assert [each.id for each in saved() if each.dead] == ["boss"]


def test_the_gm_reaches_the_copy_chosen(fortune, duel, saved, yard):
    duel(top=yard, ann='gear = ["musket", "musket"]')
    fortune(PLAY, "g|correct|ann|uses of musket 2|0|g|set|bent|ann|musket 2|0|g|take|ann|musket 1|q")
    assert [(item.uses, len(item.conditions)) for item in saved()["ann"].gear] == [(0, 1)]


@pytest.mark.parametrize(
    ("tag", "typed", "cards"),
    [
        ("picking locks", "picking locks", 3),
        ("picking locks", "quietly Picking Locks +1", 4),
        ("picking locks", "picking, locks", 2),
        ("picking locks", "picking lokcs|picking locks", 3),
        ("lockpicking", "lock picking", 3),
        ("area 51", "area 51 +1", 4),
    ],
)
def test_a_situation_of_several_words_applies(fortune, duel, saved, tag, typed, cards):
    duel(ann=f'edge = {{ name = "Knack", situation = "{tag}" }}')
    fortune(PLAY, f"check|ann|smart|{typed}|q")
    assert saved().pending.count == cards


def test_so_does_one_in_the_gms_harm(fortune, duel, saved, site):
    install(site, "fae", FAE)
    duel(top='flavors = ["fae"]', orc='hindrance = "fae"')
    fortune(PLAY, "g|harm|orc|1||cold iron|q")
    assert saved()["orc"].health == 3
