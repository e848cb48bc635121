"""The command line: a thin layer over the code that the pages use. Each command is one module."""

import sys
from collections.abc import Sequence

from .process import stoppable, use_unicode


def main(arguments: Sequence[str] | None = None) -> int:
    use_unicode()
    with stoppable() as run:
        from .commands import run_command  # in here, because Ctrl-C often comes while the libraries load

        run.status = run_command(list(sys.argv[1:] if arguments is None else arguments), run)
    return run.status
