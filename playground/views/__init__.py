"""A file for each view beside the plots. Importing a file here registers its view."""

from importlib import import_module
from pkgutil import iter_modules

from .registry import GROUPS, VIEWS, Context, Report, View

__all__ = ["GROUPS", "VIEWS", "Context", "Report", "View"]

for _module in iter_modules(__path__):
    import_module(f".{_module.name}", __name__)
