"""What must hold wherever two features meet: whole campaigns, on homebrew that nobody wrote.

Set FORTUNE_SEEDS to a range, such as 100:500, for a longer search.
"""

import os
import random
from contextlib import suppress
from functools import cache

import pytest

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.mechanics.limits import MAX_GAINED
from fortune_engine.testing.random_play import random_move
from generated_flavors import IDS, Author, read
from helpers import reloaded

pytestmark = pytest.mark.parametrize(
    "seed", range(*map(int, os.environ.get("FORTUNE_SEEDS", "0:5").split(":")))
)
PLAYERS = ("ann", "bob")


@cache
def scenes_of(seed):
    author = Author(random.Random(seed))
    return [(data, read(data)) for data in (author.scene(), author.scene())]


def some_move(pick, game):
    who, other = (pick.choice(game.characters).id for _ in range(2))
    trait = pick.choice(game.rules.edges + game.rules.powers).id
    improvised = [
        fe.Give(who, edge=trait, gear=pick.choice(IDS["gear"])),
        fe.Take(who, gear=pick.choice(IDS["gear"])),
        fe.HandOver(who, other, gear=pick.choice(IDS["gear"])),
        fe.Correct(who, pick.choice(["health", "max-health"]), 3),
        fe.Amend(who, tough=1, quick=3, smart=2),
        fe.Join(fe.create_npc(game.rules, template="imp"), count=pick.choice([1, 2])),
        fe.Leave(who if game[who].npc else "orc"),
        fe.Contest(fe.Check(who, "quick", clock="doom"), fe.Check(other, "smart")),
        fe.StartEncounter(),
        fe.StartEncounter(),
    ]
    move = pick.choice(improvised)
    return move if pick.random() < 0.25 and not fe.why_not(game, move) else random_move(pick.choice, game)


def campaign(seed, steps):
    """Each game of a campaign. A move may be refused, but only with a `FortuneError`."""
    pick, scenes = random.Random(seed), [scene for _, scene in scenes_of(seed)]
    games = [scenes[0].new_game(seed=seed)]
    yield games[0]
    for _ in range(steps):
        game, luck = games[-1], pick.random()
        with suppress(fe.FortuneError):
            if luck < 0.04:
                games.append(fe.next_scene(game, pick.choice(scenes))[0])
            elif luck < 0.05:
                games.append(fe.rewind(game, pick.choice(games)))
            else:
                games.append(fe.play(game, some_move(pick, game))[0])
        if games[-1] is not game:
            yield games[-1]


def test_whatever_is_accepted_gives_a_save_that_loads_and_a_log_that_replays(seed):
    games = list(map(reloaded, campaign(seed, 70)))
    assert len(games) > 10
    assert fe.loads(fe.dumps(games[-1])) == games[-1]
    assert fe.replay(games[0], [fe.dumps(game.latest) for game in games[1:]]) == games[-1]


def test_every_move_ends_within_the_limits_also_when_the_engine_chooses_it(seed):
    for game in campaign(seed, 40):
        assert all(len(character.gear) <= MAX_GAINED + game.revision for character in game)
        if game.revision % 15 == 14:
            with suppress(fe.EffectError, fe.LimitError):
                reloaded(odds.autoplay(game, [fe.GM, "ann"])[0])


def test_every_move_that_advice_offers_a_seat_is_accepted_from_it(seed):
    for game in campaign(seed, 30):
        seat = game.waiting_for or PLAYERS[game.revision % 2]
        try:
            advice = odds.rank(game, seat)
        except fe.IllegalMoveError as error:
            advice, excuse = (), error.code
            assert excuse in ("cannot-act", "not-your-turn")
        assert [each for each in advice if fe.why_not(game, each.move, by=seat)] == []


def test_a_scene_that_repeats_the_homebrew_changes_no_rule(seed):
    (data, scene), _ = scenes_of(seed)
    more = read(
        data | {"homebrew": data["homebrew"] | {"gear": [*data["homebrew"]["gear"], {"name": "Rope"}]}}
    )
    game, tried = scene.new_game(seed=seed), 0
    for again in (scene, more):
        with suppress(fe.EffectError):
            rules = fe.next_scene(game, again)[0].rules
            assert [each for each in rules.content if each.name != "Rope"] == list(scene.rules.content)
            tried += 1
    assert tried != 1


def known_to_players(game):
    return [
        (view.characters, view.others, view.pending, view.clocks, view.order, view.turn, view.round, moves)
        for seat in PLAYERS
        for view, moves in [(fe.view(game, seat), fe.legal_moves(game, seat))]
    ]


def test_a_hidden_bystander_changes_nothing_for_the_others(seed):
    pick, plain = random.Random(seed), scenes_of(seed)[0][1].new_game(seed=seed)
    lurker = fe.create_npc(plain.rules, "Imp", quick=pick.choice([1, 5]), hidden=True)
    beside = fe.new_game(plain.rules, [*plain, lurker], seed=seed)
    for _ in range(50):
        try:
            plain, _ = fe.play(plain, move := some_move(pick, plain))
        except fe.FortuneError:
            continue
        if plain.in_encounter and not plain.turn:
            return  # Nobody can act, but for the bystander.
        beside, _ = fe.play(beside, move)
        seen = beside.latest.seen_by(fe.AUDIENCE)
        while beside.turn and beside[beside.turn].hidden and not beside.pending:
            beside, _ = fe.play(beside, fe.EndTurn())
            seen += beside.latest.seen_by(fe.AUDIENCE)
        assert [c for c in beside if not c.hidden] == list(plain), move
        assert seen == plain.latest.seen_by(fe.AUDIENCE), move
        assert known_to_players(beside) == known_to_players(plain), move
