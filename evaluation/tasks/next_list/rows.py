"""The rows of the next list, and which of them are held back."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from ...arrays import Bools, Floats
from ...data.clustering import NOBODY
from ...stats.holding_back import draw_held_back
from ...tables import read_table
from ..binary.action_list import ranked
from .plan import ListPlan

GROUP = "group"


@dataclass(frozen=True, eq=False)
class ListedRows:
    """Each array has an entry for each line of the file that is on the list, likeliest first."""

    cells: pd.DataFrame  # the id first
    added: pd.DataFrame  # the rank, and whatever else the file does not say
    sizes: Floats  # the rows that a line stands for
    is_held: Bools
    has_id: bool

    @classmethod
    def of(cls, plan: ListPlan, share: float, seed: int) -> Self:
        source, predictions, order = plan.new.rows, plan.new.predictions, plan.new.approval.order
        table, roles = predictions.table.as_written, predictions.roles
        # The outcomes are to be joined on later, under the same name.
        columns = [name for name in table.columns if name != table.get(roles.actual or "")]
        scores, added, cells = ranked(source, plan.position, columns, roles.id)
        if order.worth or order.task == "multiclass":
            added["expected worth" if order.worth else "confidence"] = scores
        sizes = np.ones(len(cells))
        if predictions.table.repeats is not None and len(cells):
            counted = pd.DataFrame({"count": cells[roles.count]})
            sizes = read_table(counted, options=table.layout.settled).column("count").numbers()
        is_held = np.zeros(len(cells), np.bool_)
        if share and len(cells):
            names = _names(cells, scores, [roles.cluster, roles.id])
            # Each file is drawn afresh, and is known by the top of its list, which no cut-off changes. With one
            # draw for all, the same people would never be reached, and last month's acting would unbalance the groups.
            top = sorted(names[: np.count_nonzero(scores == scores[0])])
            is_held = draw_held_back(names, sizes, share, f"{seed} {scores[0]:.6g} {top}")
        return cls(cells, added, sizes, is_held, bool(roles.id))

    @property
    def held(self) -> int:
        return int(self.sizes[self.is_held].sum())

    def to_act_on(self) -> pd.DataFrame:
        return pd.concat([self.added, self.cells], axis=1)[~self.is_held].reset_index(drop=True)

    def record(self) -> pd.DataFrame:
        """Both groups. It has no rank, which would make it read as a ranking once the outcomes are joined on."""
        taken = [name for name in self.cells.columns if name.strip().casefold() == GROUP]
        record = self.cells.rename(columns={name: f"{name} in file" for name in taken})
        if not self.has_id and "line in file" in self.added:
            record.insert(0, "line in file", self.added["line in file"], allow_duplicates=True)
        record.insert(int(self.has_id), GROUP, np.where(self.is_held, "control", "treated"))
        return record


def _names(cells: pd.DataFrame, scores: Floats, keys: list[str | None]) -> list[str]:
    """Name each row for the draw: by its cluster, or else its id, or else its place among those with its score."""
    names: pd.Series[Any] = pd.Series(np.nan, cells.index, dtype="str")
    for key in filter(None, keys):
        text = cells[key].astype("str").str.strip()
        names = names.fillna(f"{keys.index(key)} " + text.mask(text.str.lower().isin({"", *NOBODY})))
    if (alone := names.isna().to_numpy()).any():
        others = cells[alone].astype("str").set_axis(range(cells.shape[1]), axis="columns")
        score = pd.Series(scores[alone], others.index)[others.sort_values(list(others.columns)).index]
        names = names.fillna("row " + score.astype("str") + " " + score.groupby(score).cumcount().astype("str"))
    return names.tolist()
