from evaluation.dashboard import live, navigation
from evaluation.tasks.multiclass.view import Classes

live.panel("beats", navigation.view(Classes), question="How much can we automate?", keys=("confidence",), control=True)
