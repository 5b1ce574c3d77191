"""Earning, affording and paying: fortune, Luck, uses and counters."""

from typing import Any, NamedTuple

import attrs

from fortune_engine.errors import IllegalMoveError, say
from fortune_engine.events import FortuneChanged, LuckChanged
from fortune_engine.events.of_fortune import Cause
from fortune_engine.flavor.content import Counter
from fortune_engine.game.effects.adjustments import modified
from fortune_engine.game.effects.counters import move_counter
from fortune_engine.game.effects.uses import change_uses
from fortune_engine.game.model.character import counter_value, with_numbers
from fortune_engine.game.model.kit import Granted, Offered, ref_of
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.questions import Offer
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.fortune import Fortune, Pool, check_fortune, pay_fortune
from fortune_engine.mechanics.limits import MAX_NUMBER
from fortune_engine.mechanics.luck import Luck, burn_luck, check_burn, check_luck_points, spend_luck
from fortune_engine.mechanics.names import Ref
from fortune_engine.mechanics.price import FREE, Price, cannot_afford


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
    # Only the telling reads the pool, and exact odds, which tell nothing, may have left it out.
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
    table.put(attrs.evolve(table[who], luck=luck))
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
    """A price that its payer can afford."""

    table: Table
    payer: str
    price: Price
    slot: int | None
    counter: Counter | None

    def pay(self, reason: Reason) -> None:
        table, payer, price, slot, counter = self
        if price.good:
            set_fortune(table, payer, "good", pay_fortune(table[payer].fortune, "good", price.good), reason)
        if price.bad:
            set_fortune(table, payer, "bad", pay_fortune(table[payer].fortune, "bad", price.bad), reason)
        if price.luck_points:
            set_luck(table, payer, spend_luck(luck_of(table, payer), points=price.luck_points), reason)
        if price.burn:
            set_luck(table, payer, burn_luck(luck_of(table, payer), price.burn), reason)
        if price.uses and slot is not None:
            change_uses(table, payer, slot, -price.uses)
        if counter:
            move_counter(table, payer, counter, -price.amount)

    def buys(self, label: str, reason: Reason, deed: Deed) -> Offer:
        """Paying and its effect are one step."""

        def pay_and_do() -> None:
            self.pay(reason)
            deed()

        return Offer(label, self.price, pay_and_do)


def price_of(table: Table, who: str, offer: Granted[Offered]) -> Price:
    """The stat `cost` changes each thing that it costs."""
    price, occasion = offer.price, Occasion(who, offer.cause, slot=offer.source.slot)
    if "cost" not in table.index.channels:
        return price
    asked = {name: n for name, n in attrs.asdict(price).items() if isinstance(n, int) and n}
    due: dict[str, Any] = {
        name: max(0, min(MAX_NUMBER, modified(table, "cost", who, occasion, n))) for name, n in asked.items()
    }
    if not price.counter or not due["amount"]:
        due |= {"counter": None, "amount": FREE.amount}
    return attrs.evolve(price, **due)


def bill(table: Table, payer: str, price: Price, slot: int | None = None, flavor: str = "") -> Bill:
    """Refuse a price that cannot be paid. `slot` is the item that pays, and `flavor` owns the counter."""
    character, who, counter = table[payer], table.ref(payer), None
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
            raise cannot_afford(who, say("{held} {counter}", held=value, counter=counter._ref), price.amount)
    return Bill(table, payer, price, slot, counter)
