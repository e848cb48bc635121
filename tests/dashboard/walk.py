"""A seeded random walk over every widget and live control, checked against a fresh `evaluate`.

For a long run: python -m tests.dashboard.walk STEPS FIRST_SEED LAST_SEED
"""

import json
import random
import re
import sys
import tempfile
import traceback
from dataclasses import replace
from functools import partial
from pathlib import Path

from streamlit.testing.v1.element_tree import Widget

from evaluation import evaluate
from evaluation.dashboard.navigation import pages_for
from evaluation.memo import Memo
from evaluation.render import plain
from tests.dashboard.driver import Visit
from tests.files import FILES, csv
from tests.task_files import TASK_FILES

FRAMES = {
    "binary": FILES["rich"].head(300),
    "multiclass": TASK_FILES["classes"][1].head(200),
    "regression": TASK_FILES["amounts"][1].head(200),
    "ranking": TASK_FILES["rankings"][1].head(240),
}
_OTHERS = [*FRAMES.values(), FILES["labels only"], FILES["tiny"], FILES["no cases"], FILES["good"][["score"]]]
_NUMBERS = (0, 0.3, 1, 2, 5, 40, 60, 100, 1e4, 1e-12, 1e12, 1e300, -3)
_TEXTS = ("", " ", "people", "were late ", "-5", "40", "spend", "<b>$1$", "nan")
_ASKS = re.compile(r'data-(?:ask|box)="(\w+)"')


class Walk:
    def __init__(self, task, seed, folder):
        self.rng, self.folder = random.Random(seed), folder
        self.visit, self.steps, self.checked = Visit(FRAMES[task]), [], 0
        self.saved = b"{}"

    def go(self, steps):
        for step in range(steps):
            try:
                self.rng.choices([self._turn_the_page, self._use_a_widget, self._use_the_control], [2, 6, 2])[0]()
                if step % 4 == 3:
                    self._check()
            except Exception as error:
                error.add_note("\n".join(map(str, self.steps)))
                raise
        return self

    def _turn_the_page(self):
        space = self.visit.space
        page = self.rng.choice([page for page in pages_for(space) if page.applies]).key
        self.steps.append(page)
        self.visit.open(page if space.view else "start")

    def _use_the_control(self):
        kinds = sorted({*_ASKS.findall("".join(panel["html"] for panel in self.visit.panels))} - {"leave"})
        if not kinds:
            return self._use_a_widget()
        kind = self.rng.choice(["stop", *kinds])
        value = self.rng.choice(self.visit.panels[0]["control"]["values"] if kind == "stop" else _NUMBERS)
        self.steps.append((kind, value))
        return self.visit.ask(kind, value)

    def _use_a_widget(self):
        app = self.visit.app
        nodes = [*app.main, *(app.sidebar if self.rng.random() < 0.3 else ())]
        widgets = [w for w in nodes if isinstance(w, Widget) and not w.disabled and w.type != "download_button"]
        if not widgets:
            return self._turn_the_page()
        widget = self.rng.choices(widgets, [0.1 if each.label == "Forget it now" else 1 for each in widgets])[0]
        value = self._value_for(widget)
        self.steps.append((widget.label, widget.key, str(value)[:60]))
        if widget.type == "file_uploader":
            widget.upload(*value)
        elif widget.type == "selectbox" and value is not None:
            widget.select_index(value)
        else:
            widget.set_value(value)
        return self.visit.run()

    def _value_for(self, widget):
        rng = self.rng
        match widget.type:
            case "button" | "checkbox" | "toggle":
                return widget.type == "button" or not widget.value
            case "selectbox":
                return rng.randrange(len(widget.options)) if widget.options else None
            case "multiselect":
                return rng.sample(widget.options, min(len(widget.options), rng.randint(0, 2)))
            case "button_group":
                return rng.choice(widget.options)
            case "number_input":
                low, high = -1e15 if widget.min is None else widget.min, widget.max or 1e300
                number = min(max(rng.choice(_NUMBERS), low), high)
                return int(number) if widget.proto.data_type == widget.proto.INT else float(number)
            case "color_picker":
                return f"#{rng.randrange(1 << 24):06x}"
            case "file_uploader" if widget.key.startswith("settings"):
                return "settings.json", self.saved
            case "file_uploader":
                return rng.choice(["predictions.csv", "other.csv"]), csv(rng.choice(_OTHERS))
            case "text_area":
                return FILES["tiny"].to_csv(sep="\t", index=False)
        return rng.choice(_TEXTS)

    def _check(self):
        """The figures are those of the saved settings, and the page reads the same with no result remembered."""
        space = self.visit.space
        if space.view is None:
            return
        request, self.saved = space.loaded.request, space.settings_file()
        files = {"data": request.source, "truth": request.truth}
        paths = {role: self._written(role, source.content) for role, source in files.items() if source}
        fresh = partial(evaluate, **paths, settings=self._written("settings", self.saved))
        ours, theirs = json.loads(json.dumps(plain.as_data(space.view), allow_nan=False)), fresh().to_dict()
        cut_off = {
            name: space.answers[name] for name in ("top", "threshold", "find", "purity") if name in space.answers
        }
        if cut_off and len(theirs["models"]) > 1:  # the saved rule is the chosen model's alone
            pairs = zip(theirs["models"], fresh(**cut_off).to_dict()["models"], strict=True)
            theirs["models"] = [own if own["name"] == space.view.model.name else other for own, other in pairs]
        for part in ("summary", "models", "comparisons"):
            assert ours[part] == json.loads(json.dumps(theirs[part])), part
        app = self.visit.app
        # The two data pages keep their own choices among the remembered results.
        if not any(isinstance(node, Widget) and str(node.key).startswith("data-") for node in app.main):
            shown, app.session_state["workspace"] = self.visit.text, space.copy()
            self.visit.space.loaded = replace(space.loaded, memo=Memo())
            assert self.visit.run().text == shown, f"{shown}\n{self.visit.text}"
            app.session_state["workspace"] = space
        self.checked += 1

    def _written(self, name, content):
        if isinstance(content, Path):
            return content
        (self.folder / name).write_bytes(content)
        return self.folder / name


if __name__ == "__main__":
    length, *seeds = map(int, sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        for each in range(*seeds):
            try:
                walk = Walk([*FRAMES, "binary"][each % 5], each, Path(scratch)).go(length)
                print(each, "passed", walk.checked, "checks", flush=True)
            except Exception:
                print(each, "FAILED", traceback.format_exc(-4), flush=True)
