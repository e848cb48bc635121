"""HTML from the templates in assets/. Every value is escaped, so users' text stays text."""

from base64 import b64encode
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...assets import ASSETS
from ...document import checklist, layout
from ...document.palette import COLOURS
from ...tasks.binary import measures
from ...tasks.binary.charts import curves, decision, dots, tables
from ...tasks.binary.charts.two_groups import two_groups
from ...tasks.binary.wording import chance, comparison, money, summary, the_list, trust
from ...text import numbers, sentences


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
    of_any_task = (checklist, layout, numbers, sentences)
    sentences_of_yes_no = (chance, comparison, money, summary, the_list, trust)
    modules = (*of_any_task, *sentences_of_yes_no, curves, decision, tables)
    templates.globals |= {module.__name__.rpartition(".")[2]: module for module in modules}
    templates.globals |= {"two_groups": two_groups, "catalogue": measures, "crowd": dots}
    templates.filters |= {"n": numbers.count, "percent": numbers.percent, "capital": numbers.capital}
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return templates


def render(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.html").render(values)


def part(macro: str, *arguments: Any) -> str:
    """One of the shared pieces in parts.html, on its own."""
    return str(getattr(_templates().get_template("parts.html").module, macro)(*arguments))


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
