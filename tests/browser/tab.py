"""One browser tab, driven as a person would."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.files import csv


class Tab:
    def __init__(self, context, address):
        self.faults = []
        self.page = context.new_page()
        self.page.set_default_timeout(45_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        own = urlsplit(address).netloc
        context.route(lambda url: urlsplit(url).netloc not in (own, ""), self._block)
        self.page.goto(address)
        self.heading = self.page.locator("h1").first
        self.upload_box = self.page.locator("[class*=st-key-upload-] input[type=file]")
        self.slider = self.page.locator("#ps-slider")

    def _block(self, route):
        self.faults.append(f"asked for {route.request.url}")
        route.abort()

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
