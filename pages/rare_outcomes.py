import streamlit as st

from evaluation.dashboard import data_pages, live, rare_outcomes, resampling_lab, ui
from evaluation.dashboard.session import workspace
from evaluation.document.blocks import heading
from evaluation.errors import InputError
from evaluation.features.resampling.lab import balance_of, usual_features
from evaluation.features.resampling.sections import BALANCE, QUESTION, BalanceView

space = workspace()
view = data_pages.open_dataset(space)

if isinstance(question := view.dataset.outcome_or_question, InputError):
    ui.show(heading(QUESTION, "First, say which column holds the outcome.", question.cause))
    rare_outcomes.outcome_boxes(space, view)
else:
    balance = balance_of(view.dataset)
    live.show(BalanceView(**vars(view), balance=balance, verdict=rare_outcomes.verdict(view)), [BALANCE], QUESTION)
    rare_outcomes.outcome_boxes(space, view)
    with st.container() if space.analyst_view else st.expander("Try rebalancing the data (for analysts)"):
        tried = view if usual_features(view.dataset) else rare_outcomes.offer_the_sample(view)
        if tried and (balance.rare or tried is not view) and (lab := resampling_lab.show(tried)):
            rare_outcomes.trial(lab)
