import streamlit as st

from evaluation.dashboard import rare_outcomes, resampling_lab
from evaluation.dashboard.desk import Desk
from evaluation.dashboard.session import workspace
from evaluation.errors import InputError
from evaluation.features.resampling.lab import balance_of, usual_features

space = workspace()
desk = Desk.of(space)
desk.say_if_sampled()

if isinstance(question := desk.dataset.outcome_or_question, InputError):
    rare_outcomes.ask_for_the_outcome(question)
    rare_outcomes.outcome_boxes(space, desk)
else:
    balance = balance_of(desk.dataset)
    rare_outcomes.opening(desk, balance)
    rare_outcomes.outcome_boxes(space, desk)
    with st.container() if space.analyst_view else st.expander("Try rebalancing the data (for analysts)"):
        bench = desk if usual_features(desk.dataset) else rare_outcomes.offer_the_sample(desk)
        if bench and (balance.rare or bench is not desk) and (lab := resampling_lab.show(bench)):
            rare_outcomes.trial(bench, lab)
