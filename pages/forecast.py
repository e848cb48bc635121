from evaluation.dashboard import live, series_form
from evaluation.dashboard.session import workspace

live.page("forecast", course=lambda view: series_form.pick_a_series(workspace(), view))
