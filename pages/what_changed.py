from evaluation.dashboard import live, next_step
from evaluation.dashboard.session import workspace

live.page("what_changed")
next_step.after_a_review(workspace())
