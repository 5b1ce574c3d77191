"""`fortune flavor new`: fill in the package under `template/`."""

import json
import re
import shutil
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from string import Template

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli import printed_commands
from fortune_engine.cli.files import WriteError, writing
from fortune_engine.cli.terminal import console, say, styled
from fortune_engine.flavor import flavor_schema

_LONGEST_ID = 50
_PLACES = {
    "LICENSE": "LICENSE.tmpl",
    "README.md": "README.md.tmpl",
    "pyproject.toml": "pyproject.toml.tmpl",
    "scene.toml": "scene.toml.tmpl",
    "src/$module/__init__.py": "flavor.py.tmpl",
    "tests/test_$module.py": "tests.py.tmpl",
}
_DATA_PLACES = {
    "README.md": "data-README.md.tmpl",
    "src/$module/__init__.py": "data-module.py.tmpl",
    "src/$module/flavor.toml": "data-flavor.toml.tmpl",
}


def _check_id(id: str) -> None:
    # This is stricter than the engine, because the id also names a package and a module.
    if len(id) > _LONGEST_ID or not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", id):
        raise fe.BadValueError(
            f"{text.brief(id)} cannot be a flavor's id. Start with a letter, and use up to {_LONGEST_ID} "
            "lower-case ASCII letters, digits and single hyphens, as in sky-pirates."
        )
    for owner, ids in (("The engine", ("core", "homebrew")), ("An installed flavor", fe.installed_flavors())):
        if text.match_key(id) in map(text.match_key, ids):
            raise fe.BadValueError(f"{owner} has the id {id!r} already. Choose another.")


def write_package(id: str, *, data: bool) -> None:
    _check_id(id)
    folder = Path(f"fortune-flavor-{id}")
    module = folder.name.replace("-", "_")
    file = f"src/{module}/{'flavor.toml' if data else '__init__.py'}"
    words = {
        "id": id,
        "name": id.replace("-", " ").title(),
        "module": module,
        "file": file,
        "listed": f"./{file}" if data else id,
        "engine": ".".join(version("fortune-engine").split(".")[:2]),
    }
    with writing(folder):
        try:
            folder.mkdir()
        except FileExistsError:
            raise WriteError(f"{folder} exists already. Move it, or choose another id.") from None
        try:
            _fill(folder, words, data)
        except BaseException:
            shutil.rmtree(folder)
            raise
    say(f"Wrote {folder}. Its content is in {file}. Next:")
    if data:
        first = [printed_commands.fortune("flavor", "show", file)]
    else:
        first = [
            printed_commands.python("-m", "pip", "install", "-e", ".[test]"),
            printed_commands.python("-m", "pytest"),
        ]
    for command in (
        f"cd {folder}",
        *first,
        printed_commands.fortune("flavor", "check", file if data else id),
        printed_commands.fortune("play", "scene.toml", "--auto"),
    ):
        # A line that is wrapped cannot be copied.
        console().print(styled(f"  {command}"))


def _fill(folder: Path, words: dict[str, str], data: bool) -> None:
    for place, source in (_PLACES | _DATA_PLACES if data else _PLACES).items():
        template = files("fortune_engine.cli").joinpath("template", source).read_text("utf-8")
        path = folder / Template(place).substitute(words)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(template).substitute(words), "utf-8")
    if data:
        (folder / "flavor.schema.json").write_text(json.dumps(flavor_schema(), indent=2) + "\n", "utf-8")
