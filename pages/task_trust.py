from evaluation.dashboard import navigation, ui
from evaluation.dashboard.group_picker import heading_and_column
from evaluation.dashboard.session import workspace
from evaluation.render.html.templates import render
from evaluation.tasks.loss import slides, wording
from evaluation.tasks.loss.view import LossView

space, view = workspace(), navigation.view(LossView)
column = heading_and_column(space, view, view.groups, wording.weaker_groups(view), wording.weak_spots(view))
if groups := [group for group in view.groups if group.column == column]:
    badges = [group.status for group in groups]
    ui.show("table", slides.groups_table(view, groups, technical=space.analyst_view), "ps-roomy", badges)
    ui.show("how_to_read", wording.how_groups_are_judged(view))
ui.block(render("checklist", results=view.checklist(), said=["weak_segment"], analyst=space.analyst_view))
