"""The files that ship with Plainscore, one for each task."""

from dataclasses import dataclass
from pathlib import Path

from ..assets import ASSETS, SAMPLE
from ..engines import Engine
from ..options import Options


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes | Path | Engine


@dataclass(frozen=True, eq=False)
class SampleFile(Source):
    kind: str
    credit: str
    options: Options  # for the roles that are recognised, and for no others
    page: str = "summary"  # that it opens on


_DIGITS = "Data: Alpaydin and Kaynak, UCI Optical Recognition of Handwritten Digits, CC BY 4.0."
SAMPLES = (
    SampleFile(
        "Bank marketing sample",
        SAMPLE,
        "Yes or no",
        "The sample is 10,000 real calls from a Portuguese bank's marketing campaign, scored by two models that never "
        "saw them. Data: Moro, Rita and Cortez, UCI Bank Marketing, CC BY 4.0.",
        {
            **Options(rows="customers", outcome="bought", action="call", cases="buyers", currency="€"),
            **Options(action_cost=8, case_value=120, changed_share=0.5),
        },
    ),
    SampleFile(
        "Handwritten digits sample",
        ASSETS / "sample" / "digits.csv.gz",
        "Several classes",
        f"The sample is real handwritten digits, read by two models that never saw them. {_DIGITS}",
        {"rows": "images"},
    ),
    SampleFile(
        "Diabetes sample",
        ASSETS / "sample" / "diabetes.csv.gz",
        "Numbers",
        "The sample is 442 real patients, with how far their diabetes had progressed after a year. "
        "Data: Efron, Hastie, Johnstone and Tibshirani, “Least Angle Regression” (2004).",
        {"rows": "patients", "unit": "points"},
    ),
    SampleFile(
        "Digit search sample",
        ASSETS / "sample" / "digit_search.csv.gz",
        "Rankings",
        f"The sample searches real handwritten digits for ones like a given image. {_DIGITS}",
        {"rows": "searches", "cases": "results"},
    ),
    SampleFile(
        "Bank marketing by month",
        ASSETS / "sample" / "bank_months.csv.gz",
        "Over time",
        "The sample is 18 months of a Portuguese bank's calls, scored by a model that learned from the year before. "
        "The last month's outcomes are withheld. Data: Moro, Rita and Cortez, UCI Bank Marketing, CC BY 4.0.",
        {
            **Options(rows="customers", outcome="bought", action="call", cases="buyers", currency="€"),
            **Options(action_cost=25, case_value=120, changed_share=0.5),
        },
        "over_time",
    ),
    SampleFile(
        "Simulated trial (made-up customers)",
        ASSETS / "sample" / "simulated_trial.csv.gz",
        "A simulated trial",
        "This sample is simulated: its 12,000 customers are made up, and it says nothing about real calls.",
        {
            **Options(rows="customers", outcome="bought", action="call", cases="buyers", currency="€"),
            **Options(action_cost=4, case_value=120),
        },
        "did_it_work",
    ),
)
