"""The questions on the "What it is worth" page."""

from typing import Any

import streamlit as st

from .. import options
from ..data.grouping import feature_columns
from ..document.cost_model import PAYOFF_CELLS
from ..stats.value import Costs
from ..tasks.binary.analysis.worth import payoffs_of
from ..tasks.binary.view import BinaryView
from ..tasks.binary.wording.the_list import cell_names
from ..text.numbers import percent, spelled_range
from . import margin_form, ui
from .decision_form import todays_method
from .workspace import Workspace

_PERIODS = ("day", "week", "month", "quarter", "year")


def _percent_box(space: Workspace, label: str, name: str, **extra: Any) -> None:
    share: Any = space.answers.get(name)

    def apply(typed: float | None) -> None:
        space.set(**{name: None if typed is None else options.share(f"{typed}%", name)})

    ui.number_box(f"{label} (%)", name, share and float(f"{share * 100:.15g}"), apply, max_value=100.0, **extra)


def main_questions(space: Workspace, view: BinaryView) -> None:
    words, payoff = view.words, space.answers.get("payoff")
    if margin_form.applies(space, view):
        margin_form.show(space, view)
        return
    widths = [1, 1, 1.25, 0.5] if payoff is None else [1, 1, 1, 1, 0.5]
    *boxes, currency = st.columns(widths, vertical_alignment="bottom")
    with currency:
        ui.word_box(space, "Currency", "currency", max_chars=5)
    if isinstance(payoff, dict):
        for box, (cell, kind) in zip(boxes, PAYOFF_CELLS.items(), strict=True):
            with box:
                _payoff_cell(space, payoff, cell, f"{cell_names(view)[kind]}: each is worth")
        return
    with boxes[0]:
        ui.amount_box(space, f"Cost to {words.act} one {words.row}", "action_cost")
    with boxes[1]:
        from_column = {"disabled": True, "placeholder": "From a column"} if _value_column(space) else {}
        ui.amount_box(space, f"Worth of one {words.case}", "case_value", **from_column)
    with boxes[2]:
        if view.measured_share:
            _measured(space, view.measured_share)
            return
        hint = (
            "Some would turn out the same whatever you do, and the model earns nothing on those. "
            "If you do not know, enter 100 and read the break-even."
        )
        _percent_box(space, "Outcomes that acting changes", "changed_share", help=hint)


def _measured(space: Workspace, measured: list[float]) -> None:
    share, *edges = measured
    label = f"Acting changes {percent(share)}, as a trial measured"
    with ui.popover(label, key="measured-share"):
        st.caption(
            ui.plain(f"It is plausibly {spelled_range(edges, percent)}, and every range of money allows for that.")
        )
        st.button("Enter a guess instead", on_click=lambda: space.set(measured_share=None))


def _value_column(space: Workspace) -> str | None:
    value = space.answers.get("case_value")
    return value if isinstance(value, str) else None


def _payoff_cell(space: Workspace, payoff: dict[str, float | str], cell: str, label: str) -> None:
    value = payoff.get(cell, 0.0)

    def apply(text: str) -> None:
        space.set(payoff=payoff | {cell: options.amount(text.strip().replace("−", "-") or 0.0)})

    hint = "A number, the name of a column, or a share of one such as 20%*amount. Put a minus before a cost."
    ui.bound(st.text_input, label, cell, value if isinstance(value, str) else f"{value:.10g}", apply, help=hint)


def more_questions(space: Workspace, view: BinaryView, has_more_costs: bool = True) -> None:
    """Ask the rarer questions in small pop-overs, so that the answer stays on the screen."""
    groups = (
        ("Volume and limits", _limits, ("capacity", "budget", "volume")),
        ("Was the file sampled?", _sampling, ("base_rate", "trained_rate")),
        ("More costs", _more_costs, ("fixed_cost", "incentive", "payoff")),
    )
    for label, questions, names in groups[: None if has_more_costs else -1]:
        in_use = any(name in space.answers for name in names)
        with ui.popover(label, icon=":material/check:" if in_use else None, key=f"more-{names[0]}"):
            questions(space, view)
    todays_method(space, view)


def order_of_the_list(space: Workspace, view: BinaryView) -> None:
    """Show the switch only where ranking by expected worth is offered, or is in force."""
    if view.worth_addition is not None:
        switch = lambda on: space.set(rank_by="worth" if on else None)  # noqa: E731
        ui.bound(st.toggle, "Rank by expected worth", "rank_by", view.is_by_worth, switch)


def _limits(space: Workspace, view: BinaryView) -> None:
    rows, period = view.words.all_rows, view.words.period
    usual = "From the dates" if view.model.timeline else "As many as in the file"
    ui.amount_box(space, f"The most {rows} we can {view.words.act}", "capacity")
    ui.amount_box(space, f"Out of how many {rows}", "volume", placeholder=usual)
    periods = list(dict.fromkeys([*_PERIODS, *filter(None, [period])]))
    no_volume = "volume" not in space.answers and view.model.timeline is None
    ui.choice_box("Each", "period", period or None, space.setter("period"), periods, disabled=no_volume)
    hint = "It applies once the cost of one action is known."
    ui.amount_box(space, "Budget for that many", "budget", disabled="payoff" in space.answers, help=hint)


def _sampling(space: Workspace, view: BinaryView) -> None:
    cases, blank = view.words.all_cases, "As in the file"
    hint = "If the test file was balanced or sampled. Every page follows."
    _percent_box(space, f"Real share of {cases}", "base_rate", placeholder=blank, help=hint)
    hint = (
        "If the model was trained on randomly undersampled or oversampled rows, this corrects its chances. "
        "The ranking stays the same. It does not hold for SMOTE or NearMiss."
    )
    _percent_box(space, f"Share of {cases} in training", "trained_rate", placeholder=blank, help=hint)


def _more_costs(space: Workspace, view: BinaryView) -> None:
    has_payoff, column = "payoff" in space.answers, _value_column(space)
    ui.amount_box(space, "Fixed cost, paid once if we act at all", "fixed_cost")
    hint = "Such as a voucher. All on the list who end as you want take it, even those who would have anyway."
    ui.amount_box(space, "Incentive, for each who takes it", "incentive", disabled=has_payoff, help=hint)
    if view.words.turns_away:
        margin_form.switch(space, view)
    if margin_form.applies(space, view):
        return
    if not (space.analyst_view or has_payoff or column):
        st.caption("The analyst view adds amounts from a column, and a four-cell payoff table.")
        return
    label = f"Take each {view.words.case}'s worth from a column"
    columns = list(dict.fromkeys([*feature_columns(view.analysis.predictions), *filter(None, [column])]))
    ui.choice_box(label, "value_column", column, space.setter("case_value"), columns, disabled=has_payoff)

    def switch(on: bool) -> None:
        """The table starts from the costs already given."""
        costs, cells = view.analysis.settings.money, {}
        if isinstance(costs, Costs) and not isinstance(costs.case_value, str):
            cells = {cell: each.flat_gain for cell, each in zip(("tp", "fp"), payoffs_of(costs), strict=True)}
        space.set(payoff=cells if on else None)

    ui.bound(st.toggle, "Use a four-cell payoff table", "use_payoff", has_payoff, switch)
