"""How figures are spelled. Counts are exact; estimates get two figures; 0% and 100% appear only when exact."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from functools import cache, partial

from ..stats.confusion import Rounded

MINUS = "−"
LEAST_P = 0.001  # that is shown as a number
_NOISE = 1e-12  # a share that arithmetic has left in place of 0


@dataclass(frozen=True)
class NumberFormat:
    """How one kind of number reads. Call it to spell a number; Office files make their own formats from its fields."""

    digits: Callable[[float], str]  # of a share, as a number out of 100
    unit: str = ""  # or currency
    is_share: bool = False
    sheet_code: str = ""  # a spreadsheet's own format, in place of one made from the rest

    def __call__(self, number: float) -> str:
        digits = self.digits(number)
        return f"{digits}%" if self.is_share else with_currency(digits, self.unit) if self.unit else digits

    def cell(self, number: float | None) -> "Number":
        return Number(number, self)

    def places(self, number: float) -> int:
        """Count the decimals that a number shows."""
        return len(f"{self._shown(number):f}".partition(".")[2])

    def rounded(self, number: float) -> float:
        """Round a number to the digits that it shows."""
        return float(self._shown(number) / (100 if self.is_share else 1))

    def _shown(self, number: float) -> Decimal:
        return Decimal(self.digits(number).replace(",", "").replace(MINUS, "-"))


@dataclass(frozen=True)
class Number:
    """A number in a table, with its format. None leaves the cell blank."""

    value: float | None
    format: NumberFormat

    def __str__(self) -> str:
        return "" if self.value is None else self.format(self.value)


def _signed(text: str) -> str:
    return text.replace("-", MINUS, 1) if text.startswith("-") and text.strip("-0.,") else text.lstrip("-")


@NumberFormat
def count(number: float) -> str:
    """Spell a count: whole, but for a scaled or weighted count that is too small for that."""
    if isinstance(number, Rounded):
        return _signed(f"{number.digits.normalize():,f}")
    if 1e-9 < number < 10:
        return estimate(number)
    return _signed(f"{number:,.0f}")


@NumberFormat
def shared_count(number: float) -> str:
    """A count to which shared ties or weights may add a fraction, for a table that shows it."""
    return count(number) if number < 1 else decimal(number)


def is_one(number: float) -> bool:
    """Whether the count reads as 1, and so takes the singular."""
    return count(number) == "1"


def decimal(number: float, places: int = 1) -> str:
    """Up to `places` decimals, without trailing zeros."""
    text = f"{number:,.{places}f}"
    return _signed(text.rstrip("0").rstrip(".") if places else text)


def fixed(number: float, places: int = 3) -> str:
    return _signed(f"{number:,.{places}f}")


def estimate(number: float, figures: int = 2) -> str:
    if not number:
        return "0"
    places = figures - 1 - math.floor(math.log10(abs(number)))
    return decimal(round(number, places), max(places, 0))


@cache
def to_places(places: int) -> NumberFormat:
    """Give the format with exactly this many decimals."""
    return NumberFormat(partial(fixed, places=places))


@cache
def to_figures(figures: int) -> NumberFormat:
    """Give the format with this many significant figures."""
    return NumberFormat(partial(estimate, figures=figures))


def rounded_up(number: float, figures: int = 2) -> float:
    """Round up to a few figures, for a bound that must still hold after rounding."""
    digits = Decimal(f"{number:.12g}")
    return float(digits.quantize(Decimal(1).scaleb(digits.adjusted() + 1 - figures), ROUND_CEILING))


def rough_count(number: float) -> str:
    return count(round(number)) if number < 100 else estimate(number)


def about(number: float) -> str:
    """An estimated number of rows."""
    if 0 < number < 0.95:
        return "fewer than 1"
    return f"about {rough_count(number)}" if number else "none"


def in_hundred(share: float) -> str:
    points = share * 100
    if share in (0, 1) or abs(points - 100) < 1e-10 or 9.95 <= points < 99:
        return f"{points:.0f}"
    if points < 99 or points > 100:
        return estimate(points)
    return decimal(points, max(1, -math.floor(math.log10(100 - points))))


def out_of(*shares: float) -> tuple[list[str], str]:
    """Shares as whole numbers out of 100, or out of more when any is too small for that."""
    least = min((share for share in shares if share > _NOISE), default=1)
    if least >= 0.01:
        return [in_hundred(share * (share > _NOISE)) for share in shares], "100"
    whole = 10 ** (1 - math.floor(math.log10(least)))
    # Two figures would turn 99.6% into the whole.
    figures = [count(round(each * whole)) if each > 0.99 else estimate(round(each * whole, 3)) for each in shares]
    return figures, count(whole)


def _finely_in_hundred(share: float) -> str:
    """Spell a share with one decimal, for tables and for shares that are compared closely."""
    return f"{share * 100:.1f}" if 0.01 <= share <= 0.99 else in_hundred(share)


percent = NumberFormat(in_hundred, is_share=True)
fine_percent = NumberFormat(_finely_in_hundred, is_share=True)


def between(low: str, high: str) -> str:
    """Spell a range, as one figure if both ends round to the same, as in a large file."""
    return f"about {low}" if low == high else f"{low} to {high}"


def plausibly(low: str, high: str) -> str:
    """Spell a range to follow an estimate and a comma."""
    return "with little room for luck" if low == high else f"plausibly {low} to {high}"


def spelled_range(bounds: Iterable[float] | None, spell: Callable[[float], str]) -> str:
    return "" if bounds is None else between(*map(spell, bounds))


def typed(number: float) -> str:
    """A number that someone typed, or may type back: every digit, and no more."""
    return _signed(f"{number:,.15g}")


@NumberFormat
def score(number: float) -> str:
    return _signed(repr(number).removesuffix(".0"))


def p_value(p: float) -> str:
    return f"below {LEAST_P}" if p < LEAST_P else f"{p:.3f}"


def price(value: float) -> str:
    return typed(round(value, 6)) if abs(value) < 0.1 else fixed(value, 2).removesuffix(".00")


def amount(value: float) -> str:
    return count(value) if abs(value) >= 10 else price(value)


def unit_marks(unit: str) -> tuple[str, str]:
    """Give what goes before a number's digits and what goes after them."""
    return ("", f"\N{NO-BREAK SPACE}{unit}") if unit[-1:].isalpha() or unit in ("%", "°") else (unit, "")


def with_currency(digits: str, currency: str) -> str:
    sign, digits = (MINUS, digits[1:]) if digits.startswith(MINUS) else ("", digits)
    before, after = unit_marks(currency)
    return f"{sign}{before}{digits}{after}"


def listing(items: Iterable[str], most: int = 4) -> str:
    names = list(items)
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
