"""Where `fortune` starts. It stands outside the package, so that it can answer Ctrl-C while that loads."""

import os
import signal


def main() -> None:
    # There is nothing to lose yet, and an exception in the middle of an import would print a traceback.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from fortune_engine import cli

    signal.signal(signal.SIGINT, usual)
    cli.main()
