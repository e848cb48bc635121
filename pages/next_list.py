from functools import partial

from evaluation.dashboard import live, next_list_form, next_step, ui
from evaluation.dashboard.session import workspace
from evaluation.document.blocks import refusal, subheading
from evaluation.errors import InputError

space = workspace()
try:
    live.page("next_list", space.next_list, list=partial(next_list_form.the_list, space))
except InputError as error:
    ui.show(refusal("The next list cannot be made", error))
else:
    next_step.after_the_list(space)

if space.may_add_scores:
    source = f"This list is from {space.new_scores.name}. " if space.new_scores else ""
    ui.show(subheading("Other new scores", f"{source}The rule and the costs are those on the other pages."))
    next_list_form.new_scores(space, "A file with the same model's scores")
