"""Signs of the date on which a row was scored. One that merely describes the row, such as a birth date, is not it."""

import re
from collections.abc import Mapping

import numpy as np

from ..tables import Table
from ..tables.names import plain

_TIME = frozenset(
    "date dates datetime time timestamp ts dt ds day week month quarter period yearmonth yyyymm yyyymmdd "  # noqa: SIM905
    "datum zeitpunkt tag woche monat fecha semana mes jour semaine mois data".split()
)
_FILLERS = frozenset("at on of the de utc local year key id calendar".split())  # noqa: SIM905
_EDGE = re.compile(r"(week|month|quarter|period) (start|end)(ing)?( date)?|(start|end) (week|month|quarter|period)")
_SCORING = re.compile(
    r"scored?|scoring|predict(ed|ion)?|pred|forecast|inference|(model )?run|batch|snapshot|as|asof|observation|obs"
    r"|report(ing)?|reference|ref|decision|evaluation|stichtag"
)
# A row that is one of these is scored when it happens.
_EVENT = re.compile(
    r"transaction|trans( trans)?|txn|tx|application|applied|origination|order|event|alert(ed)?|contact(ed)?|call(ed)?"
    r"|campaign|visit|search|query|request|session|impression|inspection|admission|sales?|business"
)
_LEAST_FILLED = 0.9  # a date that only the cases have is that of the outcome


def _rank(name: str) -> int | None:
    said = [word for word in plain(name).split() if word not in _FILLERS]
    subject = " ".join(word for word in said if word not in _TIME)
    if _EDGE.fullmatch(" ".join(said)):
        return 1
    if not subject:
        return 1 if said else None
    return 0 if _SCORING.fullmatch(subject) else 2 if _EVENT.fullmatch(subject) else None


def named_dates(table: Table) -> list[str]:
    """List the columns whose names could be that of the date of scoring, the plainest first."""
    ranks = {name: rank for name in table.columns if (rank := _rank(name)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def is_scoring_date(table: Table, name: str, found: Mapping[str, str]) -> bool:
    column = table.sample.column(name)
    if column.kind != "date":
        # Such as 202603 or 2026-Q1. A bare year is as likely that of a car's make.
        labels = list(column.categories[:50]) if _TIME & set(plain(name).split()) else []
        if not labels or any(not 6 <= len(label) <= 8 for label in labels):
            return False
    days, codes = column.rough_days
    return len(np.unique(days[~np.isnat(days)])) > 1 and (~np.isnat(days))[codes].mean() >= _LEAST_FILLED
