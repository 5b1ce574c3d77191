"""Wounds and death, and the Luck that can be burned against them (K5, L10)."""

from collections.abc import Sequence
from typing import Any

import attrs

from fortune_engine.events import DeathCheated, Died, Incapacitated, Returned, WoundIgnored
from fortune_engine.flavor.content import Condition
from fortune_engine.game.effects.about_to_happen import Impending
from fortune_engine.game.effects.conditions import add_condition, resistance, status_of
from fortune_engine.game.effects.presence import absence
from fortune_engine.game.effects.spending import Reason, bill
from fortune_engine.game.effects.trigger_firing import fire
from fortune_engine.game.model.character import GM, Seat, Status
from fortune_engine.game.model.kit import ref_of
from fortune_engine.game.model.moves import Answer, CheatDeath, IgnoreWound, PermitCheatDeath
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.rules.luck_options import refuse
from fortune_engine.game.stack.questions import Choice, Offer
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.luck import BURN_DEATH, BURN_WOUND
from fortune_engine.mechanics.price import FREE, Price
from fortune_engine.mechanics.saved import saved_as


@inner_value
class _Wound(Choice):
    kind = "wound"
    accept_label = "Suffer it"

    who: str

    @property
    def about(self) -> str:
        return self.who

    def ignore(self, table: Table) -> None:
        raise NotImplementedError

    def candidates(self, table: Table) -> Sequence[Answer]:
        return [IgnoreWound()] if table[self.who].luck else ()

    def offer(self, table: Table, answer: Answer) -> Offer:
        if not isinstance(answer, IgnoreWound):
            raise self.misfit(table, answer)

        def deed() -> None:
            self.ignore(table)
            table.tell(WoundIgnored, table.ref(self.who))

        return bill(table, self.who, Price(burn=BURN_WOUND)).buys(
            "Ignore the wound", Reason("ignore-wound", "ignore a wound"), deed
        )


@saved_as("falling")
@inner_value
class Falling(_Wound):
    """Health has reached 0."""

    occasion: Occasion

    def prompt(self, table: Table) -> str:
        return f"{table.ref(self.who)} is at 0 health, and about to fall."

    def ignore(self, table: Table) -> None:
        table.put(attrs.evolve(table[self.who], ignoring_wound=True))

    def run(self, table: Table) -> None:
        table.tell(Incapacitated, table.ref(self.who))
        if self.occasion.who != self.who:
            fire(table, "felled", self.occasion.who, self.occasion)
        fire(table, "down", self.who, self.occasion)


@saved_as("wounding")
@inner_value
class Wounding(_Wound):
    """A condition that its flavor marks as a wound is about to land."""

    status: Status

    def prompt(self, table: Table) -> str:
        return f"{table.ref(self.who)} suffers a wound: {ref_of(table.rules, 'condition', self.status.id)}."

    def details(self, table: Table) -> dict[str, Any]:
        return {"source": ref_of(table.rules, "condition", self.status.id)}

    def ignore(self, table: Table) -> None:
        add_condition(table, self.who, None, attrs.evolve(self.status, ignored=True))

    def run(self, table: Table) -> None:
        add_condition(table, self.who, None, self.status)


def inflict(
    table: Table,
    who: str,
    slot: int | None,
    condition: Condition,
    status: Status,
    given: Occasion | None = None,
) -> None:
    old = status_of(table[who], slot, condition.id)
    if condition.wound and (old is None or old.ignored):
        table.stack.append(Wounding(who, status))
    else:
        add_condition(table, who, slot, status, given)


@saved_as("afflicting")
@inner_value
class Afflicting(Impending):
    """A condition that an effect is about to give. The amount is its turns, or 1 if it is not timed."""

    status: Status
    slot: int | None

    def turned_to(self, who: str) -> "Afflicting":
        return super().turned_to(who) if self.slot is None else self

    def land(self, table: Table) -> None:
        who, condition = self.recipient, table.rules._held("condition", self.status.id)
        if self.amount < 1 or not isinstance(condition, Condition) or absence(table, who):
            return
        if resisted := resistance(table, who, condition, self.occasion):
            resisted()
        elif self.slot is None or self.slot < len(table[who].gear):
            status = self.status._lasting(self.status.turns and self.amount)
            if table.onlooker:
                table.onlooker.note_gift(self.occasion.who, self.occasion.cause, who, condition.id)
            inflict(table, who, self.slot, condition, status, self.occasion)


@saved_as("slaying")
@inner_value
class Slaying(Impending):
    def land(self, table: Table) -> None:
        if self.amount > 0 and not absence(table, self.recipient):
            table.stack.append(Dying(self.recipient, table.house.cheat_death))


@saved_as("dying")
@inner_value
class Dying(Choice):
    """Until cheating is `permitted` the choice is the GM's, and then the player's."""

    kind = "death"
    accept_label = "Let death come"

    who: str
    permitted: bool

    @property
    def about(self) -> str:
        return self.who

    def seat(self, table: Table) -> Seat:
        return table[self.who].own_controller if self.permitted else GM

    def prompt(self, table: Table) -> str:
        return f"{table.ref(self.who)} is about to die."

    def candidates(self, table: Table) -> Sequence[Answer]:
        return [CheatDeath() if self.permitted else PermitCheatDeath()] if table[self.who].luck else ()

    def offer(self, table: Table, answer: Answer) -> Offer:
        if not isinstance(answer, CheatDeath | PermitCheatDeath):
            raise self.misfit(table, answer)
        due = bill(table, self.who, Price(burn=BURN_DEATH))
        if isinstance(answer, CheatDeath) != self.permitted:
            raise refuse("That is permitted already." if self.permitted else "The GM must first permit it.")
        if not self.permitted:
            return Offer("Permit cheating death", FREE, lambda: table.stack.append(Dying(self.who, True)))
        return due.buys("Cheat death", Reason("cheat-death", "cheat death"), lambda: self._cheat(table))

    def _cheat(self, table: Table) -> None:
        table.put(attrs.evolve(table[self.who], health=0, ignoring_wound=False, fled=False, away=True))
        table.tell(DeathCheated, table.ref(self.who))
        if table.encounter is None:
            come_back(table, self.who)

    def run(self, table: Table) -> None:
        die(table, self.who)


def die(table: Table, who: str) -> None:
    table.put(attrs.evolve(table[who], health=0, ignoring_wound=False, away=False, fled=False, dead=True))
    table.tell(Died, table.ref(who))
    fire(table, "death", who)


def come_back(table: Table, who: str) -> None:
    table.put(attrs.evolve(table[who], away=False))
    table.tell(Returned, table.ref(who))
