"""The manual's examples run, and its links and option names are real."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

import evaluation
from evaluation.assets import ROOT
from evaluation.cli import main
from evaluation.options import OPTIONS, saved
from tests.files import FILES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WALK_THROUGH = ROOT / "docs" / "walk-through.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != WALK_THROUGH and any(blocks(page, "(?:bash|python|json)"))],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "plainscore", evaluation)
    FILES["rich"].rename(columns={"actual": "churned"}).to_csv("predictions.csv", index=False)
    for line in "".join(blocks(page, "bash")).splitlines():
        name, *arguments = shlex.split(line)
        assert (name, main(arguments)) == ("plainscore", 0), line
    for program in blocks(page, "python"):
        exec(program, {})
    for settings in blocks(page, "json"):
        assert evaluation.evaluate("predictions.csv", **saved.load(settings.encode())).verdict == "better"


def test_the_walk_through_prints_what_it_quotes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "assets" / "sample", "assets/sample")
    (split,), steps = blocks(WALK_THROUGH, "python"), blocks(WALK_THROUGH, "console")
    exec(split, {})
    assert steps
    for step in steps:
        command, *quoted = step.replace("\\\n", "").splitlines()
        assert main(shlex.split(command.removeprefix("$ plainscore "))) == 0, command
        printed = [line.strip() for line in capsys.readouterr().out.splitlines()]
        assert [line for line in printed if line in quoted] == quoted


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", text))


def flags_of(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    return flags_in(usage)


def test_only_whole_names_count():
    assert flags_in("`--kind`, stop, a--b, |---| and --top-k 3") == {"--kind", "--top-k"}


def test_the_command_lines_page_has_every_option_and_no_other(capsys):
    page, flags = (ROOT / "docs" / "command-line.md").read_text("utf-8"), flags_of("report", capsys)
    assert flags_in(page) == flags | flags_of("serve", capsys)
    without_a_flag = {name for name in OPTIONS if f"--{name.replace('_', '-')}" not in flags}
    assert without_a_flag <= set(re.findall(r"`(\w+)`", page))


def test_the_manual_has_every_flag_and_no_other(capsys):
    flags = set().union(*(flags_of(command, capsys) for command in ("serve", "report", "profile", "resample")))
    scripts = "".join(file.read_text("utf-8") for file in (ROOT / "benchmarks").glob("*.py"))
    speed = subprocess.check_output([sys.executable, "-m", "benchmarks.speed", "--help"], cwd=ROOT, text=True)
    of_scripts = flags_in(speed) | set(re.findall(r'add_argument\(\s*"(--[\w-]+)"', scripts))
    documented = flags_in("".join(page.read_text("utf-8") for page in PAGES))
    assert flags <= documented
    assert documented - flags - of_scripts - flags_of("", capsys) == set()
