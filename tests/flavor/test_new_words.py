"""Each effect says what it does, and no event says a name twice."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import (
    rules_with,
    words,
)
from new_effects import CONTENT

WORDS = {
    "bear": "Tough becomes 4, Quick becomes 3 and Smart becomes 1.",
    "shifter": 'Move: no check; then "bear" sets in for 6 turns '
    'and you gain 3 temporary health while "bear" lasts.',
    "charm": "Move: a Smart check, one foe; on a success you control the target "
    'while "charmed" lasts, for 3 turns.',
    "scrap": 'Move "Craft": no check; then the item is lost and you gain the gear "cannon".',
    "fencer": 'Option "Riposte" when you are missed by an attack: you attack the other party.',
    "master": "Requires: fencer. +2 damage dealt.",
    "guard": "Option when an ally is about to be hit: you take the hit instead.",
    "avenger": "Option when an ally is hurt by a hit: you attack whoever acts.",
    "seal": "2 uses. Option when a foe uses an ability, when it involves power: "
    "you make a Smart check (on a success it is cancelled).",
    "bolt": "Move: a Smart attack, rating +3, counts as fire, each chosen target.",
    "alert": "+5 initiative.",
    "slow": "-3 Quick.",
    "hasted": "At the start of your turn: you get an extra action this turn.",
    "cursed": "The deck has 4 more Failure cards.",
    "ace": "1 use. Option after you draw: replace the lowest card with a Major Success.",
    "alarm": "A clock for the whole table, from 0 to 2. "
    'When it fills, "sentry" joins the side "npcs" (at most 3 at a time).',
    "silver": "Weapon +1. Double damage dealt, if the other party is wolf.",
    "fireproof": 'Immune to damage, when it involves fire. Immune to "charmed" and "cursed".',
    "flare": "Move: no check, one foe; then the target takes 2 direct damage per point of their heat.",
    "leech": "After your attack hits: you regain 1 health per point of the damage.",
}


@pytest.mark.parametrize("id", WORDS)
def test_it_describes_itself(id):
    (entry,) = (entry for entry in CONTENT if entry.id == id)
    assert " ".join(entry.describe()) == WORDS[id]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Werewolf", "Werewolf's nature"),
        ("Werewolf 2", "Werewolf 2's nature"),
        ("Fang", "Fang's Werewolf nature"),
    ],
)
def test_a_templates_trigger_is_its_nature(name, told):
    rules = rules_with(fl.Npc("werewolf", "Werewolf", effects=fl.On("new-session", fl.RestoreHealth())))
    game = fe.new_game(rules, [fe.create_npc(rules, name, template="werewolf", health=1)])
    assert words(game, fe.NewSession()).startswith(f"A new game session starts. {told} takes effect.")
