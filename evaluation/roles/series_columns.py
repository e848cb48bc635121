"""What the names of columns say about a series: what it is of, and when each forecast was made."""

import re

from ..stats.periods import Every
from ..tables.names import plain

_THING = re.compile(
    r"(?P<noun>series|product|item|article|sku|material|part|store|shop|branch|outlet|site|plant|warehouse|location"
    r"|station|meter|region|country|state|city|market|zone|department|category|brand|channel|route|queue|team"
    r"|customer|client|account|user)( ?(id|name|code|key|no|nr|nbr|number))?"
)
_ALSO_A_KEY = re.compile(r"unique id|ts id|id|dept|family|hour|produkt|artikel|filiale|produit|magasin|producto|tienda")
_LAST_KNOWN = re.compile(r"cut ?off( date)?|(forecast )?origin( date)?|train(ing)? end( date)?")
_MADE_ON = re.compile(
    r"(forecast|prediction|run|issue|snapshot|as of|asof|created|made|scored|scoring)( (date|time|on|at|week|month))+"
)
_TARGET = re.compile(r"(target|valid|delivery) (date|time|day|week|month|period)|forecast for")


def noun_of(name: str) -> str | None:
    """Give "store" for "store_id"."""
    match = _THING.fullmatch(plain(name))
    return match["noun"] if match else None


def may_name_series(name: str) -> bool:
    return bool(noun_of(name) or _ALSO_A_KEY.fullmatch(plain(name)))


def is_last_known(name: str) -> bool:
    """Whether it would hold the last date that a forecast knew, as the backtests of forecasting libraries write it."""
    return _LAST_KNOWN.fullmatch(plain(name)) is not None


def is_origin(name: str) -> bool:
    return is_last_known(name) or _MADE_ON.fullmatch(plain(name)) is not None


def is_target(name: str) -> bool:
    return _TARGET.fullmatch(plain(name)) is not None


def is_horizon(name: str, every: Every) -> bool:
    return re.fullmatch(rf"(forecast )?horizon|(step|period|{every})s? ahead", plain(name)) is not None
