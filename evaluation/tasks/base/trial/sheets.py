"""A trial's workbook: its slides' tables, in which the money follows the cost cells."""

from collections.abc import Sequence

from ....document.cost_formulas import CostFormulas
from ....document.cost_model import Input
from ....document.section import Slide
from ....document.sheets import Workbook
from ..sheets import slide_sheets
from .telling import Telling


def workbook(say: Telling, slides: Sequence[Slide]) -> Workbook:
    money = CostFormulas(_inputs(say), say.words)
    return Workbook([money.inputs_part()] if money.inputs else [], slide_sheets(slides, money))


def _inputs(say: Telling) -> list[Input]:
    if (costs := say.costs) is None or not any(map(say.earnings, say.trial.effects)):
        return []
    inputs = [Input("action_cost", say.cost_label, costs.action_cost)]
    if not isinstance(costs.case_value, str):
        inputs.append(Input("case_value", say.worth_label, costs.case_value))
    if say.is_yes_no:
        inputs.append(Input("incentive", "Incentive, for each who takes it", costs.incentive))
    return [*inputs, Input("fixed_cost", "Fixed cost", costs.fixed_cost)]
