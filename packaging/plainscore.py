"""Installed as plainscore/__init__.py, so that `import plainscore` gives the API."""

from typing import TYPE_CHECKING

from .evaluation import __all__ as __all__

if TYPE_CHECKING:
    from .evaluation import *  # noqa: F403
else:
    from .evaluation import __dir__, __getattr__  # noqa: F401
