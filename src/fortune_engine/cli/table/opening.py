"""Opening a scene or a save, and seeing that the game outlives whatever stops the command."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs

import fortune_engine as fe
from fortune_engine import odds
from fortune_engine.cli import files
from fortune_engine.cli.files import WriteError
from fortune_engine.cli.sheet_text import say_cast
from fortune_engine.cli.table import auto as by_itself
from fortune_engine.cli.table import menus
from fortune_engine.cli.table.evening import Evening, save_data
from fortune_engine.cli.table.narration import narrate
from fortune_engine.cli.terminal import say, styled


def play(path: Path, *, auto: bool, seed: int | None, manual: bool, save: Path | None) -> None:
    # The stamp comes first, so that a change just after the reading is noticed.
    known, found = files.stamp(path), files.load(path)
    if isinstance(found, fe.Scene):
        title, game = found.title or path.stem, found.new_game(seed=seed, manual=manual)
        first: fe.Move | None = found.opening if len({who.side for who in game}) > 1 else None
    else:
        title, game = f"Resuming {path}", attrs.evolve(found, manual=found.manual or manual)
        first = None if seed is None else fe.Reseed(seed)
        save = save or path
    if auto and len({who.side for who in game}) < 2:
        raise fe.BadValueError(f"{path}: --auto plays a fight, which needs two sides. Add [[npcs]].")
    events: tuple[fe.Event, ...] = ()
    if first:
        game, events = fe.play(game, first, policy=odds.sensible_answer if auto else None)
    resumed = isinstance(found, fe.Game) and save and os.path.realpath(save) == os.path.realpath(path)
    if resumed:
        _take_over(path)
    elif save:
        known = files.stamp_of(data := save_data(game))
        if not files.write_new(save, data):
            raise WriteError(
                f"{save} exists already. Give --save a new name, or resume it with fortune play."
            )
    say(styled(title, "bold"))
    say_cast(game)
    say()
    narrate(events)
    _run(Evening(game, path, save, known), auto)


def _take_over(save: Path) -> None:
    try:
        files.check_writable(save)
    except WriteError as error:
        raise WriteError(f"{error} To play on from it, give --save a new name.") from None
    files.clear_draft(save)


def _run(evening: Evening, auto: bool) -> None:
    try:
        with _hangups_as_interrupts():
            (by_itself.run if auto else menus.run)(evening)
    except BaseException as stop:
        # Rich exits when its pipe closes, and nobody would resume `--auto | head`.
        if auto and isinstance(stop, SystemExit):
            raise
        evening.close(after_prompt=True)
        if not isinstance(stop, EOFError):
            raise
    else:
        if evening.save:
            evening.close()


@contextmanager
def _hangups_as_interrupts() -> Iterator[None]:
    """A closed terminal or a `kill` ends the evening as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
