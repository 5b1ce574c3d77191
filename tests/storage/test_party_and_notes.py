"""A party and a scene from two files, and what the GM writes about them."""

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import odds
from helpers import after, npc, reloaded

ANN = '[[characters]]\nname = "Ann"\ntough = 2\nquick = 2\nsmart = 2\nnotes = "Owes Bo a horse."\n'
DOG = '[[npcs]]\nname = "Dog"\nside = "players"\n'
TOP = '''title = "The Ford"
surprised = "ann"
area_size = 2
description = "Brown water."
notes = """
    He guards the ford.

    He takes   bribes.
"""
'''
OGRE = '[[npcs]]\nname = "Ogre"\ndescription = "Slow to anger."\nnotes = ["Fears geese.", "Lisps."]\n'
FORD = fe.read_scene(TOP + OGRE)
SECRETS = ("Brown water", "guards the ford", "Slow to anger", "geese")


def test_a_party_and_a_scene_are_what_one_file_of_both_is():
    party = fe.read_scene("house_rules = { ties_succeed = true, npcs_soak = true }\n" + ANN + DOG)
    ford = fe.read_scene(TOP + "house_rules = { npcs_soak = false }\n" + OGRE)
    whole = TOP + "house_rules = { ties_succeed = true, npcs_soak = false }\n" + ANN + DOG + OGRE
    assert ford.with_party(party) == fe.read_scene(whole)


def test_each_file_brings_its_flavors_and_the_party_leaves_its_foes():
    pike = '[[homebrew.gear]]\nname = "Pike"\nrating = 3\n'
    party = fe.read_scene(ANN + 'gear = "pike"\n[[npcs]]\nname = "Rat"\n' + pike)
    both = fe.read_scene('flavors = "western"\n[[npcs]]\ntemplate = "rustler"').with_party(party)
    game = both.new_game()
    assert [who.id for who in game] == ["ann", "rustler"]
    assert fe.sheet(game, "ann").gear[0].rating == 3
    assert game["ann"].counters == fe.read_scene('flavors = "western"\n' + ANN).characters[0].counters


def test_a_party_in_a_game_goes_on_as_it_is():
    game = FORD.with_party(after(fe.read_scene(ANN).new_game(), fe.Harm("ann", 2)))
    assert [(who.id, who.health) for who in game] == [("ann", 3), ("ogre", 4)]


def test_what_does_not_go_together_is_refused():
    with pytest.raises(fe.SceneError, match="'The Ford' does not fit: Its Ogre has the id 'ogre'"):
        FORD.with_party(fe.read_scene(ANN + DOG.replace("Dog", "Ogre")))
    with pytest.raises(fe.SceneError, match=r"does not fit.*ann"):
        FORD.with_party(fe.read_scene(ANN.replace("Ann", "Zed")))
    with pytest.raises(fe.BadValueError, match="load reads a file"):
        FORD.with_party("party.toml")


def test_notes_keep_their_lines_through_saves_replays_and_undo():
    start = fe.read_scene('notes = "At the inn."\n' + ANN).new_game(seed=1)
    ford, _ = fe.next_scene(start, FORD)
    later, _ = fe.play(ford, fe.Harm("ogre", 1))
    game = reloaded(later)
    assert (game.description, game.notes) == ("Brown water.", "He guards the ford.\n\nHe takes bribes.")
    assert (game["ogre"].description, game["ogre"].notes) == ("Slow to anger.", "Fears geese.\nLisps.")
    undone, beyond = fe.rewind(later, start), fe.next_scene(later, fe.read_scene(DOG))[0]
    assert (undone.notes, beyond.notes, beyond.description) == ("At the inn.", "", "")
    for last in (undone, beyond):
        assert fe.replay(start, [fe.dumps(each.latest) for each in (ford, later, last)]) == last


def test_only_the_gm_reads_about_a_scene_or_an_npc():
    game, _ = fe.next_scene(fe.read_scene(ANN).new_game(), FORD)
    shown = [repr(each) for each in (FORD, FORD.characters, game, fe.Join(game["ogre"]), game.latest)]
    for seat in ("ann", fe.AUDIENCE, fe.OPEN_TABLE):
        things = fe.view(game, seat), fe.sheet(game, "ogre", seat=seat), *game.latest.seen_by(seat)
        shown += map(fe.dumps, things)
    assert [secret for secret in SECRETS if secret in " ".join(shown)] == []
    assert str(fe.sheet(game, "ogre", seat=fe.GM)).endswith("Slow to anger.\n  Notes: Fears geese.\n  Lisps.")
    assert "Notes: Owes Bo a horse." in str(fe.sheet(game, "ann"))


def test_notes_change_no_odds():
    plain = fe.read_scene(ANN + '[[npcs]]\nname = "Rat"\nhealth = 1\ncount = 2')
    ann, first, second = plain.characters
    noted = attrs.evolve(plain, characters=(ann, first, attrs.evolve(second, notes="The leader.")))
    assert odds.simulate(plain, runs=10, seed=1) == odds.simulate(noted, runs=10, seed=1)


@pytest.mark.parametrize(
    ("notes", "words"),
    [(True, "must be text"), ("x" * 20_001, "the limit is 20,000")],
    ids=["no text", "long"],
)
def test_bad_notes_are_refused(notes, words):
    typed = "true" if notes is True else repr(notes)
    save = fe.to_data(FORD.new_game())
    save["game"]["notes"] = notes
    for make in (
        lambda: npc(FORD.rules, "Orc", notes=notes),
        lambda: attrs.evolve(FORD, description=notes),
        lambda: fe.new_game(FORD.rules, [attrs.evolve(FORD.characters[0], notes=notes)]),
        lambda: fe.read_scene(f"notes = {typed}\n{DOG}"),
        lambda: fe.from_data(save),
    ):
        with pytest.raises(fe.FortuneError, match=words):
            make()
