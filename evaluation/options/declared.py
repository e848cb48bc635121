"""Every option, under the name that users see. docs/command-line.md says what each does."""

from typing import TypedDict


class Headline(TypedDict, total=False):
    template: str  # with {placeholders}
    text: str  # with none, and used only if there is no template
    original: str  # the standard headline when the edit was made
    verdict: str  # and the model's verdict then


class Options(TypedDict, total=False):
    """An option that is None is not given."""

    sheet: str | None
    header_row: int | None
    separator: str | None
    encoding: str | None
    decimal: str | None
    date_order: str | None

    actual: str | None
    positive: str | int | bool | None
    score: str | list[str] | None
    predicted: str | None
    weight: str | None
    model_column: str | None
    split: str | None
    id: str | None
    task: str | None
    query: str | None
    item: str | None
    rank: str | None
    model: str | None
    lower_is_likelier: bool | list[str] | None

    threshold: float | None
    top: float | str | None
    find: float | str | None
    purity: float | str | None

    words: str | None
    rows: str | None
    outcome: str | None
    action: str | None
    cases: str | None
    currency: str | None
    period: str | None
    unit: str | None
    rows_singular: str | None
    rows_plural: str | None
    cases_singular: str | None
    cases_plural: str | None
    outcome_singular: str | None
    outcome_plural: str | None
    outcome_opposite: str | None
    outcome_opposite_singular: str | None
    unit_singular: str | None

    action_cost: float | None
    case_value: float | str | None
    changed_share: float | str | None
    payoff: str | dict[str, float | str] | None
    fixed_cost: float | None
    capacity: float | None
    budget: float | None
    volume: float | None

    base_rate: float | str | None
    trained_rate: float | str | None
    today: str | None
    today_threshold: float | None
    segment: str | list[str] | None

    k: int | None
    gain: str | None
    tolerance: float | None
    mistake_cost: float | None
    mix_up_costs: dict[str, dict[str, float]] | None
    review_cost: float | None
    over_cost: float | None
    under_cost: float | None

    title: str | None
    author: str | None
    logo: bytes | None
    accent: str | None
    drop: list[str] | None
    headlines: dict[str, Headline] | None


# Each entry lists ways to say one thing. Giving one way sets aside a saved value of any other.
ALTERNATIVES = (
    ({"threshold"}, {"top"}, {"find"}, {"purity"}),
    ({"payoff"}, {"action_cost", "case_value", "changed_share"}),
    ({"today"}, {"today_threshold"}),
    ({"words"}, {"rows", "outcome", "action", "cases"}),
    ({"score"}, {"predicted"}),
)
