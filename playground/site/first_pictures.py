"""What the engine would say first, for the addresses that a visitor is likely to come with."""

import json
from collections.abc import Callable, Iterable
from urllib.parse import urlencode

from ..jobs import Scheduler
from ..page.visit import Visit
from ..state.teaching.deck import Deck
from ..words import LANGUAGES


class FitsOnly(Scheduler):
    def take_turns(self, turn: Callable[[bool], bool]) -> None:
        """A view waits for Python. Its charts would have to wait for Plotly in any case."""


def first_reply(query: str, language: str) -> bytes:
    visit = Visit(FitsOnly())
    actions = [{"op": "address", "query": query, "n": 1}] if query else []
    request = {"session": visit.id, "serial": 1, "seen": 0, "language": language}
    reply = json.loads(visit.answer(json.dumps(request | {"settled": True, "actions": actions})))
    picture = {"parts": reply["parts"], "blocks": reply["blocks"]}
    return json.dumps(picture, ensure_ascii=False, separators=(",", ":")).encode()


def first_pictures(decks: Iterable[Deck]) -> tuple[dict[str, int], dict[str, bytes]]:
    """The number of each query's picture, and the pictures' files."""
    numbers, queries = {"": 0}, [""]
    for deck in decks:
        lesson = {"lesson": deck.short_name}
        numbers[urlencode(lesson)] = len(queries)
        for step in deck.steps:
            query = urlencode(lesson | {"step": step.id})
            numbers[query] = len(queries)
            queries.append(query)
    return numbers, {
        f"first/{number}-{language}.json": first_reply(query, language)
        for number, query in enumerate(queries)
        for language in LANGUAGES
    }
