"""A flavor's choice: an optional step, one of several, or a pick. One frame asks all."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, cast

import attrs

from fortune_engine.errors import IllegalMoveError
from fortune_engine.events import Chose
from fortune_engine.flavor.action_consequences import MakeAttack, UseAbility
from fortune_engine.flavor.choices import Asking, May, OneOf, Pick, Several
from fortune_engine.flavor.consequences import Consequence, in_words
from fortune_engine.flavor.effects import sentence
from fortune_engine.flavor.references import parts
from fortune_engine.game.effects.consequence_targets import (
    amount_of,
    chosen_by,
    could_change,
    hindsight,
    may_apply,
    might_be_among,
    naming_targets,
    plan_consequence,
)
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.recent_history import LAST_PICKED, note
from fortune_engine.game.effects.recharging import charge_within
from fortune_engine.game.effects.secrets import come_to_nothing, passes
from fortune_engine.game.effects.spending import adjusted, bill_for, paying_for, price_in
from fortune_engine.game.effects.trigger_firing import Limit, Origin, Step, unfold
from fortune_engine.game.model.character import GM, Seat, may_read
from fortune_engine.game.model.moves import Answer, Choose
from fortune_engine.game.model.pending import Decision, Option
from fortune_engine.game.rules.choice_options import Way, ways_of
from fortune_engine.game.rules.dice import MOST_LOTS, Lot
from fortune_engine.game.stack.asker import as_seen_by, asker
from fortune_engine.game.stack.questions import ACCEPT, Choice, Offer, Outcome
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.limits import MAX_PICKS
from fortune_engine.mechanics.names import Ref, slug
from fortune_engine.mechanics.price import FREE, Price
from fortune_engine.mechanics.saved import saved_as

_NOUNS = {
    "character": "someone",
    "item": "an item",
    "condition": "a condition",
    "ability": "an ability",
    "edge": "an edge",
    "number": "a number",
    "any-edge": "an edge",
    "any-gear": "an item",
    "any-npc": "an NPC",
}


@saved_as("chosen")
@inner_value
class Chosen(Frame):
    """Lies under what a choice set going, within which it is not offered again (X3)."""

    who: str
    source: str
    choice: Consequence

    def run(self, table: Table) -> None:
        pass


@saved_as("choosing")
@inner_value
class Choosing(Choice):
    """`origin.who` chooses. To accept is to decline or, where they must choose, to take the first way,
    and a free one if there is any.

    Attributes:
        left: How many more times they choose.
        taken: The ways that cannot be taken again.
        blocked: Something secret stops it, so it is paid for and does nothing (S2).
        held_back: How many frames under it are the steps of earlier picks, which wait for the last.
    """

    kind = "choice"
    accept_label = "Pass"

    origin: Origin
    choice: Consequence
    left: int = 1
    taken: tuple[str, ...] = ()
    blocked: bool = False
    held_back: int = 0

    @property
    def about(self) -> str:
        return self.origin.who

    @property
    def mark(self) -> Chosen:
        return Chosen(self.about, self.origin.source.id, self.choice)

    @property
    def optional(self) -> bool:
        return not isinstance(self.choice, Several) or self.choice.optional

    @property
    def pick(self) -> Pick | None:
        return self.choice if isinstance(self.choice, Pick) else None

    @property
    def by_itself(self) -> bool:
        """Whether nobody is asked."""
        return isinstance(self.choice, Several) and (
            self.choice.random or bool(self.pick and self.pick.every)
        )

    def _is_closed(self, table: Table) -> bool:
        """Whether it is among the items or abilities of a sheet that whoever chooses cannot read (S2)."""
        if not self.pick or self.pick.what not in ("item", "ability", "edge"):
            return False
        seat = table[self.about].controller
        holders = as_seen_by(seat, partial(might_be_among, table, self.origin, self.pick.among))
        return not all(may_read(seat, table[who]) for who in holders)

    def seat(self, table: Table) -> Seat:
        return GM if self.by_itself or self._is_closed(table) else table[self.about].controller

    def prompt(self, table: Table) -> str:
        who, source = table.ref(self.about), self.origin.source
        more = f", with {self.left} to go" if self.left > 1 else ""
        if self.pick:
            what = _NOUNS[self.pick.what]
            return f"{who} picks {what} for {source}{more}. {sentence(self.pick._naming(self.pick._results))}"
        options = self.choice.options if isinstance(self.choice, OneOf) and self.optional else ()
        if options and all(any(parts(each, MakeAttack)) or any(parts(each, UseAbility)) for each in options):
            return f"{who} may act at once, because of {source}{more}."
        return f"{who} has a choice from {source}{more}."

    def details(self, table: Table) -> dict[str, Any]:
        seen = tuple(who for who in self.origin.targets if not table[who].hidden)
        return {"source": self.origin.source, "targets": seen}

    def _ways(self, table: Table, seat: Seat, someone: str | None = None) -> list[Way]:
        """Those that are not yet taken, as far as the seat may know. `_offer` refuses some."""
        ways = as_seen_by(seat, partial(ways_of, table, self.origin, cast(Asking, self.choice), someone))
        return [way for way in ways if way.key not in self.taken]

    def _offer(self, table: Table, way: Way, seat: Seat) -> Offer:
        option, origin, source = way.option, way.origin, self.origin.source

        def matters() -> bool:
            sure = not option.then or (self.by_itself and not self.pick)
            return may_apply(table, origin, option) and (sure or could_change(table, origin, option.then))

        def price() -> Price:
            asked = price_in(option.cost, hindsight(table, origin))
            return adjusted(table, self.about, asked, origin.cause, origin.slot)

        if absence(table, self.about) or not as_seen_by(seat, matters):
            raise IllegalMoveError("That option could change nothing now.", code="no-effect")
        charge = None
        if option.recharge is not None:
            uses = amount_of(table, origin, self.about, option.uses)
            charge = charge_within(table, origin, Limit(way.key, option.recharge, uses))
            charge.check(table)
        due = bill_for(table, self.about, option.cost, price, origin.slot, origin.flavor)
        works = not (self.blocked or due.short) and as_seen_by(GM, partial(may_apply, table, origin, option))

        def deed() -> None:
            happens = works and (seat is GM or self._can_be_picked(table, way))
            self._go_on(table, way, option.then if happens else ())
            if not (self.pick and self.pick.every):
                table.tell(Chose, table.ref(self.about), source, option.name, self._told(table, way))
            if self.pick and self.pick.what == "number" and "last_picked" in table.rules._lookup.facts:
                note(table, self.about, LAST_PICKED, int(way.key))
            # The triggers of the payment run first, and this option is not offered again within them.
            due.pay(paying_for(source))
            if charge:
                charge.spend(table)
            if not happens:
                come_to_nothing(table, self.about)

        return Offer(self._label(table, way), due.shown, deed, blocked=not works)

    def _label(self, table: Table, way: Way) -> str:
        if way.picked:
            return str(way.picked)
        words = naming_targets(table, way.option._label, way.option.then, way.origin.targets)
        return sentence(words).removesuffix(".")

    def _go_on(self, table: Table, way: Way, steps: tuple[Consequence, ...]) -> None:
        """The next choice comes after this way's steps or, if they come together, before."""
        frames = [self.mark, *(Step(way.origin, step) for step in reversed(steps))]
        several = self.choice if isinstance(self.choice, Several) else None
        together = bool(several and several.together)
        if together:
            place = len(table.stack) - self.held_back
            table.stack[place:place] = frames
        if several and self.left > 1:
            taken = self.taken if several.repeat else tuple(sorted((*self.taken, way.key)))
            held_back = self.held_back + len(frames) * together
            attrs.evolve(self, left=self.left - 1, taken=taken, held_back=held_back).begin(table)
        if not together:
            table.stack += frames

    def _told(self, table: Table, way: Way) -> Ref | None:
        if self.pick and way.holder and self._is_closed(table):
            return Ref(way.holder, f"{_NOUNS[self.pick.what]} of {table.ref(way.holder)}'s")
        return way.picked

    def _can_be_picked(self, table: Table, way: Way) -> bool:
        if not self.pick:
            return True
        if way.holder:
            return way.holder in chosen_by(table, self.origin, self.pick.among)
        return any(real.key == way.key for real in self._ways(table, GM))

    def offers(self, table: Table) -> Iterator[tuple[Way, Offer]]:
        seat = self.seat(table)
        for way in self._ways(table, seat):
            try:
                yield way, self._offer(table, way, seat)
            except IllegalMoveError:
                continue

    def begin(self, table: Table) -> None:
        if not self.by_itself:
            table.stack.append(self)
        elif self.pick and self.pick.every:
            for _, offer in reversed(list(self.offers(table))):
                offer.deed()
        else:
            table.stack.append(Shuffling(self))

    def first_free(self, table: Table) -> tuple[Way, Offer] | None:
        return next((each for each in self.offers(table) if not each[1].price), None)

    def unasked(self, table: Table) -> tuple[Way, Offer] | None:
        """The way that is taken for someone who must choose, and accepts. It never burns Luck."""
        if self.optional:
            return None
        return self.first_free(table) or next((e for e in self.offers(table) if not e[1].price.burn), None)

    def candidates(self, table: Table) -> Sequence[Answer]:
        return [Choose(way.key) for way in self._ways(table, self.seat(table))]

    def offer(self, table: Table, answer: Answer) -> Offer:
        if isinstance(answer, Choose):
            name, seat = answer.option, self.seat(table)
            someone = self.pick and self.pick.what == "character"
            key = as_seen_by(seat, partial(table.find, name)) if someone else slug(name)
            for way in self._ways(table, seat, key):
                if key == way.key or (not someone and key == slug(self._label(table, way))):
                    return self._offer(table, way, seat)
        raise self.misfit(table, answer)

    def waits(self, table: Table) -> bool:
        for number, (_, offer) in enumerate(self.offers(table)):
            if number or self.optional or offer.price:
                return True
        return False

    def ask(self, table: Table) -> Decision:
        """All ways are judged in one pass, since a pick may have a thousand."""
        options = {way.key: Option(Choose(way.key), o.label, o.price) for way, o in self.offers(table)}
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
        """Whether nothing could come of it. Picks within a pick are not tried: they could be vast."""
        if asker() is not GM and (self.by_itself or self._is_closed(table)):
            return False
        if self.pick and any(step._nests for step in self.pick.then):
            return not any(self._is_affordable(table, way) for way in self._ways(table, self.seat(table)))
        return next(self.offers(table), None) is None and not could_change(
            table, self.origin, self._otherwise
        )

    def _is_affordable(self, table: Table, way: Way) -> bool:
        bare = way._replace(option=May(cost=way.option.cost, when=way.option.when))
        return passes(partial(self._offer, table, bare, self.seat(table)))

    def run(self, table: Table) -> None:
        if unasked := self.unasked(table):
            unasked[1].deed()
        elif self._otherwise and not self.blocked:
            table.stack.append(self.mark)
            unfold(table, self.origin, self._otherwise)


@saved_as("shuffling")
@inner_value
class Shuffling(Frame):
    """A random choice, which becomes a question of chance if there is more than one way by then."""

    choosing: Choosing

    def run(self, table: Table) -> None:
        offers = list(islice(self.choosing.offers(table), 2))
        if len(offers) > 1:
            table.stack.append(DrawingLots(self.choosing))
        elif offers:
            offers[0][1].deed()


@saved_as("drawing-lots")
@inner_value
class DrawingLots(Lot):
    """Chance makes a choice."""

    choosing: Choosing

    @property
    def about(self) -> str:
        return self.choosing.about

    def seat(self, table: Table) -> Seat:
        return GM

    def reason(self, table: Table) -> str:
        return "for a random pick"

    def count(self, table: Table) -> int:
        return sum(1 for _ in islice(self.choosing.offers(table), MOST_LOTS))

    def resolve(self, table: Table, outcome: Outcome) -> None:
        next(islice(self.choosing.offers(table), outcome[0] - 1, None))[1].deed()


def _handed_to(table: Table, origin: Origin, who: str) -> Origin:
    """The origin as it is for someone else who chooses. It names nothing on an NPC's sheet."""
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
    blocked = not as_seen_by(GM, partial(may_apply, table, origin, choice, who))
    times = min(MAX_PICKS, amount_of(table, origin, who, choice.times)) if isinstance(choice, Several) else 1
    plain = attrs.evolve(choice, when=()) if choice.when else choice
    frame = Choosing(origin if own else _handed_to(table, origin, who), plain, times, blocked=blocked)
    if times < 1 or frame.mark in table.stack or frame.is_idle(table):
        return None
    return partial(frame.begin, table)
