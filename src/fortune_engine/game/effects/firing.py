"""Firing triggers, and working through consequences one at a time."""

import attrs

from fortune_engine.errors import EffectError
from fortune_engine.events import Triggered
from fortune_engine.flavor.channels import Moment
from fortune_engine.flavor.consequences import Consequence, to_consequences
from fortune_engine.flavor.references import references
from fortune_engine.flavor.triggers import On, Trigger
from fortune_engine.game.effects.sight import Sight, consult, silent, slot_for
from fortune_engine.game.model.kit import Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.limits import MAX_CHAIN
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed


@saved_as("origin")
@attrs.frozen
class Origin:
    """Where consequences come from: whose content, aimed at whom, with which item and how many Greens."""

    source: Ref
    who: str
    targets: tuple[str, ...]
    slot: int | None
    greens: int

    @property
    def flavor(self) -> str:
        return self.source.id.partition(":")[0]


def origin_of(bearer: str, source: Source, occasion: Occasion) -> Origin:
    return Origin(
        source.ref, bearer, occasion.others(bearer), slot_for(bearer, source, occasion), occasion.greens
    )


@saved_as("firing")
@attrs.frozen
class Firing(Frame):
    """A trigger that has answered its moment, and waits its turn."""

    origin: Origin
    consequences: tuple[Consequence, ...]

    def run(self, table: Table) -> None:
        chain = [frame.source for frame in table.stack if isinstance(frame, Fired)]
        if len(chain) >= MAX_CHAIN:
            looping = listed(dict.fromkeys(chain[-MAX_CHAIN // 2 :]))
            message = f"Triggers set each other off more than {MAX_CHAIN} times in a chain: {looping}."
            raise EffectError(message, code="trigger-loop")
        table.tell(Triggered, table.ref(self.origin.who), self.origin.source)
        table.stack.append(Fired(self.origin.source.id))
        unfold(table, self.origin, self.consequences)


@saved_as("fired")
@attrs.frozen
class Fired(Frame):
    """Lies under a trigger's consequences, so that the stack shows the chain that led here."""

    source: str

    def run(self, table: Table) -> None:
        pass


@saved_as("befalling")
@attrs.frozen
class Befalling(Frame):
    """One consequence. Its `recipient` is `None` until its turn comes and its aim is worked out.

    It has no `run`. A consequence can set any rule going, so the machine hands it to `rules.befalling`.
    """

    origin: Origin
    consequence: Consequence
    recipient: str | None = None


def unfold(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> None:
    table.stack += [Befalling(origin, consequence) for consequence in reversed(consequences)]


def _answer(table: Table, source: Source, trigger: Trigger, sight: Sight) -> tuple[Consequence, ...]:
    def ask() -> tuple[Consequence, ...]:
        if not trigger._fits(sight):
            return ()
        if type(trigger) is On:
            return trigger.then  # These were checked when their flavor loaded.
        consequences = to_consequences(trigger.consequences(sight))
        for wanted, name in references(consequences):
            table.rules._require(wanted, name, source.content.flavor)
        return consequences

    return consult(source, trigger, ask)


def fire(
    table: Table, moment: Moment, bearer: str, occasion: Occasion | None = None, counter: str = ""
) -> None:
    """Let a character's triggers answer a moment. What was fired last happens first."""
    triggers = table.kit(bearer).triggers.get(moment)
    if not triggers or table[bearer].dead or table[bearer].away:
        return
    occasion = occasion or Occasion(bearer)
    for source, trigger in reversed(triggers):
        # A counter's own triggers hear of no other counter.
        elsewhere = counter and source.content.kind == "counter" and source.content.id != counter
        if elsewhere or not trigger._involves(occasion.tags) or silent(bearer, source, occasion):
            continue
        if consequences := _answer(table, source, trigger, Sight(table, bearer, source, occasion)):
            table.stack.append(Firing(origin_of(bearer, source, occasion), consequences))
