from evaluation.dashboard import live, navigation
from evaluation.dashboard.group_picker import heading_and_column
from evaluation.dashboard.session import workspace
from evaluation.tasks.binary.wording import trust

view = navigation.scene()
column = heading_and_column(workspace(), view, view.segments, trust.weaker_groups(view), trust.weak_spots(view))
live.panel("trust", view, segments=[segment for segment in view.segments if segment.column == column])
