import attrs
import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, told

CHECK = fe.Check("ann", "quick")


@attrs.frozen
class Bonus(fl.Modifier):
    stat = "greens"
    formula: object

    def adjust(self, context):
        return self.formula(context)

    def describe(self):
        return "a bonus"


@attrs.frozen
class Answer(fl.Trigger):
    formula: object

    def consequences(self, context):
        return self.formula(context)

    def describe(self):
        return "an answer"


@attrs.frozen
class Outnumbered(fl.Requirement):
    def holds(self, context):
        return len(context.foes) > len(context.allies) + 1

    def describe(self):
        return "you are outnumbered"


def having(effect, ann=(), **keywords):
    return duel(fl.Edge("own", "Own", effects=effect), ann={"edge": "own", **dict(ann)}, **keywords)


def test_a_modifier_of_ones_own():
    game = having(Bonus(lambda context: context.who.max_health - context.who.health), {"health": 2})
    assert after(game, CHECK, [1, -1]).results[0].degrees == 3


def test_an_area_attack_gets_the_smallest_amount_among_its_targets():
    game = having(Bonus(lambda context: context.target.health), {"gear": "grenade"}, elf={"health": 2})
    assert told(ev.CheckEnded, game, fe.Attack("ann", ["orc", "elf"]), [1, -1])[0].total == 2


def test_a_trigger_of_ones_own():
    game = having(Answer("check-over", lambda context: (fl.DealHarm(card) for card in context.cards)))
    assert [event.damage for event in told(ev.Hurt, game, CHECK, [2, 1])] == [1, 2]


def test_a_requirement_of_ones_own():
    effect = fl.BonusGreens(when=Outnumbered())
    games = having(effect), having(effect, elf={}), having(effect, elf={}, bob={})
    assert [after(game, CHECK, [1, -1]).results[0].degrees for game in games] == [0, 1, 0]
    assert fl.Not(Outnumbered()).describe() == "it is not so that you are outnumbered"


def test_what_a_context_shows():
    seen = []

    def look(c):
        who = c.who
        seen.append(
            (who.id, who.npc, who.side, who.tough, who.quick, who.smart, who.standing, who.luck.score)
        )
        seen.append((len({who, c.actor}), c.target.id, c.item.id, c.item.uses, c.attribute, set(c.tags)))
        seen.append((c.cards, c.succeeded, c.greens, c.critical, c.damage, c.in_encounter))

    game = having(Answer("hit-dealt", look), {"gear": "club", "luck": 40, "tough": 1, "smart": 3})
    after(game, fe.Attack("ann", "orc"), [2, 1], 40)
    assert seen == [
        ("ann", False, "players", 1, 2, 3, True, 40),
        (1, "orc", "core:club", None, "quick", {"attack", "close", "quick", "club", "melee", "weapon"}),
        ((1, 2), True, 3, True, 4, False),
    ]


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (Bonus(lambda context: 1 / 0), "ZeroDivisionError"),
        (Bonus(lambda context: 0.5), "whole number"),
        (Bonus(lambda context: 10**7), "limit"),
        (Bonus(lambda context: setattr(context.who, "health", 9)), "AttributeError"),
        (Bonus(lambda context: context.who.counter("dred")), "no counter called 'dred'"),
        (Answer("check-over", lambda context: ["boom"]), "not a consequence"),
        (Answer("check-over", lambda context: [fl.Summon("imp")]), "no NPC template called 'imp'"),
    ],
)
def test_an_effect_that_fails_is_named_with_the_cause(effect, cause):
    with pytest.raises(fe.EffectError, match=f"{type(effect).__name__} of test:own failed: .*{cause}"):
        fe.play(having(effect), CHECK)


def test_a_trigger_may_set_its_moment_as_a_modifier_sets_its_stat():
    @attrs.frozen
    class Wail(fl.Trigger):
        moment = "down"
        loudness: int

        def consequences(self, context):
            return [fl.DealHarm(self.loudness, aim="foes")]

        def describe(self):
            return "you wail"

    game = duel(fl.Edge("wail", "Wail", effects=Wail(2)), orc={"edge": "wail"})
    assert after(game, fe.Harm("orc", 5))["ann"].health == 3
    assert str(Wail(2)) == "When you are incapacitated: you wail."
