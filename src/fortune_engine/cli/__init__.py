"""The `fortune` command. It reads arguments and prints, and holds no rule."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command, and exit with its status."""
    if not all(map(find_spec, ("filelock", "jinja2", "typer", "rich", "tomlkit"))):
        sys.exit('The fortune command needs the cli extra. In a clone, run: pip install ".[cli]"')
    try:
        from fortune_engine.cli.commands import run

        run(arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python would try once more to write what waits in the buffer, and complain again.
        with suppress(OSError):
            sys.stdout.close()
        sys.exit(f"The command had to stop: {error.strerror or error}.")
