from functools import partial

from evaluation.dashboard import live, next_step, trial_form
from evaluation.dashboard.session import workspace

space = workspace()
live.page(
    "did_it_work",
    trial_money=partial(trial_form.costs, space),
    trial_lists=partial(trial_form.the_list, space),
    trial_checks=partial(trial_form.design, space),
)
next_step.after_a_review(space)
