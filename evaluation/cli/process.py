"""A command as a process: the encoding of what it prints, and what it says when it is stopped."""

import codecs
import io
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..render.writing import Output

_PLAINER = {"−": "-", "–": "-", "“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "×": "x", "\xa0": " "}


def use_unicode() -> None:
    """Print UTF-8 to files and pipes, as Windows would not, and to a terminal the nearest that it can show."""
    codecs.register_error("plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="plainer")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAINER.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


@dataclass
class Run:
    status: int = 0
    outputs: Sequence["Output"] = ()
    stopped_by: int | None = None  # the signal

    def about_its_files(self) -> str:
        """Say whether its files were written. That is told from the disk, since a stop can come at any moment."""
        files = [output for output in self.outputs if not output.is_stream]
        is_done = files and all(output.is_written for output in files)
        return "Its files were written in full." if is_done else "No file was changed."


@contextmanager
def stoppable(can_write: bool) -> Iterator[Run]:
    """Let Ctrl-C and SIGTERM unwind the command, which removes its temporary files, and end it with one line."""
    run = Run()

    def stop(number: int, _: object) -> None:
        run.stopped_by = number
        sys.exit(128 + number)  # Streamlit's launcher would answer a KeyboardInterrupt with a line of its own

    heeded = [number for number in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield run
    except BaseException as error:
        # DuckDB, or a library that is being imported, turns an interrupt into an error of its own.
        if not run.stopped_by and not isinstance(error, KeyboardInterrupt):
            raise
        print("plainscore: Stopped.", *[run.about_its_files()] * can_write, file=sys.stderr)
        run.status = 128 + (run.stopped_by or signal.SIGINT)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
