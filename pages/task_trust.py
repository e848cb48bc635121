from evaluation.dashboard import navigation, ui
from evaluation.dashboard.group_picker import heading_and_column
from evaluation.dashboard.session import workspace
from evaluation.reports.markup import render
from evaluation.tasks.graded import story, wording
from evaluation.tasks.graded.view import Graded

space, view = workspace(), navigation.view(Graded)
column = heading_and_column(space, view, view.groups, wording.weaker_groups(view), wording.weak_spots(view))
if groups := [group for group in view.groups if group.column == column]:
    badges = [group.status for group in groups]
    ui.show("table", story.groups_table(view, groups, technical=space.analyst_view), "ps-roomy", badges)
    ui.show("how_to_read", wording.how_groups_are_judged(view))
ui.block(render("checklist", results=view.checklist(), said=["weak_segment"], analyst=space.analyst_view))
