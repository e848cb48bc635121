"""The real dashboard on a free loopback port, and one visitor's tab on it, timed by the browser's own clock."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext

from .timing import ROOT

_STOPWATCH = Path(__file__).with_name("stopwatch.js")
_DRAG_STEPS = 30


@dataclass(frozen=True)
class Server:
    address: str
    process_id: int

    def mib(self, field: str = "VmRSS") -> float:
        """Resident memory now, or with "VmHWM" at its peak. Linux only."""
        status = Path(f"/proc/{self.process_id}/status").read_text()
        return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serving(keep_seconds: float) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {"STREAMLIT_SERVER_HEADLESS": "true", "PLAINSCORE_KEEP_MINUTES": str(keep_seconds / 60)}
    command = [sys.executable, "-m", "evaluation", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | settings, stdout=sys.stderr) as process:
        try:
            deadline = time.monotonic() + 60
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("The dashboard did not start.")
                time.sleep(0.2)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.terminate()


class Visitor:
    """Times are in milliseconds."""

    def __init__(self, browser: Browser | BrowserContext, server: Server) -> None:
        """The tabs of one context share its cookies, and so are one visitor's."""
        self.received = 0  # bytes of the server's messages, before compression
        self.page = browser.new_page()
        self.page.set_viewport_size({"width": 1366, "height": 768})
        self.page.set_default_timeout(120_000)
        self.page.add_init_script(path=_STOPWATCH)
        self.page.on("websocket", lambda connection: connection.on("framereceived", self._count))
        self.page.goto(server.address)
        self.slider = self.page.locator("#ps-slider")

    def _count(self, message: bytes | str) -> None:
        self.received += len(message)

    def _settled(self, title: str = "") -> float:
        elapsed = float(self.page.evaluate("title => stopwatch.settled(title)", title))
        if self.page.get_by_text("hit a fault of its own").count():
            raise RuntimeError(f"The page “{self.page.title()}” failed.")
        return elapsed

    def start_upload(self, file: Path) -> None:
        self.page.locator("[class*=st-key-upload-] input[type=file]").set_input_files(file)

    def finish_upload(self, file: Path) -> None:
        self.page.locator(".ps-question").filter(has_text=file.name).wait_for()
        self._settled()

    def open(self, title: str) -> float:
        self.page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
        return self._settled(title)

    def enter_costs(self) -> None:
        for place, amount in enumerate(("8", "120", "50")):
            box = self.page.get_by_test_id("stNumberInputField").nth(place)
            box.fill(amount)
            box.press("Enter")
            self.page.wait_for_timeout(200)
            self._settled()
        self.page.locator(".ps-panel .ps-band").first.wait_for()  # only the profit curve has one

    def list_top(self, rows: int) -> None:
        box = self.page.locator("[data-box=count]")
        box.fill(str(rows))
        box.press("Enter")
        self._settled()

    def drag(self, start: float, end: float) -> list[float]:
        """From each move of the pointer to its painted frame. The ends are shares of the track."""
        self.slider.scroll_into_view_if_needed()
        track = self.slider.bounding_box()
        assert track is not None
        height = track["y"] + track["height"] / 2
        self.page.mouse.move(track["x"] + track["width"] * start, height)
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + track["width"] * end, height, steps=_DRAG_STEPS)
        return list(self.page.evaluate("stopwatch.paints()"))

    def release(self) -> float:
        self.page.mouse.up()
        return self._settled()

    def leave(self) -> None:
        self.page.close()
