"""Filling a layout, and writing the page to a new file."""

import os
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

import fortune_engine as fe
from fortune_engine import text
from fortune_engine.cli import files
from fortune_engine.cli.terminal import percent, warn


def check_free(path: Path | None) -> None:
    """Refuse a name that cannot be used, before any long work is done for it."""
    if path and os.path.lexists(path):
        raise _taken(path)
    if path and not os.path.isdir(path.parent):
        raise files.WriteError(f"{path} cannot be written: there is no folder {path.parent}.")


def write_page(path: Path, layout: str, **facts: object) -> None:
    layouts = Environment(
        loader=PackageLoader(__package__, "layouts"),
        autoescape=True,
        # Markup is a kind of str, and is ours.
        finalize=lambda value: text.printable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    layouts.filters["percent"] = percent
    page = layouts.get_template(f"{layout}.html").render(facts, fe=fe)
    if not files.write_new(path, page.encode()):
        raise _taken(path)
    warn(f"Written to {path}. Open it in a browser, to read it or to print it.")


def _taken(path: Path) -> fe.FortuneError:
    return files.WriteError(f"{path} exists already. Give --html a new name.")
