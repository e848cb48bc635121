from evaluation.dashboard import decision_form, live
from evaluation.dashboard.session import workspace

live.page("summary", summary=lambda view: decision_form.show(workspace(), view))
