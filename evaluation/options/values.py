"""Values as people type them: shares, cut-offs and money."""

import math
import re
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..stats.counts import Counts
from ..stats.cut_offs import CutOff, Kind
from ..stats.ranges import Range
from ..stats.value import LARGEST_AMOUNT, Amount, Costs, Payoff

Share = float | str  # 0.25 or "25%"
_UNDECODED = re.compile("[\ud800-\udfff]")  # how Python holds a byte of the command line that is not text
_FACTOR = r"(?P<factor>[-−+]?\s*(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\s*%?)"
_CUT_OFF_KINDS: dict[str, Kind] = {"threshold": "score", "top": "count", "find": "find", "purity": "purity"}
CUT_OFF_OPTIONS = tuple(_CUT_OFF_KINDS)
_CUT_OFF_NAMES = {kind: name for name, kind in _CUT_OFF_KINDS.items()} | {"share": "top"}


def check_spelling(value: object, setting: str) -> None:
    """Refuses what no report or settings file could hold."""
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{value} is not a usable number.", "Give a finite number.", setting=setting)
    if isinstance(value, str) and _UNDECODED.search(value):
        raise InputError(f"{value!a} is not readable text.", "Type it in UTF-8.", setting=setting)
    for part in [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else ():
        check_spelling(part, setting)


def separator(text: str) -> str:
    return "\t" if text in ("tab", r"\t") else text


def number(value: float | str, setting: str) -> float:
    try:
        return float(value)
    except ValueError:
        raise InputError(f"“{value}” is not a number.", "Write it like 1500 or 0.25.", setting=setting) from None


def share(value: Share | None, setting: str) -> float | None:
    if isinstance(value, str) and value.strip().endswith("%"):
        return float(f"{number(value.strip()[:-1], setting) / 100:.15g}")
    return None if value is None else number(value, setting)


def held_share(value: Share | None, setting: str) -> float:
    if not 0 <= (part := share(value, setting) or 0.0) < 1:
        fix = "Give a share below 100%, such as 20% or 0.2."
        raise InputError(f"A share of {value} cannot be held back.", fix, setting=setting)
    return part


def amount(value: Amount) -> Amount:
    """Read a number, or else the name of a column."""
    try:
        return float(value)
    except ValueError:
        return value


def _signed(name: str) -> list[tuple[str, float]]:
    return [(name, 1.0), *[(name[1:], -1.0)] * name.startswith("-")]


def multiples(amount: str) -> list[tuple[str, float]]:
    """List the ways to read a multiple of a column, as its name and the factor. The most literal comes first."""
    ways = _signed(amount)
    for pattern in (rf"{_FACTOR}\s*[*×]\s*(?P<name>.+)", rf"(?P<name>.+?)\s*[*×]\s*{_FACTOR}"):
        if found := re.fullmatch(pattern, amount.strip()):
            factor = share("".join(found["factor"].replace("−", "-").split()), "payoff") or 0.0
            ways += [(name, factor * sign) for name, sign in _signed(found["name"])]
    return ways


def cut_off(options: Mapping[str, Any]) -> CutOff | None:
    """Read the one option, if any, that says where the list ends."""
    named = [name for name in _CUT_OFF_KINDS if options.get(name) is not None]
    if not named:
        return None
    name, *others = named
    if others:
        raise InputError(f"The cut-off was given as both {name} and {others[0]}.", "Give only one.", setting=others[0])
    value = share(options[name], name)
    assert value is not None
    if name != "top":
        return CutOff(_CUT_OFF_KINDS[name], value)
    if str(options[name]).strip().endswith("%"):
        return CutOff("share", value)
    if 0 < value < 1:
        fix = f"Write {value * 100:g}% for a share, or a whole number of rows."
        raise InputError(f"The top {value:g} could be a share or a number of rows.", fix, setting="top")
    return CutOff("count", value)


class JoinCells(Action):
    """Reads a repeated `--payoff` as one. Keeping only the last would silently value the other cells at 0."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, values: Any, _: str | None = None) -> None:
        setattr(namespace, self.dest, ",".join(filter(None, [getattr(namespace, self.dest), values])) or values)


def payoff_cells(payoff: str | Mapping[str, Amount], setting: str) -> dict[str, Amount]:
    cells = (
        [part.partition("=")[::2] for part in payoff.split(",")] if isinstance(payoff, str) else list(payoff.items())
    )
    named = {name.strip().lower(): amount(value.strip() if isinstance(value, str) else value) for name, value in cells}
    if len(named) < len(cells) or "" in named.values() or not named.keys() <= {"tp", "fp", "fn", "tn"}:
        fix = "Name each of tp, fp, fn and tn at most once, as in tp=40,fp=-10."
        raise InputError(f"The payoff “{payoff}” cannot be read.", fix, setting=setting)
    return named


def measured_share(given: str | Sequence[float], setting: str) -> list[float]:
    """Read an estimate and the two ends of its range."""
    shares = [share(part, setting) or 0.0 for part in (given.split(",") if isinstance(given, str) else given)]
    if shares and (len(shares) != 3 or not -1 <= shares[1] <= shares[0] <= shares[2] <= 1):
        fix = "Give the share and then the ends of its range, each from -100% to 100%, as in 13%,4%,21%."
        raise InputError(f"The measured share “{given}” cannot be read.", fix, setting=setting)
    return shares


def money(options: Mapping[str, Any], is_trial: bool = False) -> Costs | Payoff | None:
    """Read the costs, or the payoff, from options that `for_task` has read. Costs with no share are a trial's own."""
    terms: dict[str, Any] = {name: options.get(name) for name in ("action_cost", "case_value", "changed_share")}
    extras = {name: options[name] for name in ("fixed_cost", "incentive") if options.get(name) is not None}
    payoff, measured = options.get("payoff"), options.get("measured_share")
    is_begun = any(term is not None for term in terms.values()) or "incentive" in extras
    if payoff is not None:
        if is_begun or measured:
            raise InputError("Money was given both as a payoff and as costs.", "Give only one.", setting="payoff")
        return Payoff(**payoff, **extras)
    if not is_begun and not extras:
        return None
    if measured and terms["changed_share"] is not None:
        cause = "The share of outcomes that acting changes was given both as a guess and as measured."
        raise InputError(cause, "Give only one.", setting="changed_share")
    if measured:
        terms |= {"changed_share": measured[0], "share_range": Range(*measured[1:])}
    if is_trial and terms["changed_share"] is None:
        return None
    if missing := [name for name, term in terms.items() if term is None]:
        fix = "Give the cost of one action, the value of one case, and the share of outcomes that acting changes."
        raise InputError(f"The {missing[0].replace('_', ' ')} is missing.", fix, setting=missing[0])
    return Costs(**(terms | extras))


def trial_costs(options: Mapping[str, Any]) -> Costs | None:
    """Read the costs of a trial, which measures for itself what acting changes. A share or a payoff is set aside."""
    given = {name: options.get(name) for name in ("action_cost", "case_value", "fixed_cost", "incentive")}
    if options.get("payoff") is not None or all(value is None for value in given.values()):
        return None
    if missing := [name for name in ("action_cost", "case_value") if given[name] is None]:
        fix = "Give the cost of one action and the value of one case. The trial measures the rest."
        raise InputError(f"The {missing[0].replace('_', ' ')} is missing.", fix, setting=missing[0])
    return Costs(changed_share=1.0, **{name: value for name, value in given.items() if value is not None})


def content_of(path: Path, setting: str, most_bytes: int) -> bytes:
    """Read a file, up to one byte more than the limit, which is enough for the caller to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"“{path}” cannot be read: {error.strerror}.", "Check its name.", setting=setting) from error


def whole(value: int, setting: str) -> int:
    if not (1 <= value <= 1e9 and value == int(value)):
        raise InputError(f"{setting} cannot be {value}.", "Give a whole number from 1 upwards.", setting=setting)
    return int(value)


def horizon(value: int | str, setting: str) -> int | str | None:
    """Read a number of steps, or else the name of a column."""
    if isinstance(read := amount(value), str):
        return read or None
    if not (1 <= read <= 1e6 and read.is_integer()):
        raise InputError(f"The horizon cannot be {read:g}.", "Give a whole number from 1 upwards.", setting=setting)
    return int(read)


def cost(value: float | None, setting: str, noun: str = "A cost") -> float:
    if value is not None and not 0 <= value <= LARGEST_AMOUNT:
        raise InputError(f"{noun} cannot be {value:g}.", "Give a number from 0 upwards.", setting=setting)
    return value or 0.0


def asked_cut_off(kind: Any, value: float) -> CutOff | None:
    """Read what the live control asks for. Shares arrive in percent, as they were typed."""
    if kind == "stop":
        return CutOff("count", value)
    if kind in ("score", "count", "share", "find", "purity"):
        return CutOff(kind, value if kind in ("score", "count") else value / 100)
    return None


def cut_off_options(cut_off: CutOff | None, counts: Counts) -> dict[str, Any]:
    """Give the options that say this cut-off, and unsay any other."""
    unsaid: dict[str, Any] = dict.fromkeys(_CUT_OFF_KINDS)
    if cut_off is None:
        return unsaid
    name = _CUT_OFF_NAMES[cut_off.kind]
    if cut_off.kind == "score" or (cut_off.kind == "count" and not 0 < cut_off.value < 1):
        return unsaid | {name: cut_off.value}
    part = cut_off.value / counts.total if cut_off.kind == "count" else cut_off.value
    return unsaid | {name: f"{part * 100:.15g}%"}


def cut_off_boxes(listed: float, part: float, threshold: float | None) -> dict[str, str]:
    return {
        "count": f"{listed:.15g}",
        "share": f"{float(f'{part * 100:.3g}'):g}",
        "score": "" if threshold is None else repr(threshold).removesuffix(".0"),
    }
