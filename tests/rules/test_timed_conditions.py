"""K8."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, pc, refusal

CONTENT = (
    fl.Condition("asleep", "Asleep", helpless=True),
    fl.Condition("hot", "Hot", on_item=True),
    fl.HealingMethod("feast", "Feast", attribute=None, amount=1, granted=True, when=fl.Not(fl.Unhurt())),
)
TABLE = duel(*CONTENT, ann={"gear": "sword"}, bob={})
ASLEEP = after(TABLE, *(fe.SetCondition(each.id, "asleep", turns=2) for each in TABLE))


def sleepers(game):
    return [each.id for each in game if each.has("asleep")]


def test_a_rest_wakes_the_sedated():
    rules = fe.load_rules("spy-thriller")
    game = after(
        fe.new_game(rules, [pc(rules, "Ann")]), fe.SetCondition("ann", "sedated", turns=2), fe.Rest()
    )
    assert fe.why_not(game, fe.Check("ann", "quick")) is None


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        ([fe.Rest()], []),
        ([fe.NewSession()], []),
        ([fe.Rest("bob")], ["ann", "orc"]),
        ([fe.Heal("ann", "bob", method="rest")], ["ann", "orc"]),
        ([fe.Harm("bob", 1), fe.Rest(["ann", "bob"], method="feast")], ["orc"]),
    ],
)
def test_outside_an_encounter_they_last_until_a_rest_or_a_session(moves, left):
    assert sleepers(after(ASLEEP, *moves)) == left


def test_an_items_ends_too_and_an_untimed_one_stays():
    game = after(
        TABLE,
        fe.SetCondition("ann", "hot", gear="sword", turns=1),
        fe.SetCondition("ann", "asleep"),
        fe.Rest(),
    )
    assert (game["ann"].gear[0].conditions, sleepers(game)) == ((), ["ann"])
    assert refusal(game, fe.Rest()) == "no-effect"


def test_a_new_session_leaves_an_unfinished_fight_as_it_is():
    game = after(TABLE, fe.StartEncounter(), fe.SetCondition("orc", "asleep", turns=2), fe.NewSession())
    assert sleepers(game) == ["orc"]


def test_a_bystanders_counts_rounds():
    game, seen = (
        after(TABLE, fe.SetCondition("bob", "asleep", turns=2), fe.StartEncounter(["ann", "orc"])),
        [],
    )
    for _ in range(5):
        seen.append((game.round, game["bob"].has("asleep")))
        game = after(game, fe.EndTurn())
    assert seen == [(1, True), (1, True), (2, True), (2, True), (3, False)]


@pytest.mark.parametrize("turns", [1, 2])
@pytest.mark.parametrize("joins", [False, True])
def test_venom_bites_as_often_when_its_bearer_changes_games_on_her_turn(turns, joins):
    rules = fe.load_rules("sword-and-sorcery")
    first = fe.new_game(rules, [pc(rules, "Ann")])
    first = after(first, fe.SetCondition("ann", "envenomed", turns=turns), fe.StartEncounter())
    ann, orc = fe.loads(fe.dumps(first["ann"]), rules), npc(rules, "Orc")
    second = after(fe.new_game(rules, [orc]), fe.Join(ann)) if joins else fe.new_game(rules, [orc, ann])
    assert after(second, fe.StartEncounter(), *[fe.EndTurn()] * 6)["ann"].health == 5 - turns
