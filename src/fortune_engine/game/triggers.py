"""Firing triggers, and working through consequences one at a time."""

from typing import cast

import attrs

from fortune_engine.errors import EffectError
from fortune_engine.flavor.consequences import Consequence, to_consequences
from fortune_engine.flavor.references import references
from fortune_engine.flavor.triggers import Moment, Trigger
from fortune_engine.game.events import Triggered
from fortune_engine.game.frames import Frame
from fortune_engine.game.kit import Source
from fortune_engine.game.sight import Sight, consult, silent, slot_for
from fortune_engine.game.state import Occasion
from fortune_engine.game.table import Table
from fortune_engine.mechanics.limits import MAX_CHAIN
from fortune_engine.mechanics.names import Ref, listed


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


@attrs.frozen
class Fired(Frame):
    """Lies under a trigger's consequences, so that the stack shows the chain that led here."""

    source: str

    def run(self, table: Table) -> None:
        pass


@attrs.frozen
class Befalling(Frame):
    """One consequence. Its `recipient` is `None` until its turn comes and its aim is worked out."""

    origin: Origin
    consequence: Consequence
    recipient: str | None = None

    def run(self, table: Table) -> None:
        # The rules fire triggers and consequences run the rules, so one of the two imports must wait.
        from fortune_engine.game.consequences import befall, recipients

        if self.recipient is not None:
            befall(table, self.origin, self.consequence, self.recipient)
            return
        for recipient in reversed(recipients(table, self.origin, self.consequence)):
            table.stack.append(Befalling(self.origin, self.consequence, recipient))


def unfold(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> None:
    table.stack += [Befalling(origin, consequence) for consequence in reversed(consequences)]


def _answer(table: Table, source: Source, trigger: Trigger, sight: Sight) -> tuple[Consequence, ...]:
    def ask() -> tuple[Consequence, ...]:
        if not trigger._fits(sight):
            return ()
        consequences = to_consequences(trigger.consequences(sight))
        # The stock trigger's ids were checked when its flavor loaded.
        if consequences is not getattr(trigger, "then", None):
            for wanted, name in references(consequences):
                table.rules._require(wanted, name, source.content.flavor)
        return consequences

    return consult(source, trigger, ask)


def fire(
    table: Table, moment: Moment, bearer: str, occasion: Occasion | None = None, counter: str = ""
) -> None:
    """Let a character's triggers answer a moment. What was fired last happens first."""
    if moment not in table.index.channels or table[bearer].dead or table[bearer].away:
        return
    occasion = occasion or Occasion(bearer)
    for source, effect in reversed(table.kit(bearer).effects.get(moment, ())):
        # A counter's own triggers hear of no other counter.
        if silent(bearer, source, occasion) or (
            counter and source.content.kind == "counter" and source.content.id != counter
        ):
            continue
        if consequences := _answer(
            table, source, cast(Trigger, effect), Sight(table, bearer, source, occasion)
        ):
            table.stack.append(Firing(origin_of(bearer, source, occasion), consequences))
