"""Asking about scenes: starting a fight, going on to the next scene, and saving the party."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli import files, printed_commands
from fortune_engine.cli.prompts import Back, Item, ask, choose, choose_several, confirm
from fortune_engine.cli.table.display.overview import in_sight, say_table
from fortune_engine.cli.table.menus.common_questions import living, people
from fortune_engine.cli.table.menus.menu_steps import Step
from fortune_engine.cli.table.running.live_game import LiveGame
from fortune_engine.cli.table.running.save_file import save_data
from fortune_engine.cli.terminal import say, styled


def has_a_fight(game: fe.Game, scene: fe.Scene) -> bool:
    """Whether the scene starts with a fight. Hidden foes count only if someone is surprised."""
    sides = {who.side for who in (game if scene.opening.surprised else in_sight(game))}
    return scene.fight and len(sides) > 1


def start_encounter(live: LiveGame, cast: Sequence[fe.Character]) -> fe.Move:
    """Ask who of `cast` takes part. Anyone outside `cast` joins only if all of it is chosen."""
    game, listed = live.game, living(cast)
    who = choose_several("Who takes part?", people(game, listed), default="all")
    everyone = [each.id for each in living(game)] if len(who) == len(listed) else who
    planned = fe.StartEncounter(everyone)
    trial = fe.play(game, planned)[0].latest.seen_by(fe.OPEN_TABLE)
    caught = [str(who) for e in trial if isinstance(e, fe.events.EncounterStarted) for who in e.surprised]
    if caught and confirm(f"Is it a surprise for {text.listed(caught)}, as the scene says?"):
        return planned
    surprised = choose_several("Who is surprised?", people(game, (game[id] for id in who)), default="")
    return fe.StartEncounter(everyone, surprised=surprised)


def bring_in(game: fe.Game) -> fe.Move:
    bystanders = [who for who in living(game) if who.id not in game.order]
    return fe.EnterEncounter(choose("Who enters?", people(game, bystanders)))


def withdraw(game: fe.Game) -> list[fe.Move]:
    fighting = [who for who in game if who.standing and who.id in game.order]
    return [fe.Withdraw(who) for who in choose_several("Who flees or yields?", people(game, fighting))]


def _following(scene: Path | None) -> str:
    """The next scene in the same folder, if they are numbered. Of its versions, the last one written."""
    if scene is None or not _numbers(scene):
        return ""
    later = [name for name in scene.parent.glob(f"*{scene.suffix}") if _numbers(name) > _numbers(scene)]
    return str(min(later, key=lambda name: (_numbers(name), -name.lstat().st_mtime, name), default=""))


def _numbers(path: Path) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", path.stem.partition("-tuned")[0])]


def _next_scene(live: LiveGame) -> fe.Move | None:
    def read(answer: str) -> tuple[Path, fe.Scene, fe.Game]:
        if answer.lower() == "b":
            raise Back
        scene = files.load_scene(path := files.typed_path(answer))
        return path, scene, fe.next_scene(live.game, scene)[0]

    path, scene, after = ask("Scene file", read, default=_following(live.scene_file), back="")
    live.passed = []
    live.record(after, [after.latest])
    live.scene_file = path
    say()
    say_table(live.game)
    fight = has_a_fight(live.game, scene) and not live.game.pending
    return fe.StartEncounter() if fight and confirm("Does the fight start now?") else None


def _save_the_party(game: fe.Game) -> None:
    """A copy of the game as the next scene will find it, with no fight running and no foes."""
    party, _ = fe.next_scene(game, fe.Scene("", game.rules, (), fe.StartEncounter()), policy=fe.Spend())

    def write(answer: str) -> Path:
        if not files.write_new(path := files.typed_path(answer), save_data(party)):
            raise files.WriteError(f"{path} exists already. Give a new name.")
        return path

    free = next(name for name in files.names_like(Path("party.json")) if not os.path.lexists(name))
    path = ask("A new file", write, default=str(free))
    say(f"Saved in {path}: {text.listed(who.name for who in in_sight(party)) or 'nobody'}.")
    name = os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)
    for purpose, command in (("For the odds", "odds"), ("To play on", "play")):
        say(styled(f"{purpose}: {printed_commands.fortune(command, name, 'SCENE')}", "dim"))


def between_scenes(live: LiveGame) -> list[Item[Step]]:
    return [
        Item("Load the next scene", lambda _: _next_scene(live), yields=True),
        Item("Save the party", _save_the_party, "for next week, and its odds", yields=True),
    ]
