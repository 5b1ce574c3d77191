"""S1 and S3: going on to the next scene, and handing an item over."""

import pytest

import fortune_engine as fe
from fortune_engine import flavor as fl
from helpers import after, duel, plugin, refusal, reloaded, waiting
from new_effects import CONTENT

CRYPT = fe.read_scene(
    """
    title = "The Crypt"
    surprised = "the party"
    house_rules = { ties_succeed = true }
    homebrew.gear = [{ name = "Bone", rating = 1 }]
    homebrew.counters = [{ name = "Chill" }]
    homebrew.genre_rules = [{ name = "Cold", counters = { chill = 2 } }]
    npcs = [{ name = "Ghoul", gear = "Bone" }, { name = "Orc" }]
    """
)


def tonight():
    game = duel(*CONTENT, ann={"luck": 42, "gear": "ward"}, bob={}, elf={"side": "players"})
    return after(
        game,
        fe.SetClock("Dawn", size=4, filled=1),
        fe.StartEncounter(),
        fe.Use("ann", "ward"),
        fe.Harm("orc", 2),
        fe.Harm("bob", 3),
        fe.SetCondition("bob", "slow", turns=5),
        fe.SetCondition("bob", "cursed"),
    )


def test_s1_the_party_stays_as_it_is_and_the_other_npcs_make_way():
    before = tonight()
    game, events = fe.next_scene(before, CRYPT)
    assert " ".join(map(str, events)) == (
        "The encounter ends. Bob loses the condition Slow. Orc leaves the game. "
        'A new scene begins: The Crypt. From now on the house rule "ties succeed" is on. '
        "Ghoul joins the game. Orc joins the game."
    )
    assert [(c.id, c.health) for c in game] == [("ann", 5), ("bob", 2), ("elf", 5), ("ghoul", 4), ("orc", 4)]
    assert (game["ann"].gear[0].uses, game["ann"].counter("chill"), game["bob"].has("cursed")) == (0, 2, True)
    assert (game.in_encounter, game.clocks, game.rules.house_rules) == (
        False,
        before.clocks,
        fe.HouseRules(ties_succeed=True),
    )
    assert after(reloaded(game), fe.StartEncounter()).turn == "ghoul"


@pytest.mark.parametrize(
    ("stated", "rules"),
    [
        ("", {"npcs_soak": True, "cheat_death": True}),
        ("npcs_soak = false\nties_succeed = true", {"cheat_death": True, "ties_succeed": True}),
        ("deck = { success = 5 }", {"npcs_soak": True, "cheat_death": True, "deck": fe.Deck(success=5)}),
    ],
)
def test_s1_the_house_rules_that_a_scene_states_hold_and_the_others_stand(stated, rules):
    before = duel(npcs_soak=True, cheat_death=True)
    game, events = fe.next_scene(
        before, fe.read_scene(f'npcs = [{{ name = "Imp" }}]\n[house_rules]\n{stated}')
    )
    assert reloaded(game).rules.house_rules == fe.HouseRules(**rules)
    assert sum("From now on" in str(event) for event in events) == len(stated.splitlines())


AMBUSH = fe.read_scene('surprised = ["party", "Imp"]\nnpcs = [{ name = "Imp" }, { name = "Ogre" }]')


def surprised(game, start):
    return [who.id for who in fe.play(game, start)[1][0].surprised]


def test_s1_the_game_remembers_who_is_surprised_until_that_fight_starts():
    game = reloaded(after(fe.next_scene(duel(), AMBUSH)[0], fe.NewSession()))
    assert surprised(game, fe.StartEncounter()) == ["ann", "imp"]
    assert surprised(AMBUSH.new_game(), fe.StartEncounter()) == ["imp"]
    assert surprised(after(game, fe.StartEncounter(), fe.EndEncounter()), fe.StartEncounter()) == []
    assert (
        surprised(fe.next_scene(game, fe.read_scene('npcs = [{ name = "Imp" }]'))[0], fe.StartEncounter())
        == []
    )


def test_s1_the_gm_can_overrule_a_surprise_and_those_who_are_gone_are_left_out():
    game, _ = fe.next_scene(duel(), AMBUSH)
    assert surprised(game, fe.StartEncounter(surprised=[])) == []
    assert surprised(game, fe.StartEncounter(surprised="ogre")) == ["ogre"]
    for gone in (fe.Leave("imp"), fe.Kill("imp")):
        assert surprised(after(game, gone), fe.StartEncounter()) == ["ann"]


def test_s1_the_revision_keeps_counting_so_last_scenes_button_is_stale():
    before = tonight()
    game, _ = fe.next_scene(before, CRYPT, revision=before.revision)
    assert game.revision == before.revision + 1
    assert refusal(game, fe.BurnLuck("ann", 3, "a reroll"), revision=before.revision) == "stale"
    with pytest.raises(fe.StaleMoveError):
        fe.next_scene(game, CRYPT, revision=before.revision)


def test_s1_only_the_scenes_pcs_who_are_new_join():
    sheet = "tough = 2, quick = 2, smart = 2"
    scene = fe.read_scene(f'characters = [{{ name = "Bob", {sheet} }}, {{ name = "Cy", {sheet} }}]')
    assert [(c.id, c.health) for c in fe.next_scene(tonight(), scene)[0] if not c.npc] == [
        ("ann", 5),
        ("bob", 2),
        ("cy", 5),
    ]


def test_k8_a_new_scene_ends_timed_conditions_outside_an_encounter_too():
    game = after(duel(*CONTENT), fe.SetCondition("ann", "slow", turns=9))
    assert fe.next_scene(game, CRYPT)[0]["ann"].conditions == ()


def test_s1_the_scene_waits_for_what_the_end_of_the_encounter_sets_off():
    shaken = fl.Edge(
        "shaken", "Shaken", effects=fl.On("encounter-end", fl.CallCheck("tough", failure=fl.DealHarm()))
    )
    game = after(duel(shaken, ann={"edge": "shaken"}, manual=True), fe.StartEncounter())
    game = reloaded(fe.next_scene(game, CRYPT)[0])
    assert "ghoul" not in game
    game = after(game, [-1, 1])
    assert (game["ann"].health, "ghoul" in game) == (4, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('npcs = [{ name = "Elf" }]', "Its Elf has the id 'elf', and so has Elf, who stays"),
        ('npcs = [{ name = "Ann" }]', "Its Ann has the id 'ann'"),
        ('surprised = "Anne"\nnpcs = [{ name = "Rat" }]', "no character called 'Anne'. Did you mean 'ann'"),
        ('npcs = [{ name = "Rat", count = 999 }]', "1,002 characters"),
    ],
)
def test_a_scene_that_does_not_fit_is_refused(text, cause):
    with pytest.raises(fe.FortuneError, match=f"The scene does not fit: .*{cause}"):
        fe.next_scene(tonight(), fe.read_scene(text))


def test_a_scene_may_not_take_away_what_the_party_holds():
    scene = fe.read_scene(
        'npcs = [{ name = "Rat" }]', plugins=[plugin("test", fl.Condition("cursed", "Cursed"))]
    )
    with pytest.raises(fe.SceneError, match="Ann has test:ward"):
        fe.next_scene(tonight(), scene)


def test_the_next_scene_waits_for_what_is_pending():
    with pytest.raises(fe.IllegalMoveError, match="Answer or cancel"):
        fe.next_scene(waiting(tonight(), fe.Check("ann", "smart")), CRYPT)
    with pytest.raises(fe.BadValueError, match="load_scene"):
        fe.next_scene(tonight(), "crypt.toml")


def test_s3_an_item_goes_with_its_uses_and_conditions_and_takes_the_turn():
    bent = fl.Condition("bent", "Bent", on_item=True)
    game = duel(bent, *CONTENT, ann={"gear": ["seal", "seal"]})
    game = after(
        game,
        fe.Correct("ann", "seal#2", 1),
        fe.SetCondition("ann", "bent", gear="seal#2"),
        fe.StartEncounter(),
    )
    game, _ = fe.play(game, fe.HandOver("ann", "orc", gear="seal#2"), by="ann")
    assert (game["ann"].gear, game.turn) == ((fe.Item("test:seal", 2),), "orc")
    assert game["orc"].gear == (fe.Item("test:seal", 1, (fe.Status("test:bent"),)),)
    assert refusal(game, fe.HandOver("ann", "orc", gear="seal")) == "not-your-turn"


@pytest.mark.parametrize(
    ("to", "gear", "code"),
    [("ann", "rock", "bad-target"), ("orc", "axe", "not-carried"), ("orc", "unarmed", "not-carried")],
)
def test_s3_what_cannot_be_handed_over(to, gear, code):
    assert refusal(duel(ann={"gear": "rock"}), fe.HandOver("ann", to, gear=gear)) == code
