"""A yes/no model whose file also holds a trial."""

from ..base.trial import glossary
from ..base.trial.beside import BesideAModel, with_the_trial
from .task import Binary


class BinaryWithTrial(BesideAModel, Binary):
    SLIDES, PAGES, TEXT, CHECKS = with_the_trial(Binary)
    glossary = {**glossary.GLOSSARY, **Binary.glossary}  # noqa: RUF012
