"""What is about to happen waits on the stack, so that the triggers of its "before-" moment can change it."""

from typing import Self

import attrs

from fortune_engine.events import Line
from fortune_engine.flavor.moments import Moment
from fortune_engine.game.effects.trigger_firing import About, Fired, Firing, fire, is_heard
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.inner_values import inner_value


@inner_value
class Impending(Frame):
    """Something that will happen to the `recipient`, unless it is `stopped`."""

    recipient: str
    occasion: Occasion
    amount: int
    stopped: bool = attrs.field(default=False, kw_only=True)

    def land(self, table: Table) -> None:
        raise NotImplementedError

    def run(self, table: Table) -> None:
        if not self.stopped:
            self.land(table)

    def changed_by(self, line: Line) -> Self:
        return attrs.evolve(self, amount=self.amount + line.amount)

    def prevented(self, table: Table) -> Self:
        return attrs.evolve(self, stopped=True)

    def turned_to(self, who: str) -> Self:
        return attrs.evolve(self, recipient=who, occasion=self.occasion.turned_to(who))


def impends(table: Table, moment: Moment, subject: str, event: Impending, about: About = None) -> bool:
    """Hold it for the triggers of the `subject`'s moment. `False` if none answers."""
    if not is_heard(table, moment, subject):
        return False
    stack, place = table.stack, len(table.stack)
    # What an answer sets going is not answered by the same entry, or "take 1 harm instead" would never end.
    first = next((n for n, frame in enumerate(stack) if isinstance(frame, Impending)), place)
    answering = {frame.source for frame in stack[first:] if isinstance(frame, Fired)}
    fire(table, moment, subject, attrs.evolve(event.occasion, amount=event.amount), about)
    answers = [f for f in stack[place:] if isinstance(f, Firing) and f.origin.source.id not in answering]
    stack[place:] = [event, *answers] if answers else []
    return bool(answers)


def revise(table: Table, place: int, event: Impending) -> None:
    """Show its new amount to the triggers that still wait. If it was stopped or redirected, drop them."""
    old, stack = table.stack[place], table.stack
    end = next((n for n in range(place + 1, len(stack)) if not isinstance(stack[n], Firing)), len(stack))
    goes_on = isinstance(old, Impending) and old.recipient == event.recipient and event.amount > 0
    waiting = [frame for frame in stack[place + 1 : end] if isinstance(frame, Firing)]
    stack[place:end] = [
        event,
        *(_seeing(each, event.amount) for each in waiting if goes_on and not event.stopped),
    ]


def _seeing(firing: Firing, amount: int) -> Firing:
    if (seen := firing.origin.recalled) is None:
        return firing
    seen = attrs.evolve(seen, amount=seen.amount and amount, damage=seen.damage and amount)
    return attrs.evolve(firing, origin=attrs.evolve(firing.origin, recalled=seen))


def happen(table: Table, moment: Moment, event: Impending, about: About = None) -> None:
    """It lands at once, unless a trigger answers its recipient's moment."""
    if not impends(table, moment, event.recipient, event, about):
        event.land(table)
