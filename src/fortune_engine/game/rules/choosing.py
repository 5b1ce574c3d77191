"""A flavor's choice: an optional step, one of several, or a target picked on the way. One frame asks all."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.events import Chose
from fortune_engine.flavor.choices import Asking, May, OneOf, Pick, Several
from fortune_engine.flavor.consequences import Consequence, in_words
from fortune_engine.flavor.effects import sentence
from fortune_engine.game.effects.aims import (
    amount_of,
    chosen_by,
    could_change,
    may_apply,
    might_be_among,
    plan_consequence,
)
from fortune_engine.game.effects.firing import Limit, Origin, unfold
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.recharging import charge_within
from fortune_engine.game.effects.secrets import come_to_nothing
from fortune_engine.game.effects.spending import bill, paying_for
from fortune_engine.game.model.character import GM, Seat
from fortune_engine.game.model.moves import Answer, Choose
from fortune_engine.game.model.pending import Decision, Option
from fortune_engine.game.stack.asker import as_seen_by
from fortune_engine.game.stack.questions import ACCEPT, Choice, Offer
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.limits import MAX_PICKS
from fortune_engine.mechanics.names import Ref, slug
from fortune_engine.mechanics.price import FREE
from fortune_engine.mechanics.saved import saved_as


@saved_as("chosen")
@attrs.frozen
class Chosen(Frame):
    """Lies under what a choice set going, within which it is not offered again (X3)."""

    who: str
    source: str
    choice: Consequence

    def run(self, table: Table) -> None:
        pass


class _Way(NamedTuple):
    """One way to answer: the `option` that is taken, and whoever is `picked` by it."""

    key: str
    option: May
    picked: str | None = None


@saved_as("choosing")
@attrs.frozen
class Choosing(Choice):
    """`origin.who` chooses. To accept is to decline or, where they must choose, to take the first free way.

    Attributes:
        left: How many more times they choose.
        taken: The ways that cannot be taken again.
        vain: A secret stands against it, so it is paid for and comes to nothing (S2).
    """

    kind = "choice"
    accept_label = "Pass"

    origin: Origin
    choice: Consequence
    left: int = 1
    taken: tuple[str, ...] = ()
    vain: bool = False

    @property
    def about(self) -> str:
        return self.origin.who

    @property
    def mark(self) -> Chosen:
        return Chosen(self.about, self.origin.source.id, self.choice)

    @property
    def optional(self) -> bool:
        return not isinstance(self.choice, Several) or self.choice.optional

    def seat(self, table: Table) -> Seat:
        return table[self.about].controller

    def prompt(self, table: Table) -> str:
        who, choice = table.ref(self.about), self.choice
        more = f", with {self.left} to go" if self.left > 1 else ""
        if isinstance(choice, Pick):
            return f"{who} picks someone for {self.origin.source}{more}. {sentence(in_words(choice.then))}"
        return f"{who} has a choice from {self.origin.source}{more}."

    def details(self, table: Table) -> dict[str, Any]:
        seen = tuple(who for who in self.origin.targets if not table[who].hidden)
        return {"source": self.origin.source, "targets": seen}

    def _ways(self, table: Table) -> list[_Way]:
        """Those that are not yet taken, as far as whoever chooses may know. `_offer` refuses some."""
        choice = self.choice
        if isinstance(choice, Pick):
            among = as_seen_by(self.seat(table), partial(might_be_among, table, self.origin, choice.among))
            option = May(choice.then)
            ways = [_Way(who, option, who) for who in among]
        else:
            ways = [_Way(key, option) for key, option in cast(Asking, choice)._keyed.items()]
        return [way for way in ways if way.key not in self.taken]

    def _offer(self, table: Table, way: _Way) -> Offer:
        option, source = way.option, self.origin.source
        origin = self.origin if way.picked is None else attrs.evolve(self.origin, targets=(way.picked,))

        def matters() -> bool:
            return may_apply(table, origin, option) and (
                not option.then or could_change(table, origin, option.then)
            )

        if absence(table, self.about) or not as_seen_by(self.seat(table), matters):
            raise IllegalMoveError("That option could change nothing now.", code="no-effect")
        charge = None
        if option.recharge is not None:
            uses = amount_of(table, origin, self.about, option.uses)
            charge = charge_within(table, origin, Limit(way.key, option.recharge, uses))
            charge.check(table)
        due = bill(table, self.about, option.cost, origin.slot, origin.flavor)
        works = not self.vain and as_seen_by(GM, partial(may_apply, table, origin, option))
        picked = table.ref(way.picked) if way.picked else None

        def deed() -> None:
            if self.left > 1:
                repeat = isinstance(self.choice, Several) and self.choice.repeat
                taken = self.taken if repeat else tuple(sorted((*self.taken, way.key)))
                table.stack.append(attrs.evolve(self, left=self.left - 1, taken=taken))
            happens = works and self._can_be_picked(table, way.picked)
            table.stack.append(self.mark)
            unfold(table, origin, option.then if happens else ())
            table.tell(Chose, table.ref(self.about), source, option.name, picked)
            # What paying sets off comes first, and within the mark.
            due.pay(paying_for(source))
            if charge:
                charge.spend(table)
            if not happens:
                come_to_nothing(table, self.about)

        label = str(picked) if picked else sentence(option._label).removesuffix(".")
        return Offer(label, option.cost, deed, vain=not works)

    def _can_be_picked(self, table: Table, who: str | None) -> bool:
        return not isinstance(self.choice, Pick) or who in chosen_by(table, self.origin, self.choice.among)

    def _offers(self, table: Table) -> Iterator[tuple[_Way, Offer]]:
        for way in self._ways(table):
            try:
                yield way, self._offer(table, way)
            except IllegalMoveError:
                continue

    def first_free(self, table: Table) -> tuple[_Way, Offer] | None:
        return next((each for each in self._offers(table) if not each[1].price), None)

    def unasked(self, table: Table) -> tuple[_Way, Offer] | None:
        """The way that is taken for someone who must choose, and accepts."""
        return None if self.optional else self.first_free(table)

    def candidates(self, table: Table) -> Sequence[Answer]:
        return [Choose(way.key) for way in self._ways(table)]

    def offer(self, table: Table, answer: Answer) -> Offer:
        if isinstance(answer, Choose):
            name = answer.option
            key = as_seen_by(self.seat(table), partial(table.find, name)) if self._picks else slug(name)
            for way in self._ways(table):
                if way.key == key:
                    return self._offer(table, way)
        raise self.misfit(table, answer)

    @property
    def _picks(self) -> bool:
        return isinstance(self.choice, Pick)

    def waits(self, table: Table) -> bool:
        for number, (_, offer) in enumerate(self._offers(table)):
            if number or self.optional or offer.price:
                return True
        return False

    def ask(self, table: Table) -> Decision:
        """All ways are judged in one pass, since a pick may have a thousand."""
        options = {way.key: Option(Choose(way.key), o.label, o.price) for way, o in self._offers(table)}
        first = Option(ACCEPT, self._declining, FREE)
        if unasked := self.unasked(table):
            first = attrs.evolve(options.pop(unasked[0].key), move=ACCEPT)
        head = self.seat(table), self.about, self.prompt(table), self.kind
        return Decision(*head, (first, *options.values()), **self.details(table))

    @property
    def _declining(self) -> str:
        otherwise = self._otherwise
        return f"{self.accept_label}: {in_words(otherwise)}" if otherwise else self.accept_label

    @property
    def _otherwise(self) -> tuple[Consequence, ...]:
        return self.choice.otherwise if isinstance(self.choice, May) else ()

    def is_idle(self, table: Table) -> bool:
        """Whether nothing could come of it. What a pick leads to is not tried, as picks can nest."""
        if self._picks:
            return not self._ways(table)
        return next(self._offers(table), None) is None and not could_change(
            table, self.origin, self._otherwise
        )

    def run(self, table: Table) -> None:
        if unasked := self.unasked(table):
            unasked[1].deed()
        elif self._otherwise and not self.vain:
            table.stack.append(self.mark)
            unfold(table, self.origin, self._otherwise)


def _handed_to(table: Table, origin: Origin, who: str) -> Origin:
    """The origin from the side of someone else who chooses. They are not told what is on an NPC's sheet."""
    holder = origin.who
    source = Ref(f"{origin.flavor}:{holder}", table.ref(holder).name) if table[holder].npc else origin.source
    actor = origin.actor or holder
    return attrs.evolve(
        origin,
        source=source,
        who=who,
        targets=(holder,) if who in origin.targets else origin.targets,
        slot=None,
        actor=None if actor == who else actor,
    )


@plan_consequence.register
def _ask(choice: May | OneOf | Pick, table: Table, origin: Origin, who: str) -> Deed | None:
    own = who == origin.who
    if not as_seen_by(table[who].controller if own else GM, partial(may_apply, table, origin, choice, who)):
        return None
    vain = not as_seen_by(GM, partial(may_apply, table, origin, choice, who))
    times = min(MAX_PICKS, amount_of(table, origin, who, choice.times)) if isinstance(choice, Several) else 1
    plain = attrs.evolve(choice, when=()) if choice.when else choice
    frame = Choosing(origin if own else _handed_to(table, origin, who), plain, times, vain=vain)
    if times < 1 or frame.mark in table.stack or frame.is_idle(table):
        return None
    return partial(table.stack.append, frame)
