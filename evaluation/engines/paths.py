"""The files that a folder, a glob or a DuckDB URL names."""

import glob
from pathlib import Path
from urllib.parse import unquote


def files_at(path: Path) -> list[Path]:
    """A file itself, a folder's Parquet files, or those that a glob matches."""
    if path.is_dir():
        # Writers keep their unfinished work and their notes under such names.
        found = [f for f in path.rglob("*.parquet") if not any(p[0] in "._" for p in f.relative_to(path).parts)]
    else:
        found = [path] if path.exists() else list(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    return sorted(filter(Path.is_file, found))


def database_file(url: str) -> Path:
    """Find a DuckDB URL's file, as an absolute path, since DuckDB takes a name such as "md:x" for a service to call."""
    return Path(unquote(url.partition("://")[2])).resolve()
