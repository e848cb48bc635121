"""The names of periods."""

from datetime import date

from ..stats.periods import Every


def name(start: date, every: Every) -> str:
    """For a sentence, after "since"."""
    day = f"{start.day} {start:%B} {start.year}"
    return {"day": day, "week": f"the week of {day}", "month": f"{start:%B} {start.year}"}.get(every) or label(
        start, every
    )


def during(start: date, every: Every) -> str:
    return f"{'on' if every == 'day' else 'in'} {name(start, every)}"


def when(start: date, every: Every, periods: int) -> str:
    """Place so many periods that follow each other, as in "in June 2026" or "since March 2026"."""
    return during(start, every) if periods == 1 else f"since {name(start, every)}"


def label(start: date, every: Every) -> str:
    """For a table or an axis."""
    return " ".join(filter(None, [within_the_year(start, every), str(start.year)]))


def within_the_year(start: date, every: Every) -> str:
    return {"month": f"{start:%b}", "quarter": f"Q{(start.month + 2) // 3}", "year": ""}.get(
        every, f"{start.day} {start:%b}"
    )
