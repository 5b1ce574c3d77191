"""The consequences that change what someone holds, or whom they obey (X2)."""

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.consequences import Consequence, Lasting, to_count
from fortune_engine.flavor.formulas import SELF, TARGET, Amount, Who, to_who
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, Voice
from fortune_engine.flavor.references import Kind, names
from fortune_engine.mechanics.durations import Until, to_until
from fortune_engine.mechanics.names import spoken, to_tags
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed

BEST_ITEM = "the best weapon, or else an item,"


@attrs.frozen(kw_only=True)
class _Holding(Consequence):
    gear: str | None = attrs.field(default=None, metadata=names("gear"))
    edge: str | None = attrs.field(default=None, metadata=names("edge"))
    hindrance: str | None = attrs.field(default=None, metadata=names("hindrance"))

    def __attrs_post_init__(self) -> None:
        if len(self._named) > 1:
            raise BadValueError(
                f"{type(self).__name__} takes one of gear=, edge= and hindrance=, not several."
            )

    @property
    def _named(self) -> dict[Kind, str]:
        given: dict[Kind, str | None] = {"gear": self.gear, "edge": self.edge, "hindrance": self.hindrance}
        return {kind: name for kind, name in given.items() if name is not None}

    @property
    def _what(self) -> str:
        return listed(f'the {kind} "{spoken(name)}"' for kind, name in self._named.items()) or "the item"


@saved_as("gain")
@attrs.frozen(kw_only=True)
class Gain(_Holding):
    """Get an item of `gear`, an `edge` or a `hindrance`, for good."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if not self._named:
            raise BadValueError("Gain needs gear=, edge= or hindrance=.")

    def describe(self) -> str:
        return f"{self._does('gain')} {self._what}"


@saved_as("lose")
@attrs.frozen(kw_only=True)
class Lose(_Holding):
    """Lose one copy of some `gear`, an `edge` or a `hindrance`. With none named, lose `Context.item`."""

    def describe(self) -> str:
        return f"{self._does('lose')} {self._what}"


@saved_as("loot")
@attrs.frozen(kw_only=True)
class Loot(Consequence):
    """Take an item from someone, with its uses and conditions. It aims at the target, unless told otherwise.

    Attributes:
        gear: What to take. The default is the item that was picked, their best weapon, or their first item.
        to: Who gets it. With `aim="self"` and `to="target"`, it is a gift.
    """

    aim: Who = attrs.field(default=TARGET, converter=to_who)
    gear: str | None = attrs.field(default=None, metadata=names("gear"))
    to: Who = attrs.field(default=SELF, converter=to_who)

    def describe(self) -> str:
        what = f'"{spoken(self.gear)}"' if self.gear else BEST_ITEM
        taker = "you take" if self.to == SELF else f"{self.to.words(Voice(target=OTHER_PARTY))} gets"
        return f"{taker} {what} from {self._whom}"


@saved_as("cleanse")
@attrs.frozen
class Cleanse(Consequence):
    """End each of someone's conditions that has one of these `tags`. With none, end them all."""

    tags: tuple[str, ...] = attrs.field(default=(), converter=to_tags)

    def describe(self) -> str:
        kind = f"{listed(map(spoken, self.tags), 'or')} " if self.tags else ""
        return f"{self._does('lose')} every {kind}condition"


@saved_as("take-control")
@attrs.frozen
class TakeControl(Lasting):
    """Give a condition. While it lasts, its bearer acts for your side and seat (X2).

    It aims at the target, unless told otherwise. `turns` and `until` are as for `AddCondition`.
    """

    condition: str = attrs.field(metadata=names("condition"))
    turns: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)
    until: Until | None = attrs.field(default=None, kw_only=True, converter=to_until)
    aim: Who = attrs.field(default=TARGET, kw_only=True, converter=to_who)

    def __attrs_post_init__(self) -> None:
        self._check_timing(self.turns, self.until)

    def describe(self) -> str:
        ends = self._lasting(self.turns, self.until)
        return f'you control {self._whom} while "{spoken(self.condition)}" lasts{ends and ","}{ends}'
