"""`wxb check`: the marks of a class's hand-ins, as the page gives them."""

import argparse
import glob
import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wxb.core.formats.document import MAX_FILE
from wxb.core.refusal import Refusal

from ..state import course
from ..state.teaching import collecting, deck_files
from ..state.teaching.collecting import RawHandIn
from ..state.teaching.deck import Deck
from ..state.teaching.grade_book import Column, GradeBook, Row
from ..state.teaching.marking import SCORED, MarkedHandIn, marking, reason
from .loading import read
from .printouts import WORDS, printable

HandIns = Iterator[RawHandIn | MarkedHandIn]  # an unreadable file comes already marked as such


def hand_ins_of(argument: str) -> HandIns:
    if not os.path.exists(argument) and ("://" in argument or "=" in argument):  # noqa: PTH110 - a long link makes Path raise
        # A step's Share link also counts as a hand-in, when it is an argument by itself.
        query = argument if "?" in argument else f"?{argument}"
        yield next(collecting.in_text(query), RawHandIn("", query))
    elif (folder := Path(argument)).is_dir():
        for path in sorted(folder.rglob("*")):
            if path.is_file() and not collecting.is_hidden(path.relative_to(folder)):
                yield from hand_ins_in(path, path.relative_to(folder).as_posix())
    elif not folder.exists() and (matches := glob.glob(argument)):  # noqa: PTH207 - the pattern may be absolute
        for match in sorted(matches):  # Windows shells do not expand wildcards
            yield from hand_ins_of(match)
    else:
        yield from hand_ins_in(folder, folder.name)


def hand_ins_in(path: Path, name: str) -> HandIns:
    try:
        yield from collecting.in_file(name, read(str(path), MAX_FILE))
    except Refusal as problem:
        yield MarkedHandIn(str(path), name, problem=reason(problem))


def decks_in(files: list[str]) -> dict[str, Deck]:
    """If several files hold one deck, the last is current and the others give earlier steps."""
    decks: dict[str, Deck] = {}
    for file in files:
        deck, _ = deck_files.read(read(file, MAX_FILE), Path(file).stem)
        older = [*decks[deck.name].earlier, *decks[deck.name].steps] if deck.name in decks else []
        decks[deck.name] = deck.changed(earlier=[*older, *deck.earlier]).named()
    return decks


def book_of(arguments: list[str], files: list[str]) -> GradeBook:
    given, answered = decks_in(files), {}
    results: dict[str, MarkedHandIn] = {}
    for raw in (each for argument in arguments for each in hand_ins_of(argument)):
        if isinstance(raw, MarkedHandIn):
            results[raw.source] = raw
            continue
        try:
            hand_in = raw.read()
        except Refusal as problem:
            results[raw.key] = MarkedHandIn(raw.key, raw.label, problem=reason(problem))
            continue
        if deck := given.get(hand_in.lesson) or course.for_marking(hand_in.lesson):
            answered[deck.name] = deck
        steps = marking(raw.key, raw.label, hand_in, deck)
        results[raw.key] = next(step for step in steps if isinstance(step, MarkedHandIn))
    return GradeBook(list(results.values()), answered)


def as_json(book: GradeBook) -> list[dict[str, Any]]:
    """In the order of the arguments, with each student at their first hand-in."""
    blank: dict[str, Any] = {
        "number": "",
        "lesson": None,
        "step": None,
        "kind": None,
        "met": None,
        "given": None,
    }
    blank |= {"figures": {}, "guesses": {}, "answer": "", "total": None, "out_of": None}
    found = {row.sources[0]: list(objects_of(book, row)) for row in book.rows}
    for each in book.unread:
        written = each.hand_in.answer if each.hand_in else ""
        problem = each.problem and each.problem["en"]
        found[each.source] = [{"name": each.name} | blank | {"answer": written, "problem": problem}]
    return [one for each in book.results for one in found.get(each.source, [])]


def objects_of(book: GradeBook, row: Row) -> Iterator[dict[str, Any]]:
    def plain(value: object) -> object:
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value

    own = [column for column in book.columns if column in row.cells]
    for column in [column for column in own if column.kind != "guess"] or own:
        mark, step = row.cells[column].mark, book.step(column)
        guesses = {
            asked.number: asked.predict.place_of(row.cells[other].mark.option)
            for other in own
            if (other.lesson, other.kind) == (column.lesson, "guess")
            and (asked := book.step(other))
            and asked.predict
        }
        yield {
            "name": row.name,
            "number": row.number,
            "lesson": book.decks[column.lesson].title["en"],
            "step": step and step.number,
            "kind": column.kind,
            "met": mark.met,
            "given": mark.given["en"] or None,
            "figures": {name: plain(value) for name, value in mark.figures.items()},
            "guesses": guesses,
            "answer": row.notes.get(column.lesson, ""),
            "total": row.total[0],
            "out_of": row.total[1],
            "problem": mark.remark["en"] if mark.is_problem else None,
        }


def as_text(book: GradeBook) -> Iterator[str]:
    for number, row in enumerate(book.rows, 1):
        name = row.name or WORDS("check.numbered", number=number)
        yield " | ".join(filter(None, [name, row.number, "{} / {}".format(*row.total)]))
        yield from (
            f"  {line_of(book, row, column)}" for column in book.columns if column in row.cells
        )
        yield from (f"  “{note}”" for note in row.notes.values())
    for each in book.unread:
        yield each.name or WORDS("check.nameless")
        yield f"  {each.problem and each.problem['en']}"
    for deck, step, question, options in book.votes(WORDS):
        yield f"{WORDS('check.step', title=deck.title['en'], number=step.number)} | {question}"
        yield from (f"  {count} | {option}{' ✓' * right}" for option, count, right in options)


def line_of(book: GradeBook, row: Row, column: Column) -> str:
    mark = row.cells[column].mark
    verdict = {True: "stage.met", False: "stage.not_met", None: "check.not_judged"}[mark.met]
    said = [WORDS(verdict) * (column.kind in SCORED), mark.given["en"], mark.remark["en"]]
    return " | ".join(filter(None, [book.heading(column, WORDS), *said]))


def output(options: argparse.Namespace) -> str:
    book = book_of(options.hand_ins, options.deck)
    if options.json:
        return json.dumps(as_json(book), allow_nan=False)
    if options.csv:
        return book.csv(WORDS).replace("\r\n", "\n").rstrip("\n")
    return "\n".join(map(printable, as_text(book)))
