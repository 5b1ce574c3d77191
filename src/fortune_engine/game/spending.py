"""Earning, affording and paying: fortune, Luck, uses and counters."""

from itertools import islice
from typing import NamedTuple

from fortune_engine.errors import IllegalMoveError
from fortune_engine.flavor.content import Counter
from fortune_engine.game.character import GM, Seat
from fortune_engine.game.conditions import change_uses, counter_value, move_counter
from fortune_engine.game.events import FortuneChanged, LuckChanged
from fortune_engine.game.frames import Choice, Offer
from fortune_engine.game.kit import ref_of
from fortune_engine.game.moves import Answer, Redraw, Soak
from fortune_engine.game.table import Deed, Table
from fortune_engine.mechanics.fortune import Pool
from fortune_engine.mechanics.luck import Luck, burn_luck, spend_luck
from fortune_engine.mechanics.names import counted
from fortune_engine.mechanics.price import Price
from fortune_engine.mechanics.values import changed, quick

ONE_GOOD, ONE_BAD, ONE_LUCK_POINT, ONE_USE = Price(good=1), Price(bad=1), Price(luck_points=1), Price(uses=1)
_POOLS_LISTED = 10


def change_fortune(table: Table, who: str, pool: Pool, change: int, reason: str) -> None:
    character = table[who]
    fortune = character.fortune._plus(pool, change)
    if fortune is not character.fortune:
        table[who] = changed(character, fortune=fortune)
    if table.events is not None:
        table.events.append(
            quick(FortuneChanged)(table.ref(who), pool, change, getattr(fortune, pool), reason)
        )


def luck_of(table: Table, who: str) -> Luck:
    luck = table[who].luck
    if luck is None:
        raise IllegalMoveError(
            f"{table.ref(who)} has no Luck. Only a PC made with luck= does.", code="no-luck"
        )
    return luck


def set_luck(table: Table, who: str, luck: Luck, reason: str) -> None:
    old = luck_of(table, who)
    table.put(changed(table[who], luck=luck))
    change, burned = luck.points - old.points, old.score - luck.score
    table.tell(LuckChanged, table.ref(who), change, burned, luck.points, luck.score, reason)


class Bill(NamedTuple):
    """A price that its payer can afford."""

    table: Table
    payer: str
    price: Price
    slot: int | None
    counter: Counter | None

    def pay(self, reason: str) -> None:
        table, payer, price, slot, counter = self
        if price.good:
            change_fortune(table, payer, "good", -price.good, reason)
        if price.bad:
            change_fortune(table, payer, "bad", -price.bad, reason)
        if price.luck_points:
            set_luck(table, payer, spend_luck(luck_of(table, payer), points=price.luck_points), reason)
        if price.burn:
            set_luck(table, payer, burn_luck(luck_of(table, payer), price.burn), reason)
        if price.uses and slot is not None:
            change_uses(table, payer, slot, -price.uses)
        if counter:
            move_counter(table, payer, counter, -price.amount)

    def buys(self, label: str, reason: str, deed: Deed) -> Offer:
        """Paying and its effect are one step."""

        def pay_and_do() -> None:
            self.pay(reason)
            deed()

        return Offer(label, self.price, pay_and_do)


def _short(whose: object, has: str, needs: int) -> IllegalMoveError:
    return IllegalMoveError(f"{whose} has {has}, and that costs {needs}.", code="cannot-afford")


def bill(table: Table, payer: str, price: Price, slot: int | None = None, flavor: str = "") -> Bill:
    """Refuse a price that cannot be paid. `slot` is the item that pays, and `flavor` owns the counter."""
    character, counter = table[payer], None
    if price.good and character.fortune.good < price.good:
        raise _short(character.name, f"{character.fortune.good} good fortune", price.good)
    if price.bad and character.fortune.bad < price.bad:
        raise _short(character.name, f"{character.fortune.bad} bad fortune", price.bad)
    if price.luck_points and (points := luck_of(table, payer).points) < price.luck_points:
        raise _short(character.name, counted(points, "Luck Point"), price.luck_points)
    if price.burn and luck_of(table, payer).score == 0:
        raise _short(character.name, "no Luck left to burn", price.burn)
    if (
        price.uses
        and slot is not None
        and (item := character.gear[slot]).uses is not None
        and item.uses < price.uses
    ):
        whose = f"{character.name}'s {ref_of(table.rules, 'gear', item.gear)}"
        raise _short(whose, f"{counted(item.uses, 'use')} left", price.uses)
    if price.counter:
        counter = table.rules._meant(Counter, price.counter, flavor)
        if counter and (value := counter_value(character, counter.id)) < price.amount:
            raise _short(character.name, f"{value} {counter.name}", price.amount)
    return Bill(table, payer, price, slot, counter)


def _fullest(table: Table) -> str | None:
    """The PC with the most bad fortune, if any has some."""
    payer, most = None, 0
    for character in table.values():
        if not character.npc and character.fortune.bad > most:
            payer, most = character.id, character.fortune.bad
    return payer


def fortune_answers(table: Table, choice: Choice, who: str, answer: Redraw | Soak) -> list[Answer]:
    """The answer, unless every pool that could pay for it is empty."""
    # Looking at a pool that the policy never spends would keep it in the solver's states.
    if table.heeds is not None and not table.heeds(choice.seat(table), type(answer)):
        return []
    character = table[who]
    return [answer] if (_fullest(table) if character.npc else character.fortune.good) else []


def other_payers(table: Table, who: str, answer: Answer) -> list[Answer]:
    """For an NPC, the same answer from the other pools. One that is not listed can still be named."""
    if not isinstance(answer, Redraw | Soak) or not table[who].npc:
        return []
    fullest = _fullest(table)
    others = (c.id for c in table.values() if not c.npc and c.fortune.bad and c.id != fullest)
    return [type(answer)(payer=payer) for payer in islice(others, _POOLS_LISTED - 1)]


def fortune_offer(table: Table, who: str, seat: Seat, answer: Redraw | Soak, deed: Deed) -> Offer:
    """F3, F4: a PC pays from their own good fortune, and the GM for an NPC from any PC's bad."""
    label = type(answer).__name__
    payer = answer.payer and table.find(answer.payer)
    if not table[who].npc:
        if payer not in (None, who):
            raise IllegalMoveError(
                f"Only {table.ref(who)}'s own good fortune can pay for that.", code="not-on-offer"
            )
        return bill(table, who, ONE_GOOD).buys(label, label.lower(), deed)
    if seat is not GM:
        raise IllegalMoveError("Bad fortune is the GM's to spend.", code="not-on-offer")
    payer = payer or _fullest(table)
    if payer is None:
        raise IllegalMoveError("No PC has any bad fortune for the GM to spend.", code="cannot-afford")
    reason = f"the GM's {label.lower()} for {table.ref(who)}"
    return bill(table, payer, ONE_BAD).buys(f"{label}, at {table.ref(payer)}'s cost", reason, deed)
