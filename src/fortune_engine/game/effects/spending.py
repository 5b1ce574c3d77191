"""Earning, affording and paying: fortune, Luck, uses and counters."""

from collections.abc import Callable
from typing import NamedTuple

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import FortuneChanged, Hurt, LuckChanged
from fortune_engine.events.of_fortune import Cause
from fortune_engine.flavor.abilities import Ability
from fortune_engine.flavor.content import Condition, Counter
from fortune_engine.flavor.costs import Cost, priced
from fortune_engine.flavor.formulas import Number
from fortune_engine.game.effects.conditions import add_condition, lift_condition, status_of
from fortune_engine.game.effects.counters import counter_room, move_counter
from fortune_engine.game.effects.effect_context import Sight, Unknowable
from fortune_engine.game.effects.item_uses import change_uses
from fortune_engine.game.effects.recent_history import note_price
from fortune_engine.game.effects.stat_changes import modified
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import GM, Status, counter_value, with_numbers
from fortune_engine.game.model.kit import Granted, Offered, ref_of
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.asker import as_seen_by
from fortune_engine.game.stack.questions import Offer
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.fortune import Fortune, Pool, check_fortune, pay_fortune
from fortune_engine.mechanics.luck import Luck, burn_luck, check_burn, check_luck_points, spend_luck
from fortune_engine.mechanics.names import Ref, bare
from fortune_engine.mechanics.price import MEASURED, Price, cannot_afford
from fortune_engine.mechanics.wording import singular


class Reason(NamedTuple):
    """Why fortune or Luck moves, as the events give it: a word for programs, and in English."""

    cause: Cause
    words: str
    about: Ref | None = None


def paying_for(content: Ref) -> Reason:
    return Reason("price", content.name, content)


def set_fortune(table: Table, who: str, pool: Pool, fortune: Fortune, reason: Reason) -> None:
    """Store a character's fortune, in which one pool has moved."""
    character = table[who]
    if fortune is not character.fortune:
        table.put(with_numbers(character, fortune=fortune))
    # Only the event reads the pool. Exact odds make no events, and may have left the pool out.
    if table.envelope.events is not None:
        points = fortune._held(pool)
        table.tell(
            FortuneChanged,
            table.ref(who),
            pool,
            points - character.fortune._held(pool),
            points,
            reason.words,
            reason.cause,
            reason.about,
        )


def change_fortune(table: Table, who: str, pool: Pool, change: int, reason: Reason) -> None:
    set_fortune(table, who, pool, table[who].fortune._plus(pool, change), reason)


def luck_of(table: Table, who: str) -> Luck:
    luck = table[who].luck
    if luck is None:
        raise IllegalMoveError(say("{who} has no Luck score.", who=table.ref(who)), code="no-luck")
    return luck


def set_luck(table: Table, who: str, luck: Luck, reason: Reason) -> None:
    old = luck_of(table, who)
    table.put(with_numbers(table[who], luck=luck))
    change, burned = luck.points - old.points, old.score - luck.score
    table.tell(
        LuckChanged,
        table.ref(who),
        change,
        burned,
        luck.points,
        luck.score,
        reason.words,
        reason.cause,
        reason.about,
    )


class Bill(NamedTuple):
    """A price that its payer can afford. If it is `short`, a secret made the true one too dear (S2)."""

    table: Table
    payer: str
    price: Price
    slot: int | None
    flavor: str
    short: bool = False
    quoted: Price | None = None

    @property
    def shown(self) -> Price:
        """The price as its payer's seat knows it."""
        return self.price if self.quoted is None else self.quoted

    def pay(self, reason: Reason) -> None:
        table, payer, price, slot, flavor = self[:5]
        if "paid" in table.rules._lookup.facts and table.stack:
            note_price(table, payer, price)
        if price.good:
            set_fortune(table, payer, "good", pay_fortune(table[payer].fortune, "good", price.good), reason)
            if "fortune-spent" in table.index.channels:
                bought = bare(reason.about.id) if reason.about else reason.cause
                fire(table, "fortune-spent", payer, Occasion(payer, (bought,), amount=price.good))
        if price.bad:
            set_fortune(table, payer, "bad", pay_fortune(table[payer].fortune, "bad", price.bad), reason)
        if price.luck_points:
            set_luck(table, payer, spend_luck(luck_of(table, payer), points=price.luck_points), reason)
        if price.burn:
            set_luck(table, payer, burn_luck(luck_of(table, payer), price.burn), reason)
        if price.uses and slot is not None:
            change_uses(table, payer, slot, -price.uses)
        if price.health:
            table.put(attrs.evolve(table[payer], health=table[payer].health - price.health))
            table.tell(Hurt, table.ref(payer), price.health, table[payer].health, True)
        for name, change in ((price.counter, -price.amount), (price.raises, price.by)):
            if name and (counter := table.rules._meant(Counter, name, flavor)):
                by = Occasion(payer, cause=(bare(reason.about.id),) if reason.about else ())
                move_counter(table, payer, counter, change, by, price=True)
        if price.ends and (condition := table.rules._meant(Condition, price.ends, flavor)):
            lift_condition(table, payer, None, condition.id)
        if price.condition and (condition := table.rules._meant(Condition, price.condition, flavor)):
            add_condition(table, payer, None, Status(condition.id))

    def buys(self, label: str, reason: Reason, deed: Deed) -> Offer:
        """Paying and its effect are one step."""

        def pay_and_do() -> None:
            self.pay(reason)
            deed()

        return Offer(label, self.shown, pay_and_do)


def price_in(cost: Cost, sight: Sight) -> Price:
    """What a cost comes to. A number that reads a secret counts as the least that it may be."""

    def number(formula: Number) -> int:
        try:
            return formula.number(sight)
        except Unknowable:
            return formula.tree.span[0]

    return cost._worked_out(number) if cost._numbers else cost._least


def price_of(table: Table, who: str, offer: Granted[Offered], occasion: Occasion | None = None) -> Price:
    """What an ability or a reaction costs on an occasion, or with no target."""
    price = price_in(offer.price, Sight(table, who, offer.source, occasion or Occasion(who)))
    # The occasion of a reaction is someone else's action, whose tags say nothing of the reaction.
    own = occasion.tags if occasion and isinstance(offer.effect, Ability) else ()
    return adjusted(table, who, price, offer.cause + own, offer.source.slot)


def adjusted(table: Table, who: str, price: Price, tags: tuple[str, ...], slot: int | None) -> Price:
    """The stat `cost` changes each number in a price."""
    if "cost" not in table.index.channels:
        return price
    parts, occasion = attrs.asdict(price), Occasion(who, tags, slot=slot)
    due = {name: modified(table, "cost", who, occasion, parts[name]) for name in MEASURED if parts[name]}
    return priced(parts | due)


def bill(table: Table, payer: str, price: Price, slot: int | None = None, flavor: str = "") -> Bill:
    """Refuse a price that cannot be paid. `slot` is the item that pays, and `flavor` owns the counter."""
    character, who = table[payer], table.ref(payer)
    if price.good:
        check_fortune(character.fortune, "good", price.good, who)
    if price.bad:
        check_fortune(character.fortune, "bad", price.bad, who)
    if price.luck_points:
        check_luck_points(luck_of(table, payer), price.luck_points, who)
    if price.burn:
        check_burn(luck_of(table, payer), price.burn, who)
    if (
        price.uses
        and slot is not None
        and (item := character.gear[slot]).uses is not None
        and item.uses < price.uses
    ):
        whose = say("{who}'s {item}", who=who, item=ref_of(table.rules, "gear", item.gear))
        raise cannot_afford(
            whose,
            say("{held} use left" if item.uses == 1 else "{held} uses left", held=item.uses),
            price.uses,
        )
    if price.counter:
        counter = table.rules._meant(Counter, price.counter, flavor)
        if counter and (value := counter_value(character, counter.id)) < price.amount:
            points = Ref(counter.id, singular(counter.name, value))
            raise cannot_afford(who, say("{held} {counter}", held=value, counter=points), price.amount)
    if price.health or price.raises or price.condition or price.ends:
        _check_bearable(table, payer, price, flavor)
    return Bill(table, payer, price, slot, flavor)


def _check_bearable(table: Table, payer: str, price: Price, flavor: str) -> None:
    def refused(words: str, **more: object) -> IllegalMoveError:
        return IllegalMoveError(say(words, who=table.ref(payer), **more), code="cannot-afford")

    character = table[payer]
    if price.health and character.health <= price.health:
        words = "{who} has {held} health, and must have some left after paying {needs}."
        raise refused(words, held=character.health, needs=price.health)
    counter = table.rules._meant(Counter, price.raises, flavor) if price.raises else None
    if counter and (room := counter_room(table, payer, counter, price.by)) < price.by:
        words = "{who} has room for {room} more {counter}, and that takes {needs}."
        raise refused(words, room=room, counter=counter._ref, needs=price.by)
    for name, needed, words in (
        (price.condition, False, "{who} has {condition} already, and that is the price."),
        (price.ends, True, "{who} must have {condition} to give up."),
    ):
        condition = table.rules._meant(Condition, name, flavor) if name else None
        if condition and bool(status_of(character, None, condition.id)) != needed:
            raise refused(words, condition=condition._ref)


def bill_for(
    table: Table, payer: str, cost: Cost, work_out: Callable[[], Price], slot: int | None, flavor: str
) -> Bill:
    """A cost that reads a secret is allowed if its least value can be paid, and then paid in full (S2)."""
    if not cost._numbers:
        return bill(table, payer, work_out(), slot, flavor)
    known = bill(table, payer, as_seen_by(table[payer].controller, work_out), slot, flavor)
    try:
        return bill(table, payer, as_seen_by(GM, work_out), slot, flavor)._replace(quoted=known.price)
    except IllegalMoveError:
        return known._replace(short=True)
