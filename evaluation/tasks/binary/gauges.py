"""The figures by which a yes/no list is followed, from period to period or since its approval."""

from ...text.numbers import capital, percent
from ...text.vocabulary import Vocabulary
from ..base.tracker import Gauge


def rate_gauges(words: Vocabulary) -> list[Gauge]:
    cases = words.all_cases
    if words.turns_away:
        those = f"those it would {words.act}"
        return [
            Gauge("hit_rate", f"Bad rate of {those}", percent, f"{{}} of {those} {words.happened()}"),
            Gauge("share_found", f"Share of {cases} kept out", percent, f"it kept out {{}} of the {cases}"),
        ]
    return [
        Gauge("hit_rate", "Hit rate", percent, f"{{}} of those on the list {words.happened()}"),
        Gauge("share_found", f"Share of {cases} found", percent, f"it found {{}} of the {cases}"),
    ]


def workload(words: Vocabulary) -> tuple[str, str]:
    """Name the rows on the list, and give the clause that counts them."""
    clause = f"it would {words.act} {{}}" if words.turns_away else "the list held {}"
    return capital(f"{words.all_rows} {words.listed}"), clause
