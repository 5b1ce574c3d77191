"""Whatever a caller passes, only a `FortuneError` escapes."""

import inspect
from contextlib import suppress

import attrs
import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import EVEN, duel, pc, refusal, waiting

CONTENT = fl.Edge("trick", "Trick", effects=fl.Ability()), fl.Condition("ill", "Ill")
GAME = duel(
    *CONTENT, ann={"luck": 40, "edge": "trick", "health": 1, "gear": "rock", "fortune": fe.Fortune(1)}
)
RULES, ANN, RNG, LUCK = GAME.rules, GAME["ann"], fe.Rng(1), fe.Luck(40)
CHECK = fe.Check("ann", "quick")
JUNK = [
    None,
    True,
    -1,
    1.5,
    10**5000,
    "",
    "?",
    "\ud800",
    "x" * 3000,
    b"x",
    [None],
    ("x",),
    [[1]],
    {"x": None},
    object(),
    int,
]
CALLS = [
    (fe.load_rules, {}),
    (fe.create_character, {"rules": RULES, "name": "Cy", **EVEN}),
    (fe.create_npc, {"rules": RULES, "name": "Cy"}),
    (fe.new_game, {"rules": RULES}),
    (fe.play, {"game": GAME, "move": CHECK}),
    (fe.why_not, {"game": GAME, "move": CHECK}),
    (fe.rewind, {"current": GAME, "earlier": GAME}),
    (fe.legal_moves, {"game": GAME, "who": "ann"}),
    (fe.view, {"game": GAME, "who": "ann"}),
    (fe.view_events, {"game": GAME, "events": (), "who": "ann"}),
    (fe.draw, {"rng": RNG, "count": 1}),
    (fe.roll_d100, {"rng": RNG}),
    (fe.roll_luck, {"rng": RNG}),
    (fe.resolve_d100, {"roll": 1, "target": 1}),
    (fe.earn_fortune, {"fortune": fe.Fortune(), "net": 2}),
    (fe.spend_fortune, {"fortune": fe.Fortune(1)}),
    (fe.burn_luck, {"luck": LUCK, "amount": 1}),
    *((function, {"luck": LUCK}) for function in (fe.spend_luck, fe.award_luck, fe.refresh_luck)),
    *((kind, {}) for kind in (fe.Rng, fe.Fortune, fe.Deck, fe.HouseRules, fe.Spend, fe.Price)),
    (fe.Luck, {"score": 40}),
    (fe.Homebrew, {"name": "Shy"}),
    (RULES.find, {"kind": "gear", "name": "rock"}),
    (RNG.below, {"bound": 2}),
    (GAME.__getitem__, {"who": "ann"}),
    *((method, {"name": "rock"}) for method in (ANN.has, ANN.counter)),
]
MOVES = [
    CHECK,
    fe.Attack("ann", "orc"),
    fe.Heal("ann", "ann"),
    fe.Use("ann", "trick"),
    fe.LuckTest("ann"),
    fe.D100Test("ann", 50),
    fe.ChangeStory("ann", "x"),
    fe.BurnLuck("ann", 1, "x"),
    fe.Join(pc(RULES, "Cy")),
    fe.Leave("ann"),
    fe.Give("ann", gear="rock"),
    fe.Take("ann", gear="rock"),
    fe.Harm("ann", 1),
    fe.Kill("ann"),
    fe.Rest(),
    fe.SetCondition("ann", "ill"),
    fe.ClearCondition("ann", "ill"),
    fe.Correct("ann", "health", 1),
    fe.AwardLuck("ann", "x"),
    fe.Reseed(1),
    fe.StartEncounter(),
    fe.EnterEncounter("ann"),
    fe.Withdraw("ann"),
    fe.Redraw(),
    fe.Soak(),
    fe.Reroll(),
    fe.AddDegree(),
    fe.BringIn("x"),
    fe.React("x"),
    fe.Drew([1, 1]),
    fe.Rolled(1),
]


def is_refused(function, /, *arguments, **keywords):
    try:
        result = function(*arguments, **keywords)
    except fe.FortuneError as error:
        result = error
    if isinstance(result, fe.FortuneError):
        assert 10 < len(str(result).encode()) < 600
    return isinstance(result, fe.FortuneError)


@pytest.mark.parametrize(("function", "sound"), CALLS, ids=[function.__name__ for function, _ in CALLS])
def test_junk_in_each_argument_of_each_function(function, sound):
    assert not is_refused(function, **sound)
    for name in inspect.signature(function).parameters.keys() - {"flavors"}:
        assert sum(is_refused(function, **sound | {name: junk}) for junk in JUNK), name


@pytest.mark.parametrize("move", MOVES, ids=lambda move: type(move).__name__)
def test_junk_in_each_field_of_each_move(move):
    games = GAME, waiting(GAME, CHECK, [1, -1])
    for field in attrs.fields(type(move)):
        moves = [attrs.evolve(move, **{field.name: junk}) for junk in JUNK]
        assert sum(is_refused(fe.play, game, each) for game in games for each in moves)


@pytest.mark.parametrize("field", attrs.fields_dict(fe.Character))
def test_junk_on_a_sheet_is_refused_at_the_door_or_does_no_harm(field):
    refused = 0
    for junk in JUNK:
        ann = attrs.evolve(ANN, **{field: junk})
        if is_refused(fe.new_game, RULES, [ann]):
            refused += 1
            continue
        game = fe.new_game(RULES, [ann], seed=1)
        assert game in {game}
        with suppress(fe.FortuneError):
            fe.play(game, fe.Heal("ann", "ann"), policy=fe.Spend(redraw=True))
    assert refused


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"max_health": 9}, r"Tough \+ 3"),
        ({"dead": True}, "only one of"),
        ({"npc": True}, "no fortune and no Luck"),
        ({"summoner": "orc"}, "cannot have been summoned"),
        ({"luck": None, "health": 0, "ignoring_wound": True}, "needs Luck"),
        ({"conditions": (fe.Status("test:ill"),) * 2}, "twice"),
        ({"npc": True, "luck": None, "fortune": fe.Fortune(), "summoner": "orc"}, "in the game before them"),
    ],
)
def test_a_sheet_that_breaks_the_rules_is_refused(changes, message):
    with pytest.raises(fe.BuildError, match=message):
        fe.new_game(RULES, [attrs.evolve(ANN, **changes)])


@attrs.frozen
class Dance(fe.Move):
    tempo: float = 1.0


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (fe.EndTurn, r"Write EndTurn\(...\)"),
        ("attack", "'attack' is not a move"),
        (Dance(), "Dance is not a move that can be played"),
        (fe.Check("an", "quick"), "no character called 'an'. Did you mean 'ann'"),
        (fe.Check("ann", "quik"), "Did you mean 'quick'"),
        (fe.Harm("ann", "3"), "Harm's amount must be a whole number, not '3'"),
        (fe.Attack("ann", "orc", far="no"), "Attack's far must be true or false"),
    ],
)
def test_a_slip_in_a_move_is_explained(move, message):
    refusal(GAME, move, message)


SLIPS = {
    r"Try load_rules\('horror'\)": lambda: fe.load_rules(plugins=["horror"]),
    "flavor's id must be text": lambda: fe.load_rules(["horror"]),
    "Give an id too": lambda: pc(RULES, "???"),
    "a name, a template, or both": lambda: fe.create_npc(RULES),
    r"such as Spend\(soak=True\)": lambda: fe.play(GAME, CHECK, policy=fe.Spend),
}


@pytest.mark.parametrize("message", SLIPS)
def test_a_slip_in_a_call_is_explained(message):
    with pytest.raises(fe.FortuneError, match=message):
        SLIPS[message]()
