"""A move whose use no probe shows is made if the next rounds go better with it."""

import re

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine import odds
from fortune_engine.game.play.playing import table_of
from fortune_engine.odds.sensible import battlefield
from fortune_engine.odds.sensible.support import battlefield_of
from helpers import after, duel

HERO = 'tough = 2, smart = 1, quick = 3, gear = "sword"'
MARKING = '{ type = "add-condition", condition = "marked", aim = "target" }'
COUNT_UP = '{ type = "move-counter", counter = "tally" }'


def fight(knack, *, marked="", friends="", foes="", orcs=1):
    """Ann, who has the turn, and Bo, against sturdy orcs. Each has an edge with the effects given."""
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", {HERO}, edge = "Knack" }}, {{ name = "Bo", {HERO}, edge = "Help" }}]
        npcs = [{{ name = "Orc", count = {orcs}, quick = 2, max_health = 14, gear = "club", edge = "Foul" }}]
        [homebrew]
        npcs = [{{ name = "Imp", gear = "club", edges = "Help" }}]
        counters = [{{ name = "Tally", maximum = 6 }}]
        conditions = [
            {{ name = "Marked", effects = [{marked}] }},
            {{ name = "Ready" }},
            {{ name = "Ablaze", effects = [{{ type = "on", moment = "turn-end", then = [{harm(2)}] }}] }},
        ]
        edges = [
            {{ name = "Knack", effects = [{knack}] }},
            {{ name = "Help", effects = [{friends}] }},
            {{ name = "Foul", effects = [{foes}] }},
        ]
    """)
    return after(scene.new_game(seed=1), fe.StartEncounter())


def ability(steps, keys='target = "nobody"'):
    return f'{{ type = "ability", {keys}, then = [{steps}] }}'


def on(moment, steps, keys):
    return f'{{ type = "on", moment = "{moment}", {keys}, then = [{steps}] }}'


def harm(amount, aim="self", tags="plain"):
    return f'{{ type = "deal-harm", amount = {amount}, aim = "{aim}", tags = "{tags}" }}'


def is_used(game):
    move = odds.sensible_move(game, "ann")
    assert odds.rank(game, fe.GM)[0].move == move
    return isinstance(move, fe.Use)


@pytest.mark.parametrize(
    ("ready", "amount", "tags", "used"),
    [(True, 5, "fire", True), (False, 5, "fire", False), (True, 1, "fire", False), (True, 5, "frost", False)],
)
def test_cover_is_taken_from_a_great_blow_that_is_coming_and_that_it_stops(ready, amount, tags, used):
    cover = ability('{ type = "add-condition", condition = "marked", until = "turn-start" }')
    blast = ability(harm(amount, "foes", tags), 'cost = { ends = "ready" }')
    game = fight(cover, marked='{ type = "immunity", situation = "fire" }', foes=blast)
    assert is_used(after(game, fe.SetCondition("orc", "ready")) if ready else game) is used


def tarring(friends, **keys):
    flare = on("hurt", '{ type = "add-condition", condition = "ablaze" }', 'situation = "fire"')
    return fight(ability(MARKING, 'target = "foe", area = true'), marked=flare, friends=friends, **keys)


SPARKS = ability(harm(1, "target", "fire"), 'target = "foe", area = true')


def test_foes_are_tarred_all_at_once_if_a_friend_can_light_them():
    game = tarring(SPARKS, orcs=2)
    assert odds.sensible_move(game, "ann") == fe.Use("ann", "homebrew:knack", ["orc-1", "orc-2"])
    assert not is_used(after(game, fe.Harm("bo", 9)))
    assert not is_used(tarring(""))


@pytest.mark.parametrize(("amount", "used"), [(12, True), (3, False)])
def test_a_charge_that_goes_off_by_itself_is_built_up_if_it_beats_three_blows(amount, used):
    """A sword deals about 1.7."""
    steps = f'{harm(amount, "foes")}, {{ type = "move-counter", counter = "tally", to = 0 }}'
    burst = on("turn-end", steps, "when = \"self.counter('tally') == 3\"")
    assert is_used(fight(f"{ability(COUNT_UP)}, {burst}")) is used


def test_cover_is_taken_from_what_a_foes_clock_will_bring():
    doom = '{ type = "deal-harm", amount = 4, aim = "where(players, not each.has(\'covered\'))" }'
    scene = fe.read_scene(f"""
        characters = [{{ name = "Ann", tough = 2, quick = 3, smart = 1, gear = "sword", edge = "Duck" }}]
        npcs = [{{ name = "Odd", max_health = 12, edge = "Chant" }}]
        [homebrew]
        conditions = [{{ name = "Covered" }}]
        clocks = [{{ name = "Doom", size = 2, then = [{doom}] }}]
        [[homebrew.edges]]
        name = "Chant"
        effects = [{{ type = "ability", then = [{{ type = "move-clock", clock = "doom" }}] }}]
        [[homebrew.edges]]
        name = "Duck"
        effects = [{{ type = "ability", then = [{{ type = "add-condition", condition = "covered" }}] }}]
    """)
    game, _ = fe.play(scene.new_game(seed=1), fe.StartEncounter())
    assert odds.sensible_move(game, "ann") == fe.Use("ann", "homebrew:duck")


def test_what_nothing_ever_reads_is_left_alone():
    assert not is_used(fight(ability(MARKING, 'target = "foe"')))
    assert not is_used(fight(ability(COUNT_UP)))


def test_past_its_budget_a_choice_goes_by_the_move_alone(monkeypatch):
    assert is_used(game := tarring(SPARKS))
    monkeypatch.setattr(battlefield, "_MOST_ENDINGS", 0)
    assert isinstance(odds.sensible_move(game, "ann"), fe.Attack)


@pytest.mark.parametrize(("amount", "used"), [(4, True), (0, False)])
def test_thorns_are_put_on_if_the_foes_blows_then_cost_them_more_than_a_sword_would(amount, used):
    thorns = on("attacked", harm(f'"{amount} * self.smart"', "actor"), 'situation = "melee"')
    game = fight(ability('{ type = "add-condition", condition = "marked" }'), marked=thorns, orcs=2)
    assert is_used(game) is used


@pytest.mark.parametrize(("turns", "move"), [(None, fe.Attack), (1, fe.EndTurn)])
def test_a_foe_whom_it_hurts_to_hit_is_spared_only_while_that_may_pass(turns, move):
    game = fight("", marked=on("hit-taken", harm(3, "actor"), 'situation = "melee"'))
    assert type(odds.sensible_move(after(game, fe.SetCondition("orc", "marked", turns=turns)), "ann")) is move


def test_a_mark_that_any_blow_takes_off_does_not_make_a_foe_seem_harder_to_fell():
    game = fight("", marked=on("hurt", '{ type = "lift-condition", condition = "marked" }', "recharge = 0"))
    field = battlefield_of(table_of(game), "players")
    marked = after(game, fe.SetCondition("orc", "marked"))["orc"]
    assert field.fighter(marked).worth == pytest.approx(field.fighter(game["orc"]).worth)


def test_one_whose_attacks_build_up_to_a_killing_blow_is_felled_first():
    toll = f"""{COUNT_UP}, {{ type = "slay", aim = "target", when = "self.counter('tally') >= 3" }}"""
    game = fight("", friends=ability(toll, 'target = "foe"'))
    game = after(game, fe.Harm("ann", 1), fe.EndTurn(), fe.EndTurn())
    assert odds.sensible_move(game, "orc").targets == ("bo",)


@pytest.mark.parametrize(("heat", "used"), [(2, True), (0, False)])
def test_a_side_is_sheltered_on_the_turn_before_a_foe_boils_over(heat, used):
    shelter = ability('{ type = "add-condition", condition = "marked", aim = "self + allies", turns = 1 }')
    due = "when = \"self.counter('tally') >= 2\""
    burst = on("turn-start", harm(4, "foes", "fire"), due)
    game = fight(shelter, marked='{ type = "immunity", situation = "fire" }', foes=burst)
    assert is_used(after(game, fe.Correct("orc", "tally", heat))) is used


def test_a_summons_may_leave_while_the_rounds_are_gone_through():
    summons = on("turn-start", '{ type = "summon", npc = "imp", turns = 1 }', "recharge = 0")
    game = fight(ability(COUNT_UP), foes=summons)
    assert not is_used(game)
    game = after(game, *[fe.EndTurn()] * 3)
    assert (game.turn, game["imp"].standing, is_used(game)) == ("ann", True, False)


def test_advice_tells_of_a_summons_that_is_sent_away():
    send = ability('{ type = "dismiss", aim = "allies" }', 'name = "Go", when = "count(allies) > 1"')
    game = fight(ability('{ type = "summon", npc = "imp" }') + f", {send}")
    game = after(game, fe.Use("ann", "knack"))
    while game.turn != "ann":
        game = after(game, fe.EndTurn())
    (why,) = [each.why for each in odds.rank(game, fe.GM) if each.label.endswith("Go")]
    assert re.search("Imp loses .* 100% down", why)


def test_a_move_is_not_made_just_because_its_maker_will_change_sides():
    charm = '{ type = "take-control", condition = "ready", aim = "foes", turns = 1 }'
    assert not is_used(fight(ability(COUNT_UP), foes=on("turn-start", charm, "recharge = 0")))


@pytest.mark.parametrize("whose", ["allies", "foes"])
def test_a_foe_who_only_counts_abilities_does_not_change_how_one_is_aimed(whose):
    game = tarring(SPARKS, orcs=2, foes=on("ability-used", COUNT_UP, f'whose = "{whose}"'))
    assert odds.sensible_move(game, "ann").targets == ("orc-1", "orc-2")


def test_a_set_up_may_summon_one_who_then_takes_part_in_it():
    boom = ability(
        harm(12, "target"), 'name = "Boom", target = "foe", cost = { counter = "tally", amount = 2 }'
    )
    call = ability(f'{COUNT_UP}, {{ type = "summon", npc = "imp" }}', 'name = "Call"')
    assert is_used(fight(f"{call}, {boom}", friends=f"{ability(COUNT_UP)}, {boom}"))


@pytest.mark.parametrize("guarding", [True, False])
def test_a_friend_whom_the_foes_go_for_is_covered_if_that_has_the_guard_step_in(guarding):
    step_in = 'type = "reaction", to = "hit", whose = "allies", automatic = true, then = ["take-hit"]'
    when = "target.has('marked')" if guarding else "target.has('ready')"
    cover = '{ type = "add-condition", condition = "marked", aim = "target", turns = 2 }'
    game = fight(f"""{ability(cover, 'target = "ally"')}, {{ {step_in}, when = "{when}" }}""", orcs=3)
    game = after(game, fe.Give("ann", gear="heavy-armor"), fe.Harm("bo", 2))
    assert (odds.sensible_move(game, "ann") == fe.Use("ann", "homebrew:knack", "bo")) is guarding


@pytest.mark.parametrize(
    "foes", [on("hit-dealt", '{ type = "summon", npc = "imp" }', "recharge = 0"), SPARKS]
)
@pytest.mark.parametrize("whom", ["self", "target"])
def test_a_guard_who_would_never_step_in_is_not_posted(foes, whom):
    keys = """to = "hit", whose = "allies", automatic = true, when = "target.has('ready')" """
    posting = f'{{ type = "add-condition", condition = "marked", aim = "{whom}" }}'
    never = f'{{ type = "reaction", {keys}, then = ["take-hit"] }}'
    game = fight(ability(posting, 'target = "ally"'), marked=never, foes=foes)
    assert not is_used(after(game, fe.Harm("ann", 1)))


@pytest.mark.parametrize(("point", "used"), [(3, True), (7, False)])
def test_foes_are_worn_down_to_where_they_flee_by_a_move_that_picks_them_out(point, used):
    """The counter stops at 6. Three turns rout three orcs of 14 health."""
    jeer = ability('{ type = "move-counter", counter = "tally", aim = "where(foes, each.quick >= 2)" }')
    assert is_used(fight(jeer, orcs=f"3, flees_when = \"self.counter('tally') >= {point}\"")) == used


def test_a_side_does_not_hide_for_ever_behind_guards_that_last_a_turn():
    """No hero can get through 20 temporary health, so the fight ends only if an orc attacks."""
    guard = ability('{ type = "add-temporary-health", amount = 20, until = "turn-start" }')
    game = after(fight("", foes=guard, orcs=2), fe.EndTurn(), fe.EndTurn(), fe.Use("orc-1", "foul"))
    assert isinstance(odds.sensible_move(game, "orc-2"), fe.Attack)


def test_a_summons_may_leave_in_the_rounds_that_it_rehearses():
    content = [
        fl.Clock("doom", "Doom", size=6, then=fl.DealHarm(aim="everyone")),
        fl.Condition("mark", "Mark"),
        fl.Npc("imp", "Imp", quick=5, effects=fl.Ability(then=fl.AddCondition("mark", aim="foes"))),
        fl.Edge("call", "Call", effects=fl.On("encounter-start", fl.Summon("imp", turns=2))),
        fl.Edge("tick", "Tick", effects=fl.On("turn-start", fl.MoveClock("doom"))),
    ]
    game = after(duel(*content, ann={"edge": "call"}, orc={"edge": "tick"}), fe.StartEncounter())
    while game.turn != "imp":
        game = after(game, fe.EndTurn())
    assert odds.sensible_move(game, "imp").targets == ("orc",)
