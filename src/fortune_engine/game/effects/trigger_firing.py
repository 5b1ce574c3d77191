"""Firing triggers, and working through consequences one at a time."""

from collections.abc import Iterable

import attrs

from fortune_engine.errors import BadValueError, EffectError
from fortune_engine.flavor.channels import Moment
from fortune_engine.flavor.consequences import Consequence, to_consequences
from fortune_engine.flavor.formulas import SELF, Who
from fortune_engine.flavor.formulas.facts import OF_THE_DRAW
from fortune_engine.flavor.grants import Grant
from fortune_engine.flavor.references import Kind, parts, references
from fortune_engine.flavor.triggers import On, Trigger
from fortune_engine.game.effects.effect_context import (
    Sight,
    Unknowable,
    consult,
    number_for,
    silent,
    slot_for,
)
from fortune_engine.game.effects.presence import absence, takes_part
from fortune_engine.game.effects.recent_history import remember
from fortune_engine.game.model.character import Status
from fortune_engine.game.model.kit import POWER, Source
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Frame, Table
from fortune_engine.mechanics.durations import Until
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.limits import MAX_CHAIN
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.saved import saved_as
from fortune_engine.mechanics.wording import listed

About = tuple[Kind, str] | None
"""The counter or the condition that a moment is about."""


@saved_as("origin")
@inner_value
class Origin:
    """Where consequences come from: whose content, aimed at whom, with which item and how many Greens.

    Attributes:
        actor: Whoever acts, if that is someone else.
        holding: The id of the content that has the effect, if `source` is an ability with a name of its own.
        cause: The tags of that content or ability.
        recalled: As much of the occasion as the consequences' formulas read. More would split equal states.
        by_clock: The source is a clock, and `who` only filled it.
        values: The numbers that were picked, rolled or named on the way, each by the formula that reads it.
        item: Who has the item that was picked, and in which slot.
        condition: The condition that was picked.
        previous: Whoever was the target before the latest pick.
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
    by_clock: bool = False
    values: tuple[tuple[str, int], ...] = ()
    item: Occasion | None = None
    condition: Status | None = None
    previous: str | None = None

    def noting(self, name: str, number: int) -> "Origin":
        return attrs.evolve(self, values=tuple((dict(self.values) | {name: number}).items()))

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
        fields = [field for each in consequences for fact in each._facts for field in _RECALLED.get(fact, ())]
        kept = {field: getattr(occasion, field) for field in fields}
        recalled = Occasion(self.actor or self.who, **kept) if kept else None
        return self if recalled == self.recalled else attrs.evolve(self, recalled=recalled)

    def after(self, check: Occasion, consequences: tuple[Consequence, ...]) -> "Origin":
        """For what follows a check. If that failed, the Greens are still those that led to it."""
        result = check.cards, check.total, bool(check.succeeded), check.greens, check.critical
        origin = attrs.evolve(self, greens=check.greens) if check.succeeded else self
        return origin.recalling(self.recalled.drawn(*result), consequences) if self.recalled else origin


# The fields of an occasion that each name in a formula needs.
_RECALLED = {
    **{fact: (fact,) for fact in ("tags", "attribute", "damage", "targets", "helper", "advantage")},
    **{fact: (fact, "succeeded") for fact in OF_THE_DRAW - {"failed", "greens"}},
    "amount": ("amount", "damage"),
    "attacker": ("attack",),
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


@saved_as("limit")
@inner_value
class Limit:
    """How often a trigger or an option works. `key` tells it from the others of its content."""

    key: str
    recharge: int | Until
    uses: int
    shared: bool = False


@saved_as("firing")
@inner_value
class Firing(Frame):
    """A trigger that has answered its moment, and waits its turn. As with a `Step`, it has no `run`."""

    origin: Origin
    consequences: tuple[Consequence, ...]
    limit: Limit | None = None


def set_off(table: Table, origin: Origin, consequences: tuple[Consequence, ...]) -> None:
    """Start a trigger's consequences. A chain of triggers that grows too long is an error."""
    chain = [frame.source for frame in table.stack if isinstance(frame, Fired)]
    if len(chain) >= MAX_CHAIN:
        looping = listed(dict.fromkeys(chain[-MAX_CHAIN // 2 :]))
        message = f"Triggers set each other off more than {MAX_CHAIN} times in a chain: {looping}."
        raise EffectError(message, code="trigger-loop")
    table.stack.append(Fired(origin.source.id))
    unfold(table, origin, consequences)


@saved_as("fired")
@inner_value
class Fired(Frame):
    """Lies under a trigger's consequences, so that the stack shows the chain that led here."""

    source: str

    def run(self, table: Table) -> None:
        pass


@saved_as("befalling")
@inner_value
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
        if type(trigger) is On:
            # These were checked when their flavor loaded.
            return trigger._patient.then if trigger._patient._fits(sight) else ()
        if not trigger._fits(sight):
            return ()
        consequences = to_consequences(trigger.consequences(sight))
        if any(parts(consequences, Grant)):
            raise BadValueError("A Grant cannot be made in play. Put it in an On, or declare a condition.")
        for wanted, name in references(consequences):
            table.rules._require(wanted, name, source.content.flavor)
        return consequences

    return consult(source, trigger, ask)


def fire(
    table: Table,
    moment: Moment,
    bearer: str,
    occasion: Occasion | None = None,
    about: About = None,
) -> None:
    """Fire the triggers for someone's moment. The stack runs their own first, and then other people's."""
    if moment not in table.index.channels:
        return
    hears = moment == "death" or not absence(table, bearer)
    if moment in table.index.listeners:
        _overhear(table, moment, bearer, occasion or Occasion(bearer), about, hears)
    if hears and (triggers := table.kit(bearer).triggers.get(moment)):
        _fire(table, triggers, bearer, occasion or Occasion(bearer), about)
    if moment in table.rules._lookup.remembered:
        remember(table, bearer, moment, (*occasion.tags, *occasion.cause) if occasion else ())


def _overhear(
    table: Table, moment: Moment, subject: str, occasion: Occasion, about: About, hears: bool
) -> None:
    """To a listener, the target is whom it happened to or, if they acted on someone, that someone."""
    acted = subject == occasion.who and occasion.targets
    heard = occasion if acted else attrs.evolve(occasion, targets=(subject,))
    noticed = not table[subject].hidden and takes_part(table, subject)
    for who in reversed(table.index.listeners[moment]):
        if (who == subject and hears) or (
            who != subject
            and noticed
            and table[who].standing
            and takes_part(table, who)
            and not table.kit(who).absent
        ):
            seen = occasion if who == subject else heard
            triggers = table.kit(who).listening[moment]
            mine = [each for each in triggers if takes_in(table, who, each[0], seen, each[1].whose, subject)]
            _fire(table, mine, who, seen, about)


def _fire(
    table: Table, triggers: list[tuple[Source, Trigger]], bearer: str, occasion: Occasion, about: About
) -> None:
    for source, trigger in reversed(triggers):
        elsewhere = about and source.content.id != about[1] and trigger._keeps_to(source.content.kind)
        if elsewhere or not trigger._involves(occasion.tags) or silent(bearer, source, occasion):
            continue
        if consequences := _answer(table, source, trigger, Sight(table, bearer, source, occasion)):
            limit = None
            if isinstance(trigger, On) and trigger.recharge is not None:
                uses = number_for(table, bearer, source, occasion, trigger.uses)
                against = occasion.others(bearer)[:1] if trigger.per_target else ()
                key = "/".join((str(source.content.effects.index(trigger) + 1), *against))
                limit = Limit(key, trigger.recharge, uses, trigger.shared)
            table.stack.append(Firing(origin_of(bearer, source, occasion, consequences), consequences, limit))


def takes_in(table: Table, who: str, source: Source, occasion: Occasion, whose: Who, subject: str) -> bool:
    """Whether an effect's `whose` takes someone in, or may for all that the asker knows (S2)."""
    if whose == SELF:
        return who == subject
    sight = Sight(table, who, source, occasion, subject)
    try:
        return whose.includes(sight, sight.each)
    except Unknowable:
        return True


def fire_for_all(table: Table, moment: Moment, ids: Iterable[str], tags: tuple[str, ...] = ()) -> None:
    for who in reversed(list(ids)):
        fire(table, moment, who, Occasion(who, tags))


def is_heard(table: Table, moment: Moment, who: str) -> bool:
    """Whether some trigger may answer this moment of someone's."""
    return moment in table.index.channels and (
        moment in table.kit(who).triggers
        or moment in table.index.listeners
        or moment in table.rules._lookup.remembered
    )
