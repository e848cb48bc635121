from evaluation.dashboard import cost_form, live, navigation
from evaluation.dashboard.session import workspace

live.page("costs")
cost_form.show(workspace(), navigation.judged_view())
