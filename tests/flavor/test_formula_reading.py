"""Reading a formula: what is taken as meant, what is refused and how, and that nothing else can happen."""

import json
import pickle

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_engine as fe
from fortune_engine import flavor as fl
from fortune_engine.flavor.formulas import Number, Read, Whether, Who
from helpers import pc, rules_with


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\u2018Undead\u2019 IN Target.Tags", "'undead' in target.tags"),
        ("NOT self.has(\u201cHunter\u2019s Mark\u201d)", "not self.has('hunters-mark')"),
        ("self.has('Hunter's Mark')", "self.has('hunters-mark')"),
        ("  self.health\u00a0\u2264 self.max-health \u2013 2\n", "self.health <= self.max_health - 2"),
        ("greens\u00d72 \u2260 4 AND In-Encounter", "greens * 2 != 4 and in_encounter"),
        ("self.has('Horror : Silver Knife') or True", "self.has('horror:silver-knife') or true"),
    ],
)
def test_a_formula_is_read_as_it_was_meant(typed, meant):
    assert Whether(typed) == meant
    assert pickle.loads(pickle.dumps(Whether(typed))).words() == Whether(meant).words()


@pytest.mark.parametrize(
    ("kind", "typed", "fix"),
    [
        (Number, "1 + self.smrt", r"letter 5 \('self.smrt'\).*Did you mean 'smart'"),
        (Number, "smart + 1", r"Did you mean self\.smart"),
        (Number, "counter('grit')", r"Did you mean self\.counter\('grit'\)"),
        (Number, "grit", r"self\.counter\('grit'\)"),
        (Number, "self.counter(grit)", r"in quotes: counter\('grit'\)"),
        (Number, "self.tough()", "no brackets"),
        (Number, "self.fortune", "fortune.good"),
        (Number, "self.zzz", "Choose from: id, side"),
        (Number, "item", "item.uses"),
        (Number, "2d6 + 1", "no dice"),
        (Number, "0.5 * greens", "write / 2"),
        (Number, "2greens", r"write \*"),
        (Number, "50% ", "percentage"),
        (Number, "2 ** 99", "only numbers, names"),
        (Number, "9999999", "limit for a number"),
        (Number, "min(1)", "two numbers or more"),
        (Number, "min(allies)", r"least\(allies"),
        (Number, "len(foes)", "'count'"),
        (Number, "foes", r"count\(foes\)"),
        (Number, "allies.health", "several characters"),
        (Number, "self.hurt", "1 if self.hurt else 0"),
        (Number, "2 if self.hurt", "else 1"),
        (Number, "min(1, (2)", "brackets"),
        (Number, "1 2", "Something is missing"),
        (Number, "sum(foes)", r"sum\(allies, each.health\)"),
        (Number, "greens # note", "no meaning"),
        (Whether, "greens = 2", "write =="),
        (Whether, "greens => 2", "write ==|Write <="),
        (Whether, "self.hurt && critical", "as words"),
        (Whether, "self.hurt & critical", "write and"),
        (Whether, "self.hurt == true", "a test already"),
        (Whether, "self.smart", "self.smart > 0"),
        (Whether, "'undead", "never closed"),
        (Whether, "'' in tags", "must not be empty"),
        (Whether, "f'x' in tags", "before the quotes"),
        (Whether, "undead in target.tags", "Did you mean 'undead'"),
        (Whether, "'undead' in target", "target.tags"),
        (Whether, "3 in cards", "-2, -1, 1 or 2"),
        (Whether, "3 in tags", "tag in quotes"),
        (Whether, "1 in greens", "After in"),
        (Whether, "attribute == 'quik'", "'quick'"),
        (Whether, "targets == self", "self in targets"),
        (Whether, "0 < (1 if 0 < greens < 2 else 0) < 2", "one by one"),
        (Whether, "self.giver('x').side in ('a', 'b')", "with =="),
        (Whether, "any(foes, count(allies - each) > 1)", "second place"),
        (Who, "enemies", "'foes'"),
        (Who, "self and allies", r"self \+ allies"),
        (Who, "allies.where(each.hurt)", r"where\(allies"),
        (Who, "[a for a in allies]", r"where\(allies"),
        (Who, "__import__('os').getcwd()", "no function called"),
        (Who, "self.__class__", "no fact"),
    ],
)
def test_a_wrong_formula_is_refused_with_the_likely_fix(kind, typed, fix):
    with pytest.raises(fe.BadValueError, match=f"In the formula .*(?:{fix})"):
        kind(typed)


@pytest.mark.parametrize("typed", ["1" + " " * 500, "+".join("1" * 60), "-" * 499 + "1"])
def test_a_formula_has_a_limited_size(typed):
    with pytest.raises(fe.LimitError, match="limit"):
        Number(typed)


def flavor(effect):
    counters = [{"id": "mp", "name": "Mana Pool"}]
    return {"name": "T", "counters": counters, "edges": [{"name": "Knack", "effects": [effect]}]}


def load(effect):
    return fe.load_rules(plugins=[fl.read_flavor(json.dumps(flavor(effect)), name="t.json")])


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"type": "damage", "amount": "2 * self.smrt"}, r"amount: In the formula .* letter 5 .*'smart'"),
        ({"type": "damage", "when": "self.counter('mq') > 1"}, r"when: .*In the formula .*at 'mq'.*counter"),
        ({"type": "damage", "reach": "self.giver('mq')"}, r"reach: In the formula .*condition called 'mq'"),
        ({"type": "damage", "when": "faild"}, "when: .*Did you mean 'failed'"),
        ({"type": "ability", "then": [{"type": "slay", "when": "clock('mq') > 1"}]}, "when: .*clock called"),
    ],
)
def test_an_error_in_a_file_names_the_file_the_entry_and_the_place(effect, message):
    with pytest.raises(fe.FlavorError, match=rf"^t\.json: edges, entry 1 \('Knack'\): effects: .*{message}"):
        load(effect)


def test_an_id_that_means_nothing_is_refused_in_python_too():
    with pytest.raises(fe.FlavorError, match="counter called 'mana'"):
        rules_with(fl.Edge("knack", "Knack", effects=fl.Damage("self.counter('mana')")))


def test_a_file_may_give_a_name_for_an_id_and_the_schema_takes_formulas():
    steps = [
        {"type": "deal-harm", "amount": "greens", "aim": "foes - target", "when": ["critical", "failed"]}
    ]
    effect = {"type": "on", "moment": "hurt", "when": "min(1, self.counter('Mana Pool')) > 0", "then": steps}
    jsonschema.validate(flavor(effect), fl.flavor_schema())
    assert load(effect).find("edge", "knack").effects[0] == fl.On(
        "hurt",
        fl.DealHarm("greens", aim="foes - target", when=[fl.Critical(), fl.Failed()]),
        when="min(1, self.counter('mp')) > 0",
    )


def test_a_save_carries_a_flavor_with_its_formulas():
    step = {"type": "deal-harm", "amount": "self.smart", "aim": "foes - target", "when": {"type": "unhurt"}}
    rules = load({"type": "ability", "when": ["count(foes, each.hurt) > 0", "in-encounter"], "then": step})
    game = fe.new_game(rules, [pc(rules, "Ann", edge="knack")], seed=1)
    assert fe.loads(fe.dumps(game)).rules.find("edge", "knack") == rules.find("edge", "knack")


def test_a_consequence_refuses_a_requirement_that_no_save_could_hold():
    class Mine(fl.Failed):
        def holds(self, context):
            return True

    with pytest.raises(fe.BadValueError, match="move it to the effect's when"):
        fl.Slay(when=fl.Not(Mine()))


@pytest.mark.parametrize(
    ("kind", "typed", "words"),
    [
        (
            Number,
            "min(2 * greens, self.smart + 1)",
            "the lower of twice the number of Greens and your Smart plus 1",
        ),
        (Number, "(self.tough + 1) / 2", "half (your Tough plus 1)"),
        (Number, "damage - (item.rating - 1)", "the damage minus (the item's rating minus 1)"),
        (Number, "count(foes, each.hurt) * 2", "twice the number of your foes who are hurt"),
        (Number, "sum(allies, each.smart)", "their Smart, added up over your allies"),
        (Number, "3 if critical else 1", "3 if it was a critical, or else 1"),
        (
            Whether,
            "'undead' in target.tags and not target.has('ward')",
            'the target is undead and the target lacks "ward"',
        ),
        (
            Whether,
            "count(foes) > count(allies) + 1",
            "the number of your foes is more than the number of your allies plus 1",
        ),
        (
            Whether,
            "not (self.hurt or 2 <= self.counter('grit'))",
            "you are unhurt and you have less than 2 grit",
        ),
        (
            Whether,
            "attribute in ('quick', 'smart')",
            "either the check's attribute is Quick or the check's attribute is Smart",
        ),
        (Whether, "all(allies, each.hurt)", "none of your allies is unhurt"),
        (Whether, "any(allies)", "one of your allies is there"),
        (Whether, "greens >= 1", "the check has at least 1 Green"),
        (Whether, "not item.uses >= 2", "the item has fewer than 2 uses left"),
        (Number, "-min(greens, 3)", "minus the lower of the number of Greens and 3"),
        (
            Whether,
            "any(foes, self.smart > each.smart)",
            "there is someone among your foes for whom your Smart is more than their Smart",
        ),
        (Whether, "self not in targets", "you are not one of those it is aimed at"),
        (Whether, "target.giver('mark') != self", 'you did not give the target "mark"'),
        (Whether, "not any(target)", "the target is not there"),
        (Who, "allies - target", "each ally but the target"),
        (Who, "self + allies", "each of you and your allies"),
        (Who, "where(foes, each.health < 3)", "each foe who has less than 3 health"),
        (Who, "least(allies, each.health)", "the one of your allies whose health is lowest"),
        (Who, "most(foes, each.tough, 2)", "each of the 2 of your foes whose Tough is highest"),
    ],
)
def test_a_formula_has_words(kind, typed, words):
    assert kind(typed).words() == words


def test_a_formula_says_what_it_reads():
    assert Whether("any(foes, each.health < 3) and self.counter('grit') > target.smart").reads == {
        *map(Read, ("foes", "self", "target")),
        Read("health", "foes", most=2),
        Read("counter", "self", "grit"),
        Read("smart", "target"),
    }


PIECES = [
    *[
        "self",
        "target",
        "each",
        "allies",
        "item",
        "tags",
        "cards",
        "greens",
        "where",
        "count",
        "min",
        "least",
    ],
    *[".health", ".hurt", ".has", ".tags", ".giver", ".fortune", " in ", " not ", " and ", " if ", " else "],
    *["'a'", "1", "0", " lambda ", " for ", *"()[],.+-*/%<>=&|:'\"\\ "],
]


@settings(max_examples=500)
@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from([Number, Whether, Who]),
)
def test_any_text_is_read_or_refused_in_our_own_words(typed, kind):
    try:
        formula = kind(typed)
    except fe.FortuneError:
        return
    assert kind(str(formula)) == formula
    assert formula.words()
