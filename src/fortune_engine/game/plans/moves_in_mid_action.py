"""The GM's moves that can be made while an action waits, such as correcting a sheet."""

from fortune_engine.game.model.gm_moves import Leave
from fortune_engine.game.model.moves import Move
from fortune_engine.game.stack.rewriting import named_in
from fortune_engine.game.stack.table import Deed, Frame, Table
from fortune_engine.mechanics.inner_values import inner_value
from fortune_engine.mechanics.saved import saved_as


def involves(table: Table, move: Move) -> bool:
    """Whether the pending action concerns whom a move is about, or would notice their leaving."""
    if not (name := getattr(move, "who", None)):
        return False
    involved = named_in(table.stack) | {who for who, _ in table.paid}
    if isinstance(move, Leave):
        # A summoner always stands earlier in the cast than what they summoned.
        for character in reversed(table.characters.values()):
            if character.id in involved:
                ties = (
                    character.summoner,
                    character.controller,
                    character.thrall and character.thrall.master,
                )
                involved.update(tie for tie in ties if isinstance(tie, str))
    return table.find(name) in involved


@saved_as("aside")
@inner_value
class Aside(Frame):
    """Marks the end of a GM's move in mid-action, and drops the results of any checks that it caused."""

    results: int

    def run(self, table: Table) -> None:
        table.envelope.results = table.envelope.results and table.envelope.results[: self.results]


def set_aside(table: Table, deed: Deed) -> None:
    waiting, results = len(table.stack), len(table.envelope.results or ())
    deed()
    if len(table.stack) > waiting:
        table.stack.insert(waiting, Aside(results))
