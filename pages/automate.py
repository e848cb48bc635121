from evaluation.dashboard import live, navigation
from evaluation.tasks.multiclass.view import MulticlassView

live.panel(
    "beats", navigation.view(MulticlassView), question="How much can we automate?", keys=("confidence",), control=True
)
