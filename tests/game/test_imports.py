"""A character who comes from another game takes nobody's seat, and gives nobody theirs."""

import json

import pytest

import fortune_engine as fe
from helpers import after, duel, npc, pc, refusal

TABLE = duel(ann={"luck": 40})
RULES = TABLE.rules


def with_id(character, id):
    data = json.loads(fe.dumps(character))
    data["character"]["id"] = id
    return fe.loads(json.dumps(data))


@pytest.mark.parametrize(
    "guest", [with_id(TABLE["ann"], "guest"), fe.rename_character(TABLE["ann"], id="guest")]
)
def test_a_pc_under_a_new_id_controls_herself(guest):
    for game in (after(TABLE, fe.Join(guest)), fe.new_game(RULES, [*TABLE, guest])):
        burn = fe.BurnLuck("guest", 5, "a wish")
        assert (refusal(game, burn, by="ann"), fe.why_not(game, burn, by="guest")) == ("wrong-seat", None)


def test_so_does_one_whose_old_id_was_her_own_choice_or_is_not_in_the_game():
    first = pc(RULES, "Ann", id="user-1")
    assert fe.new_game(RULES, [first, with_id(first, "user-2")])["user-2"].controller == "user-2"
    assert fe.new_game(RULES, [with_id(TABLE["ann"], "guest")])["guest"].controller == "guest"


@pytest.mark.parametrize("name", ["Bob", "Ann"])
def test_a_pc_who_was_made_for_another_to_control_stays_so(name):
    double = fe.loads(fe.dumps(pc(RULES, name, id="double", controller="ann")))
    assert after(TABLE, fe.Join(double))["double"].controller == "ann"


def test_renaming_changes_the_name_the_id_and_her_own_seat_alone():
    bea = fe.rename_character(TABLE["ann"], "Bea")
    assert (bea.id, bea.name, bea.controller, bea.luck) == ("bea", "Bea", "bea", TABLE["ann"].luck)
    assert fe.rename_character(npc(RULES, "Dog", controller="ann"), "Rex").controller == "ann"
    assert "rename_character" in str(fe.why_not(TABLE, fe.Join(TABLE["ann"])))


@pytest.mark.parametrize("arguments", [(TABLE["ann"],), (TABLE["ann"], "!"), ("ann", "Bea")])
def test_a_bad_rename_is_refused(arguments):
    with pytest.raises(fe.BadValueError):
        fe.rename_character(*arguments)
