"""Each effect and each piece of content says what it does."""

import pytest

from fortune_engine import flavor as fl

HARM, MEND = fl.DealHarm(), fl.RestoreHealth()


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (
            fl.Advantage(situation=["sea-legs", "swimming"]),
            "Advantage 1 on checks, when it involves sea legs or swimming.",
        ),
        (fl.Disadvantage(2, reach="foes"), "Disadvantage 2 on checks, for your foes."),
        (fl.BonusGreens(2, per="grit"), "+2 Greens on checks, per point of grit."),
        (fl.BonusGreens(-1, reach="allies"), "-1 Green on checks, for your allies."),
        (
            fl.Damage(when=[fl.Unhurt(), fl.Tagged("far")]),
            "+1 damage dealt, if you are unhurt and it involves far.",
        ),
        (fl.Vulnerability(), "+1 damage taken."),
        (fl.Armor(-1, reach="opponent"), "-1 armor, for your opponent in an attack."),
        (fl.Healing(), "+1 healing given."),
        (fl.Recovery(), "+1 healing received."),
        (fl.Forbid(), "Forbids every action."),
        (fl.Forbid(situation="attack"), "Forbids whatever involves attack."),
        (
            fl.On("turn-start", [HARM, MEND], when=fl.Has("sun")),
            'At the start of your turn, if you have "sun": you take 1 direct damage and you regain 1 health.',
        ),
        (
            fl.Ability(then=MEND, when=fl.InEncounter()),
            "Move: no check, only if an encounter is running; then you regain 1 health.",
        ),
        (
            fl.Ability(
                "Zap", attribute="smart", rating=2, ranged=True, area=True, target="foe", otherwise=HARM
            ),
            'Move "Zap": a Smart attack, rating +2, each chosen foe near or far; '
            "on a failure you take 1 direct damage.",
        ),
        (
            fl.Ability(attribute="quick", target="ally", takes_turn=False, cost=fl.Price(uses=2), then=MEND),
            "Move (costs 2 uses): a Quick check, one ally, takes no turn; on a success you regain 1 health.",
        ),
        (
            fl.Reaction(greens=2, then=HARM),
            "Option after you draw: add 2 Greens and you take 1 direct damage.",
        ),
        (fl.Reaction("Duck", soak=1), 'Option "Duck" when hit: soak 1 damage.'),
        (fl.Price(), "free"),
        (
            fl.Price(good=1, bad=2, luck_points=1, burn=3),
            "1 good fortune, 2 bad fortune, 1 Luck Point and 3 Luck burned",
        ),
    ],
)
def test_effects(thing, words):
    assert str(thing) == words


@pytest.mark.parametrize(
    ("consequence", "words"),
    [
        (
            fl.DealHarm(2, per_green=1, tags="fire", direct=False, aim="foes"),
            "each foe takes 2 fire damage and 1 more per Green",
        ),
        (fl.RestoreHealth(0, per_green=2, aim="allies"), "each ally regains 2 health per Green"),
        (fl.Slay(aim="target"), "the other party dies"),
        (fl.AddCondition("core:ill", turns=2), '"ill" sets in for 2 turns'),
        (fl.AddCondition("bent", gear="rifle", aim="foes"), '"bent" sets in on each foe\'s rifle'),
        (fl.LiftCondition("bent", gear="rifle"), '"bent" ends on your rifle'),
        (fl.MoveCounter("grit", -2), "you lose 2 grit"),
        (fl.Refill(), "the item regains all its uses"),
        (fl.Drain(1, gear="kit"), "your kit loses 1 use"),
        (fl.ChangeFortune(good=1, bad=-2), "you gain 1 good fortune and you lose 2 bad fortune"),
        (fl.Summon("wolf", limit=2), 'you summon "wolf" (at most 2 at a time)'),
        (
            fl.CallCheck("smart", situation="fear", beat_greens=True, aim="target", failure=fl.Slay()),
            "the other party makes a Smart check involving fear to beat your Greens (on a failure you die)",
        ),
    ],
)
def test_consequences(consequence, words):
    assert consequence.describe() == words


@pytest.mark.parametrize(
    ("requirement", "words", "opposite"),
    [
        (fl.CardKept(-2), "the hand holds a Major Failure card", "the hand lacks a Major Failure card"),
        (
            fl.Succeeded(2),
            "the check succeeded with 2 Greens or more",
            "the check did not succeed with 2 Greens or more",
        ),
        (fl.Failed(), "the check failed", "the check did not fail"),
        (fl.Critical(), "it was a critical", "it was not a critical"),
        (fl.DamageAtLeast(2), "the damage is at least 2", "the damage is less than 2"),
        (fl.Has("bent", of="item"), 'the item has "bent"', 'the item lacks "bent"'),
        (fl.Is("fey", of="actor"), "whoever acts is fey", "whoever acts is not fey"),
        (fl.CounterAtLeast("grit", 2), "you have at least 2 grit", "you have less than 2 grit"),
        (fl.HealthAtMost(2), "you have at most 2 health", "you have more than 2 health"),
        (fl.FortuneAtLeast(bad=2), "you have at least 2 bad fortune", "you have less than 2 bad fortune"),
        (fl.UsesLeft(), "the item has at least 1 use left", "the item has fewer than 1 use left"),
        (
            fl.AnyOf([fl.Failed(), fl.Unhurt()]),
            "either the check failed or you are unhurt",
            "the check did not fail and you are hurt",
        ),
    ],
)
def test_requirements(requirement, words, opposite):
    assert (requirement.describe(), fl.Not(requirement).describe()) == (words, opposite)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (fl.Edge("a", "A", effects=fl.Armor()), "+1 armor."),
        (fl.Gear("a", "A"), ""),
        (
            fl.Gear("a", "A", rating=0, ranged=True, area=True, armor=1, uses=2, tags="silver"),
            "Weapon +0, Ranged, Area Effect, armor 1, 2 uses, silver.",
        ),
        (fl.Condition("a", "A", wound=True, helpless=True), "A wound. You cannot act."),
        (fl.Counter("a", "A", maximum=3), "Runs from 0 to 3."),
        (
            fl.CharacterType("a", "A", gear="light-armor", counters={"grit": 2}, tags="fey"),
            "Is: fey. Gear: light armor. Starts with: 2 grit.",
        ),
        (
            fl.Npc("a", "A", tough=3, max_health=9, edges="big", hindrances="slow"),
            "Tough 3, Quick 1, Smart 1, health 9. Edges: big. Hindrances: slow.",
        ),
        (
            fl.HealingMethod("a", "A", attribute=None, amount="tough", granted=True),
            "No check. Restores health equal to Tough. The GM grants it, outside encounters.",
        ),
        (
            fl.HealingMethod(
                "a",
                "A",
                amount=1,
                gear="kit",
                when=fl.Unhurt(),
                cost=fl.Price(good=1),
                then=MEND,
                otherwise=HARM,
            ),
            "A Smart check. Restores 1 health and 1 health per Green. Needs: kit. Only if you are unhurt. "
            "Costs 1 good fortune. If it works, you regain 1 health. If it fails, you take 1 direct damage.",
        ),
    ],
)
def test_content(content, words):
    assert " ".join(content.describe()) == words
