from evaluation.dashboard import live, navigation
from evaluation.dashboard.group_picker import heading_and_column
from evaluation.dashboard.session import workspace
from evaluation.tasks.binary.wording import trust

scene = navigation.scene()
column = heading_and_column(workspace(), scene, scene.segments, trust.weaker_groups(scene), trust.weak_spots(scene))
live.panel("trust", scene, segments=[segment for segment in scene.segments if segment.column == column])
