"""Ending conditions, and recharging abilities, when their time comes (K8)."""

from collections.abc import Callable, Iterable

from fortune_engine.flavor.effects import Situational
from fortune_engine.game.effects.bound_conditions import bearers
from fortune_engine.game.effects.conditions import announce_end, placed_statuses, statuses, with_statuses_at
from fortune_engine.game.effects.sheet_changes import refit
from fortune_engine.game.model.character import Spent, Status, all_spent, with_spent, with_statuses
from fortune_engine.game.model.occasion import Occasion
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.durations import Span, Until, ends_with

_Over = Callable[[int | None, Status], bool]


def _expire(table: Table, ids: Iterable[str], over: _Over, back: Callable[[int | Until], bool]) -> None:
    """All at once, since making a kit anew for each would take the square of their number."""
    changed = []
    for who in ids:
        character = table.characters[who]
        if not (table.index.kits[who].awaits or character.spent):
            continue
        ended = [(slot, status) for slot, status in placed_statuses(character) if over(slot, status)]
        for slot, status in ended:
            announce_end(table, who, slot, status)
        for slot in {slot for slot, _ in ended}:
            left = tuple(status for status in statuses(character, slot) if not over(slot, status))
            character = with_statuses_at(character, slot, left)
        if any(back(each.until) for each in all_spent(character)):
            character = with_spent(character, lambda each: None if back(each.until) else each)
        if character is not table[who]:
            changed.append(character)
    if changed:
        refit(table, *changed)


def _bound_to(table: Table, givers: set[str]) -> tuple[list[str], Callable[[Status], bool]]:
    """Those who have a condition that goes by the turns of these givers, and the test for such a one."""

    def theirs(status: Status) -> bool:
        return status.by_giver and status.giver in givers

    return [w for w in bearers(table) if any(theirs(s) for _, s in placed_statuses(table[w]))], theirs


def _own(status: Status) -> bool:
    return not status.by_giver


def _never(_: int | Until) -> bool:
    return False


def _count(
    table: Table, ids: list[str], counts: Callable[[Status], bool], back: Callable[[int | Until], bool]
) -> None:
    _expire(table, ids, lambda _, s: counts(s) and s.until == "turn-start", back)
    for who in ids:
        table.put(with_statuses(table[who], lambda s: s._lasting(s.turns and s.turns - counts(s))))


def count_turn(table: Table, who: str) -> None:
    """A turn begins. What has sat out its turns is back, and all that is timed has one less to see."""
    if "bound" in table.index.channels:
        _count(table, *_bound_to(table, {who}), _never)
    if table.index.kits[who].timed or table.characters[who].spent:
        _count(table, [who], _own, lambda until: until in (0, "turn-start"))
        table.put(
            with_spent(
                table[who], lambda s: Spent(s.id, s.until - 1, s.of) if isinstance(s.until, int) else s
            )
        )


def _is_over(status: Status) -> bool:
    return status.turns == 0 or status.until == "turn-end"


def _ends_with_own_turn(_: int | None, status: Status) -> bool:
    return _own(status) and _is_over(status)


def _is_back_at_turn_end(until: int | Until) -> bool:
    return until == "turn-end"


def close_turn(table: Table, ids: list[str]) -> None:
    """End what has seen its last turn."""
    if "bound" in table.index.channels:
        others, theirs = _bound_to(table, set(ids))
        _expire(table, others, lambda _, s: theirs(s) and _is_over(s), _never)
    _expire(table, ids, _ends_with_own_turn, _is_back_at_turn_end)


def wear_off(table: Table, ids: Iterable[str], span: Span = "encounter") -> None:
    """End all that does not outlast a span, however many turns it had to run."""
    _expire(
        table,
        list(ids),
        lambda _, status: status.turns is not None or ends_with(span, status.until),
        lambda until: ends_with(span, until),
    )


def would_wear_off(table: Table, who: str, span: Span) -> bool:
    ends = [*table.kit(who).awaits, *(each.until for each in table[who].spent)]
    return any(ends_with(span, until) for until in ends)


def reach(table: Table, ids: Iterable[str], until: Until) -> None:
    """End just what lasts until this."""
    _expire(table, ids, lambda _, status: status.until == until, lambda other: other == until)


def use_up(table: Table, who: str, until: Until, occasion: Occasion) -> None:
    """A hit is over, and with it whatever lasted through a hit of its kind."""
    if table.kit(who).awaits or table[who].spent:
        _expire(table, [who], _bearing(table, who, until, occasion), lambda other: other == until)


def met_by_check(table: Table, occasion: Occasion) -> tuple[str, ...]:
    """The ids of the conditions that a check will use up. One that sets in later is kept for the next."""
    met: tuple[str, ...] = ()
    for who in _parties(occasion):
        if "check" in table.kit(who).awaits:
            bears = _bearing(table, who, "check", occasion)
            met += tuple(status.id for slot, status in placed_statuses(table[who]) if bears(slot, status))
    return met


def end_check(table: Table, occasion: Occasion, met: tuple[str, ...]) -> None:
    def end(who: str) -> None:
        bears = _bearing(table, who, "check", occasion)
        _expire(
            table,
            [who],
            lambda slot, status: status.id in met and bears(slot, status),
            lambda until: until == "check" and who == occasion.who,
        )

    for who in _parties(occasion) if met else (occasion.who,):
        end(who)


def _parties(occasion: Occasion) -> tuple[str, ...]:
    return (occasion.who, *occasion.targets) if occasion.attack else (occasion.who,)


def _bearing(table: Table, who: str, until: Until, occasion: Occasion) -> _Over:
    """A condition that is for some situations, or on a weapon, is used up only where it counts."""
    acts = who == occasion.who
    # What helps to soak a hit bears on that hit.
    tags = (*occasion.tags, "soak") if until in ("hit", "hurt") else occasion.tags
    idle = {item.slot for item in table.kit(who).weapons if acts and item.slot not in (None, occasion.slot)}

    def bears(slot: int | None, status: Status) -> bool:
        if status.until != until or slot in idle:
            return False
        against = status.homebrew.bonus.against if status.homebrew and status.homebrew.bonus else ()
        if against and set(against).isdisjoint(occasion.others(who)):
            return False
        condition = table.rules._held("condition", status.entry)
        effects = [each for each in (condition.effects if condition else ()) if isinstance(each, Situational)]
        if until != "check":
            return not effects or any(each._involves(tags) for each in effects)
        own = [
            each
            for each in effects
            if (getattr(each, "reach", "self") not in ("opponent", "attacker")) == acts
        ]
        return any(each._involves(tags) for each in own) if effects else acts

    return bears
