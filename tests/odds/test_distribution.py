import pickle
from fractions import Fraction

import pytest

import fortune_engine as fe
from fortune_engine.odds import Distribution

DIE = Distribution({3: 1, 1: 2, 2: Fraction(1), 9: 0})


def test_weights_become_exact_chances_in_order():
    assert list(DIE.items()) == [(1, Fraction(1, 2)), (2, Fraction(1, 4)), (3, Fraction(1, 4))]
    assert Distribution([("a", Fraction(1, 3)), ("b", Fraction(1, 2)), ("a", 1)])["a"] == Fraction(8, 11)


def test_its_questions():
    assert DIE.mean() == Fraction(7, 4)
    assert (DIE.at_least(2), DIE.at_most(2)) == (Fraction(1, 2), Fraction(3, 4))
    assert DIE.chance(lambda n: n % 2) == Fraction(3, 4)
    assert DIE.map(lambda n: n > 1) == {False: Fraction(1, 2), True: Fraction(1, 2)}


def test_values_with_no_order_come_likeliest_first():
    assert list(Distribution({None: 1, "a": 3, 2: 2})) == ["a", 2, None]


def test_it_is_a_value():
    twin = pickle.loads(pickle.dumps(DIE))
    assert (twin, hash(twin)) == (DIE, hash(Distribution({1: 4, 2: 2, 3: 2})))
    assert eval(repr(DIE)) == DIE


def test_it_prints_a_table():
    assert str(DIE).splitlines() == [
        f"1  50.00% 1/2 {'#' * 30}",
        f"2  25.00% 1/4 {'#' * 15}",
        f"3  25.00% 1/4 {'#' * 15}",
    ]


def test_a_long_table_gathers_the_unlikely():
    lines = str(Distribution({n: n for n in range(1, 51)})).splitlines()
    assert (len(lines), lines[-1].split()) == (41, ["10", "others", "4.31%", "11/255"])


def test_a_notebook_gets_bars_and_text_stays_text():
    chart = Distribution({"<b>\x1b": 3, "x": 1})._repr_html_()
    assert "&lt;b&gt;\\x1b" in chart
    assert "width:100.0%" in chart
    assert "width:33.3%" in chart


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Distribution({1: -1}), "from 0 up"),
        (lambda: Distribution({1: 0.5}), "Fraction"),
        (lambda: DIE.map(lambda n: [n]), "hashable"),
        (lambda: DIE.map(str).mean(), "Use map"),
        (lambda: Distribution({}).mean(), "no mean"),
    ],
)
def test_bad_input(attempt, words):
    with pytest.raises(fe.BadValueError, match=words):
        attempt()
