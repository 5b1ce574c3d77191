"""A character who comes from another game takes nobody's seat, and gives nobody theirs."""

import pytest

import fortune_engine as fe
from helpers import after, duel, npc, pc, refusal

TABLE = duel(ann={"luck": 40})
RULES = TABLE.rules


def in_format_2(character, **edits):
    return fe.from_data({"format": 2, "character": fe.to_data(character)["character"] | edits})


@pytest.mark.parametrize(
    "guest", [in_format_2(TABLE["ann"], id="guest"), fe.rename_character(TABLE["ann"], id="guest")]
)
def test_a_pc_under_a_new_id_controls_herself(guest):
    for game in (after(TABLE, fe.Join(guest)), fe.new_game(RULES, [*TABLE, guest])):
        burn = fe.BurnLuck("guest", 5, "a wish")
        assert (refusal(game, burn, by="ann"), fe.why_not(game, burn, by="guest")) == ("wrong-seat", None)


def test_so_does_one_whose_old_id_is_not_in_the_game():
    assert fe.new_game(RULES, [in_format_2(TABLE["ann"], id="guest")])["guest"].controller == "guest"


@pytest.mark.parametrize("name", ["Bob", "Ann"])
def test_a_pc_who_was_made_for_another_to_control_stays_so(name):
    made = pc(RULES, name, id="double", controller="ann")
    for double in (made, fe.loads(fe.dumps(made)), in_format_2(made, lent=True)):
        assert after(TABLE, fe.Join(double))["double"].controller == "ann"


def test_an_older_game_keeps_its_seats():
    game = after(TABLE, fe.Join(pc(RULES, "Ann", id="double", controller="ann")))
    assert fe.from_data(fe.to_data(game) | {"format": 2}, RULES) == game


def test_renaming_changes_the_name_the_id_and_her_own_seat_alone():
    bea = fe.rename_character(TABLE["ann"], "Bea")
    assert (bea.id, bea.name, bea.controller, bea.luck) == ("bea", "Bea", "bea", TABLE["ann"].luck)
    assert fe.rename_character(npc(RULES, "Dog", controller="ann"), "Rex").controller == "ann"
    assert "rename_character" in str(fe.why_not(TABLE, fe.Join(TABLE["ann"])))


@pytest.mark.parametrize("arguments", [(TABLE["ann"],), (TABLE["ann"], "!"), ("ann", "Bea")])
def test_a_bad_rename_is_refused(arguments):
    with pytest.raises(fe.BadValueError):
        fe.rename_character(*arguments)
