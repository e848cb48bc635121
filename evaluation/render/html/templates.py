"""HTML from the templates in assets/. Every value is escaped, so users' text stays text."""

from base64 import b64encode
from functools import cache
from typing import Any, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from ...assets import ASSETS
from ...document.palette import COLOURS
from ...text import numbers

_WHOLE_PAGES = ("report",)  # every other template holds macros


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(ASSETS / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"n": numbers.count, "percent": numbers.percent, "capital": numbers.capital}
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return templates


def render(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.html").render(values)


@cache
def _layouts() -> dict[str, Macro]:
    names = (path.name for path in sorted((ASSETS / "templates").glob("*.html")) if path.stem not in _WHOLE_PAGES)
    sheets = (_templates().get_template(name).module for name in names)
    return {name: macro for sheet in sheets for name, macro in vars(sheet).items() if isinstance(macro, Macro)}


def lay_out(layout: str, /, *arguments: Any, **values: Any) -> Markup:
    """Fill one of the templates' macros."""
    return cast(Markup, _layouts()[layout](*arguments, **values))


@cache
def stylesheet() -> str:
    colours = "".join(f"--ps-{name}:{colour};" for name, colour in COLOURS.items())
    sheets = (path.read_text("utf-8") for path in sorted((ASSETS / "styles").glob("*.css")))
    return f":root{{{colours}}}\n" + "\n".join(sheets)


@cache
def script(name: str) -> str:
    return (ASSETS / "scripts" / f"{name}.js").read_text("utf-8")


def script_for(host: str) -> str:
    """The live control, followed by the few lines that fit it into one place where it is used."""
    return script("live") + script(host)
