"""What a party does between two fights: it gives aid, and reloads (H3)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from fortune_engine import flavor as f
from fortune_engine.errors import IllegalMoveError
from fortune_engine.flavor.formulas import tree_of
from fortune_engine.flavor.references import parts
from fortune_engine.game.effects.presence import can_act
from fortune_engine.game.model.character import Character, counter_value
from fortune_engine.game.model.kit import Granted
from fortune_engine.game.model.moves import Move, Use
from fortune_engine.game.plans.referee import plan
from fortune_engine.game.play.machine import run
from fortune_engine.game.play.policies import Standing
from fortune_engine.game.stack.table import Table
from fortune_engine.odds.sensible.aiming import WORTHWHILE, aims
from fortune_engine.odds.sensible.battlefield import Battlefield
from fortune_engine.odds.sensible.look_ahead import do
from fortune_engine.odds.sensible.support import battlefield_of

# How often one thing that needs no cards is done for one person, such as loading a shell.
MOST_REPEATS = 20


class _Help(NamedTuple):
    """`key` is the way of helping and whom it helps."""

    free: bool
    gain: float
    key: tuple[str, str]
    move: Move


def tend(table: Table, policies: Standing, fresh: Mapping[str, Character]) -> None:
    """Make the most helpful move, with what is free first, until none is left.

    Args:
        table: Only the party is on it, and no encounter is running.
        policies: They answer decisions.
        fresh: The party's sheets before any fight.
    """
    done = Counter[tuple[str, str]]()
    while offers := [each for each in _offers(table, fresh) if done[each.key] < MOST_REPEATS]:
        best, before = max(offers, key=lambda each: each[:2]), table.envelope.rng
        try:
            deed = plan(table, best.move)
        except IllegalMoveError:
            done[best.key] = MOST_REPEATS
            continue
        deed()
        run(table, policies, generate=True, ask=False)
        done[best.key] += 1 if table.envelope.rng == before else MOST_REPEATS


def _offers(table: Table, fresh: Mapping[str, Character]) -> Iterator[_Help]:
    for me in [c for c in table.values() if can_act(table, c.id)]:
        field = battlefield_of(table, me.side)
        for each in aims(field, me, listing=True):
            if each.means.kind == "heal" and each.gain > WORTHWHILE:
                method = table.rules.find("healing", each.means.id)
                free = not (method.gear or method.cost)
                yield _Help(free, each.gain, (method.id, each.targets[0]), each.means.at(me.id, each.targets))
        for offer in table.kit(me.id).abilities:
            yield from _uses(field, me, offer, fresh)


def _uses(
    field: Battlefield, me: Character, offer: Granted[f.Ability], fresh: Mapping[str, Character]
) -> Iterator[_Help]:
    """What restores something is used unless it is a loss. A few more shots may seem to be worth nothing."""
    ability, table = offer.effect, field.table
    for other in [me] if ability.target == "nobody" else table.values():
        if ability.rating is None and _restores(table, offer, other, fresh.get(other.id, other)):
            move = Use(me.id, offer.ref.id, () if ability.target == "nobody" else (other.id,))
            gain = field.tried(partial(do, move=move), (me.id, other.id))
            if gain is not None and gain > -WORTHWHILE:
                yield _Help(not offer.price, gain, (offer.ref.id, other.id), move)


def _restores(table: Table, offer: Granted[f.Ability], now: Character, fresh: Character) -> bool:
    """A counter is restored only towards where it began, or the party would charge up for every fight."""
    for each in parts(offer.effect.then, f.Consequence):
        if isinstance(each, f.RestoreHealth | f.Refill | f.LiftCondition | f.Cleanse):
            return True
        if isinstance(each, f.MoveCounter):
            counter = table.rules._require("counter", each.counter, offer.source.flavor)[0].id
            lack = counter_value(fresh, counter) - counter_value(now, counter)
            if any(lack * change > 0 for change in tree_of(each.change).span):
                return True
    return False
