"""A handler for each action of playground/wire/actions.py. Nothing else changes a workspace."""

from . import data, drawing, files, lessons, models, views
from .registry import perform

__all__ = ["data", "drawing", "files", "lessons", "models", "perform", "views"]
