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


def label(start: date, every: Every) -> str:
    """For a table or an axis."""
    return " ".join(filter(None, [within_the_year(start, every), str(start.year)]))


def within_the_year(start: date, every: Every) -> str:
    return {"month": f"{start:%b}", "quarter": f"Q{(start.month + 2) // 3}", "year": ""}.get(
        every, f"{start.day} {start:%b}"
    )
