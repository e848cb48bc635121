"""plainscore report"""

from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..api import evaluate
from ..document.presentation import MAX_LOGO_BYTES
from ..engines.choosing import files_behind
from ..options.values import content_of, number
from ..render.formats import FORMATS, format_for
from ..render.spreadsheet import to_csv
from ..render.writing import Output
from ..roles import TASKS
from ..text.vocabulary import Vocabulary
from .common import AddParser, CommandResult, add_engine, add_file, json_text


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("report", help="print the summary of a file of predictions", allow_abbrev=False)
    parser.set_defaults(run=run)
    add_file(parser, str)  # a Path would spoil a URL
    add_engine(parser)
    parser.add_argument("--settings", type=Path, metavar="X.json", help="saved settings, which other options override")
    for add_group in (_add_roles, _add_cut_off, _add_words, _add_money, _add_checks, _add_tasks, _add_outputs):
        add_group(parser)


def _add_roles(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("column roles (recognised unless given)").add_argument
    add("--actual", metavar="COL", help="what really happened")
    add("--positive", metavar="VALUE", help="the outcome of interest")
    add("--score", metavar="COL", action="append", help="repeat it for several models")
    add("--predicted", metavar="COL", help="predicted labels, when there are no scores")
    add("--weight", metavar="COL", help="how many rows each row stands for")
    add("--model-column", metavar="COL", help="names the model, when models stand one under the other")
    add("--split", metavar="COL", help="marks training rows, which are not judged")
    add("--id", metavar="COL", help="identifies a row")
    add("--truth", type=Path, metavar="FILE", help="outcomes in a second file")
    add("--model", metavar="NAME", help="the model that the summary is about (the first by default)")
    add("--lower-is-likelier", action="store_const", const=True, help="low scores go on the list")


def _add_cut_off(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("cut-off (one of these)").add_argument
    add("--threshold", type=float, metavar="T", help="list the rows with this score or a likelier one")
    add("--top", metavar="N", help="list at most this many rows, as 500 or 10%%")
    add("--find", metavar="SHARE", help="the shortest list that finds this share of the cases")
    add("--purity", metavar="SHARE", help="the list that finds most while this share of it is real")


def _add_words(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the audience's words").add_argument
    add("--words", metavar="PRESET", help="sales-leads, churn, fraud, credit or quality-control")
    examples: tuple[str, ...] = ("customers", "bought", "call", "buyers", "EUR", "week", "kg")
    examples += ("person", "people", "thief", "thieves", "was late", "were late", "were not", "was not", "foot")
    for field, example in zip(fields(Vocabulary), examples, strict=True):
        add(f"--{field.name.replace('_', '-')}", metavar="WORD", help=f"such as {example}")


def _add_money(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("money and limits").add_argument
    add("--action-cost", type=float, metavar="X", help="what acting on one row costs")
    add("--case-value", metavar="X|COL", help="what one real case is worth")
    add("--changed-share", metavar="SHARE", help="the share of outcomes that acting changes")
    add("--payoff", metavar="tp=40,fp=-10", help="instead of those three: the signed value of tp, fp, fn and tn")
    add("--fixed-cost", type=float, metavar="X", help="paid once if anyone is listed")
    add("--capacity", type=float, metavar="N", help="the most rows that the team can act on")
    add("--budget", type=float, metavar="X", help="the most that may be spent")
    add("--volume", type=float, metavar="N", help="scale the figures to this many rows")


def _add_checks(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("corrections and checks")
    group.add_argument("--base-rate", metavar="SHARE", help="the real share of cases, if the file was sampled")
    group.add_argument("--trained-rate", metavar="SHARE", help="the share of cases that the scores were trained at")
    group.add_argument("--segment", metavar="COL", action="append", help="check its groups; repeatable")
    today = group.add_mutually_exclusive_group()
    today.add_argument("--today", metavar="COL", help="a yes/no column that holds today's rule")
    today.add_argument("--today-threshold", type=float, metavar="T", help="the cut-off in use today")


def _add_tasks(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("other tasks").add_argument
    add("--task", choices=TASKS, help="recognised unless given")
    add("--mistake-cost", type=float, metavar="X", help="several classes: what one mix-up costs")
    add("--mix-up-costs", nargs=3, action="append", metavar=("REAL", "PREDICTED", "X"), help="one kind's own")
    add("--review-cost", type=float, metavar="X", help="what sending one row to a person costs")
    add("--tolerance", type=float, metavar="X", help="numbers: how close is close enough")
    add("--over-cost", type=float, metavar="X", help="the cost of each unit too high")
    add("--under-cost", type=float, metavar="X", help="the cost of each unit too low")
    add("--query", metavar="COL", help="rankings: names the list that a row is in")
    add("--item", metavar="COL")
    add("--rank", metavar="COL", help="places, in which 1 comes first, instead of scores")
    add("--k", type=int, metavar="N", help="the places that count (10), or the classes in top-k accuracy (2)")
    add("--gain", choices=["linear", "exponential"])


def _mix_up_costs(given: list[list[str]] | None) -> dict[str, dict[str, float]] | None:
    costs: dict[str, dict[str, float]] = {}
    for actual, predicted, cost in given or ():
        costs.setdefault(actual, {})[predicted] = number(cost, "mix_up_costs")
    return costs or None


def _add_outputs(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("files to write, and their look").add_argument
    add(
        "--out", type=Path, metavar="X", action="append", default=[], help=f"ending in {', '.join(FORMATS)}; repeatable"
    )
    add("--action-list", type=Path, metavar="X.csv", help="the rows on the list, ranked")
    add("--save-settings", type=Path, metavar="X.json", help="these options, to use again with --settings")
    add("--title", metavar="TEXT")
    add("--author", metavar="TEXT")
    add("--logo", type=Path, metavar="FILE", help="PNG or JPEG")
    add("--accent", metavar="#RRGGBB")
    add("--drop", metavar="SLIDE", action="append", help="leave out a slide, such as rarity; repeatable")


def run(
    file: str,
    as_json: bool,
    out: list[Path],
    action_list: Path | None,
    save_settings: Path | None,
    logo: Path | None,
    **options: Any,
) -> CommandResult:
    for target in out:
        format_for(target.suffix)
    options["mix_up_costs"] = _mix_up_costs(options["mix_up_costs"])
    report = evaluate(file, logo=content_of(logo, "logo", MAX_LOGO_BYTES) if logo else None, **options)
    outputs = [Output(target, "out", report.export(target.suffix)) for target in out]
    if action_list:
        outputs.append(Output(action_list, "action_list", to_csv(report.action_list())))
    if save_settings:
        outputs.append(Output(save_settings, "save_settings", report.settings(), updates="settings"))
    sources = {"file": file, "truth": options["truth"], "settings": options["settings"], "logo": logo}
    inputs = {name: files_behind(source) for name, source in sources.items()}
    return CommandResult(json_text(report.to_dict()) if as_json else str(report), outputs, inputs)
