"""A file for each model. Each one registers itself when it is imported here."""

from importlib import import_module
from pkgutil import iter_modules

from .registry import MODELS, Menu, Model, ModelSpec, fit, menu_with, models_for, refit

__all__ = ["MODELS", "Menu", "Model", "ModelSpec", "fit", "menu_with", "models_for", "refit"]

for _module in iter_modules(__path__):
    import_module(f".{_module.name}", __name__)
