"""The loop that runs frames. Play, simulation and exact odds all use it."""

from collections.abc import Callable

from fortune_engine.errors import EffectError, LimitError
from fortune_engine.game.effects.bound_conditions import lapse
from fortune_engine.game.effects.consequence_targets import carry_out, take_effect
from fortune_engine.game.effects.maximums import remeasure
from fortune_engine.game.effects.trigger_firing import Fired, Firing, Step
from fortune_engine.game.play.policies import Standing, consult_policy
from fortune_engine.game.rules.turns import TURN_KEPT
from fortune_engine.game.stack.questions import Chance, Choice, Outcome
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.limits import MAX_MOVE_STEPS
from fortune_engine.mechanics.wording import listed


def run(
    table: Table,
    policies: Standing | None,
    *,
    generate: bool,
    ask: bool = True,
    dealt: Callable[[Chance, Outcome], None] | None = None,
    most: int = MAX_MOVE_STEPS,
) -> int:
    """Run until the move is over, or a question must wait, and say how many steps that took.

    Args:
        table: Where a deed has just been done.
        policies: They answer decisions.
        generate: The table's generator answers chance.
        ask: A decision that no policy answers waits. Otherwise it is accepted.
        dealt: Is told each answer of the generator's.
        most: The limit on its steps.
    """
    stack, table.toil = table.stack, 0
    for steps in range(most):
        if not stack:
            if "bound" in table.index.channels and _lapse_at_rest(table):
                continue
            table.envelope.work = None
            if "restless" in table.index.channels:
                remeasure(table, table)
            return steps
        frame = stack[-1]
        if isinstance(frame, Choice):
            if policies is not None and (deed := consult_policy(table, frame, policies)):
                deed()
            elif ask and frame.waits(table):
                return steps
            else:
                stack.pop().run(table)
        elif isinstance(frame, Chance):
            if not generate:
                return steps
            stack.pop()
            outcome = frame.generate(table)
            if dealt:
                dealt(frame, outcome)
            frame.resolve(table, outcome)
        elif isinstance(frame, Step):
            if frame.recipient is None and "bound" in table.index.channels and lapse(table):
                continue
            stack.pop()
            carry_out(table, frame)
            if steps + table.toil > most:
                break
        elif isinstance(frame, Firing):
            stack.pop()
            take_effect(table, frame)
        else:
            stack.pop().run(table)
    too_long = f"One move took more than the limit of {most:,} steps."
    if firing := listed(dict.fromkeys(frame.source for frame in stack if isinstance(frame, Fired))):
        raise EffectError(f"{too_long} These triggers keep firing: {firing}.", code="trigger-loop")
    raise LimitError(f"{too_long} An effect may do too much, or a policy redraw without end.")


def _lapse_at_rest(table: Table) -> bool:
    """End bound conditions between moves. Their triggers need a move's frame beneath them."""
    table.stack.append(TURN_KEPT)
    if not (ended := lapse(table)):
        table.stack.pop()
    return ended
