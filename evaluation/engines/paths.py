"""The files that a folder, a glob or a DuckDB URL names."""

import glob
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import unquote


def files_at(path: Path) -> list[Path]:
    """A file itself, or else the files in a folder or a glob, less what writers leave beside their data."""
    if path.is_file():
        return [path]
    if path.is_dir():
        found = [file for file in path.rglob("*") if not any(map(_is_aside, file.relative_to(path).parts))]
        return sorted(file for file in found if file.is_file() and _is_parquet(file))
    spelled = [part for part in path.parts if _is_aside(part)]
    found = [
        file
        for file in map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
        if file.is_file() and all(any(fnmatch(p, each) for each in spelled) for p in file.parts if _is_aside(p))
    ]
    return sorted(file for file in found if file.suffix or _start(file) != b"")


def _is_parquet(file: Path) -> bool:
    """Hive, Athena and Redshift write it under names with no such ending."""
    return file.suffix.lower() == ".parquet" or _start(file) == b"PAR1"


def _start(file: Path) -> bytes | None:
    try:
        with file.open("rb") as opened:
            return opened.read(4)
    except OSError:
        return None


def _is_aside(name: str) -> bool:
    """Writers keep their unfinished work and their notes under such names. "_day=1" is a partition."""
    return name[0] in "._" and "=" not in name


def database_file(url: str) -> Path:
    """Find a DuckDB URL's file, as an absolute path, since DuckDB takes a name such as "md:x" for a service to call."""
    return Path(unquote(url.partition("://")[2])).resolve()
