"""A handler for each action of playground/wire/actions.py."""

from ..performing import perform
from . import data, deck, decks, drawing, files, homework, lessons, links, models, rooms, views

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
    "rooms",
    "views",
]
