"""`fortune tune`."""

import os
import secrets
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import fortune_engine as fe
from fortune_engine import odds, text
from fortune_engine.cli import files
from fortune_engine.cli.edited_text import edited
from fortune_engine.cli.prompts import Back, ask_number
from fortune_engine.cli.scene_text import loaded_beside
from fortune_engine.cli.terminal import percent, progress_bar, say, say_json, styled
from fortune_engine.cli.workers import Workers, worker_pool, workers_for


def tune(
    file: Annotated[Path, Argument(metavar="FILE", help="A scene, or the party for the next file.")],
    scene: Annotated[Path | None, Argument(metavar="[SCENE]", help="The scene that has the foes.")] = None,
    win: Annotated[
        str,
        Option(metavar="PERCENT", help="How often the players should win: 1 to 99, or a word such as hard."),
    ] = "75",
    out: Annotated[
        Path | None,
        Option("--out", "--output", "-o", metavar="FILE", help="Write the edited scene to this new file."),
    ] = None,
    pick: Annotated[
        int | None,
        Option(metavar="N", min=1, max=3, help="The edit to write. [default: ask, or else the first]"),
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="One seed gives one answer.")] = None,
    workers: Workers = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON and nothing else.")] = False,
) -> None:
    """Find small edits to the foes that make a fight as hard as you want."""
    target, seed = _target(win), secrets.randbelow(10**6) if seed is None else seed
    path, foes, party = _read(file, scene)
    original = path.read_bytes()
    if out:
        _check_new(out, original)
    with worker_pool(workers or workers_for((foes, party))) as pool, progress_bar() as bar:
        task = bar.add_task("Trying edits", total=100)
        edits = odds.tune(
            foes,
            win=target,
            party=party,
            seed=seed,
            executor=pool,
            progress=lambda done, _: bar.update(task, completed=done),
        )
    if not as_json:
        _say_edits(edits, target)
    if pick is None:
        asking = not as_json and _at_a_terminal() and (len(edits) > 1 or not out)
        pick = _ask(len(edits)) if asking else 1 if out else 0
    written = _write(edits, pick, original, path, out) if pick else None
    if as_json:
        say_json({"win": edits[0].win, "seed": seed, "edits": list(map(_data, edits)), "file": written})
    elif written:
        say(f"Edit {pick} is written to {written}.")
    else:
        say(f"To write one to a new file, ask again with --seed {seed} --pick N.")


def _target(typed: str) -> float | str:
    if not any(letter.isdigit() for letter in typed):
        return typed
    with suppress(ValueError):
        if 1 <= (points := float(typed.strip().removesuffix("%"))) <= 99:
            return points / 100
    raise fe.BadValueError(
        f"--win is a percentage from 1 to 99, or a word such as hard, not {text.brief(typed)}."
    )


def _read(first: Path, second: Path | None) -> tuple[Path, fe.Scene, fe.Scene | fe.Game | None]:
    """The file that has the foes, its scene, and any party from the other."""
    if second is None:
        scene = files.load_scene(first)
        if all(who.npc for who in scene.characters) and len({who.side for who in scene.characters}) == 1:
            raise fe.BadValueError(
                f"{first} holds only NPCs. Name the party first: fortune tune PARTY {first}"
            )
        return first, scene, None
    read = (first, files.load(first)), (second, files.load(second))
    # It refuses two files that do not go together.
    files.together(*read)
    (_, party), (path, foes) = read[::-1] if files.party_is_last(read[0][1], read[1][1]) else read
    assert isinstance(foes, fe.Scene)
    return path, foes, party


def _taken(out: Path) -> files.WriteError:
    return files.WriteError(f"{out} exists already, and is left as it is. Give the name of a new file.")


def _check_new(out: Path, original: bytes) -> None:
    """Before the long wait. In another folder, the scene might not find its flavor files."""
    if os.path.lexists(out):
        raise _taken(out)
    loaded_beside(out, original, f"The scene cannot go in {out}")


def _say_edits(edits: Sequence[odds.Edit], target: float | str) -> None:
    goal = f"a win {edits[0].win:.0%} of the time"
    goal = f"a fight that is {target}, with {goal}" if isinstance(target, str) else goal
    title = f"For {goal}:" if edits[0].on_target else f"No small edit was found for {goal}. The nearest is:"
    say(styled(title, "bold"))
    for number, edit in enumerate(edits, 1):
        report = edit.assessment
        chance = "{:.0%} ({:.0%} to {:.0%})".format(float(report.players), *report.interval(report.players))
        rounds = f" It takes {float(report.rounds.mean()):.1f} rounds." if report.rounds else ""
        say(f"{number}. {edit.words}", indent=2, hang=3)
        down = percent(report.any_pc_down, 0)
        say(f"The players win {chance}: {report.verdict}. A PC goes down in {down}.{rounds}", indent=5)
    say("Each was played anew to check it, with 95% intervals. Everyone fights sensibly.")


def _at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _ask(edits: int) -> int:
    with suppress(Back, EOFError):
        return ask_number("The edit to write to a new file, or 0 for none", 0, edits, default=0)
    return 0


def _write(edits: Sequence[odds.Edit], pick: int, original: bytes, path: Path, out: Path | None) -> str:
    if pick > len(edits):
        raise fe.BadValueError(f"There is no edit {pick} to write, of {text.counted(len(edits), 'edit')}.")
    name = out or path.with_stem(f"{path.stem}-tuned")
    data = edited(original, edits[pick - 1], name)
    if out is None:
        return str(files.write_beside(name, data))
    if not files.write_new(out, data):
        raise _taken(out)
    return str(out)


def _data(edit: odds.Edit) -> dict[str, object]:
    report = edit.assessment
    low, high = report.interval(report.players)
    players = {"value": float(report.players), "low": low, "high": high}
    return {"words": edit.words, "on_target": edit.on_target, "verdict": report.verdict, "players": players}
