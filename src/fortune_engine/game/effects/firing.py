"""Firing triggers, and working through consequences one at a time."""

from collections.abc import Iterable

import attrs

from fortune_engine.errors import EffectError
from fortune_engine.events import Triggered
from fortune_engine.flavor.channels import Moment
from fortune_engine.flavor.consequences import Consequence, to_consequences
from fortune_engine.flavor.formulas.facts import OF_THE_DRAW
from fortune_engine.flavor.references import Kind, references
from fortune_engine.flavor.triggers import On, Trigger
from fortune_engine.game.effects.sight import Sight, consult, silent, slot_for
from fortune_engine.game.model.kit import POWER, Source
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
        cause: The tags of that content or ability.
        recalled: As much of the occasion as the consequences' formulas read. More would split equal states.
    """

    source: Ref
    who: str
    targets: tuple[str, ...]
    slot: int | None
    greens: int
    actor: str | None = None
    holding: str | None = None
    cause: tuple[str, ...] = ()
    recalled: Occasion | None = None

    @property
    def flavor(self) -> str:
        return self.source.id.partition(":")[0]

    def causing(self, who: str, tags: tuple[str, ...] = ()) -> Occasion:
        """What it does to someone. For anyone but its user, all that a power does involves "power"."""
        if who == self.who:
            return Occasion(who, tags, cause=self.cause)
        marks = (POWER,) if POWER in self.cause and POWER not in tags else ()
        return Occasion(self.who, (*tags, *marks), (who,), cause=self.cause)

    def recalling(self, occasion: Occasion, consequences: tuple[Consequence, ...]) -> "Origin":
        facts = frozenset[str]().union(*[each._facts for each in consequences])
        kept = {field: getattr(occasion, field) for fact in facts for field in _RECALLED.get(fact, ())}
        recalled = Occasion(self.actor or self.who, **kept) if kept else None
        return self if recalled == self.recalled else attrs.evolve(self, recalled=recalled)

    def after(self, check: Occasion, consequences: tuple[Consequence, ...]) -> "Origin":
        """For what follows a check. If that failed, the Greens are still those that led to it."""
        result = check.cards, check.total, bool(check.succeeded), check.greens, check.critical
        origin = attrs.evolve(self, greens=check.greens) if check.succeeded else self
        return origin.recalling(self.recalled.drawn(*result), consequences) if self.recalled else origin


# The fields of an occasion that each name in a formula needs.
_RECALLED = {
    **{fact: (fact,) for fact in ("tags", "attribute", "damage", "targets")},
    **{fact: (fact, "succeeded") for fact in OF_THE_DRAW - {"failed", "greens"}},
    "failed": ("succeeded",),
    "opponent": ("attack",),
    "cause": ("cause", "tags"),
}


def origin_of(
    bearer: str, source: Source, occasion: Occasion, consequences: tuple[Consequence, ...]
) -> Origin:
    slot, actor = slot_for(bearer, source, occasion), None if occasion.who == bearer else occasion.who
    origin = Origin(
        source.ref, bearer, occasion.others(bearer), slot, occasion.greens, actor, None, source.cause
    )
    return origin.recalling(occasion, consequences)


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
            table.stack.append(Firing(origin_of(bearer, source, occasion, consequences), consequences))


def fire_for_all(table: Table, moment: Moment, ids: Iterable[str], tags: tuple[str, ...] = ()) -> None:
    for who in reversed(list(ids)):
        fire(table, moment, who, Occasion(who, tags))


def is_heard(table: Table, moment: Moment, who: str) -> bool:
    """Whether some trigger listens for this moment of someone's."""
    return moment in table.kit(who).triggers
