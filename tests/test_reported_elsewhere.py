"""Bugs that users reported against other tabletop tools, each restated as a small case in this game."""

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, npc, reloaded, waiting

HARDY = fl.Edge("hardy", "Hardy", effects=fl.Modify("max-health", add=3))
ROOM = fe.read_scene('npcs = { name = "Rat" }')


def health(game, who):
    return reloaded(game)[who].health, game[who].max_health


def test_removing_the_last_in_the_order_on_their_turn_starts_the_next_round():
    """https://github.com/foundryvtt/foundryvtt/issues/12009"""
    game = after(duel(bob={}), fe.StartEncounter(), fe.EndTurn(), fe.EndTurn())
    assert game.turn == "orc"
    for move in (fe.Leave("orc"), fe.Withdraw("orc"), fe.Kill("orc")):
        assert (after(game, move).turn, after(game, move).round) == ("ann", 2)


def test_an_aura_ends_when_its_bearer_is_defeated():
    """https://github.com/foundryvtt/pf2e/issues/8406"""
    effects = [fl.Modify("quick", add=-1, reach="foes"), fl.Modify("max-health", add=-2, reach="foes")]
    game = after(
        duel(fl.Edge("despair", "Despair", effects=effects), orc={"edge": "despair"}), fe.StartEncounter()
    )
    assert (game.attribute("ann", "quick"), game["ann"].max_health) == (1, 3)
    for move in (
        fe.Harm("orc", 9),
        fe.Kill("orc"),
        fe.Withdraw("orc"),
        fe.Leave("orc"),
        fe.Correct("orc", "health", 0),
    ):
        assert (after(game, move).attribute("ann", "quick"), after(game, move)["ann"].max_health) == (2, 5)


def test_bonus_health_can_be_healed():
    """https://github.com/Leetram519/Project-Moon-TTRPG/issues/188"""
    game = after(duel(HARDY, bob={}), fe.Give("ann", edge="hardy"))
    assert health(game, "ann") == (5, 8)
    assert health(after(game, fe.Rest()), "ann") == (7, 8)
    assert health(after(game, fe.Heal("bob", "ann"), [2, 1]), "ann")[0] > 5
    assert health(after(game, fe.Correct("ann", "health", 8)), "ann") == (8, 8)


def test_a_bonus_to_health_counts_once():
    """https://github.com/the-metalworks/cosmere-rpg/issues/225"""
    game = duel(HARDY, ann={"edge": "hardy"}, orc={"edge": "hardy"})
    assert health(fe.new_game(game.rules, [fe.loads(fe.dumps(game["ann"]), game.rules)]), "ann") == (8, 8)
    assert health(fe.next_scene(game, ROOM)[0], "ann") == (8, 8)
    assert health(after(game, fe.Correct("orc", "max-health", 10)), "orc") == (8, 10)
    assert health(after(game, fe.Correct("orc", "max-health", 10), fe.Take("orc", edge="hardy")), "orc") == (
        7,
        7,
    )
    assert reloaded(after(game, fe.Correct("orc", "max-health", 2), fe.Take("orc", edge="hardy")))


def test_an_effect_overrides_a_maximum_that_is_worked_out():
    """https://github.com/foundryvtt/dnd5e/issues/2401"""
    frog = fl.Condition("frog", "Frog", effects=fl.Modify("max-health", set=2))
    game = after(duel(frog), fe.SetCondition("ann", "frog"), fe.Amend("ann", tough=3, quick=1, smart=2))
    assert health(game, "ann") == (2, 2)
    assert health(after(game, fe.ClearCondition("ann", "frog")), "ann") == (2, 6)
    game = after(duel(frog, ann={"tough": 3, "quick": 1}), fe.SetCondition("ann", "frog"))
    assert health(after(game, fe.Amend("ann", tough=1, quick=3, smart=2)), "ann") == (2, 2)


def test_a_copy_keeps_no_tie_to_what_the_original_belongs_to():
    """https://github.com/BragginRites/bg3-inspired-hotbar/issues/228"""
    mark = fl.Edge("mark", "Mark", effects=fl.Ability(then=fl.AddCondition("oath")))
    oath = fl.Condition("oath", "Oath", effects=fl.Modify("quick", add=1, when="self.giver('oath') == self"))
    game = duel(mark, oath, orc={"edge": "mark"})
    game = after(game, fe.Use("orc", "mark"))
    game = after(game, fe.Join(fe.rename_character(game["orc"], "Elf")), fe.Join(game["orc"], count=2))
    assert [game.attribute(who, "quick") for who in ("orc", "elf", "orc-1")] == [3, 3, 3]


def test_an_item_that_is_gone_with_its_last_use_still_does_its_work():
    """https://github.com/foundryvtt/dnd5e/issues/657"""
    burn = fl.Ability(attribute="smart", target="foe", then=[fl.Lose(), fl.DealHarm(2, aim="target")])
    bomb = fl.Gear("bomb", "Bomb", rating=2, uses=1, effects=[fl.Damage(1), fl.On("check-over", fl.Lose())])
    game = duel(fl.Gear("scroll", "Scroll", uses=1, effects=burn), bomb, orc={"max_health": 20})
    read = after(game, fe.Give("ann", gear="scroll"), fe.Use("ann", "scroll", "orc"), [1, 1])
    assert (read["orc"].health, read["ann"].gear) == (18, ())
    # Two Greens, its rating and its own modifier.
    thrown = after(game, fe.Give("ann", gear="bomb"), fe.Attack("ann", "orc"), [1, 1])
    assert (thrown["orc"].health, thrown["ann"].gear) == (15, ())


def test_the_initiative_of_a_hidden_fighter_is_not_announced():
    """https://github.com/Miskatonic-Investigative-Society/CoC7-FoundryVTT/issues/2149"""
    haste = fl.Condition("haste", "Haste", effects=fl.Initiative(5))
    game = after(duel(haste, elf={"hidden": True}), fe.StartEncounter(), fe.SetCondition("elf", "haste"))
    game, _ = fe.play(after(game, fe.EndTurn(), fe.EndTurn()), fe.EndTurn())
    assert game.order[0] == "elf"
    assert list(map(str, game.latest.seen_by("ann"))) == [str(fe.events.RoundStarted(2))]


def test_an_effect_on_a_foe_outlasts_the_turn_of_its_caster():
    """https://github.com/Plushtoast/dsa5-foundryVTT/issues/2673"""
    flash = fl.Edge(
        "flash",
        "Flash",
        effects=fl.Ability(target="foe", then=fl.AddCondition("blind", turns=2, aim="target")),
    )
    game = duel(flash, fl.Condition("blind", "Blind"), ann={"edge": "flash"}, orc={"quick": 3})
    game, blind = after(game, fe.StartEncounter(), fe.EndTurn(), fe.Use("ann", "flash", "orc")), []
    for _ in range(3):
        blind.append((game.turn, game["orc"].has("blind")))
        game = after(game, fe.EndTurn(), fe.EndTurn())
    assert blind == [("orc", True), ("orc", True), ("orc", False)]


def test_a_new_name_shows_wherever_the_character_is_linked():
    """https://github.com/dovrosenberg/fvtt-campaign-builder/issues/452"""
    game = duel(manual=True, bob={})
    game = after(
        game, fe.Join(npc(game.rules, "Dog", side="players", controller="ann")), fe.Amend("ann", name="Zed")
    )
    asked = waiting(game, fe.Check("bob", "quick", helper="Zed"))
    texts = [
        fe.sheet(game, "dog", seat=fe.GM),
        fe.why_not(game, fe.Check("dog", "quick"), by="bob"),
        asked.latest,
    ]
    assert [str(text) for text in texts if "Ann" in str(text)] == []
    assert "Zed" in str(texts[1])
    assert fe.label(game, fe.Attack("orc", "ann")) == "Attack Zed"
