"""A forecast whose file also holds a trial."""

from ...document.measures import Glossary
from ..base.trial.beside import BesideAModel, with_the_trial
from ..base.trial.glossary import GLOSSARY
from .task import Regression


class RegressionWithTrial(BesideAModel, Regression):
    SLIDES, PAGES, TEXT, CHECKS = with_the_trial(Regression)

    @property
    def glossary(self) -> Glossary:
        return {**GLOSSARY, **super().glossary}
