"""The workbook of a yes/no model, in which the gain of every list follows the cost cells."""

import numpy as np

from ....document.cost_formulas import CostFormulas
from ....document.sheets import Workbook
from .. import lending
from ..cost_model import cost_model
from ..gaps import tables as gaps
from ..view import BinaryView
from . import summary, tables


def workbook(view: BinaryView) -> Workbook:
    positions = sorted({0, *view.stops, view.counts.levels})
    books = cost_model(view, np.array(positions))
    money = CostFormulas(books.inputs, view.words)
    cut_offs = tables.cut_offs(view, positions, books, money)
    parts = [
        money.inputs_part(),
        summary.working(view, books, money, cut_offs, positions.index(view.position)),
        summary.alternatives(view, positions, books, money, cut_offs),
        *summary.expected(view, money),
    ]
    slices = [tables.deciles(view, money), tables.buckets(view)] if view.card.has_scores else []
    return Workbook(parts, [cut_offs, *lending.sheets(view), *slices, *tables.segments(view), *gaps.sheets(view)])
