from functools import partial

from evaluation.dashboard import column_explorer, data_pages, live, ui
from evaluation.dashboard.session import workspace
from evaluation.document.blocks import heading
from evaluation.errors import InputError
from evaluation.features.profiling.profile import profile_of
from evaluation.features.profiling.sections import OVERVIEW, QUESTION, ProfileView

data = data_pages.open_dataset(workspace())
profile = data_pages.work(data, "profile", None, "Reading every column", partial(profile_of, data.dataset))

if isinstance(profile, InputError):
    ui.show(heading(QUESTION, "This file cannot be described as it is.", str(profile)))
else:
    view = ProfileView(**vars(data), profile=profile)
    live.show(view, [OVERVIEW], QUESTION)
    column_explorer.closer_looks(view)
