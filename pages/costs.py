from evaluation.dashboard import cost_form, live, navigation, ui
from evaluation.dashboard.session import workspace
from evaluation.tasks.loss.view import LossView
from evaluation.tasks.multiclass.view import MulticlassView

space, view = workspace(), navigation.view(LossView)
question = "What do its mistakes cost?"

if view.bill:
    live.panel("beats", view, question=question, keys=("cost",), control=isinstance(view, MulticlassView))
else:
    answer = "Enter your costs to put a price on the model's mistakes."
    ui.show("heading", question, answer, "Nothing is assumed: money appears only from your own figures.")

if isinstance(view, MulticlassView):
    cost_form.for_classes(space, view)
else:
    cost_form.for_amounts(space, view)
