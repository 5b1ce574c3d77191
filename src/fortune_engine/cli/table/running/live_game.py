"""The game in progress: playing moves, the automatic moves that follow them, and undo."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import NamedTuple

import fortune_engine as fe
from fortune_engine.cli import printed_commands
from fortune_engine.cli.prompts import complain
from fortune_engine.cli.table.display.narration import tell_briefly, tell_in_full, tell_so_far, worth_telling
from fortune_engine.cli.table.running.pace import Pace
from fortune_engine.cli.table.running.save_file import SaveFile
from fortune_engine.cli.terminal import heading, say, styled, warn

_UNDO_DEPTH = 1_000
_MOVES_UNASKED = 500
_CALLED = fe.Check | fe.LuckTest | fe.D100Test | fe.Together | fe.Contest


class Checkpoint(NamedTuple):
    """A game to come back to.

    Attributes:
        held: The events of the unfinished action that have not been printed yet.
        called: Whether that action is a check that the GM called for.
        recent: The log since the last move that was not an answer.
    """

    game: fe.Game
    held: Sequence[fe.Event] = ()
    called: bool = False
    recent: tuple[fe.LogEntry, ...] = ()


class LiveGame:
    """Every change to the game goes through here, and is saved before it is printed.

    Attributes:
        passed: The players' decisions since the last move that were answered automatically.
        scene_file: The latest scene, if this run of the command opened it.
        log: Every entry since this run of the command began.
    """

    def __init__(self, game: fe.Game, save: SaveFile, pace: Pace) -> None:
        self.save, self.pace = save, pace
        self.now = Checkpoint(game)
        self.passed: list[Checkpoint] = []
        self.scene_file: Path | None = None
        self.log: list[fe.LogEntry] = []
        self._recap: fe.Recap | None = None
        self._history: deque[Checkpoint] = deque(maxlen=_UNDO_DEPTH)

    @property
    def game(self) -> fe.Game:
        return self.now.game

    @property
    def unsaved(self) -> bool:
        return self.save.lacks(self.game)

    def play(self, *moves: fe.Move, policy: fe.Policy | None = None) -> None:
        """Play all of the moves or none, and then any automatic moves. One undo takes it all back."""
        before = after = self.game
        log: list[fe.LogEntry] = []
        for move in moves:
            after, _ = fe.play(after, move, policy=policy)
            log.append(after.latest)
        if any(entry.events for entry in log) and not any(entry.seen_by(fe.OPEN_TABLE) for entry in log):
            say(styled("Done, out of the players' sight.", "dim"), indent=2)
        if not (answer := _answers(before, moves[0])):
            self.passed = []
        if before.pending and not answer and after.pending == before.pending:
            self._record_aside(after, log)
            return
        if isinstance(moves[0], fe.NewSession):
            self.tell_recap()
        self.record(after, log, called=self.now.called if before.pending else isinstance(moves[-1], _CALLED))
        self.play_on()

    def _record_aside(self, after: fe.Game, log: Sequence[fe.LogEntry]) -> None:
        """Record a move of the GM's that leaves the pending question and its unprinted events waiting."""
        waiting = self.now
        self._history.append(waiting)
        self.log += log
        self._become(waiting._replace(game=after, recent=(*waiting.recent, *log)))
        (tell_in_full if self.pace.detail else tell_briefly)(worth_telling(after, log))

    def record(self, after: fe.Game, log: Sequence[fe.LogEntry], *, called: bool = False) -> None:
        """Go on to a later state of the game, as one step of undo. Save it and print its events."""
        self._history.append(self.now)
        if not self.game.pending:
            self.now = self.now._replace(recent=())
        self._go_on(after, log, called)

    def _go_on(self, after: fe.Game, log: Sequence[fe.LogEntry], called: bool) -> None:
        self._become(self.now._replace(game=after, called=called and after.pending is not None))
        self.tell(log)

    def tell(self, log: Sequence[fe.LogEntry], *, but: type | UnionType = NoneType) -> None:
        """Print what happened, leaving out events of the kinds in `but`."""
        told = [event for event in worth_telling(self.game, log) if not isinstance(event, but)]
        self.log += log
        held = self.now.held
        if self.pace.detail:
            tell_in_full([*held, *told])
            held = ()
        else:
            held = tell_briefly([*held, *told], unfinished=self.game.pending is not None)
        self.now = self.now._replace(held=held, recent=(*self.now.recent, *log))

    def tell_recap(self) -> None:
        """Print the game session in brief, unless nothing has happened since the last time."""
        recap = fe.recap(self.log, seat=fe.OPEN_TABLE)
        if recap and recap != self._recap:
            title, *lines = str(recap).splitlines()
            heading(title)
            for line in lines:
                say(line.strip(), indent=2, hang=2)
            say()
        self._recap = recap

    def tell_held(self) -> None:
        """Print the unfinished action so far. Its next line goes on from there."""
        tell_so_far(self.now.held)
        self.now = self.now._replace(held=())

    def play_on(self, *, undoable: bool = False) -> None:
        """Play automatic moves until someone must be asked. `undoable` gives them their own undo step."""
        try:
            for count in range(_MOVES_UNASKED):
                if (move := self.pace.unasked(self.game, called=self.now.called)) is None:
                    return
                after, _ = fe.play(self.game, move)
                if self.game.pending and self.game.pending.who is not fe.GM:
                    self.passed.append(self.now)
                if undoable and not count:
                    self._history.append(self.now)
                self._go_on(after, [after.latest], self.now.called)
            say(styled(f"After {_MOVES_UNASKED} moves with nothing to ask, play waits for the GM.", "yellow"))
        except fe.FortuneError as error:
            complain(error)

    def undo(self) -> None:
        if not self._history:
            raise fe.IllegalMoveError("There is nothing to undo.")
        self._rewind(self._history.pop())
        say(
            "Undone."
            if self.game.manual
            else "Undone. The same move draws the same cards, unless the GM reseeds."
        )

    def reopen(self, passed: Checkpoint) -> None:
        """Go back to a decision that was answered automatically. An undo cancels this."""
        self._history.append(self.now)
        self._rewind(passed)
        say("Every move after that decision is undone.")

    def _rewind(self, earlier: Checkpoint) -> None:
        self.passed = []
        self._become(earlier._replace(game=fe.rewind(self.game, earlier.game)))
        self.log.append(self.game.latest)

    def _become(self, moment: Checkpoint) -> None:
        self.now = moment
        self.save.write(moment.game)

    def secure(self) -> None:
        self.save.secure(self.game)

    def close(self, *, after_prompt: bool = False) -> None:
        """Make sure that the game is saved, and say how to resume it."""
        self.secure()
        # Printing comes last, since the terminal may be gone.
        if after_prompt:
            warn("")
        if self.save.path:
            warn(f"The game is saved. To resume: {printed_commands.to_play(self.save.path)}")


def _answers(game: fe.Game, move: fe.Move) -> bool:
    if isinstance(game.pending, fe.Decision):
        return any(option.move == move for option in game.pending.options)
    return isinstance(move, fe.Drew | fe.Rolled)
