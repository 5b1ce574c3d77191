"""Opening a scene or a save, and saving the game however the command ends."""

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
from fortune_engine.cli.prompts import anywhere
from fortune_engine.cli.table.display.overview import say_table
from fortune_engine.cli.table.gm import gm_menu
from fortune_engine.cli.table.gm.scene_menu import has_a_fight
from fortune_engine.cli.table.menus import main_menu
from fortune_engine.cli.table.running import auto_fight
from fortune_engine.cli.table.running.live_game import LiveGame
from fortune_engine.cli.table.running.pace import Pace
from fortune_engine.cli.table.running.save_file import SaveFile, save_data
from fortune_engine.cli.terminal import say, styled


@attrs.frozen(kw_only=True)
class PlayOptions:
    """The arguments of `fortune play`."""

    path: Path
    next_scene: Path | None
    auto: bool
    seed: int | None
    manual: bool
    save: Path | None
    fight: bool
    pace: Pace


@attrs.define
class _Opening:
    """The game at the start of play. It is worked out before any file is written."""

    title: str
    game: fe.Game
    policy: fe.Policy | None
    log: list[fe.LogEntry] = attrs.Factory(list)
    scene: fe.Scene | None = None

    def play(self, move: fe.Move) -> None:
        self.game, _ = fe.play(self.game, move, policy=self.policy)
        self.log.append(self.game.latest)

    def go_on_to(self, path: Path) -> None:
        self.scene = files.load_scene(path)
        self.game, _ = fe.next_scene(self.game, self.scene, policy=self.policy)
        self.title = self.scene.title or path.stem
        self.log.append(self.game.latest)


def _open(asked: PlayOptions, found: fe.Scene | fe.Game) -> _Opening:
    policy = odds.sensible_answer if asked.auto else None
    if isinstance(found, fe.Scene):
        game = found.new_game(seed=asked.seed, manual=asked.manual)
        opening = _Opening(found.title or asked.path.stem, game, policy, scene=found)
    else:
        game = attrs.evolve(found, manual=found.manual or asked.manual)
        opening = _Opening(f"Resuming {asked.path}", game, policy)
        if asked.seed is not None:
            opening.play(fe.Reseed(asked.seed))
    if asked.next_scene:
        opening.go_on_to(asked.next_scene)
    if asked.auto and len({who.side for who in opening.game}) < 2:
        path = asked.next_scene or asked.path
        raise fe.BadValueError(f"{path}: --auto plays a fight, which needs two sides. Add [[npcs]].")
    scene = opening.scene
    if scene and asked.fight and not opening.game.pending and has_a_fight(opening.game, scene):
        opening.play(fe.StartEncounter())
    return opening


def play(asked: PlayOptions) -> None:
    if asked.next_scene and files.party_is_last(files.load(asked.path), files.load(asked.next_scene)):
        asked = attrs.evolve(asked, path=asked.next_scene, next_scene=asked.path)
    # The stamp comes first, so that a change just after the reading is noticed.
    path, known, found = asked.path, files.stamp(asked.path), files.load(asked.path)
    opening = _open(asked, found)
    game, save = opening.game, asked.save or (path if isinstance(found, fe.Game) else None)
    resumed = isinstance(found, fe.Game) and save and os.path.realpath(save) == os.path.realpath(path)
    if resumed:
        _take_over(path)
    elif save:
        known = files.stamp_of(data := save_data(game))
        if not files.write_new(save, data):
            raise WriteError(
                f"{save} exists already. Give --save a new name, or resume it with fortune play."
            )
    live = LiveGame(game, SaveFile(game, path, save, known), asked.pace)
    if resumed and asked.next_scene:
        live.save.write(game)
    if opening.scene:
        live.scene_file = asked.next_scene or path
    say(styled(opening.title, "bold"))
    say_table(game)
    if opening.scene and not asked.auto and all(who.npc for who in game):
        say(styled("No PC is here. To bring a party, name its save or its scene before this file.", "dim"))
    say()
    # The title and the cast are printed anyway, so these events would repeat them.
    live.tell(opening.log, but=fe.events.SceneChanged | fe.events.Joined | fe.events.Left)
    _run(live, asked.auto)


def _take_over(save: Path) -> None:
    try:
        files.check_writable(save)
    except WriteError as error:
        raise WriteError(f"{error} To play on from it, give --save a new name.") from None
    files.clear_drafts(save)


def _run(live: LiveGame, auto: bool) -> None:
    try:
        with _hangups_as_interrupts(), anywhere("g", lambda: gm_menu.interrupt(live)):
            (auto_fight.run if auto else main_menu.run)(live)
    except BaseException as stop:
        # Rich exits when its pipe closes, and nobody would resume `--auto | head`.
        if auto and isinstance(stop, SystemExit):
            raise
        live.close(after_prompt=True)
        if not isinstance(stop, EOFError):
            raise
    else:
        if live.save.path:
            live.close()
    if not auto:
        live.tell_recap()


@contextmanager
def _hangups_as_interrupts() -> Iterator[None]:
    """A closed terminal or a `kill` ends the game as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
