"""What a report costs along the other axes of a file: models, columns, text, packing and the limits.

    python -m benchmarks.axes [--only PART ...]

Each is the command `report --json` as a process. It writes about 7 GB, and exits 1 if a target is missed.
"""

import gzip
import lzma
import sys
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from . import files
from .files import Columns
from .timing import Finished, Target, parser_for, print_table, run, run_parts

_GIB, _REFUSED = 1024, 2
_WORDS = ("alpha", "beta", "gamma", "delta", "omega")


def _predictions(rng: np.random.Generator, ids: range) -> Columns:
    return {name: values for name, values in files.yes_no(rng, ids).items() if name in ("actual", "score", "region")}


def fifty_models(rng: np.random.Generator, ids: range) -> Columns:
    actual = rng.random(len(ids)) < 0.1
    scores = (1 / (1 + np.exp(2 - rng.normal(actual * (1 + number / 50)))) for number in range(50))
    return {"actual": actual.astype(np.int8)} | {f"score_{n}": each.round(8) for n, each in enumerate(scores)}


def wide(rng: np.random.Generator, ids: range) -> Columns:
    return _predictions(rng, ids) | {f"f{number}": rng.normal(size=len(ids)).round(3) for number in range(4_897)}


def prose(rng: np.random.Generator, ids: range) -> Columns:
    texts = [" ".join(rng.choice(_WORDS, 170)) for _ in range(500)]
    return _predictions(rng, ids) | {"notes": [f"{row} {texts[row % 500]}" for row in ids]}


def _with_emoji(folder: Path, path: Path) -> None:
    before, _, after = files.written(folder, files.yes_no, 8_500_000).read_bytes().rpartition(b"west")
    path.write_bytes(before + "west😀".encode() + after)


def _at_the_limits(folder: Path, path: Path) -> None:
    """Just under 2 GB and 25 million rows, in Windows-1252."""
    head, _, body = files.written(folder, files.yes_no, 24_500_000).read_bytes().partition(b"\n")
    with path.open("wb") as file:
        file.writelines([head, b",branch\n", body.replace(b"\n", ",Agence du Château-d'Eau\n".encode("cp1252"))])


def _json_lines(folder: Path, path: Path) -> None:
    pd.read_csv(files.written(folder, files.yes_no, 4_000_000)).to_json(path, orient="records", lines=True)


def _packed(copies: int, folder: Path, path: Path) -> None:
    text = files.written(folder, files.yes_no, 1_000).read_bytes()
    head, _, body = text.partition(b"\n")
    with gzip.open(path, "wb", 1) if path.suffix == ".gz" else lzma.open(path, "wb", preset=0) as file:
        file.writelines([head, b"\n", *[body] * copies])


def _stray_cell(folder: Path, path: Path) -> None:
    columns = _predictions(np.random.default_rng(0), range(700))
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for place, name in enumerate(("actual", "score")):
            sheet.write_column(0, place, [name, *columns[name].tolist()])
        sheet.write("AO1048576", "x")


def _file(options: Namespace, name: str, make: Callable[[Path, Path], None]) -> Path:
    path: Path = options.data / name
    if not path.exists():
        _aside(make, options.data, path)
    return path


def _aside(make: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1) as maker:  # a child's peak memory starts from its parent's
        return maker.submit(make, *arguments).result()


def _reports(options: Namespace, paths: dict[str, Path], status: int = 0) -> list[Finished]:
    command = [sys.executable, "-m", "evaluation", "report", "--json"]
    found = [
        min((run([*command, path], status) for _ in range(options.runs)), key=lambda each: each.seconds)
        for path in paths.values()
    ]
    rows = [[name, f"{each.seconds:.1f}", f"{each.peak_mib:,.0f}"] for name, each in zip(paths, found, strict=True)]
    print_table(["Input", "Seconds as a process", "Peak MiB"], rows)
    return found


def _sizes(options: Namespace, kind: files.Kind, *sizes: int) -> dict[str, Path]:
    return {f"{kind.__name__}, {rows:,} rows": _aside(files.written, options.data, kind, rows) for rows in sizes}


def models(options: Namespace) -> list[Target]:
    _, million = _reports(options, _sizes(options, fifty_models, 100_000, 1_000_000))
    return [Target("Peak MiB, 50 models of 1M rows", million.peak_mib, most=3 * _GIB)]


def columns(options: Namespace) -> list[Target]:
    paths = _sizes(options, wide, 5_000)
    (ours,) = _reports(options, paths)
    pandas = run([sys.executable, "-c", "import sys, pandas; pandas.read_csv(sys.argv[1])", *paths.values()])
    return [Target("4,900 columns ÷ pandas, as processes", ours.seconds / pandas.seconds, most=5)]


def text(options: Namespace) -> list[Target]:
    fewer, more = _reports(options, _sizes(options, prose, 240_000, 260_000))
    paths = _sizes(options, files.yes_no, 8_500_000) | {"With one emoji": _file(options, "emoji.csv", _with_emoji)}
    plain, emoji = _reports(options, paths)
    return [
        Target("1 KB of text a row, 240,000 ÷ 260,000 rows, time", fewer.seconds / more.seconds, most=1.1),
        Target("500 MB with one emoji ÷ ASCII, time", emoji.seconds / plain.seconds, most=1.3),
        Target("500 MB with one emoji ÷ ASCII, memory", emoji.peak_mib / plain.peak_mib, most=1.3),
    ]


def largest(options: Namespace) -> list[Target]:
    paths = {
        "2 GB with accents": _file(options, "largest.csv", _at_the_limits),
        "500 MB of JSON Lines": _file(options, "largest.jsonl", _json_lines),
        "A gzip of 24 million rows": _file(options, "largest.csv.gz", partial(_packed, 24_000)),
    }
    return [Target("Peak MiB at the limits", max(each.peak_mib for each in _reports(options, paths)), most=8 * _GIB)]


def refusals(options: Namespace) -> list[Target]:
    packed = {f"2.2 GB in {end}": _file(options, f"past.csv{end}", partial(_packed, 40_000)) for end in (".gz", ".xz")}
    small = _reports(options, {"A small file": _aside(files.written, options.data, files.yes_no, 1_000)})[0]
    *past, stray = _reports(options, packed | {"A stray cell": _file(options, "stray.xlsx", _stray_cell)}, _REFUSED)
    return [
        Target("Seconds to refuse a packed file", max(each.seconds for each in past), most=10),
        Target("Peak MiB to refuse it", max(each.peak_mib for each in past), most=500),
        Target("Seconds to name a stray cell, beyond a small report's", stray.seconds - small.seconds, most=2),
    ]


PARTS = {part.__name__: part for part in (models, columns, text, largest, refusals)}

if __name__ == "__main__":
    sys.exit(run_parts(PARTS, parser_for(__doc__, PARTS, runs=1).parse_args()))
