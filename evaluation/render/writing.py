"""Writes files so that nothing is lost: never over an input, and all of them or none."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError

Inputs = Mapping[str, Sequence[Path]]  # the files that were read, by the option that named them
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@dataclass(frozen=True)
class Output:
    path: Path
    setting: str  # the option that named it
    content: bytes
    updates: str | None = None  # the one input that it may replace

    @property
    def is_stream(self) -> bool:
        """Whether it is a pipe or a device, which has no content to lose and must not be replaced by a file."""
        return self.path.exists() and not self.path.is_file() and not self.path.is_dir()

    @property
    def is_written(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() == self.content


def write_files(outputs: Sequence[Output], inputs: Inputs) -> None:
    """Write each beside its place, and then rename them all. A failure or an interrupt leaves the old files."""
    for place, output in enumerate(outputs):
        with _explained(output):
            _check(output, outputs[:place], inputs)
    swaps = [_Swap(output) for output in outputs if not output.is_stream]
    try:
        for swap in swaps:
            with _explained(swap.output):
                swap.write_aside()
        for output in outputs:
            if output.is_stream:
                with _explained(output):
                    output.path.write_bytes(output.content)
        _rename(swaps)
    finally:
        for swap in swaps:
            if os.path.lexists(swap.new):
                swap.new.unlink()


def _check(output: Output, earlier: Sequence[Output], inputs: Inputs) -> None:
    path, setting = output.path, output.setting
    place = _real(path)
    if place in (_real(other.path) for other in earlier):
        raise InputError(f"“{path}” would be written twice.", "Give each its own name.", setting=setting)
    if place.exists() and not output.is_stream:
        read = (file for name, files in inputs.items() if name != output.updates for file in files)
        if any(file.exists() and file.samefile(place) for file in read):
            raise InputError(f"“{path}” is the file being read.", "Write to another name.", setting=setting)
        place.open("ab").close()  # a rename alone would replace a read-only file


def _real(path: Path) -> Path:
    """Where a link leads, so that the link itself stays one. `Path.resolve` has no OSError for a loop of links."""
    return Path(os.path.realpath(path))


class _Swap:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.place = _real(output.path)
        self.existed = self.place.exists()
        hidden = f".plainscore-{secrets.token_hex(6)}"
        self.new, self.old = (self.place.parent / f"{hidden}.{age}" for age in ("new", "old"))

    def write_aside(self) -> None:
        with self.new.open("xb") as file:
            if self.existed:
                shutil.copymode(self.place, self.new)
            file.write(self.output.content)
            file.flush()
            os.fsync(file.fileno())  # some disks say only now that they are full

    def undo(self) -> None:
        if self.old.exists():
            self.old.replace(self.place)
        elif not self.existed:
            self.place.unlink(missing_ok=True)


def _rename(swaps: Sequence[_Swap]) -> None:
    # One rename is all or nothing. Of several, the old files go first, so that not even a crash mixes old with new.
    displaced = [swap for swap in swaps if swap.existed and len(swaps) > 1]
    try:
        for swap in displaced:
            with _explained(swap.output):
                swap.place.replace(swap.old)
        for swap in swaps:
            with _explained(swap.output):
                swap.new.replace(swap.place)
    except BaseException:
        for swap in swaps:
            swap.undo()
        raise
    for swap in displaced:
        swap.old.unlink()


@contextmanager
def _explained(output: Output) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"“{output.path}” cannot be written: {(error.strerror or 'unknown error').lower()}."
        if error.errno in _NO_ROOM:
            raise InputError(f"{cause} No file was changed.", "Free some space, or write to another disk.") from error
        fix = "Close it in any other program, or choose another name."
        if not os.path.lexists(output.path):
            fix = "Choose a folder that exists and that you may write to."
        raise InputError(f"{cause} No file was changed.", fix, setting=output.setting) from error
