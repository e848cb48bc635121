"""Each option, declared once. The flags, the checks, the settings file and the dashboard's notices all read this.

To add one, add a field to `Options`, and a line to docs/command-line.md. The order is that of the settings file.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypedDict, get_args, get_origin

from ..document.presentation import LONGEST_TITLE, PAPERS
from ..roles import ROLES, TASKS
from ..stats.periods import LENGTHS
from ..tables.layout import DATE_ORDERS, DECIMAL_MARKS
from ..text.vocabulary import LIST_KINDS, LONGEST_WORD
from . import names, values
from .approval import checked_entry
from .values import Share


@dataclass(frozen=True)
class Option:
    """What is known of an option, beyond its name."""

    group: str  # the heading of its flag; without one, it has no flag
    metavar: str | tuple[str, ...] | None = None
    help: str | None = None
    tasks: Sequence[str] = TASKS  # it is refused for any other
    default: object = None
    choices: Sequence[str] | None = None
    longest: int | None = None  # in characters
    read: Callable[[Any, str], Any] = lambda value, name: value  # gives its one spelling, or raises InputError
    names_columns: bool = False  # whether any text in it, once read, is the name of a column
    spoken: str = ""  # in a sentence, if "the" and its name would not do
    flag: Mapping[str, Any] = field(default_factory=dict)  # for argparse, where the type does not say enough
    kind: Any = None  # its type, from `Options`


READING, COLUMNS = "reading the file (recognised unless given)", "column roles (recognised unless given)"
SECOND = "outcomes in a second file (the rest are recognised unless given)"
OUTPUTS = "files to write, and their look"
_BINARY, _CLASSES, _NUMBERS, _RANKING = ("binary",), ("multiclass",), ("regression",), ("ranking",)

_reading, _second, _look = partial(Option, READING), partial(Option, SECOND), partial(Option, OUTPUTS)
_cut_off = partial(Option, "cut-off (one of these)", tasks=_BINARY + _CLASSES, spoken="the cut-off")
_word = partial(Option, "the audience's words", "WORD", longest=LONGEST_WORD)
_name = partial(Option, "the audience's words", read=names.tidied)
_money = partial(Option, "money and limits", tasks=_BINARY)
_check = partial(Option, "corrections and checks", tasks=_BINARY)
_trial = partial(Option, "trials", tasks=_BINARY + _NUMBERS)
_other = partial(Option, "other tasks")
_cost = partial(_other, "X", read=values.cost)


class Headline(TypedDict, total=False):
    template: str  # with {placeholders}
    text: str  # with none, and used only if there is no template
    original: str  # the standard headline when the edit was made
    verdict: str  # and the model's verdict then


class Options(TypedDict, total=False):
    """Every option, under the name that users see. One that is None is not given."""

    sheet: Annotated[str | None, _reading("NAME")]
    header_row: Annotated[int | None, _reading("N", "the line with the column names; 0 for none")]
    separator: Annotated[str | None, _reading("CHAR", flag={"type": values.separator})]
    encoding: Annotated[str | None, _reading("NAME")]
    decimal: Annotated[str | None, _reading("MARK", "the decimal mark: . or ,", choices=DECIMAL_MARKS)]
    date_order: Annotated[str | None, _reading(choices=DATE_ORDERS)]

    key: Annotated[
        str | list[str] | None, _second("COL", "matches a prediction to its outcome; repeatable", names_columns=True)
    ]
    truth_key: Annotated[str | list[str] | None, _second("COL", "the same, as the second file calls it")]
    truth_sheet: Annotated[str | None, _second("NAME")]
    truth_header_row: Annotated[int | None, _second("N")]
    truth_separator: Annotated[str | None, _second("CHAR", flag={"type": values.separator})]
    truth_encoding: Annotated[str | None, _second("NAME")]
    truth_decimal: Annotated[str | None, _second("MARK", choices=DECIMAL_MARKS)]
    truth_date_order: Annotated[str | None, _second(choices=DATE_ORDERS)]

    # A role needs only its type here. The rest is in roles/declared.py.
    actual: str | None
    positive: str | float | bool | None
    score: str | list[str] | None
    predicted: str | None
    weight: str | None
    count: str | None
    model_column: str | None
    split: str | None
    cluster: str | None
    date: str | None
    every: Annotated[str | None, Option(COLUMNS, help=ROLES["every"].help, choices=LENGTHS)]
    treatment: str | None
    control: str | float | bool | None
    id: str | None
    task: Annotated[str | None, Option(COLUMNS, help=ROLES["task"].help, choices=TASKS)]
    query: str | None
    item: str | None
    rank: str | None
    model: Annotated[str | None, Option(COLUMNS, "NAME", "the model that the summary is about (the first by default)")]
    lower_is_likelier: Annotated[
        bool | list[str] | None,
        Option(COLUMNS, None, "low scores go on the list", _BINARY, spoken="which scores come first"),
    ]

    threshold: Annotated[float | None, _cut_off("T", "list the rows with this score or a likelier one")]
    top: Annotated[Share | None, _cut_off("N", "list at most this many rows, as 500 or 10%")]
    find: Annotated[
        Share | None, _cut_off("SHARE", "the shortest list that finds this share of the cases", tasks=_BINARY)
    ]
    purity: Annotated[Share | None, _cut_off("SHARE", "the list that finds most while this share of it is real")]

    refit: Annotated[
        bool | None,
        _cut_off(None, "set the approval in the settings aside", tasks=TASKS, spoken="setting the approval aside"),
    ]

    words: Annotated[
        str | None, Option("the audience's words", "PRESET", "sales-leads, churn, fraud, credit or quality-control")
    ]
    rows: Annotated[str | None, _word("such as customers")]
    outcome: Annotated[str | None, _word("such as bought")]
    action: Annotated[str | None, _word("such as call")]
    cases: Annotated[str | None, _word("such as buyers")]
    currency: Annotated[str | None, _word("such as EUR")]
    period: Annotated[str | None, _word("such as week")]
    unit: Annotated[str | None, _word("such as kg")]
    rows_singular: Annotated[str | None, _word("such as person")]
    rows_plural: Annotated[str | None, _word("such as people")]
    cases_singular: Annotated[str | None, _word("such as thief")]
    cases_plural: Annotated[str | None, _word("such as thieves")]
    outcome_singular: Annotated[str | None, _word("such as was late")]
    outcome_plural: Annotated[str | None, _word("such as were late")]
    outcome_opposite: Annotated[str | None, _word("such as were not")]
    outcome_opposite_singular: Annotated[str | None, _word("such as was not")]
    unit_singular: Annotated[str | None, _word("such as foot")]
    list_is: Annotated[
        str | None,
        Option(
            "the audience's words",
            help="turned-away: count the rest, as lenders do (the default for decline, block and the like)",
            choices=LIST_KINDS,
            longest=LONGEST_WORD,
            spoken="whether the list is turned away",
        ),
    ]
    rest_action: Annotated[str | None, _word("for those not turned away, such as approve")]
    column_names: Annotated[
        dict[str, str] | None,
        _name(("COL", "NAME"), "what to call a column; repeatable", flag={"nargs": 2, "action": names.Nest}),
    ]
    value_names: Annotated[
        dict[str, dict[str, str]] | None,
        _name(
            ("COL", "VALUE", "NAME"),
            "a label, or a phrase such as “have no mortgage”; repeatable",
            flag={"nargs": 3, "action": names.Nest},
        ),
    ]

    action_cost: Annotated[float | None, _money("X", "what acting on one row costs")]
    case_value: Annotated[
        float | str | None,
        _money(
            "X|COL",
            "what one real case is worth",
            read=lambda value, _: values.amount(value),
            names_columns=True,
            spoken="the worth of one case",
        ),
    ]
    changed_share: Annotated[
        Share | None, _money("SHARE", "the share of outcomes that acting changes", read=values.share)
    ]
    measured_share: Annotated[
        str | list[float] | None,
        _money(
            "SHARE,LOW,HIGH",
            "instead of that guess: the share as a trial measured it, and its range",
            read=values.measured_share,
            flag={"action": "store"},
        ),
    ]
    incentive: Annotated[
        float | None, _money("X", "what each listed row takes if it ends as you want, such as a voucher")
    ]
    payoff: Annotated[
        str | dict[str, float | str] | None,
        _money(
            "tp=40,fp=-10",
            "instead of those three: the signed value of tp, fp, fn and tn",
            read=values.payoff_cells,
            flag={"action": values.JoinCells},
            names_columns=True,
        ),
    ]
    rank_by: Annotated[
        str | None,
        _money(
            None,
            "worth: by chance × worth, where that comes from a column",
            choices=("score", "worth"),
            spoken="ranking by expected worth",
        ),
    ]
    fixed_cost: Annotated[float | None, _money("X", "paid once if anyone is listed")]
    capacity: Annotated[float | None, _money("N", "the most rows that the team can act on")]
    budget: Annotated[float | None, _money("X", "the most that may be spent")]
    volume: Annotated[float | None, _money("N", "scale the figures to this many rows")]

    base_rate: Annotated[
        Share | None, _check("SHARE", "the real share of cases, if the file was sampled", read=values.share)
    ]
    trained_rate: Annotated[
        Share | None, _check("SHARE", "the share of cases that the scores were trained at", read=values.share)
    ]
    today: Annotated[
        str | None,
        _check(
            "COL",
            "today's method: the rows that it picks, or its forecast, labels or order",
            tasks=TASKS,
            names_columns=True,
            spoken="today's method",
        ),
    ]
    today_threshold: Annotated[float | None, _check("T", "the cut-off in use today", spoken="today's cut-off")]
    leak_checked: Annotated[
        bool | None,
        _check(None, "you have checked that it never saw the answers", tasks=TASKS, spoken="the leak check"),
    ]
    segment: Annotated[
        str | list[str] | None,
        _check("COL", "check its groups; repeatable", tasks=TASKS, names_columns=True, spoken="the groups to check"),
    ]
    protected: Annotated[
        str | list[str] | None,
        _check(
            "COL",
            "groups of people to compare, such as sex or age; repeatable",
            names_columns=True,
            spoken="the groups of people",
        ),
    ]
    being_listed: Annotated[
        str | None,
        _check(
            None,
            "what the list does to a person, which says which error hurts",
            choices=("helps", "harms"),
            spoken="whether being listed helps",
        ),
    ]

    hold_back: Annotated[
        Share | None,
        _trial(
            "SHARE",
            "leave a random share of the next list alone, as a control group",
            tasks=_BINARY,
            read=values.held_share,
            spoken="the share held back",
        ),
    ]
    seed: Annotated[int | None, _trial("N", "for that draw (0)", tasks=_BINARY)]
    aim: Annotated[
        str | None, _trial(None, "whether acting should raise the outcome or lower it", choices=("raise", "lower"))
    ]
    control_share: Annotated[
        Share | None, _trial("SHARE", "the share that was meant to be left alone", read=values.share)
    ]
    trial_of: Annotated[
        str | None,
        _trial(
            None,
            "list: only those on the model's list were in the trial",
            choices=("everybody", "list"),
            spoken="who was in the trial",
        ),
    ]
    after: Annotated[
        str | list[str] | None,
        _trial(
            "COL",
            "recorded after acting, so the arms may differ in it; repeatable",
            names_columns=True,
            spoken="the columns recorded after acting",
        ),
    ]

    k: Annotated[
        int | None,
        _other(
            "N",
            "the places that count (10), or the classes in top-k accuracy (2)",
            _RANKING + _CLASSES,
            read=values.whole,
        ),
    ]
    gain: Annotated[str | None, _other(tasks=_RANKING, choices=("linear", "exponential"), default="linear")]
    tolerance: Annotated[
        float | None,
        _other("X", "numbers: how close is close enough", _NUMBERS, read=partial(values.cost, noun="The tolerance")),
    ]
    series: Annotated[
        str | list[str] | None,
        _other(
            "COL",
            "forecasts: tells the series apart, such as a product; repeatable; '' if the rows are no series",
            _NUMBERS,
            names_columns=True,
        ),
    ]
    horizon: Annotated[
        int | str | None,
        _other(
            "N|COL",
            "forecasts: how many dates ahead they were made (1), or a column with that or the date of making",
            _NUMBERS,
            read=values.horizon,
            names_columns=True,
        ),
    ]
    mistake_cost: Annotated[float | None, _cost("several classes: what one mix-up costs", _CLASSES)]
    mix_up_costs: Annotated[
        dict[str, dict[str, float]] | None,
        _other(
            ("REAL", "PREDICTED", "X"),
            "one kind's own",
            _CLASSES,
            spoken="the costs of single mix-ups",
            flag={"nargs": 3, "action": "append"},
        ),
    ]
    review_cost: Annotated[float | None, _cost("what sending one row to a person costs", _CLASSES)]
    over_cost: Annotated[float | None, _cost("the cost of each unit too high", _NUMBERS)]
    under_cost: Annotated[float | None, _cost("the cost of each unit too low", _NUMBERS)]

    deck: Annotated[
        str | None,
        _look(
            help="review: the short deck on a model in use, from dated rows; trial: on a trial",
            choices=("approval", "review", "trial"),
        ),
    ]
    title: Annotated[str | None, _look("TEXT", longest=LONGEST_TITLE)]
    author: Annotated[str | None, _look("TEXT", longest=LONGEST_TITLE)]
    logo: Annotated[bytes | None, _look("FILE", "PNG or JPEG", flag={"type": Path})]
    accent: Annotated[str | None, _look("#RRGGBB")]
    paper: Annotated[str | None, _look(help="the size of the one-page PDF (default: a4)", choices=PAPERS)]
    slides: Annotated[
        list[str] | None, _look("SLIDE", "add to the short story: a slide such as who, or appendix, or all; repeatable")
    ]
    drop: Annotated[list[str] | None, _look("SLIDE", "leave out a slide, such as hits; repeatable")]
    headlines: Annotated[dict[str, Headline] | None, Option(group="")]
    approved: Annotated[dict[str, Any] | None, Option(group="", read=checked_entry, spoken="the approved rule")]


def _declared(name: str, hint: Any) -> Option:
    option: Option
    if get_origin(hint) is Annotated:
        kind, option = get_args(hint)
    else:
        is_column = ROLES[name].names != "value"
        kind, option = hint, Option(COLUMNS, "COL" if is_column else "VALUE", ROLES[name].help, names_columns=is_column)
    return replace(option, kind=kind, spoken=option.spoken or f"the {name.replace('_', ' ')}")


OPTIONS = {name: _declared(name, hint) for name, hint in Options.__annotations__.items()}
# These say how the file is read, so they cannot change once it has been.
READING_OPTIONS = {name for name, option in OPTIONS.items() if option.group in (READING, SECOND) or name in ROLES}

# A trial has costs, and a list, even where its outcome is an amount.
OF_ANY_TRIAL = (
    *("action_cost", "case_value", "fixed_cost"),
    *("threshold", "top", "lower_is_likelier", "capacity", "budget", "volume"),
)

# Each entry lists ways to say one thing. Giving one way sets aside a saved value of any other.
ALTERNATIVES = (
    ({"threshold"}, {"top"}, {"find"}, {"purity"}),
    ({"payoff"}, {"action_cost", "case_value", "changed_share", "measured_share", "incentive"}),
    ({"changed_share"}, {"measured_share"}),
    ({"today"}, {"today_threshold"}),
    ({"words"}, {"rows", "outcome", "action", "cases"}),
    ({"score"}, {"predicted"}),
)
