from evaluation.dashboard import cost_form, live
from evaluation.dashboard.session import workspace
from evaluation.tasks.multiclass.view import MulticlassView
from evaluation.tasks.regression.view import RegressionView

live.page("costs")
match view := workspace().view:
    case MulticlassView():
        cost_form.for_classes(workspace(), view)
    case RegressionView():
        cost_form.for_amounts(workspace(), view)
