"""Plainscore: from a file of predictions to a decision that a business team understands."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError
from .findings import Finding
from .version import __version__

__all__ = ["Finding", "InputError", "Report", "__version__", "evaluate"]

if TYPE_CHECKING:
    from .api import Report, evaluate
else:
    # Loaded on first use, so that the command line can answer Ctrl-C before pandas starts to load.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'plainscore' has no attribute {name!r}")
        return globals().get(name) or getattr(import_module(".api", __name__), name)

    def __dir__() -> list[str]:
        return __all__
