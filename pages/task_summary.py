from evaluation.dashboard import live, navigation
from evaluation.tasks.loss.view import Graded

live.panel("task_summary", navigation.view(Graded))
