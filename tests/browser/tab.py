"""One browser tab, driven as a person would."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.files import csv

WINDOW = {"width": 1366, "height": 768}


def _ends_a_run(frame):
    return ForwardMsg.FromString(frame).WhichOneof("type") == "script_finished"


class Tab:
    """Notes in `faults` any script error, and any request to a host other than that of `address`."""

    def __init__(self, context, address):
        self.faults = []
        self.page = context.new_page()
        self.page.set_default_timeout(45_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.page.on("websocket", lambda socket: setattr(self, "_socket", socket))
        own = (urlsplit(address).netloc, "")
        context.on(
            "request", lambda sent: urlsplit(sent.url).netloc in own or self.faults.append(f"asked for {sent.url}")
        )
        self.heading = self.page.locator("h1").first
        self.upload_box = self.page.locator("[class*=st-key-upload-] input[type=file]")
        self.slider = self.page.locator("#ps-slider")

    def visit(self, address):
        self.page.goto(address)
        return self

    @contextmanager
    def answered(self):
        """Waits for the run that an action starts. Until that begins, the page looks as if it had settled."""
        with self._socket.expect_event("framereceived", _ends_a_run):
            yield
        expect(self.page.locator("[data-test-script-state=notRunning]")).to_be_attached()

    @contextmanager
    def holding(self, pattern):
        """Keeps back the request that an action makes. Its route is then in the list."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        with self.page.expect_request(pattern):
            yield held
        while not held:  # the route is handed over just after the request is announced
            self.page.wait_for_timeout(10)

    def enter(self, box, value):
        self.settle()
        box.fill(str(value))
        with self.answered():
            box.press("Enter")
        self.settle()

    def turn_on_analyst_view(self):
        self.settle()
        with self.answered():
            self.page.get_by_text("Analyst view").click()
        self.settle()

    def upload(self, frame, name="predictions.csv"):
        content = frame if isinstance(frame, bytes) else csv(frame)
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.upload_box.set_input_files(file)
        expect(self.page.locator(".ps-question, .ps-refusal").filter(has_text=name)).to_be_visible()
        self.settle()

    def open(self, title):
        self.page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
        expect(self.page).to_have_title(f"{title} · Plainscore")
        self.settle()

    def menu(self):
        return [link.splitlines()[-1] for link in self.page.get_by_test_id("stSidebarNavLink").all_inner_texts()]

    def settle(self):
        expect(self.page.locator("[data-test-script-state=notRunning]")).to_be_attached()
        expect(self.page.locator("[data-stale=true], .ps-panel[aria-busy=true], .ps-panel:empty")).to_have_count(0)

    def sees(self, text):
        expect(self.page.get_by_test_id("stMain")).to_contain_text(text)

    def box(self, kind):
        return self.page.locator(f"[data-box={kind}]")

    def type(self, kind, value):
        self.box(kind).fill(str(value))
        self.box(kind).press("Enter")
        self.settle()

    def download(self, label):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=label).click()
        return download.value.path().read_bytes()

    def hold_slider_at(self, share):
        track = self.slider.bounding_box()
        height = track["y"] + track["height"] / 2
        self.page.mouse.move(track["x"] + track["width"] * 0.4, height)
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + track["width"] * share, height, steps=6)

    def release(self):
        self.page.mouse.up()
        self.settle()
