"""`wxb check`: the verdicts on a class's answers, as the page gives them."""

import argparse
import json
import math
import os
from pathlib import Path
from typing import Any

from core.formats import link
from core.refusal import Refusal

from ..state.actions.homework import answers_in, deck_in
from ..state.teaching.deck import Deck
from ..state.teaching.marking import Marked, grade_book, marking, remark
from ..state.workspace import Submission
from .loading import read
from .printouts import WORDS, printable


def answers_of(argument: str) -> list[Submission]:
    if not os.path.exists(argument) and ("://" in argument or "=" in argument):  # noqa: PTH110 - a long link makes Path raise
        return [Submission("", argument if "?" in argument else f"?{argument}")]
    try:
        return answers_in(Path(argument).name, read(argument, link.MAX_UNPACKED))
    except Refusal as problem:
        return [Submission.refused(Path(argument).name, problem)]


def marked(answer: Submission, deck: Deck | None) -> Marked:
    return next(step for step in marking(answer, deck) if isinstance(step, Marked))


def as_json(result: Marked) -> list[dict[str, Any]]:
    def plain(value: object) -> object:
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value

    return [
        {
            "name": result.name,
            "lesson": result.unit and result.unit.title["en"],
            "step": mark.step and mark.step.number,
            "met": mark.met,
            "figures": {name: plain(value) for name, value in mark.figures.items()},
            "guesses": result.guesses,
            "answer": result.written,
            "problem": mark.problem and WORDS.refusal(mark.problem, labelled=False),
        }
        for mark in result.marks
    ]


def as_text(number: int, result: Marked) -> list[str]:
    lines = [result.name or WORDS("check.numbered", number=number)]
    for mark in result.marks:
        where = verdict = ""
        if mark.step and result.unit:
            where = WORDS("check.step", title=result.unit.title["en"], number=mark.step.number)
            verdict = {True: "stage.met", False: "stage.not_met", None: "check.no_goal"}[mark.met]
        said = filter(None, [where, verdict and WORDS(verdict), remark(mark, WORDS)])
        lines.append("  " + " | ".join(said))
    return [*lines, f"  “{result.written}”"] if result.written else lines


def output(options: argparse.Namespace) -> str:
    deck = deck_in(read(options.deck, link.MAX_UNPACKED)) if options.deck else None
    results = [marked(answer, deck) for each in options.answers for answer in answers_of(each)]
    if options.json:
        return json.dumps([row for result in results for row in as_json(result)], allow_nan=False)
    if options.csv:
        return grade_book(results, WORDS).replace("\r\n", "\n").rstrip("\n")
    lines = (line for number, result in enumerate(results, 1) for line in as_text(number, result))
    return "\n".join(map(printable, lines))
