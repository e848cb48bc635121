"""The task for rankings: its view, with its measures, checks, slides and pages."""

from typing import Any

from ..base.view import NumberBox, Slider, Stop
from ..loss.measures import IDEAS
from . import checks, measures, pages, placeholders, slides, wording
from .view import RankingView


class Ranking(RankingView):
    NAME, OUTPUT = "Rankings", "scores"
    MEASURES, IDEAS, CHECKS = measures.MEASURES, (*measures.IDEAS, *IDEAS), checks.CHECKS
    MAIN_MEASURES = ("ndcg", "precision", "mrr")
    SLIDES, TEXT, PAGES, PLACEHOLDERS = slides.SLIDES, slides.TEXT, pages.PAGES, placeholders.PLACEHOLDERS

    @property
    def slider(self) -> Slider:
        box = NumberBox("k", "The top", "", "Number of places that count")
        return Slider("How far down do people look?", (box,), ("First only", "Whole list"))

    @property
    def stop(self) -> Stop:
        return Stop(self.k, wording.at_this_depth(self)[0], {"k": str(self.k)})

    @property
    def subject(self) -> str:
        return (
            f"The model puts {self.words.all_cases} in order for each of {self.words.n_rows(len(self.queries.codes))}."
        )

    @property
    def own_result(self) -> str:
        return wording.own_result(self)

    @property
    def in_a_nutshell(self) -> str:
        return wording.in_a_nutshell(self)

    @property
    def trial(self) -> str:
        rows = self.words.all_rows
        return f"Show its order for a random share of {rows}, keep today's for the rest, and compare what people pick."

    @property
    def title(self) -> str:
        return f"Does the model put the right {self.words.all_cases} first?"

    def basis(self) -> list[tuple[str, str]]:
        judged = (
            f"{len(self.queries.codes):,} judged, and {self.queries.left_out:,} left out for having nothing relevant"
        )
        return [("Queries", judged), ("Assumptions", f"The top {self.k} places count, with {self.gain} gain.")]

    def task_data(self) -> dict[str, Any]:
        return {
            "k": self.k,
            "gain": self.gain,
            "queries": {"used": len(self.queries.codes), "excluded": self.queries.left_out},
        }
