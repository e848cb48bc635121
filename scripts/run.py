"""Set up .venv if need be, then run Plainscore or its tests. Needs only Python 3.11 or later.

python3 scripts/run.py                 open the dashboard
python3 scripts/run.py report FILE     any other plainscore command
python3 scripts/run.py test            the tests; further arguments go to pytest
"""

import os
import signal
import subprocess
import sys
import venv
from collections.abc import Mapping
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


def hand_over(arguments: list[str], environment: Mapping[str, str]) -> int:
    """Become the command, so that a signal to this process reaches it. Windows can only start it and wait."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execve(PYTHON, command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # the console tells the command too, which then has its say
    return subprocess.call(command, env=environment)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        return hand_over(["pytest", "-n2", "--dist=worksteal", *arguments[1:]], os.environ)
    install("requirements.txt")
    return hand_over(["evaluation", *arguments], os.environ | {"PYTHONPATH": str(ROOT)})


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Plainscore needs Python 3.11 or later.")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwinding stops pip too
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("plainscore: Stopped while setting up. Run it again to finish.", file=sys.stderr)
        sys.exit(130)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"plainscore: Setting up failed: {getattr(error, 'strerror', None) or 'see the lines above'}.")
