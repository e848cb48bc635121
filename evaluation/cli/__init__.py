"""The command line: a thin layer over the code that the pages use. Each command is one module."""

import sys
from collections.abc import Sequence

from .process import stoppable, use_unicode


def main(arguments: Sequence[str] | None = None) -> int:
    use_unicode()
    given = list(sys.argv[1:] if arguments is None else arguments) or ["serve"]
    with stoppable(can_write=given[0] != "serve") as run:
        from .commands import run_command  # in here, because Ctrl-C often comes while the libraries load

        run.status = run_command(given, run)
    return run.status
