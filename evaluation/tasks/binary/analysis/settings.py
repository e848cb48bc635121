"""Every choice that changes a figure, once the file has been read."""

from dataclasses import dataclass
from functools import partial

from ....data import Predictions
from ....errors import InputError
from ....memo import Memo
from ....options import Options, values
from ....options.applying import names, words
from ....options.approval import Approval, approval_in
from ....stats.cut_offs import CutOff
from ....stats.population import Population
from ....stats.value import Costs, Limits, Payoff
from ...base import today
from ...base.trial.aim import money_in
from .todays_rule import Today, could_be_a_rule, names_the_declined


@dataclass(frozen=True)
class Settings:
    model: str | None  # the one that the pages are about; the first if None
    lower_is_likelier: frozenset[str]  # names of models
    cut_off: CutOff | None
    population: Population
    money: Costs | Payoff | None
    limits: Limits
    by_worth: bool  # rank by chance × worth
    leak_checked: bool
    today: Today | None
    segments: tuple[str, ...] | None  # None for the usual ones
    approval: Approval | None = None
    turns_away: bool = False  # whether the list is of those turned away, so that "approved" marks the rest
    protected: tuple[str, ...] | None = None  # None for those that are recognised
    being_listed: str | None = None


def with_kind_of_list(options: Options, predictions: Predictions, memo: Memo) -> Options:
    """Where no words say what is done to the list, a column such as "declined_today" does."""
    said = words(options)
    if said.action or said.list_is:
        return options
    column = today.column(predictions, options, memo, partial(could_be_a_rule, predictions))
    return {**options, "list_is": "turned-away"} if names_the_declined(predictions, column) else options


def settings_from(options: Options, predictions: Predictions, memo: Memo) -> Settings:
    """Turn the options into settings. Raises InputError for any that cannot be used."""
    lower = options.get("lower_is_likelier")
    if options.get("today") and options.get("today_threshold") is not None:
        raise InputError("Today's rule was given as both a column and a cut-off.", "Give only one.", setting="today")
    named = predictions.model_names if lower is True else lower or ()
    return Settings(
        model=options.get("model"),
        lower_is_likelier=frozenset(predictions.model(name, "lower_is_likelier").name for name in named if name),
        cut_off=values.cut_off(options),
        population=Population(
            values.share(options.get("base_rate"), "base_rate"),
            values.share(options.get("trained_rate"), "trained_rate"),
            options.get("volume"),
        ),
        money=money_in(options, predictions, is_trial=predictions.arms is not None),
        limits=Limits(options.get("capacity"), options.get("budget")),
        by_worth=options.get("rank_by") == "worth",
        leak_checked=bool(options.get("leak_checked")),
        today=today.column(predictions, options, memo, partial(could_be_a_rule, predictions))
        or options.get("today_threshold"),
        turns_away=words(options).turns_away,
        segments=None if options.get("segment") is None else names(options.get("segment")),
        protected=None if options.get("protected") is None else names(options.get("protected")),
        being_listed=options.get("being_listed"),
        approval=approval_in(options),
    )
