from functools import partial

from evaluation.dashboard import column_explorer, ui
from evaluation.dashboard.desk import Desk
from evaluation.dashboard.session import workspace
from evaluation.errors import InputError
from evaluation.features.profiling import soundness
from evaluation.features.profiling.profile import profile_of

desk = Desk.of(workspace())
desk.say_if_sampled()
question = "What is in the file, and is it sound?"
profile = desk.work("profile", None, "Reading every column", partial(profile_of, desk.dataset))

if isinstance(profile, InputError):
    ui.show("heading", question, "This file cannot be described as it is.", str(profile))
else:
    ui.show("heading", question, soundness.headline(profile, desk.naming), soundness.contents(profile))
    if findings := soundness.findings(profile):
        ui.show("findings", findings)
    column_explorer.overview(desk, profile)
    column_explorer.closer_looks(desk, profile)
