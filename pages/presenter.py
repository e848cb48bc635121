from evaluation.dashboard import live
from evaluation.dashboard.session import workspace

story = workspace().story
live.presenter(story.view, story.presentation)
