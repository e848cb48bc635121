"""Start's box for repeated rows shows what was recognised, and can be emptied."""

from tests.clustered_files import panel
from tests.dashboard.driver import Visit
from tests.files import csv


def test_the_cluster_is_shown_and_can_be_taken_away():
    visit = Visit().upload(csv(panel()))
    assert visit.widget("cluster").value == "customer_id"
    assert visit.space.view.independent_count == 150
    assert visit.set("cluster", None).space.view.independent_count == 900
    assert visit.set("cluster", "customer_id").space.view.independent_count == 150
