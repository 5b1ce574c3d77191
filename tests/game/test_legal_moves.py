import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, waiting

WAND = fl.Gear("wand", "Wand", effects=[fl.Ability("Glow"), fl.Ability("Point", target="foe", ranged=True)])
TABLE = duel(WAND, ann={"gear": ["pistol", "wand"], "luck": 40}, orc={"health": 4})


def checks(who):
    return {fe.Check(who, attribute) for attribute in ("tough", "quick", "smart")}


def test_a_players_moves_outside_an_encounter():
    assert set(fe.legal_moves(TABLE, "Ann")) == checks("ann") | {
        *(fe.Attack("ann", "orc", weapon="core:pistol", far=far) for far in (False, True)),
        *(fe.Use("ann", "test:point", "orc", far=far) for far in (False, True)),
        fe.Attack("ann", "orc", weapon="core:unarmed"),
        fe.Use("ann", "test:glow"),
        fe.Heal("ann", "orc"),
        fe.LuckTest("ann"),
    }


def test_the_gms_moves_outside_an_encounter():
    assert set(fe.legal_moves(TABLE, fe.GM)) == {fe.StartEncounter(), fe.NewSession()}
    assert fe.Rest() in fe.legal_moves(after(TABLE, fe.Harm("ann", 1)), fe.GM)


def test_moves_on_an_npcs_turn():
    game = after(TABLE, fe.StartEncounter(), fe.EndTurn())
    orcs = checks("orc") | {
        fe.Attack("orc", "ann", weapon="core:unarmed"),
        fe.Heal("orc", "orc"),
        fe.EndTurn(),
    }
    assert set(fe.legal_moves(game, "orc", seat=fe.GM)) == orcs
    assert set(fe.legal_moves(game, fe.GM)) == orcs | {fe.EndEncounter(), fe.NewSession()}
    assert set(fe.legal_moves(game, "ann")) == checks("ann") | {fe.LuckTest("ann")}


def test_a_player_has_the_moves_of_whom_they_control():
    assert set(fe.legal_moves(duel(ann={"health": 0}, orc={"controller": "ann"}), "ann")) == checks("orc") | {
        fe.Attack("orc", "ann", weapon="core:unarmed"),
        fe.Heal("orc", "ann"),
    }


def test_while_a_decision_is_pending_its_options_are_the_moves():
    game = waiting(TABLE, fe.Check("ann", "quick"), [1, 1])
    answers = fe.Accept(), fe.AddDegree(), fe.AddDegree(burn=True)
    assert [fe.legal_moves(game, who, seat=fe.GM) for who in ("ann", "orc", fe.GM)] == [
        answers,
        (),
        (*answers, fe.Cancel()),
    ]


def test_while_chance_is_pending_every_outcome_is_a_move():
    hands = {move.cards for move in fe.legal_moves(waiting(TABLE, fe.Check("ann", "quick")), "ann")}
    assert hands == {(-2, -1), (-2, 1), (-2, 2), (-1, -1), (-1, 1), (-1, 2), (1, 1), (1, 2)}
    assert fe.legal_moves(waiting(TABLE, fe.LuckTest("ann")), "ann") == tuple(map(fe.Rolled, range(1, 101)))


def test_each_legal_move_has_a_label_of_its_own():
    zap = fl.Power("zap", "Zap", effects=[fl.Ability(attribute="smart", rating=1), fl.Ability("Glow")])
    game = duel(zap, ann={"gear": "pistol", "edge": "zap", "luck": 10, "health": 4})
    assert [fe.label(game, move) for move in fe.legal_moves(game, "ann")] == [
        *(
            "Attack Orc (Pistol)",
            "Attack Orc from afar (Pistol)",
            "Attack Orc (Unarmed)",
            "Zap on Orc",
            "Glow",
        ),
        *("Heal Ann (Aid)", "Check Tough", "Check Quick", "Check Smart", "Luck test"),
    ]
    others = [*fe.legal_moves(game, fe.GM), fe.Attack("ann", "orc"), fe.Drew([1, -2]), fe.Rolled(7)]
    labels = ["Start encounter", "New session", "Rest", "Attack Orc", "Drew +1 -2", "Rolled 7"]
    assert [fe.label(game, move) for move in others] == labels
    assert fe.label(waiting(game, fe.Check("ann", "quick"), [1, -1]), fe.Reroll()) == "Reroll (1 Luck Point)"
