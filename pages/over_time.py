from evaluation.dashboard import live, role_form
from evaluation.dashboard.session import workspace
from evaluation.tasks.base.view import View


def pick_a_length(_: View) -> None:
    if attempt := workspace().loaded:
        role_form.period_box(attempt, width=200)


live.page("over_time", by_period=pick_a_length)
