"""A handler for each action of playground/wire/actions.py. Nothing else changes a workspace."""

from ..performing import perform
from . import data, deck, decks, drawing, files, homework, lessons, links, models, views

__all__ = [
    "data",
    "deck",
    "decks",
    "drawing",
    "files",
    "homework",
    "lessons",
    "links",
    "models",
    "perform",
    "views",
]
