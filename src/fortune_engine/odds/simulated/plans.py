"""A side's plan: standing orders that come before what each turn seems to call for."""

from collections.abc import Sequence

import attrs

from fortune_engine.flavor.core import UNARMED
from fortune_engine.game.effects.presence import opponents
from fortune_engine.game.model.moves import Move
from fortune_engine.game.play.game import Game
from fortune_engine.game.play.policies import name_of
from fortune_engine.game.stack.table import Deed, Table
from fortune_engine.mechanics.wording import listed
from fortune_engine.odds.sensible.aiming import Aimed
from fortune_engine.odds.sensible.openings import as_before
from fortune_engine.odds.sensible.turn import aims_in_order, beats_passing, moves_in_order, unforeseen_aims
from fortune_engine.odds.tactics import OwnTactics, Tactics


@attrs.frozen
class Focus:
    """All go for these foes first. They are alike, and `name` is what they are called."""

    foes: frozenset[str]
    name: str

    def applied(self, table: Table, who: str, ordered: list[Aimed]) -> list[Aimed]:
        """Whoever would do something to another foe does it to these, or attacks them at any cost.

        A hex that cannot be aimed at these keeps its target.
        """
        place = next((n for n, each in enumerate(ordered) if each.means.takes_turn), None)
        if place is None or not _goes_for_a_foe(table, who, ordered[place]):
            return ordered
        means = ordered[place].means
        aimed = [each for each in ordered[place:] if self.foes.intersection(each.targets)]
        if not means.attacks and all(each.means != means for each in aimed):
            return ordered
        alike = (each for each in aimed if each.means.attacks or each.means == means)
        at_them = [each._replace(gain=1.0) for each in alike if not each.idle]
        return [*ordered[:place], *at_them, *ordered[place:]]

    def __str__(self) -> str:
        return f"all go for {self.name} first"


def _goes_for_a_foe(table: Table, who: str, aimed: Aimed) -> bool:
    return bool(aimed.targets) and table[aimed.targets[0]].side != table[who].side


@attrs.frozen
class Spread:
    """All go for whoever is least hurt, which pays where the fallen are soon back on their feet."""

    def applied(self, table: Table, who: str, ordered: list[Aimed]) -> list[Aimed]:
        left = {foe.id: _unhurt(table, [foe.id]) for foe in opponents(table, who)}
        most = max(left.values(), default=0)
        return Focus(frozenset(foe for foe in left if left[foe] == most), "").applied(table, who, ordered)

    def __str__(self) -> str:
        return "all go for whoever is least hurt"


@attrs.frozen
class Habit:
    """These fighters use one ability or weapon whenever they can. With no `means`, they only attack.

    That is with a weapon, if they can, since an ability that attacks may have a price that comes later.
    If no attack is safe, they attack all the same.
    An ability that is `only_on` some foes is for those alone, whomever the side goes for.
    """

    fighters: frozenset[str]
    name: str
    means: str | None = None
    means_name: str = ""
    only_on: Focus | None = None

    def applied(self, table: Table, who: str, ordered: list[Aimed]) -> list[Aimed]:
        if who not in self.fighters:
            return ordered
        free = [e for e in ordered if not e.means.takes_turn and beats_passing(e)]
        if self.means is None:
            at_any_cost = (e for e in ordered if e.means.attacks and _goes_for_a_foe(table, who, e))
            attacks = [e for e in ordered if e.safe_attack] or [e._replace(gain=1.0) for e in at_any_cost]
            armed = [e for e in attacks if e.means.kind == "attack" and e.means.id != UNARMED]
            return [*free, *(armed or attacks)] or ordered
        aimed = [e for e in ordered if e.means.id == self.means] or unforeseen_aims(table, who, self.means)
        aimed = [e for e in aimed if not self.only_on or self.only_on.foes.intersection(e.targets)]
        # Where it seems to bring nothing, it goes to whoever would have been attacked, or is most hurt.
        usual = next((e.targets for e in ordered if e.safe_attack), ())
        aimed.sort(key=lambda e: (-round(e.gain, 9), e.targets != usual, _unhurt(table, e.targets[:1])))
        wanted = [e._replace(gain=1.0) for e in aimed if not e.idle]
        return [*free, *wanted, *ordered]

    def __str__(self) -> str:
        s = "" if len(self.fighters) > 1 else "s"
        on = f" on {self.only_on.name}" if self.only_on else ""
        does = f"use{s} {self.means_name}{on} whenever possible" if self.means else f"only attack{s}"
        return f"{self.name} {does}"


def _unhurt(table: Table, ids: Sequence[str]) -> float:
    """The shares of their health that they have left, added up."""
    return sum(table[who].health / table[who].max_health for who in ids)


Order = Focus | Spread | Habit


@attrs.frozen
class Plan:
    """How one side fights. `str` gives it in words."""

    side: str
    orders: tuple[Order, ...] = ()

    def move(self, table: Table, who: str, heeded: set[Order] | None = None) -> tuple[Move, Deed]:
        """The sensible move under these orders, and its deed. `heeded` gains each order that changes it."""
        ordered = as_before(aims_in_order, table, who)
        # A focus aims the habits before it, so one that has foes of its own comes after.
        for order in sorted(self.orders, key=lambda each: isinstance(each, Habit) and bool(each.only_on)):
            before, ordered = ordered, order.applied(table, who, ordered)
            if heeded is not None and order not in heeded and _turn_of(before) != _turn_of(ordered):
                heeded.add(order)
        return next(moves_in_order(table, who, ordered))

    def __str__(self) -> str:
        return "; ".join(map(str, self.orders)) or "each takes the turn as it comes"


def _turn_of(ordered: list[Aimed]) -> list[object]:
    """What would be done with the turn, if all of it were legal."""
    found: list[object] = []
    for each in filter(beats_passing, ordered):
        found += [] if each.deed in found else [each.deed]
        if each.means.takes_turn:
            break
    return found


@attrs.frozen
class Following(OwnTactics):
    """Tactics: each side follows its plan, and one that has none plays as `otherwise` says."""

    plans: tuple[Plan, ...]
    otherwise: Tactics
    heeded: set[Order] | None = attrs.field(default=None, eq=False, repr=False)

    def __call__(self, game: Game, who: str) -> Move | Sequence[Move]:
        found = self._move(Table(game.rules, game._state), who)
        return found[0] if found else self.otherwise(game, who)

    def deed(self, table: Table, who: str) -> Deed | None:
        found = self._move(table, who)
        return found[1] if found else None

    def _move(self, table: Table, who: str) -> tuple[Move, Deed] | None:
        plan = next((each for each in self.plans if each.side == table[who].side), None)
        return plan.move(table, who, self.heeded) if plan else None

    def __repr__(self) -> str:
        return name_of(self.otherwise)


def called(names: Sequence[str]) -> str:
    """A few fighters who are alike, in words."""
    return listed(names) if len(names) < 3 else f"{names[0]} and the {len(names) - 1} others of that kind"
