"""Whom a consequence affects, and whether it would change anything. The rules register what each one does."""

from functools import singledispatch

from fortune_engine.events import Triggered
from fortune_engine.flavor.action_consequences import ExtraAction, Flee, MakeAttack
from fortune_engine.flavor.boosts import Boost
from fortune_engine.flavor.choices import Asking
from fortune_engine.flavor.consequences import (
    AddCondition,
    ChangeFortune,
    Consequence,
    LiftCondition,
    RestoreHealth,
    Revive,
    Summon,
    in_words,
)
from fortune_engine.flavor.context import Actor, Carried
from fortune_engine.flavor.formulas import SELF, Amount, Who
from fortune_engine.flavor.formulas.facts import OF_THE_DRAW
from fortune_engine.flavor.formulas.tree import OTHER_PARTY, Walks
from fortune_engine.flavor.sheet_consequences import Cleanse, Remember, TakeControl
from fortune_engine.game.effects.effect_context import Sight, Unknowable, may_hold, unknowable
from fortune_engine.game.effects.maximums import remeasure
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.recharging import charge_within
from fortune_engine.game.effects.secrets import reveal
from fortune_engine.game.effects.step_results import show
from fortune_engine.game.effects.trigger_firing import Fired, Firing, Origin, Step, set_off
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import is_secret
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.wording import listed


class _Hindsight(Sight):
    """What a consequence's formulas see. Among several targets, the `target` is the one that it affects."""

    __slots__ = ("_origin", "_singled")

    def __init__(self, table: Table, origin: Origin, each: str | None = None) -> None:
        self._table, self._bearer, self._each, self._origin = table, origin.who, each or origin.who, origin
        self._flavor, self._slot, self._singled = origin.flavor, origin.slot, each
        self._occasion = origin.recalled or Occasion(origin.actor or origin.who)

    def _other_ids(self) -> tuple[str, ...]:
        return (self._each,) if self._singled in self._origin.targets else self._origin.targets

    @property
    def greens(self) -> int:
        return self._origin.greens

    def value(self, name: str) -> int:
        return dict(self._origin.values).get(name, 0)

    @property
    def previous(self) -> Actor | None:
        return self.character(self._origin.previous) if self._origin.previous else None

    @property
    def item(self) -> Carried | None:
        picked = self._origin.item
        return self._item_at(picked.who, picked.slot) if picked else super().item


class _Foresight(_Hindsight):
    """The same, before a check that is yet to be drawn."""

    __slots__ = ()
    cards = succeeded = critical = greens = total = damage = property(unknowable)


def hindsight(table: Table, origin: Origin, who: str | None = None) -> Sight:
    return _Hindsight(table, origin, who)


def chosen_by(table: Table, origin: Origin, selector: Who) -> list[str]:
    if selector == SELF:
        return [origin.who]
    return [actor.id for actor in selector.whom(_Hindsight(table, origin))]


def might_be_among(table: Table, origin: Origin, selector: Who) -> list[str]:
    """Those in plain sight whom a selector takes in, or may for all that the asker knows (S2)."""
    try:
        found = chosen_by(table, origin, selector)
    except Unknowable:
        found = chosen_by(table, origin, Who(" + ".join(sorted(selector.among))))
    return [who for who in found if not table[who].hidden]


def naming_targets(table: Table, label: str, steps: tuple[Consequence, ...], targets: tuple[str, ...]) -> str:
    """A label for some steps, with the names of those in plain sight for "the other party" (S2)."""
    seen = [table.ref(who) for who in targets if not table[who].hidden] if OTHER_PARTY in label else []
    if not seen:
        return label
    names, end = "each of " * (len(seen) > 1) + listed(seen), 0
    for step in steps:
        if (start := label.find(words := step.describe(), end)) >= 0:
            # Further on in a step's words, as within a grant, the other party may be someone else.
            named = words.replace(OTHER_PARTY, names, 1) if step.aim == "target" else words
            label, end = label[:start] + named + label[start + len(words) :], start + len(named)
    return label


def may_apply(table: Table, origin: Origin, consequence: Consequence, who: str | None = None) -> bool:
    """Whether its `when` holds, or may for all that the asker knows (S2)."""
    return all(may_hold(test, _Hindsight(table, origin, who)) for test in consequence.when)


def amount_of(table: Table, origin: Origin, who: str, amount: Amount) -> int:
    """What an amount comes to for one whom it affects. If it reads a secret, it may be anything."""
    try:
        return amount if isinstance(amount, int) else amount.number(_Hindsight(table, origin, who))
    except Unknowable:
        return MAX_NUMBER


def _worked_out(consequence: Consequence, sight: Sight, shared: Walks) -> Consequence | None:
    """With numbers in place of its formulas, or `None` if it does not affect the context's `each`."""
    if not all(test.formula.holds(sight, shared) for test in consequence.when):
        return None
    return consequence._given({key: each.number(sight, shared) for key, each in consequence._numbers.items()})


def _steps(table: Table, origin: Origin, consequence: Consequence) -> list[Step]:
    """It is worked out for all of them at once, so what happens to the first changes nothing for the next."""
    recipients, shared = chosen_by(table, origin, consequence.aim), Walks()
    # Whether a player is asked could reveal a secret, so a choice tests its own `when` (S2).
    if isinstance(consequence, Asking) or not (consequence.when or consequence._numbers):
        return [Step(origin, consequence, who) for who in recipients]
    worked = ((who, _worked_out(consequence, _Hindsight(table, origin, who), shared)) for who in recipients)
    return [Step(origin, plain, who) for who, plain in worked if plain]


def _spends(step: Consequence) -> bool:
    """Whether it only takes one use of a grant."""
    return isinstance(step, LiftCondition) and bool(step.said)


def take_effect(table: Table, firing: Firing) -> None:
    """A trigger that could change nothing is not told, and is not spent. A choice is told as it is made."""
    origin, consequences = firing.origin, firing.consequences
    if consequences and _spends(consequences[-1]):
        held = ("condition", origin.source.id) in table.kit(origin.who).holdings
        if (
            not held
            or Fired(origin.source.id) in table.stack
            or not could_change(table, origin, consequences)
        ):
            return
    if firing.limit:
        charge = charge_within(table, origin, firing.limit)
        if charge.left(table) <= 0 or not could_change(table, origin, consequences):
            return
        charge.spend(table)
    if table.envelope.events is not None:
        unasked = tuple(each for each in consequences if not isinstance(each, Asking))
        if could_change(table, origin, unasked):
            innate = table[origin.who].type == origin.source.id
            untold = all(isinstance(each, ExtraAction | Remember) for each in unasked)
            does = in_words(unasked) if untold else ""
            table.tell(Triggered, table.ref(origin.who), origin.source, innate, does)
    set_off(table, origin, consequences)


def carry_out(table: Table, frame: Step) -> None:
    """Carry a consequence out for its recipient, or first work out whom it is aimed at."""
    origin, consequence = frame.origin, frame.consequence
    if frame.recipient and isinstance(consequence, MakeAttack):
        show(table, origin, Occasion(origin.who, attack=True))  # It may never come to a draw.
    if frame.recipient is None:
        table.stack += reversed(_steps(table, origin, consequence))
    elif deed := _plan(table, origin, consequence, frame.recipient):
        shows = not origin.by_clock if isinstance(consequence, Summon) else frame.recipient != origin.who
        if shows and table[origin.who].hidden:
            reveal(table, origin.who)
        deed()
        if "restless" in table.index.channels and frame.recipient in table:
            remeasure(table, [frame.recipient])


def could_change(
    table: Table, origin: Origin, consequences: tuple[Consequence, ...], *, drawn: bool = True
) -> bool:
    """Whether any of them would do anything, or might once the cards are `drawn`, or for all that whoever
    is asking knows (S2).
    """
    seeing = _Hindsight if drawn else _Foresight
    steps = consequences[:-1] if len(consequences) > 1 and _spends(consequences[-1]) else consequences
    return any(_could_change(table, origin, each, seeing) for each in steps)


def _could_change(table: Table, origin: Origin, consequence: Consequence, seeing: type[_Hindsight]) -> bool:
    def changes(who: str) -> bool:
        plain: Consequence | None = consequence
        if consequence.when or consequence._numbers:
            try:
                plain = _worked_out(consequence, seeing(table, origin, who), shared)
            except Unknowable:
                # It is enough that the most or the least that it might come to would do something.
                ends = [{key: n.tree.span[end] for key, n in consequence._numbers.items()} for end in (0, 1)]
                return any(_changes(table, origin, consequence._given(_clipped(end)), who) for end in ends)
        return _changes(table, origin, plain, who)

    if seeing is _Foresight and consequence._nests and consequence._facts & OF_THE_DRAW:
        return True
    shared = Walks()
    try:
        recipients = consequence.aim.whom(seeing(table, origin))
    except Unknowable:
        return True
    return any(changes(actor.id) for actor in recipients)


def _clipped(numbers: dict[str, int]) -> dict[str, int]:
    return {key: max(-MAX_NUMBER, min(MAX_NUMBER, number)) for key, number in numbers.items()}


def _changes(table: Table, origin: Origin, consequence: Consequence | None, who: str) -> bool:
    if consequence is None:
        return False
    return (is_secret(table[who]) and not _plain_to_see(consequence)) or bool(
        _plan(table, origin, consequence, who)
    )


def _plain_to_see(consequence: Consequence) -> bool:
    """Whether anyone at the table could tell if it would change an NPC."""
    if isinstance(consequence, AddCondition | LiftCondition):
        return consequence.gear is None
    if isinstance(consequence, ExtraAction):
        return not consequence.now
    return isinstance(
        consequence, RestoreHealth | Revive | Boost | Cleanse | ChangeFortune | TakeControl | Flee
    )


def _plan(table: Table, origin: Origin, consequence: Consequence, who: str) -> Deed | None:
    beyond_reach = absence(table, who) and not (table[who].dead and isinstance(consequence, Revive))
    return None if beyond_reach else plan_consequence(consequence, table, origin, who)


@singledispatch
def plan_consequence(consequence: Consequence, table: Table, origin: Origin, who: str) -> Deed | None:
    """What a consequence does to one character, or `None` if it changes nothing. Missing content is inert."""
    raise NotImplementedError(f"{type(consequence).__name__} has no plan.")
