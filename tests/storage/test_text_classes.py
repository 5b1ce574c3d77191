"""A class that is written as one string works in saves, flavor files and both schemas."""

from typing import Literal

import attrs
import pytest

import fortune_engine as fe
from fortune_engine.flavor.data import editor_schema, writer
from fortune_engine.flavor.data.reader import ValueReader
from fortune_engine.mechanics.saved import WrittenAsText
from fortune_engine.storage import codec


@attrs.frozen
class Sum(WrittenAsText):
    text: str = attrs.field()

    @text.validator
    def _adds(self, _, text):
        if "+" not in text:
            raise fe.BadValueError("A sum needs a plus.")

    def __str__(self):
        return self.text


@attrs.frozen
class Holder:
    amount: int | Literal["all"] | Sum | None = None
    more: tuple[Sum, ...] = ()


@pytest.mark.parametrize(("value", "data"), [(3, 3), ("all", "all"), (Sum("a + b"), "a + b"), (None, None)])
def test_in_a_save(value, data):
    written = codec.written_as(Holder(value, (Sum("+"),)), Holder)
    assert written == {"amount": data, "more": ["+"]}
    assert codec.read_as(written, Holder, "it", True) == Holder(value, (Sum("+"),))


def test_wrong_text_in_a_save_is_refused_with_its_place():
    with pytest.raises(fe.BadValueError, match=r"At it\.amount: A sum needs a plus"):
        codec.read_as({"amount": "al"}, Holder, "it", False)


def test_in_a_flavor_file():
    read = ValueReader().readers(Holder)
    assert [read["amount"](typed) for typed in ("3", "All", "a + b")] == [3, "all", Sum("a + b")]
    assert read["more"]("+(a, b)") == (Sum("+(a, b)"),)
    with pytest.raises(fe.BadValueError, match="needs a plus"):
        read["amount"]("a")
    assert writer._plain(Holder(Sum("a + b"))) == {"amount": "a + b"}
    assert editor_schema._Schema().of(int | Sum) == {
        "if": {"type": "string"},
        "then": {"type": "string"},
        "else": {"type": "integer"},
    }
