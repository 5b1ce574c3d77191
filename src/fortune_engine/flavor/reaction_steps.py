"""The consequences that change what waits: a hand of cards, a hit, an action, or whatever impends (X3)."""

from typing import ClassVar

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import BEFORE_THE_DRAW, Cue
from fortune_engine.flavor.consequences import Consequence, to_change, to_count
from fortune_engine.flavor.formulas import Amount, amount_words, to_amount, tree_of
from fortune_engine.flavor.references import parts
from fortune_engine.flavor.stats import WAYS, Way
from fortune_engine.mechanics.cards import CARD_NAMES, to_card
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted, listed


def _amount(value: int | str) -> Amount:
    return to_amount(value, "The damage to take off", 1)


def _change(value: int | str | None) -> Amount | None:
    return None if value is None else to_amount(value, "An amount", -MAX_NUMBER)


def _card(value: int) -> int:
    return to_card(value)


@attrs.frozen
class ReactionStep(Consequence):
    """It works only within a reaction to one of its `_cues`."""

    _cues: ClassVar[tuple[Cue, ...]]

    @property
    def _needs(self) -> str:
        cues = listed((f'to="{cue}"' for cue in self._cues), "or")
        also = ', or at a moment that starts with "before-"' if "hit" in self._cues else ""
        return f"{type(self).__name__} works only in a Reaction with {cues}{also}"


def check_steps(consequences: object, cue: Cue | None) -> None:
    """Refuse a step that would find nothing to change."""
    for step in parts(consequences, ReactionStep):
        if cue not in step._cues:
            raise BadValueError(f"{step._needs}.")


@saved_as("draw-again")
@attrs.frozen
class DrawAgain(ReactionStep):
    """In a reaction to a `"draw"`: shuffle and redraw. A condition or a boost from it counts for that.

    Attributes:
        lowest: Only this many of the lowest cards are redrawn, from the rest of the deck.
        highest: The same, for the highest.
    """

    _cues = ("draw",)
    lowest: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)
    highest: Amount | None = attrs.field(default=None, kw_only=True, converter=to_count)

    def __attrs_post_init__(self) -> None:
        if self.lowest and self.highest:
            raise BadValueError("A redraw takes lowest= or highest=, not both.")

    def describe(self) -> str:
        if number := self.lowest or self.highest:
            end = "lowest" if self.lowest else "highest"
            if isinstance(number, int):
                return f"redraw the {end} card" if number == 1 else f"redraw the {number} {end} cards"
            return f"redraw as many of the {end} cards as {number.words()}"
        return "redraw"


@saved_as("add-greens")
@attrs.frozen
class AddGreens(ReactionStep):
    """In a reaction to a `"draw"`: add bonus Greens to the total, or take some away."""

    _cues = ("draw",)
    amount: Amount = attrs.field(default=1, converter=to_change)

    def describe(self) -> str:
        if isinstance(self.amount, int):
            return f"{'add' if self.amount >= 0 else 'take away'} {counted(abs(self.amount), 'Green')}"
        return f"add {amount_words(self.amount, 'Greens')}"


@saved_as("replace-card")
@attrs.frozen
class ReplaceCard(ReactionStep):
    """In a reaction to a `"draw"`: a held card takes the place of the lowest. That hand earns no fortune."""

    _cues = ("draw",)
    card: int = attrs.field(converter=_card)

    def describe(self) -> str:
        return f"replace the lowest card with a {CARD_NAMES[self.card]}"


@saved_as("miss")
@attrs.frozen
class Miss(ReactionStep):
    """In a reaction to the `"draw"` of an attack: it misses whoever this is aimed at, whatever the cards."""

    _cues = ("draw",)

    def describe(self) -> str:
        return f"the attack misses {self._whom}"


@saved_as("reduce-damage")
@attrs.frozen
class ReduceDamage(ReactionStep):
    """In a reaction to a `"hit"`, or to damage that waits for you: take this much off."""

    _cues = ("hit",)
    amount: Amount = attrs.field(default=1, converter=_amount)

    def describe(self) -> str:
        return f"soak {amount_words(self.amount, 'damage')}"


@attrs.frozen
class Turning(ReactionStep):
    """It turns what waits on whoever it is aimed at."""

    _cues: ClassVar[tuple[Cue, ...]] = ("hit",)


@attrs.frozen
class Stopping(ReactionStep):
    """It stops what waits."""

    _cues = (*BEFORE_THE_DRAW, "hit")


@saved_as("take-hit")
@attrs.frozen
class TakeHit(Turning):
    """In a reaction to a `"hit"`: the hit goes to whoever this is aimed at, and meets their armor (X3)."""

    def describe(self) -> str:
        return f"{self._does('take')} the hit instead"


@saved_as("cancel-action")
@attrs.frozen
class CancelAction(Stopping):
    """In a reaction to an ability, an attack or a hit: it comes to nothing, and stays paid for (X3)."""

    def describe(self) -> str:
        return "it is cancelled"


@saved_as("prevent")
@attrs.frozen
class Prevent(Stopping):
    """What is about to happen does not. It serves at a "before-" moment, and wherever `CancelAction` does."""

    def describe(self) -> str:
        return "it is prevented"


@saved_as("redirect")
@attrs.frozen
class Redirect(Turning):
    """What is about to happen to someone happens to whoever this is aimed at.

    In a reaction to an attack or an ability with one target, they become its target.
    """

    _cues = (*BEFORE_THE_DRAW, "hit")

    def describe(self) -> str:
        return f"it happens to {self._whom} instead"


@saved_as("adjust")
@attrs.frozen(kw_only=True)
class Adjust(ReactionStep):
    """Change the amount of what is about to happen, or of a hit that a reaction answers.

    `set`, `add`, `percent`, `at_least` and `at_most` are as for `Modify`.
    """

    _cues = ("hit",)
    set: Amount | None = attrs.field(default=None, converter=_change)
    add: Amount | None = attrs.field(default=None, converter=_change)
    percent: Amount | None = attrs.field(default=None, converter=_change)
    at_least: Amount | None = attrs.field(default=None, converter=_change)
    at_most: Amount | None = attrs.field(default=None, converter=_change)

    def __attrs_post_init__(self) -> None:
        if not self._amounts:
            raise BadValueError("Adjust needs add=, set=, percent=, at_least= or at_most=.")

    @property
    def _amounts(self) -> dict[Way, Amount]:
        return {way: amount for way in WAYS if (amount := getattr(self, way)) is not None}

    def _said(self, way: Way, amount: Amount) -> str:
        tree = tree_of(amount)
        number = tree.words(self.aim.voice)
        if way == "add" and tree.span[1] <= 0 and number.startswith(("-", "minus ")):
            return f"falls by {number.removeprefix('-').removeprefix('minus ')}"
        if way == "percent":
            return {"50": "is halved", "200": "is doubled"}.get(number, f"becomes {number}% of itself")
        return {"add": "rises by ", "set": "becomes "}.get(way, f"becomes {way.replace('_', ' ')} ") + number

    def describe(self) -> str:
        return f"the amount {listed(self._said(*each) for each in self._amounts.items())}"
