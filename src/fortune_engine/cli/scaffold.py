"""`fortune flavor new`: fill in the package under `template/`."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from string import Template

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli import shell
from fortune_engine.cli.files import WriteError, writing
from fortune_engine.cli.terminal import console, say, styled

_LONGEST_ID = 50
_PLACES = {
    "LICENSE.tmpl": "LICENSE",
    "README.md.tmpl": "README.md",
    "pyproject.toml.tmpl": "pyproject.toml",
    "scene.toml.tmpl": "scene.toml",
    "flavor.py.tmpl": "src/$module/__init__.py",
    "tests.py.tmpl": "tests/test_$module.py",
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


def write_package(id: str) -> None:
    _check_id(id)
    folder = Path(f"fortune-flavor-{id}")
    words = {"id": id, "name": id.replace("-", " ").title(), "module": folder.name.replace("-", "_")}
    with writing(folder):
        try:
            folder.mkdir()
        except FileExistsError:
            raise WriteError(f"{folder} exists already. Move it, or choose another id.") from None
        try:
            for source, place in _PLACES.items():
                template = files("fortune_engine.cli").joinpath("template", source).read_text("utf-8")
                path = folder / Template(place).substitute(words)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(Template(template).substitute(words), "utf-8")
        except BaseException:
            shutil.rmtree(folder)
            raise
    say(f"Wrote {folder}. Its content is in src/{words['module']}/__init__.py. Next:")
    for command in (
        f"cd {folder}",
        shell.python("-m", "pip", "install", "-e", ".[test]"),
        shell.python("-m", "pytest"),
        shell.fortune("flavor", "check", id),
        shell.fortune("play", "scene.toml", "--auto"),
    ):
        # A line that is wrapped cannot be copied.
        console().print(styled(f"  {command}"))
