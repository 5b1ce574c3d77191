"""Effects given in place, and the moments and messages that go with them."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, refusal, reloaded, waiting, words

USE = fe.Use("ann", "knack")
MEND = fl.On("hurt", fl.RestoreHealth())


def with_knack(*effects, content=(), ann=(), **cast):
    return duel(
        fl.Edge("knack", "Knack", effects=effects), *content, ann={"edge": "knack", **dict(ann)}, **cast
    )


def test_a_grant_counts_its_uses():
    game = after(with_knack(fl.Ability(then=fl.Grant(MEND, uses=2))), USE)
    full, lost = game["ann"].health, []
    for _ in range(3):
        game = reloaded(after(game, fe.Harm("ann", 1)))
        lost.append(full - game["ann"].health)
    assert lost == [0, 0, 1]


def test_an_option_that_is_passed_over_takes_no_use():
    grant = fl.Grant(fl.On("hurt", fl.May(fl.RestoreHealth())), uses=1)
    game = after(with_knack(fl.Ability(then=grant)), USE, fe.Harm("ann", 1), fe.Accept())
    assert game["ann"].conditions
    assert not after(game, fe.Harm("ann", 1), fe.Choose("yes"))["ann"].conditions


def test_a_named_grant_knows_its_giver_and_level():
    hexed = fl.On("hurt", fl.RestoreHealth("self.level('hex')", aim="self.giver('hex')"))
    grant = fl.Grant(hexed, name="Hex", level=2, until="scene", aim="target")
    game = with_knack(fl.Ability(then=grant), ann={"health": 1})
    assert after(game, fe.Use("ann", "knack", "orc"), fe.Harm("orc", 1))["ann"].health == 3


def test_an_npcs_grant_names_nothing_on_its_sheet():
    game = with_knack(fl.Ability(then=fl.Grant(MEND, uses=1)), orc={"edge": "knack"})
    game = after(game, fe.Use("orc", "knack"))
    assert game["orc"].conditions
    assert "knack" not in str(game["orc"].conditions).lower()
    assert not after(game, fe.Harm("orc", 1))["orc"].conditions


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: fl.Grant(MEND), "needs uses="),
        (lambda: fl.Grant(fl.Armor(), uses=1), "not counted"),
        (lambda: fl.Grant(fl.Armor("picked"), turns=1), "reads picked"),
        (lambda: fl.Reaction(to="attack", also="hit", then=fl.CancelAction()), "join"),
        (lambda: fl.DrawAgain(lowest=1, highest=1), "not both"),
        (lambda: fl.Pick("self", fl.Slay()), "nothing to pick"),
        (lambda: fe.create_npc(fe.load_rules(), "Cy", edges="x"), "Did you mean 'edge'"),
    ],
)
def test_what_cannot_work_is_refused(make, message):
    with pytest.raises(fe.FortuneError, match=message):
        make()


def test_an_item_answers_its_own_loss_alone():
    charm = fl.Gear("charm", "Charm", effects=fl.On("lost", fl.DealHarm(1)))
    game = with_knack(content=[charm], ann={"gear": ["club", "charm"], "health": 3})
    assert [after(game, fe.Take("ann", gear=each))["ann"].health for each in ("club", "charm")] == [3, 2]


def test_an_option_is_chosen_by_its_label():
    game = waiting(with_knack(fl.Ability(then=fl.May(fl.RestoreHealth())), ann={"health": 1}), USE)
    assert after(game, fe.Choose("You regain 1 health"))["ann"].health == 2


def test_sending_someone_away_needs_an_encounter():
    game = with_knack(fl.Ability(then=fl.CallCheck("smart", aim="target", failure=fl.Flee(aim="target"))))
    assert refusal(game, fe.Use("ann", "knack", "orc")) == "no-effect"
    game = with_knack(fl.Ability(then=fl.Flee(aim="target")))
    assert "Orc is sent out of the fight." in words(game, fe.StartEncounter(), fe.Use("ann", "knack", "orc"))


def test_ignoring_a_tag_leaves_the_entrys_own_counts_as():
    silver = fl.CountsAs("silver", situation="club"), fl.Damage(2, situation="silver")
    blow = fe.Attack("ann", "orc"), [1, 1]
    cast = {"ann": {"gear": "club"}, "orc": {"max_health": 20}}
    plain, ignoring = with_knack(*silver, **cast), with_knack(*silver, fl.Ignore("club"), **cast)
    assert after(ignoring, *blow)["orc"].health == after(plain, *blow)["orc"].health


def test_a_negated_change_reads_as_a_loss():
    assert fl.MoveCounter("grit", "-(amount - 2)").describe().startswith("you lose grit equal to")


def test_preventing_one_hit_does_not_call_the_action_cancelled():
    game = with_knack(fl.Reaction(to="hit", then=fl.Prevent(), automatic=True), orc={"quick": 2})
    assert "What was coming to Ann is prevented." in words(game, fe.Attack("orc", "ann"), [1, 1])
