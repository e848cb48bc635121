"""plainscore report"""

from pathlib import Path
from typing import Any

from ..api import evaluate
from ..document.presentation import MAX_LOGO_BYTES
from ..engines.choosing import files_behind
from ..errors import InputError
from ..options.declared import OPTIONS, OUTPUTS, READING, SECOND
from ..options.values import content_of, number
from ..render.formats import FORMATS, format_for
from ..render.plain import for_terminal
from ..render.writing import Output
from .common import AddParser, CommandResult, add_engine, add_file, add_options, json_text


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("report", help="print the summary of a file of predictions", allow_abbrev=False)
    parser.set_defaults(run=run)
    add_file(parser, str)  # a Path would spoil a URL
    add_engine(parser)
    parser.add_argument("--settings", type=Path, metavar="X.json", help="saved settings, which other options override")
    hint = "judge, and then report the list for these new scores; with no file, for the rows that are waiting"
    parser.add_argument("--next-list", nargs="?", const="", metavar="FILE", help=hint)
    groups = add_options(parser, [name for name, option in OPTIONS.items() if option.group not in ("", READING)])
    groups[SECOND].add_argument("--truth", type=Path, metavar="FILE", help="outcomes in a second file")
    add, endings = groups[OUTPUTS].add_argument, ", ".join(FORMATS)
    add("--out", type=Path, metavar="X", action="append", default=[], help=f"ending in {endings}; repeatable")
    add("--action-list", type=Path, metavar="X.csv", help="the rows on the list, ranked; or X.xlsx")
    add("--who", action="store_true", help="also print who is on the list, and whom it misses")
    add("--save-settings", type=Path, metavar="X.json", help="these options and the rule in force, for --settings")


def _mix_up_costs(given: list[list[str]] | None) -> dict[str, dict[str, float]] | None:
    costs: dict[str, dict[str, float]] = {}
    for actual, predicted, cost in given or ():
        costs.setdefault(actual, {})[predicted] = number(cost, "mix_up_costs")
    return costs or None


def run(
    file: str,
    as_json: bool,
    out: list[Path],
    action_list: Path | None,
    save_settings: Path | None,
    logo: Path | None,
    next_list: str | None,
    who: bool,
    **options: Any,
) -> CommandResult:
    for target in out:
        format_for(target.suffix)
    options["mix_up_costs"] = _mix_up_costs(options["mix_up_costs"])
    report = evaluate(file, logo=content_of(logo, "logo", MAX_LOGO_BYTES) if logo else None, **options)
    if next_list is not None:
        report = report.next_list(next_list or None)
    if action_list and options["hold_back"] and report.applied is None:
        cause = "Only a list of new scores can be held back, and these rows' outcomes are known."
        raise InputError(cause, "Add the new scores with --next-list, or leave the share out.", setting="hold_back")
    outputs = [Output(target, "out", report.export(target.suffix)) for target in out]
    if action_list:
        outputs += report.list_files(action_list)
    if save_settings:
        outputs.append(Output(save_settings, "save_settings", report.settings(), updates="settings"))
    sources = {"file": file, "truth": options["truth"], "settings": options["settings"], "logo": logo}
    sources["next_list"] = next_list or None
    inputs = {name: files_behind(source) for name, source in sources.items()}
    saved = report.what_is_saved if save_settings else ""
    if as_json:
        more: dict[str, Any] = {"who": report.who.to_dict("records")} if who else {}
        more |= {"saved": saved} if saved else {}
        return CommandResult(json_text(report.to_dict() | more), outputs, inputs)
    parts = [str(report), "\n".join(report.who_in_words if who else ()), saved]
    return CommandResult(for_terminal("\n\n".join(filter(None, parts))), outputs, inputs)
