"""The rules of the layout that import-linter cannot hold."""

import ast
from collections import Counter
from pkgutil import iter_modules

import pytest
from jinja2 import Environment, nodes

from evaluation.assets import ASSETS, ROOT
from evaluation.dashboard.navigation import pages_for
from evaluation.dashboard.workspace import Workspace
from evaluation.render.html import templates
from evaluation.tasks import TASKS

TASK_MODULES = {
    *("view", "task", "scorecard", "measures", "checks"),
    *("wording", "charts", "slides", "pages", "placeholders"),
}
LAYING_OUT = ("block", "show", "lay_out")
TEMPLATES = {path.stem: Environment().parse(path.read_text("utf-8")) for path in (ASSETS / "templates").glob("*.html")}


@pytest.fixture(scope="module")
def source():
    """Each module's imported names, classes and calls."""
    paths, kinds = (
        [*(ROOT / "evaluation").rglob("*.py"), *(ROOT / "pages").glob("*.py")],
        ast.alias | ast.ClassDef | ast.Call,
    )
    return {
        path: [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, kinds)] for path in paths
    }


def calls_by_name(functions, module):
    """The calls of these functions that start with a name in quotes."""
    for node in module:
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[ast.Constant(), *_]) if (
                name in functions
            ):
                yield node


def layouts_asked_for(source):
    return {call.args[0].value for module in source.values() for call in calls_by_name(LAYING_OUT, module)}


def macros_called_in(name):
    """Each as its template's name and its own."""
    template = TEMPLATES[name]
    imported = {each.target: each.template.value.removesuffix(".html") for each in template.find_all(nodes.Import)}
    for call in template.find_all(nodes.Call):
        match call.node:
            case nodes.Name(name=macro):
                yield name, macro
            case nodes.Getattr(node=nodes.Name(name=alias), attr=macro) if alias in imported:
                yield imported[alias], macro


def macros():
    return [(name, macro.name) for name, template in TEMPLATES.items() for macro in template.find_all(nodes.Macro)]


@pytest.mark.parametrize("task", TASKS)
def test_every_task_has_the_same_files(task):
    present = {module.name for module in iter_modules([ROOT / "evaluation" / "tasks" / task])}
    assert TASK_MODULES - present == set()


def test_no_class_name_is_used_twice(source):
    names = Counter(node.name for module in source.values() for node in module if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_the_declared_pages_are_the_scripts_in_pages():
    assert {page.key for page in pages_for(Workspace())} == {path.stem for path in (ROOT / "pages").glob("*.py")}


def test_every_layout_that_is_asked_for_is_exactly_one_macro(source):
    asked, defined = layouts_asked_for(source), Counter(macro for _, macro in macros())
    assert asked - templates._layouts().keys() == set()
    assert [name for name in asked if defined[name] > 1] == []


def test_no_macro_is_unused(source):
    asked, called = layouts_asked_for(source), {each for name in TEMPLATES for each in macros_called_in(name)}
    assert [(name, macro) for name, macro in macros() if macro not in asked and (name, macro) not in called] == []


def test_templates_have_no_globals_of_ours():
    assert templates._templates().globals == Environment().globals


def test_no_template_is_given_a_module(source):
    modules = {path.parent.name if path.stem == "__init__" else path.stem for path in source}
    for path, module in source.items():
        imported = {node.asname or node.name for node in module if isinstance(node, ast.alias) and node.name in modules}
        for call in calls_by_name((*LAYING_OUT, "render"), module):
            given = {ast.unparse(value) for value in (*call.args, *(keyword.value for keyword in call.keywords))}
            assert given & imported == set(), f"{path.name}:{call.lineno}"
