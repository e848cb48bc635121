"""plainscore profile"""

from pathlib import Path
from typing import Any

from ..features.dataset.dataset import Dataset
from ..features.profiling.profile import profile_of
from ..render.plain_data import profile_data, profile_text
from ..roles import Roles
from ..tables import read_table
from .common import AddParser, CommandResult, add_file, json_text, take_file_options
from .progress import progress


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("profile", help="describe the columns of any table", allow_abbrev=False)
    parser.set_defaults(run=run)
    add_file(parser)
    add = parser.add_argument_group("column roles (recognised unless given)").add_argument
    add("--actual", metavar="COL", help="the outcome, which other columns are compared with")
    add("--positive", metavar="VALUE", help="the outcome of interest")
    add("--id", metavar="COL", help="identifies a row")


def run(file: Path, as_json: bool, **options: Any) -> CommandResult:
    table = read_table(file, options=take_file_options(options))
    dataset = Dataset(table, Roles(**options))
    if options["actual"] or options["positive"]:
        dataset.require_outcome()
    with progress("Profiling") as report:
        profile = profile_of(dataset, report)
    return CommandResult(json_text(profile_data(profile)) if as_json else profile_text(profile))
