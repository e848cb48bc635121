"""plainscore profile"""

from pathlib import Path
from typing import Unpack

from ..features.dataset.dataset import Dataset
from ..features.profiling.profile import profile_of
from ..options import Options, applying
from ..render.plain_data import profile_data, profile_text
from ..tables import read_table
from .common import AddParser, CommandResult, add_file, add_options, json_text
from .progress import progress


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("profile", help="describe the columns of any table", allow_abbrev=False)
    parser.set_defaults(run=run)
    add_file(parser)
    add_options(parser, ["actual", "positive", "id"], actual="the outcome, which other columns are compared with")


def run(file: Path, as_json: bool, **options: Unpack[Options]) -> CommandResult:
    table = read_table(file, options=applying.file_options(options))
    dataset = Dataset(table, applying.roles(options))
    if options["actual"] or options["positive"]:
        dataset.require_outcome()
    with progress("Profiling") as report:
        profile = profile_of(dataset, report)
    return CommandResult(json_text(profile_data(profile)) if as_json else profile_text(profile))
