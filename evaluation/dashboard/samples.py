"""The files that ship with Plainscore, and what each is there to try."""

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
    credit: str
    options: Options  # for the roles that are recognised, and for no others


@dataclass(frozen=True)
class Offer:
    """Something that a visitor may want to do, with the sample and the page that show it."""

    button: str
    sample: SampleFile
    page: str = "summary"


_DIGITS = "Data: Alpaydin and Kaynak, UCI Optical Recognition of Handwritten Digits, CC BY 4.0."
_BANK_GROUPS = {
    "mortgage": {"yes": "have a mortgage", "no": "have no mortgage"},
    "personal loan": {"yes": "have a personal loan", "no": "have no personal loan"},
    "in arrears": {"yes": "are in arrears", "no": "are not in arrears"},
    "contact method": {"cellular": "were called on a mobile", "telephone": "were called on a landline"},
    "days since last campaign": {"-1": "were in no earlier campaign", "0 or more": "were in an earlier campaign"},
}
BANK = SampleFile(
    "Bank marketing sample",
    SAMPLE,
    "The sample is 10,000 real calls from a Portuguese bank's marketing campaign, scored by two models that never "
    "saw them. Data: Moro, Rita and Cortez, UCI Bank Marketing, CC BY 4.0.",
    {
        **Options(rows="customers", outcome="bought", action="call", cases="buyers", currency="€"),
        **Options(action_cost=8, case_value=120, changed_share=0.5),
        "value_names": _BANK_GROUPS,
    },
)
_DIGIT_CLASSES = SampleFile(
    "Handwritten digits sample",
    ASSETS / "sample" / "digits.csv.gz",
    f"The sample is real handwritten digits, read by two models that never saw them. {_DIGITS}",
    {"rows": "images"},
)
_DIABETES = SampleFile(
    "Diabetes sample",
    ASSETS / "sample" / "diabetes.csv.gz",
    "The sample is 442 real patients, with how far their diabetes had progressed after a year. "
    "Data: Efron, Hastie, Johnstone and Tibshirani, “Least Angle Regression” (2004).",
    {"rows": "patients", "unit": "points"},
)
_DIGIT_SEARCH = SampleFile(
    "Digit search sample",
    ASSETS / "sample" / "digit_search.csv.gz",
    f"The sample searches real handwritten digits for ones like a given image. {_DIGITS}",
    {"rows": "searches", "cases": "results"},
)
_MONTHS = SampleFile(
    "Bank marketing by month",
    ASSETS / "sample" / "bank_months.csv.gz",
    "The sample is 18 months of a Portuguese bank's calls, scored by a model that learned from the year before. "
    "The last month's outcomes are withheld. Data: Moro, Rita and Cortez, UCI Bank Marketing, CC BY 4.0.",
    {
        **Options(rows="customers", outcome="bought", action="call", cases="buyers", currency="€"),
        **Options(action_cost=25, case_value=120, changed_share=0.5),
    },
)
_TRIAL = SampleFile(
    "Simulated trial (made-up customers)",
    ASSETS / "sample" / "simulated_trial.csv.gz",
    "This sample is simulated: its 12,000 customers are made up, and it says nothing about real calls.",
    {
        **Options(rows="customers", outcome="bought", action="call", cases="buyers", currency="€"),
        **Options(action_cost=4, case_value=120),
    },
)

# In the order of a model's working life: the aim, the question that it answers, and the way in.
AIMS = (
    ("Judge a model", "Should we use it, and what is it worth?", Offer("Try the sample", BANK)),
    ("Make next month's list", "Who is on it, and what will it bring?", Offer("Make the list", _MONTHS, "next_list")),
    ("See whether it still works", "Has it got worse, month by month?", Offer("Review it", _MONTHS, "over_time")),
    ("Read a trial", "Did acting change anything?", Offer("Read a simulated trial", _TRIAL, "did_it_work")),
)
OTHER_KINDS = Offer("Several classes", _DIGIT_CLASSES), Offer("Numbers", _DIABETES), Offer("Rankings", _DIGIT_SEARCH)
