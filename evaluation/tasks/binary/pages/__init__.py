"""The pages for a yes/no model, in the menu's order."""

from ...base.over_time import sections as over_time
from ...base.what_changed import sections as what_changed
from .compare import COMPARE
from .hits_and_misses import HITS_AND_MISSES
from .ranking import BETTER_THAN_CHANCE, DRAW_THE_LINE
from .summary import SUMMARY
from .trust import TRUST
from .who import WHO
from .worth import WORTH

PAGES = (
    SUMMARY,
    HITS_AND_MISSES,
    DRAW_THE_LINE,
    BETTER_THAN_CHANCE,
    WORTH,
    WHO,
    TRUST,
    COMPARE,
    what_changed.PAGE,
    over_time.page(has_slider=True),
)
