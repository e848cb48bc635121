"""Set up .venv if need be, then run Plainscore or its tests. Needs only Python 3.11 or later.

python3 scripts/run.py                 open the dashboard
python3 scripts/run.py report FILE     any other plainscore command
python3 scripts/run.py test            the tests; further arguments go to pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    wanted = "".join(path.read_text() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = VENV / f"installed-{requirements}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing the libraries. This takes a minute or two, once.", file=sys.stderr)
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-r", ROOT / requirements], check=True)
        stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        return subprocess.call([PYTHON, "-m", "pytest", "-n2", "--dist=worksteal", *arguments[1:]], cwd=ROOT)
    install("requirements.txt")
    return subprocess.call([PYTHON, "-m", "evaluation", *arguments], env=os.environ | {"PYTHONPATH": str(ROOT)})


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Plainscore needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
