"""Plain chance for a flavor's steps: dice, and lots among any number. Also the naming of a number."""

from collections.abc import Iterable
from functools import partial

import attrs

from fortune_engine.events import DiceRolled
from fortune_engine.flavor.consequences import Consequence
from fortune_engine.flavor.formulas.facts import ROLLED
from fortune_engine.flavor.named_numbers import Let, RollDice
from fortune_engine.game.effects.consequence_targets import amount_of, could_change, plan_consequence
from fortune_engine.game.effects.trigger_firing import Fired, Origin, unfold
from fortune_engine.game.model.moves import Answer, Rolled
from fortune_engine.game.stack.questions import D100Chance, Outcome
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.d100 import ROLLS
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.validation import whole

_D100 = len(ROLLS)
MOST_LOTS = _D100**2


@inner_value
class Lot(D100Chance):
    """One of `count` results, from 1 up, each as likely. With real dice, a d100 counts round and round them.

    Attributes:
        hundreds: Among more than 100 it takes two rolls, and this is the first.
    """

    hundreds: int | None = attrs.field(default=None, kw_only=True)

    def count(self, table: Table) -> int:
        raise NotImplementedError

    def generate(self, table: Table) -> Outcome:
        number, table.envelope.rng = table.envelope.rng.below(self.count(table))
        return (number + 1,)

    def outcomes(self, table: Table) -> Iterable[tuple[Outcome, int]]:
        return [((number + 1,), 1) for number in range(self.count(table))]

    def plan(self, table: Table, answer: Answer) -> Deed:
        if not isinstance(answer, Rolled):
            raise self.misfit(table, answer)
        number, count = whole(answer.roll, "A d100 roll", 1, _D100) - 1, self.count(table)
        span = _D100 if count <= _D100 else MOST_LOTS
        if span > _D100 and self.hundreds is None:
            return partial(table.stack.append, attrs.evolve(self, hundreds=number))
        number += _D100 * (self.hundreds or 0)
        if number >= span - span % count:
            # It would favour the first few, so it is rolled again.
            return partial(table.stack.append, attrs.evolve(self, hundreds=None))
        return partial(self.resolve, table, (number % count + 1,))


@saved_as("rolling-dice")
@inner_value
class RollingDice(Lot):
    """`who` has rolled `done` of the dice, to a `total`."""

    origin: Origin
    roll: RollDice
    who: str
    done: int = 0
    total: int = 0

    @property
    def about(self) -> str:
        return self.who

    def reason(self, table: Table) -> str:
        return "as a plain roll" if self.roll.sides == _D100 else f"or a d{self.roll.sides} in its place"

    def count(self, table: Table) -> int:
        return self.roll.sides

    def _is_last(self, table: Table) -> bool:
        return self.done + 1 >= amount_of(table, self.origin, self.who, self.roll.dice)

    def _branch(self, table: Table, total: int) -> tuple[Consequence, ...]:
        chance = self.roll.chance
        fails = chance is not None and total > amount_of(table, self.origin, self.who, chance)
        return self.roll.otherwise if fails else self.roll.then

    def resolve(self, table: Table, outcome: Outcome) -> None:
        total = self.total + outcome[0]
        if not self._is_last(table):
            table.stack.append(attrs.evolve(self, done=self.done + 1, total=total, hundreds=None))
            return
        table.tell(DiceRolled, table.ref(self.who), self.done + 1, self.roll.sides, total)
        branch = self._branch(table, total)
        # A total that nothing reads would only split equal states.
        read = any(ROLLED in step._facts for step in branch)
        table.stack.append(Fired(self.origin.source.id))
        unfold(table, self.origin.noting(ROLLED, total) if read else self.origin, branch)


def _about(origin: Origin, who: str) -> Origin:
    """Someone else at whom the step is aimed is the target in what follows."""
    return origin if who == origin.who else attrs.evolve(origin, targets=(who,))


@plan_consequence.register
def _roll(roll: RollDice, table: Table, origin: Origin, who: str) -> Deed | None:
    return partial(table.stack.append, RollingDice(_about(origin, who), roll, who))


@plan_consequence.register
def _let(let: Let, table: Table, origin: Origin, who: str) -> Deed | None:
    knowing = _about(origin, who).noting(let._gives, amount_of(table, origin, who, let.value))
    return partial(unfold, table, knowing, let.then) if could_change(table, knowing, let.then) else None
