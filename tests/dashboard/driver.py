"""Runs the real app without a browser, and reads its pages as text."""

import json
from html.parser import HTMLParser

from streamlit.testing.v1 import AppTest

from evaluation.dashboard.navigation import script_of
from tests.files import csv


class _Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces, self.tags = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.pieces.append(data)


def text_of(html):
    return " ".join(" ".join(_Text(html).pieces).split())


def tags_in(html):
    return set(_Text(html).tags)


def panel_html(data, index=None):
    """A live panel as the browser shows it at one stop."""
    index, html = data["index"] if index is None else index, data["html"]
    for number, region in enumerate(data["regions"]):
        wording, figures = region["wordings"][region["wording_at"][index]], region["figures_at"][index].split(" ")
        filled = wording[0] + "".join(figure + piece for figure, piece in zip(figures, wording[1:], strict=False))
        html = html.replace(f'data-region="{number}">', f">{filled}")
    return html


class Visit:
    """One visitor, who uploads any options as saved settings. Every step fails the test if the page raised."""

    def __init__(self, frame=None, **options):
        self.app = AppTest.from_string("from app import main\nmain()", default_timeout=120)
        self.serial = 0
        self.run()
        if options:
            settings = json.dumps({"plainscore_settings": 1, **options}).encode()
            self.app.get_by_key("settings-0").upload("settings.json", settings)
            self.run()
        if frame is not None:
            self.upload(csv(frame))

    @property
    def space(self):
        return self.app.session_state["workspace"]

    def run(self, states=None):
        self.app._run(states) if states else self.app.run()
        assert not self.app.exception, self.app.exception[0].message + "\n".join(self.app.exception[0].stack_trace)
        return self

    def upload(self, content, name="predictions.csv"):
        self.open("start").app.file_uploader[0].upload(name, content)
        return self.run()

    def open(self, page):
        self.app.switch_page(script_of(page))
        return self.run()

    def widget(self, key):
        """One in a pop-over gets a number after its key whenever its value is changed for it."""
        turn = self.app.session_state["popover-turns"][key] if "popover-turns" in self.app.session_state else 0
        return self.app.get_by_key(f"{key}~{turn}" if turn else key)

    def set(self, key, value):
        self.widget(key).set_value(value)
        return self.run()

    def click(self, label):
        next(button for button in self.app.button if label in button.label.replace("\\", "")).click()
        return self.run()

    def _components(self, *names):
        every = [element.proto for element in self.app.get("bidi_component")]
        return [each for each in every if each.component_name.removeprefix("plainscore_") in names]

    def _send(self, component, **state):
        """AppTest has no public way to set a component's state."""
        states = self.app._tree.get_widget_states()
        states.widgets.add(id=component.id, json_value=json.dumps(state))
        return self.run(states)

    def ask(self, kind, value):
        """What the live control sends."""
        self.serial += 1
        request = {"kind": kind, "value": value, "serial": self.serial}
        return self._send(self._components("page", "presenter")[0], requests=[request])

    def download(self, label):
        """The file's bytes, or the message that the visitor gets in its place."""
        self.serial += 1
        name = next(button.key for button in self.app.button if button.label == label).removeprefix("download-")
        self._send(self._components("downloads")[0], clicks={name: self.serial})
        answer = self.app.session_state["download-answers"][name]
        return answer.parcel.content if answer.parcel else answer.data()["message"]

    @property
    def panels(self):
        return [json.loads(component.json) for component in self._components("page", "presenter")]

    @property
    def html(self):
        blocks = [element.value for element in self.app.main.html if not element.value.startswith("<style>")]
        return "\n".join([*blocks, *map(panel_html, self.panels)])

    @property
    def text(self):
        return text_of(self.html)
