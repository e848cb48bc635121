from evaluation.dashboard import live, navigation
from evaluation.tasks.loss.view import LossView

live.panel("task_summary", navigation.view(LossView))
