"""The questions on the "Did it work?" page."""

import streamlit as st

from .. import options
from ..data.arm_columns import columns_in_a_trial
from ..data.grouping import feature_columns
from ..tasks.base.report_view import ReportView
from ..tasks.base.trial.telling import Telling
from ..tasks.base.uplift.view import AlongTheList
from . import ui
from .role_form import control_box
from .workspace import Workspace


def costs(space: Workspace, view: ReportView) -> None:
    say, value = Telling.of(view), space.answers.get("case_value")
    if "payoff" in space.answers:
        st.button("Set the payoff table aside, and enter costs", on_click=lambda: space.set(payoff=None))
        return
    column = value if isinstance(value, str) else None
    cost, worth, currency, more = st.columns([1, 1, 0.5, 0.7], vertical_alignment="bottom")
    with cost:
        ui.amount_box(space, say.cost_label, "action_cost")
    with worth:
        hint = None if say.is_yes_no else "Such as 0.3, if these are sales and the margin is 30%."
        look = {"disabled": True, "placeholder": "From a column"} if column else {}
        ui.amount_box(space, say.worth_label, "case_value", help=hint, **look)
    with currency:
        ui.word_box(space, "Currency", "currency", max_chars=5)
    in_use = column or space.answers.keys() & {"fixed_cost", "incentive"}
    with more, ui.popover("More costs", icon=":material/check:" if in_use else None, key="trial-costs"):
        ui.amount_box(space, "Fixed cost, paid once", "fixed_cost")
        if say.is_yes_no:
            hint = "Such as a voucher. All who end as you want take it, even those who would have anyway."
            ui.amount_box(space, "Incentive, for each who takes it", "incentive", help=hint)
            columns = list(dict.fromkeys([*feature_columns(view.predictions), *filter(None, [column])]))
            label = f"Take each {say.words.case}'s worth from a column"
            ui.choice_box(label, "value_column", column, space.setter("case_value"), columns)


def the_list(space: Workspace, view: AlongTheList) -> None:
    """Ask what limits the list, and who was in the trial."""
    rows, uplift = view.words.all_rows, view.uplift
    in_use = space.answers.keys() & {"capacity", "budget", "volume"}
    with st.container(horizontal=True, vertical_alignment="center"):
        with ui.popover("Volume and limits", icon=":material/check:" if in_use else None, key="trial-limits"):
            ui.amount_box(space, f"The most {rows} we can {view.words.act}", "capacity")
            ui.amount_box(space, f"Out of how many {rows}", "volume", placeholder="As many as in the file")
            ui.amount_box(space, "Budget for that many", "budget", help="It applies once the costs are known.")
        ui.bound(
            st.toggle,
            f"Only {rows} on the model's list were in the trial",
            "trial_of",
            uplift.is_of_a_list,
            lambda on: space.set(trial_of="list" if on else "everybody"),
            disabled=uplift.reach < uplift.counts.levels,
        )
        if not view.predictions.models:
            turn = lambda on: space.set(lower_is_likelier=on or None)  # noqa: E731
            ui.bound(st.toggle, "Lowest scores first", "lowest_first", uplift.counts.lower_is_likelier, turn)


def design(space: Workspace, view: ReportView) -> None:
    """Ask how the trial was run, beside the checks that depend on it."""
    assert space.loaded is not None
    trial = Telling.of(view).trial
    control, aim, share, after = st.columns([1, 1, 1, 1.4], vertical_alignment="bottom")
    with control:
        control_box(space.loaded)
    with aim:
        look = {"options": ("raise", "lower"), "format_func": lambda way: f"{way.capitalize()} the outcome"}
        shown = "raise" if trial.sign > 0 else "lower"
        ui.bound(st.selectbox, "Acting should", "aim", shown, space.setter("aim"), **look)
    with share:

        def plan(typed: float | None) -> None:
            space.set(control_share=None if typed is None else options.share(f"{typed}%", "control_share"))

        planned = trial.stated_share and float(f"{trial.stated_share * 100:.15g}")
        ui.number_box("Planned to leave alone (%)", "control_share", planned, plan, max_value=100.0)
    if columns := list(dict.fromkeys([*columns_in_a_trial(view.predictions, trial.model.name), *trial.later])):
        with after:
            hint = "Acting may have changed these, so the groups are allowed to differ in them."
            look = {"options": columns, "placeholder": "None", "help": hint}
            ui.bound(st.multiselect, "Recorded after acting", "after", trial.later, space.setter("after"), **look)
