"""A flavor's worth of content that uses every way of changing a sheet, a turn, a deck or a clock."""

from fortune_engine import flavor as fl

SHAPE = [fl.SetAttributes(tough=4, quick=3, smart=1)]
CONTENT = (
    fl.Condition("bear", "Bear", effects=SHAPE),
    fl.Power(
        "shifter",
        "Shifter",
        effects=fl.Ability(
            then=[fl.AddCondition("bear", turns=6), fl.AddTemporaryHealth(3, condition="bear")]
        ),
    ),
    fl.Condition("charmed", "Charmed"),
    fl.Power(
        "charm",
        "Charm",
        effects=fl.Ability(attribute="smart", target="foe", then=fl.TakeControl("charmed", turns=3)),
    ),
    fl.Gear("ward", "Ward", uses=1, effects=fl.Ability(then=fl.AddTemporaryHealth(4))),
    fl.Gear("scrap", "Scrap", effects=fl.Ability("Craft", then=[fl.Lose(), fl.Gain(gear="cannon")])),
    fl.Edge("thief", "Thief", effects=fl.Ability("Snatch", attribute="quick", target="foe", then=fl.Loot())),
    fl.Edge("fencer", "Fencer", effects=fl.Reaction("Riposte", to="miss", then=fl.MakeAttack())),
    fl.Edge("master", "Master", requires="fencer", effects=fl.Damage(2)),
    fl.Edge("guard", "Guard", effects=fl.Reaction(to="hit", then=fl.TakeHit())),
    fl.Edge(
        "avenger", "Avenger", effects=fl.Reaction(to="hurt", whose="ally", then=fl.MakeAttack(aim="actor"))
    ),
    fl.Gear(
        "seal",
        "Seal",
        uses=2,
        effects=fl.Reaction(
            to="ability", situation="power", then=fl.CallCheck("smart", success=fl.CancelAction())
        ),
    ),
    fl.Power("bolt", "Bolt", effects=fl.Ability(attribute="smart", rating=3, tags="fire", area=True)),
    fl.Condition("aboard", "Aboard"),
    fl.Npc(
        "car",
        "Car",
        max_health=9,
        gear="heavy-armor",
        effects=[
            fl.Forbid(situation="attack"),
            fl.Reaction(to="hit", automatic=True, when=fl.Has("aboard", of="target"), then=fl.TakeHit()),
        ],
    ),
    fl.Edge("alert", "Alert", effects=fl.Initiative(5)),
    fl.Condition("slow", "Slow", effects=fl.AttributeBonus(-3, attribute="quick")),
    fl.Condition("hasted", "Hasted", effects=fl.On("turn-start", fl.ExtraAction())),
    fl.Gear(
        "stim",
        "Stim",
        uses=1,
        effects=fl.Ability(takes_turn=False, cost=fl.Price(uses=1), then=fl.ExtraAction()),
    ),
    fl.Condition("cursed", "Cursed", effects=fl.ExtraCards(4, card=-1)),
    fl.Power(
        "curse", "Curse", effects=fl.Ability(target="foe", then=fl.AddCondition("cursed", aim="target"))
    ),
    fl.Gear("ace", "Ace", uses=1, effects=fl.Reaction(card=2)),
    fl.Clock("ritual", "Ritual", size=2, then=[fl.DealHarm(4, aim="npcs"), fl.MoveClock("ritual", -2)]),
    fl.Edge("chanter", "Chanter", effects=fl.Ability("Chant", then=fl.MoveClock("ritual"))),
    fl.Clock("alarm", "Alarm", size=2, then=fl.Summon("sentry", side="npcs", limit=3)),
    fl.Npc("sentry", "Sentry", quick=3, gear="rifle"),
    fl.Gear("gong", "Gong", rating=2, effects=fl.On("check-over", fl.MoveClock("alarm"), situation="attack")),
    fl.Gear("silver", "Silver", rating=1, effects=fl.DamageDealt(200, when=fl.Is("wolf", of="target"))),
    fl.Edge(
        "fireproof",
        "Fireproof",
        effects=[fl.Immunity(situation="fire"), fl.Immunity(conditions=["charmed", "cursed"])],
    ),
    fl.Counter("heat", "Heat", maximum=4),
    fl.Power(
        "flare",
        "Flare",
        effects=fl.Ability(target="foe", then=fl.DealHarm(2, per="heat", of="target", aim="target")),
    ),
    fl.Edge(
        "sentinel", "Sentinel", effects=fl.Reaction(to="attack", recharge=1, then=fl.MakeAttack(aim="actor"))
    ),
    fl.Condition("fuse", "Fuse", tags="hex", effects=fl.On("condition-ended", fl.DealHarm(2, direct=False))),
    fl.Gear(
        "match",
        "Match",
        effects=fl.Ability(recharge="encounter", then=fl.AddCondition("fuse", turns=1, aim="everyone")),
    ),
    fl.Gear(
        "soap", "Soap", effects=[fl.Ability(then=fl.Cleanse(aim="target")), fl.On("felled", fl.ExtraAction())]
    ),
    fl.Edge("leech", "Leech", effects=fl.On("hit-dealt", fl.RestoreHealth(0, per_damage=1))),
    fl.Power(
        "rays",
        "Rays",
        effects=fl.Ability(
            attribute="smart", then=fl.Pick("foes", fl.DealHarm(aim="target"), times=3, repeat=True)
        ),
    ),
    fl.Edge(
        "cruel",
        "Cruel",
        effects=fl.On(
            "hit-dealt",
            fl.OneOf(
                [
                    fl.May(fl.MakeAttack(), cost=fl.Price(good=1)),
                    fl.May(fl.Boost("armor", add=-1, aim="target", until="hit")),
                ],
                optional=True,
            ),
        ),
    ),
    fl.Edge(
        "coach",
        "Coach",
        effects=fl.On(
            "check-start",
            fl.May(fl.Boost("attribute", add=1, aim="actor", until="check"), recharge=0),
            whose="allies + self",
        ),
    ),
    fl.Edge("bard", "Bard", effects=fl.Reaction(to="draw", whose="ally", greens=1, recharge="scene", uses=2)),
    fl.Edge(
        "daring",
        "Daring",
        effects=fl.Reaction(redraw=True, then=fl.Boost("advantage", add=1, until="check"), recharge=0),
    ),
    fl.Edge(
        "medic",
        "Medic",
        effects=fl.On("down", fl.RestoreHealth(aim="target"), whose="allies", recharge="rest"),
    ),
)
