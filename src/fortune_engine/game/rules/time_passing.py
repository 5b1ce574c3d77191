"""What a rest, a new game session and the end of an encounter or a scene bring to an end (K8)."""

from collections.abc import Container, Iterable, Sequence
from functools import partial

from fortune_engine.flavor.action_consequences import Dismiss
from fortune_engine.game.effects.consequence_targets import plan_consequence
from fortune_engine.game.effects.expiry import reach, wear_off, would_wear_off
from fortune_engine.game.effects.trigger_firing import Origin, fire_for_all, is_heard
from fortune_engine.game.model.character import Character
from fortune_engine.game.rules.joining_and_leaving import leave
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.durations import Span, ends_with
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as


def leaves_with(span: Span, character: Character) -> bool:
    """Whether a summons goes. One who came for an encounter that has not begun waits for it."""
    until = character.summoned_until if character.summoned else None
    return span == until if until == "encounter" else ends_with(span, until)


def _going(table: Table, span: Span, summoners: Container[str]) -> tuple[str, ...]:
    theirs = (c for c in table.values() if c.called_by_clock or c.summoner in summoners)
    return tuple(c.id for c in theirs if leaves_with(span, c))


@saved_as("dismissing")
@inner_value
class Dismissing(Frame):
    """Summons whose time is up. They go last in the move, when nothing else can still concern them."""

    targets: tuple[str, ...]

    def run(self, table: Table) -> None:
        leave(table, {who for who in self.targets if who in table})


def _dismiss(table: Table, going: tuple[str, ...]) -> None:
    if going:
        table.stack.insert(1, Dismissing(going))


@plan_consequence.register
def _send_away(_: Dismiss, table: Table, origin: Origin, who: str) -> Deed | None:
    return partial(_dismiss, table, (who,)) if table[who].summoner else None


def rest_matters_to(table: Table, ids: Iterable[str]) -> list[str]:
    """Those for whom a rest would change something, even if it healed nothing."""
    summoners = {c.summoner for c in table.values() if leaves_with("rest", c)}
    return [
        w for w in ids if would_wear_off(table, w, "rest") or is_heard(table, "rest", w) or w in summoners
    ]


def pass_rest(table: Table, ids: Sequence[str]) -> None:
    fire_for_all(table, "rest", ids)
    wear_off(table, ids, "rest")
    _dismiss(table, _going(table, "rest", set(ids)))


def pass_session(table: Table) -> None:
    """An unfinished fight carries on, with all but what was to last until this very moment."""
    if table.encounter:
        reach(table, table, "session")
    else:
        wear_off(table, table, "session")
        _dismiss(table, _going(table, "session", table))
