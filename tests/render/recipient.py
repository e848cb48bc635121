"""Reads exported files as someone would who knows every row's score and group, and wants its outcome or amount."""

import csv
import io
import json
import re
from functools import cached_property
from itertools import pairwise

import numpy as np
import scipy.linalg

from tests.dashboard.driver import text_of
from tests.render.exported import files_in, number, workbook

_FIGURE = r"(\d[\d,]*)"


def _records(rows):
    header, *rest = rows
    return [dict(zip(header, row, strict=True)) for row in rest]


class Recipient:
    """Has been sent every export of one report, with every slide that was not dropped."""

    def __init__(self, report):
        self.report = report.at(slides="all")

    @cached_property
    def html(self):
        return self.report.export(".html").decode()

    @cached_property
    def data(self):
        return json.loads(re.search(r'id="ps-data" type="application/json">(.*?)</script>', self.html, re.DOTALL)[1])

    @cached_property
    def page(self):
        return text_of(self.html[self.html.index("<main") : self.html.index("</main>")])

    @cached_property
    def every_stop(self):
        """The text of every changing part of the page, wherever the slider is."""
        return {
            text_of("".join(map("".join, zip(["", *figures.split()], region["wordings"][wording], strict=True))))
            for region in self.data["regions"]
            for wording, figures in zip(region["wording_at"], region["figures_at"], strict=True)
        }

    def drawn(self, slide):
        """The points of a slide's first solid line, from 0 to 1."""
        section = self.html[self.html.index(f"ps-{slide}-slide ", self.html.index("<main")) :]
        path = re.search(r'class="ps-line ps-found ps-solid" d="M([^"]*)"', section)[1]
        points = np.array([point.split() for point in path.split("L")], float) / 100
        return points[:, 0], 1 - points[:, 1]

    @cached_property
    def sheets(self):
        book = workbook(self.report.export(".xlsx"))
        return {each.title: _records(list(each.values)[3:]) for each in book.worksheets[1:]}

    @cached_property
    def deck_charts(self):
        """The columns of each chart's own workbook, as headings and values."""
        parts = files_in(self.report.export(".pptx"))
        return [
            [(heading, np.array([cell for cell in cells if cell is not None])) for heading, *cells in columns]
            for name, part in parts.items()
            if name.endswith(".xlsx") and (columns := zip(*workbook(part).active.values, strict=True))
        ]

    @cached_property
    def tables(self):
        parts = files_in(self.report.export(".zip"))
        return {
            name[3:-4]: _records(list(csv.reader(io.StringIO(part.decode("utf-8-sig")))))
            for name, part in parts.items()
            if name.endswith(".csv")
        }

    def lists_in_the_workbook(self):
        """The length of each list whose count of cases it gives, in a file with no weights."""
        buckets = np.cumsum([row["Rows"] for row in self.sheets["Buckets"]])
        return {*(row["On the list"] for row in self.sheets["Cut-offs"]), *buckets}

    def lists_in_the_page(self, cases, others):
        lengths = set(self.data["control"]["values"])
        for text in self.every_stop:
            named = re.findall(rf"(?:takes the top|Going from) {_FIGURE}", text)
            named += re.findall(rf"Going from [\d,]+ to {_FIGURE}", text)
            named += [each for row in re.findall(r"Rows to act on ([\d, ]+)", text) for each in row.split()]
            lengths |= set(map(number, named))
        fall_out, recall = self.drawn("roc")
        return lengths | set((fall_out * others).round() + (recall * cases).round())

    def lists_in_the_deck(self, cases, others):
        lengths = set()
        lines = [(x, y) for chart in self.deck_charts for x, y in pairwise(chart) if y[0] == "Model"]
        for (heading, x), (_, y) in (line for line in lines if len(line[0][1]) > 1):  # one point places the name
            if heading.startswith("Fall-out"):
                lengths |= set((x * others + y * cases).round(6))
            elif heading.startswith("Rows on the list"):
                lengths |= set(x.round(6))
        return lengths

    def lists_in_the_zip(self):
        bands = np.cumsum([number(row["Rows"]) for row in self.tables["calibration"]])
        rows = [row for table in self.tables.values() for row in table]
        return {*bands, *(number(row["On the list"]) for row in rows if "On the list" in row)}


def isolated(sets):
    """The rows whose own value follows from the totals over these sets of rows."""
    unknowable = scipy.linalg.null_space(np.array(sets, float))
    return np.flatnonzero(np.abs(unknowable).max(axis=1, initial=0) < 1e-9).tolist()
