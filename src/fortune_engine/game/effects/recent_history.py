"""What happened to each fighter lately. Only what a formula reads is kept, so that more states are equal."""

import attrs

from fortune_engine.flavor.formulas.facts import last_round_asked
from fortune_engine.flavor.moments import Moment
from fortune_engine.game.stack.table import Table
from fortune_engine.mechanics.names import bare
from fortune_engine.mechanics.price import MEASURED, OF_A_COUNTER, Price

LAST_PICKED = "last picked"


def remember(table: Table, who: str, moment: Moment, tags: tuple[str, ...]) -> None:
    if not table.encounter:
        return
    history = set(table[who].history)
    for span, what in table.rules._lookup.remembered[moment]:
        if what.partition(" ")[2] in ("", *tags) and (span != "last_turn" or table.encounter.turn == who):
            # What they do in their turn becomes that of their last turn once it ends.
            history.add(("this_turn" if span == "last_turn" else span, what))
    _keep(table, who, history)


def _keep(table: Table, who: str, history: set[tuple[str, str]]) -> None:
    if (kept := tuple(sorted(history))) != table[who].history:
        table.put(attrs.evolve(table[who], history=kept))


def turn_has_ended(table: Table, turn: str | None) -> None:
    asked = {each for spans in table.rules._lookup.remembered.values() for each in spans}
    for character in [each for each in table.values() if each.history]:
        over = ("this_turn", "since_last_turn", "last_turn") if character.id == turn else ("this_turn",)
        history = {each for each in character.history if each[0] not in over}
        if character.id == turn:
            history |= asked & {
                ("last_turn", what) for span, what in character.history if span == "this_turn"
            }
        _keep(table, character.id, history)


def forget(table: Table) -> None:
    for who in [each.id for each in table.values() if each.history]:
        _keep(table, who, set())


def rounds_counted(table: Table, passed: int) -> int:
    """How many rounds have passed, as far as any formula can tell them apart."""
    points = (table[who].flees_when for who in table.index.wavering)
    last = max([table.rules._lookup.last_round, *(last_round_asked(each.reads) for each in points if each)])
    return min(passed, last)


def _mark(name: str) -> str:
    return f"<{name}> "


def noted(table: Table, who: str, name: str) -> int:
    """What someone has paid of something in this action, or the number that they last picked."""
    mark = _mark(name)
    return sum(int(it.removeprefix(mark)) for payer, it in table.paid if payer == who and _fits(it, mark))


def _fits(entry: str, mark: str) -> bool:
    return entry.startswith(mark) and entry.removeprefix(mark).isdecimal()


def note(table: Table, who: str, name: str, number: int) -> None:
    mark = _mark(name)
    others = (each for each in table.paid if each[0] != who or not each[1].startswith(mark))
    table.paid = tuple(sorted([*others, (who, f"{mark}{number}")]))


def note_price(table: Table, who: str, price: Price) -> None:
    """A counter goes by its id, and any other part by its key in a cost."""
    for key in MEASURED:
        name = getattr(price, OF_A_COUNTER[key]) if key in OF_A_COUNTER else key.replace("_", "-")
        if name and (points := getattr(price, key)):
            note(table, who, bare(name), noted(table, who, bare(name)) + points)
