"""Firing triggers, and working through consequences one at a time."""

from collections.abc import Iterable
from functools import lru_cache

import attrs

from fortune_engine.errors import EffectError
from fortune_engine.events import Triggered
from fortune_engine.flavor.channels import Moment
from fortune_engine.flavor.consequences import Consequence, given_damage, to_consequences
from fortune_engine.flavor.references import Kind, references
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
    """Where consequences come from: whose content, aimed at whom, with which item and how many Greens.

    Attributes:
        actor: Whoever acts, if that is someone else.
        holding: The id of the content that has the effect, if `source` is an ability with a name of its own.
    """

    source: Ref
    who: str
    targets: tuple[str, ...]
    slot: int | None
    greens: int
    actor: str | None = None
    holding: str | None = None

    @property
    def flavor(self) -> str:
        return self.source.id.partition(":")[0]


def origin_of(bearer: str, source: Source, occasion: Occasion) -> Origin:
    slot, actor = slot_for(bearer, source, occasion), None if occasion.who == bearer else occasion.who
    return Origin(source.ref, bearer, occasion.others(bearer), slot, occasion.greens, actor)


def answering(consequences: tuple[Consequence, ...], occasion: Occasion) -> tuple[Consequence, ...]:
    """The consequences with the occasion's damage counted in, where they go by it."""
    return _given_damage(consequences, occasion.damage) if occasion.damage else consequences


@lru_cache(maxsize=1_024)
def _given_damage(consequences: tuple[Consequence, ...], damage: int) -> tuple[Consequence, ...]:
    return tuple(given_damage(each, damage) for each in consequences)


@saved_as("firing")
@attrs.frozen
class Firing(Frame):
    """A trigger that has answered its moment, and waits its turn."""

    origin: Origin
    consequences: tuple[Consequence, ...]

    def run(self, table: Table) -> None:
        who, source = self.origin.who, self.origin.source
        table.tell(Triggered, table.ref(who), source, table[who].type == source.id)
        set_off(table, self.origin, self.consequences)


def set_off(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> None:
    """Unfold consequences that nobody chose, as one more link in a chain that must end."""
    chain = [frame.source for frame in table.stack if isinstance(frame, Fired)]
    if len(chain) >= MAX_CHAIN:
        looping = listed(dict.fromkeys(chain[-MAX_CHAIN // 2 :]))
        message = f"Triggers set each other off more than {MAX_CHAIN} times in a chain: {looping}."
        raise EffectError(message, code="trigger-loop")
    table.stack.append(Fired(origin.source.id))
    unfold(table, origin, consequences)


@saved_as("fired")
@attrs.frozen
class Fired(Frame):
    """Lies under a trigger's consequences, so that the stack shows the chain that led here."""

    source: str

    def run(self, table: Table) -> None:
        pass


@saved_as("befalling")
@attrs.frozen
class Step(Frame):
    """One consequence. Its `recipient` is `None` until its turn comes and its aim is worked out.

    It has no `run`. A consequence can set any rule going, so the machine hands it to `carry_out`.
    """

    origin: Origin
    consequence: Consequence
    recipient: str | None = None


def unfold(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> None:
    table.stack += [Step(origin, consequence) for consequence in reversed(consequences)]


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
    table: Table,
    moment: Moment,
    bearer: str,
    occasion: Occasion | None = None,
    about: tuple[Kind, str] | None = None,
) -> None:
    """Let a character's triggers answer a moment. What was fired last happens first."""
    triggers = table.kit(bearer).triggers.get(moment)
    if not triggers or table[bearer].dead or table[bearer].away:
        return
    occasion = occasion or Occasion(bearer)
    for source, trigger in reversed(triggers):
        # A counter's own triggers hear of no other counter, and likewise a condition's.
        elsewhere = about and source.content.kind == about[0] and source.content.id != about[1]
        if elsewhere or not trigger._involves(occasion.tags) or silent(bearer, source, occasion):
            continue
        if consequences := _answer(table, source, trigger, Sight(table, bearer, source, occasion)):
            table.stack.append(Firing(origin_of(bearer, source, occasion), answering(consequences, occasion)))


def fire_for_all(table: Table, moment: Moment, ids: Iterable[str], tags: tuple[str, ...] = ()) -> None:
    for who in reversed(list(ids)):
        fire(table, moment, who, Occasion(who, tags))


def is_heard(table: Table, moment: Moment, who: str) -> bool:
    """Whether some trigger listens for this moment of someone's."""
    return moment in table.kit(who).triggers
