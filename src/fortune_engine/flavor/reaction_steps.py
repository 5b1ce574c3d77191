"""The consequences that change what a reaction answers: a hand of cards, a hit, or a whole action (X3)."""

from typing import ClassVar

import attrs

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.channels import BEFORE_THE_DRAW, Cue
from fortune_engine.flavor.consequences import Consequence, to_change
from fortune_engine.flavor.formulas import Amount, amount_words, to_amount
from fortune_engine.flavor.references import parts
from fortune_engine.mechanics.cards import CARD_NAMES, to_card
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import counted, listed


def _amount(value: int | str) -> Amount:
    return to_amount(value, "The damage to take off", 1)


def _card(value: int) -> int:
    return to_card(value)


@attrs.frozen
class ReactionStep(Consequence):
    """It works only within a reaction to one of its `_cues`."""

    _cues: ClassVar[tuple[Cue, ...]]

    @property
    def _needs(self) -> str:
        cues = listed((f'to="{cue}"' for cue in self._cues), "or")
        return f"{type(self).__name__} works only in a Reaction with {cues}"


def check_steps(consequences: object, cue: Cue | None) -> None:
    """Refuse a step that would find nothing to change."""
    for step in parts(consequences, ReactionStep):
        if cue not in step._cues:
            raise BadValueError(f"{step._needs}.")


@saved_as("draw-again")
@attrs.frozen
class DrawAgain(ReactionStep):
    """In a reaction to a `"draw"`: shuffle and redraw. A condition or a boost from it counts for that."""

    _cues = ("draw",)

    def describe(self) -> str:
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


@saved_as("reduce-damage")
@attrs.frozen
class ReduceDamage(ReactionStep):
    """In a reaction to a `"hit"`, or to damage that waits for you: take this much off."""

    _cues = ("hit",)
    amount: Amount = attrs.field(default=1, converter=_amount)

    def describe(self) -> str:
        return f"soak {amount_words(self.amount, 'damage')}"


@saved_as("take-hit")
@attrs.frozen
class TakeHit(ReactionStep):
    """In a reaction to a `"hit"`: the hit goes to whoever this is aimed at, and meets their armor (X3)."""

    _cues = ("hit",)

    def describe(self) -> str:
        return f"{self._does('take')} the hit instead"


@saved_as("cancel-action")
@attrs.frozen
class CancelAction(ReactionStep):
    """In a reaction to an ability, an attack or a hit: it comes to nothing, and stays paid for (X3)."""

    _cues = (*BEFORE_THE_DRAW, "hit")

    def describe(self) -> str:
        return "it is cancelled"
