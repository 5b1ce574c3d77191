"""May, OneOf and Pick: who is asked what, and what a save, a policy and the odds make of it."""

import json
from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from fortune_engine import odds
from helpers import after, chances, duel, labels, npc, offered, refusal, reloaded, told, waiting, words

USE, YES = fe.Use("ann", "gift"), fe.Choose("yes")
STING, MEND = fl.DealHarm(2, aim="target"), fl.RestoreHealth(2)
GOOD = fl.Price(good=1)
RICH = {"fortune": fe.Fortune(good=2)}


def gifted(*then, holder="ann", target=None, more=(), **keywords):
    """A duel in which someone has the ability Gift."""
    keywords[holder] = keywords.get(holder, {}) | {"edge": "gift"}
    return duel(fl.Edge("gift", "Gift", effects=fl.Ability(then=then, target=target)), *more, **keywords)


def on_a_hit(*then, **keywords):
    edge = fl.Edge("gift", "Gift", effects=fl.On("hit-dealt", then))
    return duel(edge, **keywords | {"ann": keywords.get("ann", {}) | {"edge": "gift"}})


def test_what_is_not_taken_or_cannot_be_paid_for_comes_to_its_otherwise():
    may = fl.May(MEND, cost=GOOD, otherwise=fl.DealHarm(1))
    asked = waiting(gifted(may, ann=RICH | {"health": 2}), USE)
    assert labels(asked) == ["Pass: you take 1 direct damage", "You regain 2 health (1 good fortune)"]
    assert [after(asked, answer)["ann"].health for answer in (YES, fe.Accept())] == [4, 1]
    poor = waiting(gifted(may, ann={"health": 2}), USE)
    assert (poor.pending, poor["ann"].health) == (None, 1)


def test_an_option_that_could_change_nothing_is_not_offered():
    assert refusal(gifted(fl.May(MEND)), USE) == "no-effect"
    alone = waiting(gifted(fl.OneOf([fl.May(MEND), fl.May(fl.DealHarm(aim="foes"))])), USE)
    assert (alone.pending, alone["orc"].health) == (None, 4)


def test_an_option_with_no_consequences_is_for_the_story():
    asked = waiting(gifted(fl.May(name="Flashback", cost=GOOD), ann=RICH), USE)
    assert "Ann chooses Flashback (Gift)." in words(asked, fe.Choose("flashback"))


def test_an_option_is_spent_only_when_it_is_taken():
    game = on_a_hit(fl.May(STING, recharge="encounter"), orc={"max_health": 20})
    hit = [fe.Attack("ann", "orc"), [2, -1]]
    assert waiting(after(game, *hit), *hit).pending.kind == "choice"
    spent = after(game, *hit, YES)
    assert waiting(spent, *hit).pending is None
    assert "Gift is spent" in fe.sheet(spent, "ann").summary
    assert waiting(spent, fe.StartEncounter(), fe.EndEncounter(), *hit).pending.kind == "choice"


def test_several_are_chosen_one_after_another_and_each_once():
    options = [fl.May(fl.DealHarm(n, aim="foes"), name=name) for n, name in enumerate("ABC", 1)]
    game = gifted(fl.OneOf(options, times="self.smart"), orc={"max_health": 9})
    second = reloaded(waiting(game, USE, fe.Choose("a")))
    assert [label[0] for label in labels(second)] == ["B", "C"]
    assert refusal(second, fe.Choose("a")) == refusal(second, fe.Redraw()) == "not-on-offer"
    done = waiting(second, fe.Choose("c"))
    assert (done.pending, done["orc"].health) == (None, 5)


def test_whoever_must_choose_and_accepts_never_pays():
    paid, free = fl.May(fl.DealHarm(3, aim="foes"), cost=GOOD), fl.May(fl.DealHarm(1, aim="foes"))
    asked = waiting(gifted(fl.OneOf([paid, free]), ann=RICH), USE)
    assert offered(asked) == [fe.Choose("1")]
    done = after(asked, fe.Accept())
    assert (done["orc"].health, done["ann"].fortune.good) == (4, 2)


def test_an_option_has_a_when_of_its_own():
    options = [fl.May(STING, when="greens > 1"), fl.May(MEND), fl.May(fl.ChangeFortune(good=1))]
    game = on_a_hit(fl.OneOf(options, optional=True), ann={"health": 1})
    assert len(offered(waiting(game, fe.Attack("ann", "orc"), [2, -1]))) == 2
    assert len(offered(waiting(game, fe.Attack("ann", "orc"), [1, 1]))) == 3


def test_an_optional_pick_can_stop_and_takes_nobody_twice():
    game = gifted(fl.Pick("foes", STING, times=2, optional=True), elf={})
    second = waiting(game, USE, fe.Choose("orc"))
    assert labels(second) == ["Pass", "Elf"]
    assert after(second, fe.Accept())["elf"].health == 5
    assert [str(e) for e in told(ev.Chose, second, fe.Choose("elf"))] == ["Ann picks Elf (Gift)."]


def test_someone_else_who_is_asked_chooses_pays_and_acts_for_themself():
    order = fl.May(fl.Pick("foes", fl.MakeAttack()), aim="target", cost=GOOD)
    asked = reloaded(waiting(gifted(order, bob=RICH), fe.Use("ann", "gift", "bob")))
    assert asked.pending.who == "bob"
    assert refusal(asked, YES, by="ann") == "wrong-seat"
    (attack,) = told(ev.Attacked, asked, YES, [1, -1])
    assert (attack.who.id, attack.targets[0].id) == ("bob", "orc")
    assert after(asked, YES, [1, -1])["bob"].fortune.good == 1


@pytest.mark.parametrize(("holder", "whose"), [("ann", "self"), ("bob", "allies")])
def test_a_choice_before_a_check_counts_for_it(holder, whose):
    push = fl.May(fl.Boost("greens", add=2, aim="actor", until="check"), cost=GOOD)
    edge = fl.Edge("push", "Push", effects=fl.On("check-start", push, whose=whose))
    asked = reloaded(
        waiting(duel(edge, **{holder: RICH | {"edge": "push"}}), fe.Check("ann", "smart", advantage=1))
    )
    assert (asked.pending.who, odds.sensible_answer(asked)) == (holder, YES)
    done = after(asked, YES, [1, -1, -2])
    assert (done.results[0].total, done["ann"].conditions) == (2, ())


def test_the_fallen_can_still_choose():
    edge = fl.Edge("grit", "Grit", effects=fl.On("down", fl.May(fl.RestoreHealth(1), cost=GOOD)))
    assert after(duel(edge, ann=RICH | {"edge": "grit"}), fe.Harm("ann", 9), YES)["ann"].health == 1


def test_x3_a_choice_is_not_offered_again_inside_what_it_set_going():
    game = on_a_hit(fl.May(fl.MakeAttack()), orc={"max_health": 20})
    done = waiting(game, fe.Attack("ann", "orc"), [2, -1], YES, [2, -1])
    assert (done.pending, done["orc"].health) == (None, 18)


def test_x3_nor_inside_what_its_price_set_going():
    ki = fl.Counter(
        "ki",
        "Ki",
        effects=fl.On("counter-fell", fl.May(fl.DealHarm(aim="foes"), cost=fl.Price(counter="ki"))),
    )
    game = gifted(fl.MoveCounter("ki", -1), more=[ki], ann={"counters": {"ki": 5}})
    done = waiting(game, USE, YES)
    assert (done.pending, done["ann"].counter("ki")) == (None, 3)


def test_s2_nobody_hidden_is_offered_or_can_be_named():
    game = gifted(fl.Pick("foes", STING, optional=True), elf={"hidden": True})
    asked = waiting(game, USE)
    assert labels(asked) == ["Pass", "Orc"]
    hidden, unknown = (fe.why_not(asked, fe.Choose(name), by="ann") for name in ("elf", "imp"))
    assert str(hidden).replace("elf", "imp") == str(unknown)


@pytest.mark.parametrize(("tags", "health"), [("undead", 2), ((), 4)])
def test_s2_an_offer_does_not_hang_on_a_secret(tags, health):
    may = fl.May(STING, cost=GOOD, when="'undead' in target.tags")
    asked = reloaded(
        waiting(on_a_hit(may, ann=RICH, orc={"tags": tags}), fe.Attack("ann", "orc"), [2, -1], fe.Accept())
    )
    done = after(asked, YES)
    assert (done["orc"].health, done["ann"].fortune.good) == (health, 1)


def test_s2_nor_does_who_can_be_picked():
    game = gifted(fl.Pick("where(foes, 'undead' in each.tags)", STING), elf={"tags": "undead"})
    asked = waiting(game, USE)
    assert labels(asked) == ["Orc", "Elf"]
    assert told(ev.CameToNothing, asked, fe.Choose("orc"))
    assert after(asked, fe.Choose("orc"))["orc"].health == 5
    assert after(asked, fe.Choose("elf"))["elf"].health == 3


def test_s2_an_npcs_choice_is_the_gms_secret():
    asked = waiting(gifted(fl.May(fl.DealHarm(aim="foes"), name="Spit"), holder="orc"), fe.Use("orc", "gift"))
    assert asked.pending.who is fe.GM
    assert fe.view(asked, "ann").pending is None
    done, events = fe.play(asked, fe.Choose("spit"))
    assert "Spit" in str(events)
    assert "Spit" not in str(fe.view_events(done, events, "ann"))


def test_s2_a_choice_that_an_npc_puts_to_a_pc_does_not_name_its_trait():
    edge = fl.Edge(
        "dread", "Dread", effects=fl.On("hit-dealt", fl.May(cost=GOOD, otherwise=fl.DealHarm(), aim="target"))
    )
    game = duel(edge, orc={"edge": "dread", "gear": "club"}, ann={"fortune": fe.Fortune(good=1)})
    asked = waiting(game, fe.Attack("orc", "ann"), [2, -1], fe.Accept())
    assert asked.pending.prompt == "Ann has a choice from Orc."
    assert "dread" not in fe.dumps(fe.view(asked, "ann")).lower()


def test_exact_odds_follow_the_policy():
    # Of the 45 pairs of cards, 14 hit.
    game, attack = (
        on_a_hit(fl.May(STING, cost=GOOD), ann=RICH, orc={"max_health": 20}),
        fe.Attack("ann", "orc"),
    )

    def lost(**policy):
        spread = chances(game, attack, lambda end: 20 - end["orc"].health, policy=fe.Spend(**policy))
        return sum(damage * chance for damage, chance in spread.items())

    assert lost(reactions=True) - lost() == 2 * Fraction(14, 45)


def test_the_stock_policies():
    must = waiting(gifted(fl.Pick("foes", STING), elf={}), USE)
    may = waiting(gifted(fl.May(fl.DealHarm(aim="foes"))), USE)
    assert [fe.Spend(reactions=True)(game) for game in (must, may)] == [fe.Accept(), YES]
    assert [fe.Spend()(may), fe.Ask()(may), fe.Ask()(must)] == [fe.Accept(), None, None]


def test_sensible_play_tries_each_option():
    def answer(*then, **keywords):
        return odds.sensible_answer(waiting(gifted(*then, **keywords), fe.StartEncounter(), USE))

    assert answer(fl.Pick("foes", STING), elf={"health": 2}) == fe.Choose("elf")
    assert answer(fl.Pick("everyone", STING)) == fe.Choose("orc")
    assert answer(fl.May(fl.DealHarm(2))) == fe.Accept()
    assert answer(fl.May(fl.DealHarm(5, aim="foes"), cost=GOOD), ann=RICH) == YES
    assert answer(fl.OneOf([fl.May(fl.DealHarm(n, aim="foes")) for n in (1, 3, 2)])) == fe.Choose("2")


def test_sensible_play_uses_an_ability_that_only_gives_a_choice():
    game = after(gifted(fl.Pick("foes", fl.DealHarm(4, aim="target"), optional=True)), fe.StartEncounter())
    assert odds.rank(game, "ann")[0].move.ability == "test:gift"


def test_sensible_play_weighs_an_ability_by_its_best_option():
    options = [fl.May(fl.DealHarm(1)), fl.May(fl.DealHarm(4, aim="foes"))]
    moves = [
        ranked.move for ranked in odds.rank(after(gifted(fl.OneOf(options)), fe.StartEncounter()), "ann")
    ]
    assert moves[0].ability == "test:gift"
    assert moves.count(moves[0]) == 1


def test_a_pick_among_a_crowd_is_weighed_by_kind():
    game = gifted(fl.Pick("foes", STING))
    game = after(game, fe.Join(npc(game.rules, "Rat"), count=200), fe.Correct("rat-150", "health", 1))
    asked = waiting(game, fe.StartEncounter(), USE)
    assert len(asked.pending.options) == 201
    assert odds.sensible_answer(asked) == fe.Choose("rat-150")


@pytest.mark.parametrize(
    ("forged", "fault"),
    [
        ({"left": 3}, "more often than it can be"),
        ({"left": 0}, "or never"),
        ({"choice": {"type": "slay", "aim": "self", "when": []}}, "offers none"),
    ],
)
def test_a_forged_choice_is_refused(forged, fault):
    game = waiting(gifted(fl.Pick("foes", STING, times=2), elf={}), USE)
    saved = json.loads(fe.dumps(game))
    saved["game"]["stack"][-1] |= forged
    with pytest.raises(fe.FortuneError, match=fault):
        fe.loads(json.dumps(saved), game.rules)


def nested(depth):
    return fl.May(nested(depth - 1) if depth > 1 else fl.DealHarm())


def test_the_deepest_choices_can_be_saved():
    reloaded(waiting(gifted(nested(8)), USE))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: nested(9), "limit of 8 deep"),
        (lambda: fl.OneOf([fl.May(MEND)]), "at least two"),
        (lambda: fl.OneOf([MEND, STING]), "of type May"),
        (lambda: fl.OneOf([fl.May(MEND), fl.May(MEND)]), "told apart"),
        (lambda: fl.OneOf([fl.May(MEND, aim="target"), fl.May(STING)]), "no aim="),
        (lambda: fl.Pick("foes", []), "needs then="),
        (lambda: fl.May(MEND, uses=2), "Give recharge="),
        (lambda: fl.Summon("imp", then=fl.May(fl.Summon("imp"))), "cannot summon"),
    ],
)
def test_an_authors_mistake_says_what_was_meant(make, message):
    with pytest.raises(fe.FortuneError, match=message):
        make()


@pytest.mark.parametrize(
    ("choice", "said"),
    [
        (
            fl.May(STING, cost=GOOD),
            "you may pay 1 good fortune so that the other party takes 2 direct damage",
        ),
        (
            fl.May(MEND, name="Rally", recharge="scene", otherwise=fl.DealHarm()),
            'you may choose "Rally" so that you regain 2 health '
            "(once a scene; otherwise you take 1 direct damage)",
        ),
        (
            fl.May(MEND, aim="allies"),
            "each ally gets a choice (as it is put to them: you may choose that you regain 2 health)",
        ),
        (
            fl.OneOf([fl.May(MEND, name="Mend", cost=GOOD), fl.May(STING, when="self.hurt")]),
            "you choose one of these (Mend: you regain 2 health (costs 1 good fortune); "
            "or the other party takes 2 direct damage (only if you are hurt))",
        ),
        (
            fl.Pick("foes", STING, times=3, repeat=True),
            "you pick 3 of your foes, with repeats allowed (the one picked takes 2 direct damage)",
        ),
    ],
)
def test_a_choice_describes_itself(choice, said):
    assert choice.describe() == said
