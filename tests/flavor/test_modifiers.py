import pytest

import fortune_engine as fe
from fortune_engine import events as ev
from fortune_engine import flavor as fl
from helpers import after, duel, refusal, told, waiting

CHECK, ATTACK = fe.Check("ann", "quick"), fe.Attack("ann", "orc")
RAGE = fl.Counter("rage", "Rage")


def having(effects, who="ann", *content, **keywords):
    game = duel(fl.Edge("trait", "Trait", effects=effects), *content, **keywords)
    return after(game, fe.Give(who, edge="trait"))


def damage(game, move=ATTACK):
    """What a hit with 3 Greens comes to."""
    return told(ev.Hit, game, move, [1, 2])[0].damage


@pytest.mark.parametrize(
    ("effect", "cards", "total"),
    [
        (fl.Advantage(2), [-2, -1, 1, 2], 3),
        (fl.Disadvantage(2), [-2, -1, 1, 2], -3),
        (fl.BonusGreens(-3), [1, 1], -1),
        (fl.BonusGreens(2, per="rage"), [1, 1], 8),
        (fl.Disadvantage(per="rage"), [-1, 1, 1, 1, 2], 0),
        (fl.BonusGreens(situation="quick"), [1, 1], 3),
        (fl.BonusGreens(situation=["smart", "attack"]), [1, 1], 2),
    ],
)
def test_modifiers_of_a_check(effect, cards, total):
    game = having(effect, "ann", RAGE, ann={"counters": {"rage": 3}})
    assert told(ev.CheckEnded, game, CHECK, cards)[0].total == total


@pytest.mark.parametrize(
    ("effect", "who", "expected"),
    [
        (fl.Damage(2), "ann", 4),
        (fl.Damage(-9), "ann", 0),
        (fl.Damage(2), "orc", 2),
        (fl.Damage(-1, reach="opponent"), "orc", 1),
        (fl.Vulnerability(2), "orc", 4),
        (fl.Vulnerability(2), "ann", 2),
        (fl.Armor(1), "orc", 1),
        (fl.Armor(1, when=fl.DamageAtLeast(3)), "orc", 1),
        (fl.Armor(1, when=fl.DamageAtLeast(4)), "orc", 2),
        (fl.Armor(-1, reach="opponent"), "ann", 3),
        (fl.Armor(-5, reach="opponent"), "ann", 3),
    ],
)
def test_modifiers_of_a_hit_on_light_armor(effect, who, expected):
    assert damage(having(effect, who, orc={"gear": "light-armor"})) == expected


def test_armor_on_a_piece_changes_that_piece_alone():
    vest = fl.Gear("vest", "Vest", armor=1, effects=fl.Armor(2, situation="ranged"))
    game = duel(vest, ann={"gear": "pistol"}, orc={"gear": ["vest", "heavy-armor"]})
    assert (damage(game), damage(game, fe.Attack("ann", "orc", weapon="unarmed"))) == (4 - 3, 3 - 2)


@pytest.mark.parametrize(
    ("own", "other", "lines"),
    [(-1, 2, [("Trait", -2)]), (0, -1, [])],
    ids=["a useless piece", "all cancelled"],
)
def test_armor_that_comes_to_0_is_left_out_of_the_hit(own, other, lines):
    vest = fl.Gear("vest", "Vest", armor=1, effects=fl.Armor(own))
    (hit,) = told(ev.Hit, having(fl.Armor(other), "orc", vest, orc={"gear": "vest"}), ATTACK, [1, 2])
    assert [(line.source.name, line.amount) for line in hit.lines[2:]] == lines


def test_a_vulnerability_meets_direct_harm():
    game = having(fl.Vulnerability(situation="fire"))
    assert [after(game, fe.Harm("ann", 1, tags=tag))["ann"].health for tag in ("Fire", "ice")] == [3, 4]


@pytest.mark.parametrize(
    ("effect", "who", "health"),
    [
        (fl.Healing(2), "ann", 4),
        (fl.Healing(2), "orc", 2),
        (fl.Recovery(2), "orc", 4),
        (fl.Recovery(2), "ann", 2),
        (fl.Recovery(-3), "orc", 1),
    ],
)
def test_healing_is_the_healers_and_recovery_the_patients(effect, who, health):
    game = having(effect, who, orc={"health": 1})
    assert after(game, fe.Heal("ann", "orc"), [2, -1])["orc"].health == health
    assert after(game, fe.Heal("ann", "orc"), [1, -1])["orc"].health == 1


@pytest.mark.parametrize(
    ("reach", "helped"), [("self", ["ann"]), ("allies", ["bob"]), ("foes", ["orc", "elf"]), ("opponent", [])]
)
def test_whom_each_reach_helps_in_a_plain_check(reach, helped):
    game = having(fl.Advantage(reach=reach), bob={}, elf={})
    assert [c.id for c in game if waiting(game, fe.Check(c.id, "smart")).pending.count == 3] == helped


def test_an_opponent_is_whoever_attacks_you():
    game = having(fl.Disadvantage(reach="opponent"), "orc", elf={})
    assert [waiting(game, fe.Attack("ann", whom)).pending.count for whom in ("orc", "elf")] == [3, 2]


@pytest.mark.parametrize(
    "move",
    [fe.Harm("bob", 5), fe.StartEncounter(["ann", "orc"]), fe.Leave("bob"), fe.Take("bob", edge="trait")],
)
def test_a_leader_helps_only_while_there_and_able_to_act(move):
    assert waiting(having(fl.Advantage(reach="allies"), "bob", bob={}), move, CHECK).pending.count == 2


def test_a_leader_helps_within_an_encounter_and_two_count_as_the_first():
    game = having(fl.Advantage(reach="allies"), "bob", bob={}, elf={"side": "players", "edge": "trait"})
    (began,) = told(ev.CheckBegan, game, fe.StartEncounter(), CHECK, [1, 1, 1])
    assert [(line.owner, line.amount) for line in began.advantage] == [("bob", 1)]


@pytest.mark.parametrize("armor", [0, 1])
def test_two_of_the_same_item_count_once_whether_or_not_it_is_armor(armor):
    charm = fl.Gear("charm", "Charm", armor=armor, effects=[fl.Advantage(), fl.Armor()])
    game = duel(charm, orc={"gear": ["charm", "charm"]})
    assert (waiting(game, fe.Check("orc", "quick")).pending.count, damage(game)) == (3, 3 - armor - 1)


def test_a_weapon_is_silent_while_its_owner_attacks_with_another():
    saw = fl.Gear("saw", "Saw", rating=0, effects=[fl.Damage(), fl.On("hit-dealt", fl.DealHarm())])
    game = duel(saw, ann={"gear": "saw"})
    for weapon, healths in (("saw", [4, 2]), ("unarmed", [5, 3])):
        assert [c.health for c in after(game, fe.Attack("ann", "orc", weapon=weapon), [1, 1])] == healths


def test_an_area_attack_takes_the_least_that_fits_every_target():
    effects = [fl.Advantage(when=fl.Is("fey", of="target")), fl.Advantage(2)]
    game = having(effects, ann={"gear": "grenade"}, elf={"tags": "fey"})
    assert waiting(game, fe.Attack("ann", ["elf", "orc"])).pending.count == 4


@pytest.mark.parametrize(
    ("situation", "open_moves"), [((), []), ("attack", ["Check", "Heal"]), (["healing", "quick"], [])]
)
def test_forbid_stops_what_fits(situation, open_moves):
    game = having(fl.Forbid(situation=situation), ann={"health": 1})
    moves = CHECK, ATTACK, fe.Heal("ann", "ann")
    assert [type(move).__name__ for move in moves if fe.why_not(game, move) is None] == open_moves
    assert refusal(game, ATTACK, "because of Trait") == "forbidden"
    assert fe.why_not(game, fe.Rest()) is None


def test_forbid_can_stop_a_soak():
    game = having(fl.Forbid(situation="soak"), ann={"fortune": fe.Fortune(1)})
    assert waiting(game, fe.Attack("orc", "ann"), [1, 1]).pending is None


def test_a_ban_from_another_sheet_names_its_owner_and_not_the_trait():
    game = having(fl.Forbid(reach="opponent"), "orc", ann={"gear": "grenade"}, elf={})
    assert refusal(game, fe.Attack("ann", ["elf", "orc"]), "because of Orc's ") == "forbidden"


def test_a_jammed_gun_gives_way_to_its_twin():
    jammed = fl.Condition("jammed", "Jammed", on_item=True, effects=fl.Forbid(situation="attack"))
    jam, shoot = fe.SetCondition("ann", "jammed", gear="rifle"), fe.Attack("ann", "orc", far=True)
    assert refusal(after(duel(jammed, ann={"gear": "rifle"}), jam), shoot, "Jammed") == "forbidden"
    assert fe.why_not(after(duel(jammed, ann={"gear": ["rifle", "rifle"]}), jam), shoot) is None
