"""plainscore resample"""

from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ..errors import InputError
from ..features.dataset.dataset import Dataset
from ..features.resampling.lab import DEFAULT_HOLDOUT, Setup, open_lab
from ..options import Options, applying, number, share
from ..options.declared import COLUMNS
from ..render.plain_data import resample_data, resample_text
from ..render.resampled_rows import ENDINGS, as_file, guard_findings, resampled_rows, untouched_rows
from ..render.writing import Output
from ..stats.resampling.methods import METHODS, Recipe, resample
from ..tables import Table, read_table
from .common import AddParser, CommandResult, add_file, add_options, json_text
from .progress import progress


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("resample", help="rebalance the training rows of a table", allow_abbrev=False)
    parser.set_defaults(run=run)
    add_file(parser)
    add = parser.add_argument
    add("--method", required=True, choices=METHODS, metavar="M", help=", ".join(METHODS))
    add("--out", required=True, type=Path, metavar="X.csv", help="or X.parquet; the test rows go in X-untouched.csv")
    add("--ratio", default="1", metavar="N", help="common rows for each rare one, as 3 or 3:1 (1 by default)")
    add("--seed", type=int, default=0, metavar="N", help="for the test rows and the random methods (0 by default)")
    add("--neighbours", type=int, metavar="K", help="3 for NearMiss and 5 for SMOTE by default")
    add("--holdout", metavar="SHARE", help="set aside first, unless a split column marks test rows (0.25 by default)")
    add = add_options(
        parser,
        ["actual", "positive", "split", "id", "score"],
        actual="the outcome",
        positive="with more than two classes, the one to set against the rest",
        split="marks rows as train or test",
        score="never a feature; repeatable; '' if there is none",
    )[COLUMNS].add_argument
    add("--features", metavar="A,B", help="the columns that rows are compared on")
    add("--categorical", metavar="A,B", help="numbers that are really labels")


def run(file: Path, as_json: bool, out: Path, **options: Any) -> CommandResult:
    if (ending := out.suffix.lower()) not in ENDINGS:
        fix = "Give a name that ends in .csv or .parquet."
        raise InputError(f"“{out}” is not the name of a CSV or Parquet file.", fix, setting="out")
    ratio = number(options["ratio"].removesuffix(":1"), "ratio")
    recipe = Recipe(options["method"], ratio, options["seed"], options["neighbours"])
    holdout = share(options["holdout"], "holdout")
    shared = cast(Options, options)
    table = read_table(file, options=applying.file_options(shared))
    roles = replace(applying.roles(shared), score=tuple(options["score"] or ()))  # here, '' says that there is none
    features, categorical = (_columns(options[name], table) for name in ("features", "categorical"))
    setup = Setup(features, categorical, DEFAULT_HOLDOUT if holdout is None else holdout, recipe.seed)
    lab = open_lab(Dataset(table, roles), setup)
    with progress("Comparing rows") as report:
        result = resample(lab.training, recipe, report)
    beside = out.with_stem(f"{out.stem}-untouched")
    tables = {out: resampled_rows(lab, result), beside: untouched_rows(lab)}
    outputs = [Output(target, "out", as_file(rows, table, ending)) for target, rows in tables.items()]
    guarded = guard_findings(list(tables.values())) if ending == ".csv" else []
    data = resample_data(lab, result, guarded) | {"files": {"resampled": str(out), "untouched": str(beside)}}
    return CommandResult(json_text(data) if as_json else resample_text(data), outputs, {"file": [file]})


def _columns(names: str | None, table: Table) -> tuple[str, ...] | None:
    if names is None:
        return None
    return (names,) if names in table.columns else tuple(name for name in names.split(",") if name.strip())
