"""wx + b as a library: `explore` and `estimator`. docs/python.md describes them.

`wxb.core` is the mathematics, and `wxb.playground` the page.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .playground.hosts.explore import explore
    from .playground.library.estimators import estimator

__all__ = ["estimator", "explore"]
_HOMES = {"estimator": "library.estimators", "explore": "hosts.explore"}

# A wheel puts core/ and playground/ inside this folder. In a checkout they lie beside it.
if not (Path(__file__).parent / "core").is_dir():
    __path__.append(str(Path(__file__).parent.parent))


def __getattr__(name: str) -> Any:
    """Each is imported when it is first used, so that `import wxb` stays quick."""
    if name not in _HOMES:
        raise AttributeError(f"module 'wxb' has no attribute {name!r}")
    return getattr(import_module(f"wxb.playground.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
