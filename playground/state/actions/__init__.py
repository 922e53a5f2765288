"""A handler for each action of playground/wire/actions.py. Nothing else changes a workspace."""

from . import data, deck, drawing, files, homework, lessons, links, models, views
from .registry import perform

__all__ = [
    "data",
    "deck",
    "drawing",
    "files",
    "homework",
    "lessons",
    "links",
    "models",
    "perform",
    "views",
]
