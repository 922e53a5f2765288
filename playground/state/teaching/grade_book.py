"""From marked hand-ins to a row for each student, a column for each question, and the votes."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wxb.core.caching import cached

from ...wire.markdown import plain_text
from ...words import Words
from ..exports import csv_safe
from .deck import Deck, Step
from .hand_in import HandIn
from .marking import SCORED, Kind, Mark, MarkedHandIn, in_each_language, kinds_of
from .progress import plain_number


class Column(NamedTuple):
    lesson: str
    step: str
    kind: Kind


class Cell(NamedTuple):
    mark: Mark
    source: str = ""  # identifies the hand-in that the mark came from


class Tally(NamedTuple):
    deck: Deck
    step: Step
    question: str
    options: list[tuple[str, int, bool]]  # text, votes, and whether it is right


@dataclass(frozen=True)
class Row:
    name: str
    number: str
    cells: dict[Column, Cell]
    notes: dict[str, str]  # the written answer to each deck as a whole
    sources: list[str]  # identify the student's hand-ins

    @property
    def total(self) -> tuple[int, int]:
        """How many goals and numbers were right, and how many could be judged."""
        verdicts = [cell.mark.met for column, cell in self.cells.items() if column.kind in SCORED]
        return verdicts.count(True), len(verdicts) - verdicts.count(None)


def sent_at(result: MarkedHandIn) -> float:
    return result.hand_in.time if result.hand_in else 0


def names_in(hand_ins: list[HandIn]) -> list[str]:
    """The latest name from each browser. Names with no word in common may be two students."""
    last = {each.student: each.name.strip() for each in hand_ins if each.name.strip()}
    found: list[str] = []
    for name in reversed(last.values()):
        if not set(name.casefold().split()) & set(" ".join(found).casefold().split()):
            found.append(name)
    return found


def by_student(results: Sequence[MarkedHandIn]) -> list[list[MarkedHandIn]]:
    """Groups by student number, or else by browser id and name. Format 2 has only a name."""

    def who(result: MarkedHandIn) -> tuple[str, str]:
        assert result.hand_in
        typed, browser = " ".join(result.hand_in.name.split()).casefold(), result.hand_in.student
        if browser or typed or result.label:
            return browser, typed or ("" if browser else result.label)
        return result.source, ""

    numbers = [plain_number(each.hand_in.number) if each.hand_in else "" for each in results]
    # A student who corrects their number resends from the same browser, under the same name.
    in_time = sorted(zip(results, numbers, strict=True), key=lambda pair: sent_at(pair[0]))
    latest = {who(result): number for result, number in in_time if number and all(who(result))}
    numbers = [latest.get(who(each), number) for each, number in zip(results, numbers, strict=True)]
    # A hand-in with no number joins those of the same browser and name, if they have one number.
    known: dict[tuple[str, str], set[object]] = defaultdict(set)
    for result, number in zip(results, numbers, strict=True):
        if number:
            known[who(result)].add(number)

    def only(key: tuple[str, str]) -> object:
        return next(iter(known[key])) if len(known[key]) == 1 else key

    for result, number in zip(results, numbers, strict=True):
        browser, name = who(result)
        if browser and name:
            known["", name].add(number or only((browser, name)))
    groups = defaultdict(list)
    for result, number in zip(results, numbers, strict=True):
        groups[number or only(who(result))].append(result)
    return list(groups.values())


def counted_cell(kind: Kind, attempts: list[tuple[MarkedHandIn, Mark]]) -> Cell:
    """The mark that counts: the earliest guess, or else the latest work on the step.

    Within a hand-in, a goal is met if the work on any revision met that revision's own goal.
    """

    def rank(attempt: tuple[MarkedHandIn, Mark]) -> tuple[float, ...]:
        result, mark = attempt
        sent = sent_at(result)
        if kind == "guess":
            return -mark.time, -sent
        if kind == "goal":
            merit = 2 if mark.met else 1 if mark.met is None else 0
            return bool(mark.worked or mark.met), sent, merit, not mark.is_problem, mark.time
        return mark.worked, sent, mark.time, bool(mark.met)

    result, mark = max(attempts if kind == "guess" else attempts[::-1], key=rank)
    return Cell(mark, result.source)


@dataclass(frozen=True)
class GradeBook:
    results: Sequence[MarkedHandIn]
    decks: Mapping[str, Deck]  # the decks that the hand-ins are for, by name

    @cached
    def unread(self) -> list[MarkedHandIn]:
        """The hand-ins that could not be marked, without repeats."""
        return list({each.source: each for each in self.results if each.problem}.values())

    @cached
    def columns(self) -> list[Column]:
        """The decks' current questions, then any removed ones that students answered."""
        asked = [
            Column(name, step.id, kind)
            for name, deck in self.decks.items()
            for step in deck.steps
            for kind in kinds_of(step)
        ]
        return list(dict.fromkeys([*asked, *(column for row in self.rows for column in row.cells)]))

    @cached
    def rows(self) -> list[Row]:
        return list(map(self._row, by_student([r for r in self.results if not r.problem])))

    def step(self, column: Column) -> Step | None:
        """The column's step in the current deck, or None if it was removed."""
        return self.decks[column.lesson].with_id(column.step)

    def _row(self, results: list[MarkedHandIn]) -> Row:
        hand_ins = sorted((r.hand_in for r in results if r.hand_in), key=lambda each: each.time)
        attempts: dict[Column, list[tuple[MarkedHandIn, Mark]]] = defaultdict(list)
        for result in results:
            assert result.hand_in
            for mark in result.marks:
                attempts[Column(result.hand_in.lesson, mark.step, mark.kind)].append((result, mark))
        cells = {column: counted_cell(column.kind, each) for column, each in attempts.items()}
        for column, (mark, source) in cells.items():
            step = self.step(column)
            if column.kind in SCORED and not (step and column.kind in kinds_of(step)):
                why = mark.remark if mark.met is None else in_each_language("check.not_asked")
                cells[column] = Cell(replace(mark, met=None, remark=why, is_problem=True), source)
        unasked = in_each_language("check.not_given")
        for name in dict.fromkeys(each.lesson for each in hand_ins if each.asked):
            for step in self.decks[name].steps:
                for kind in (kind for kind in kinds_of(step) if kind in SCORED):
                    blank = Mark(step.id, kind, remark=unasked, is_problem=True, worked=False)
                    cells.setdefault(Column(name, step.id, kind), Cell(blank))
        names = [*(r.label for r in results[::-1]), *(each.name.strip() for each in hand_ins)]
        numbers = [each.number.strip() for each in hand_ins]
        name, number = (next(filter(None, each[::-1]), "") for each in (names, numbers))
        if len(several := names_in(hand_ins)) > 1:
            name = " / ".join(several)
        notes = {each.lesson: each.answer for each in hand_ins if each.answer}
        return Row(name, number, cells, notes, [each.source for each in results])

    def votes(self, words: Words) -> Iterator[Tally]:
        """Counts guesses by the option's text as the student saw it, even if since edited."""
        for column in self.columns:
            step = self.step(column)
            marks = [row.cells[column].mark for row in self.rows if column in row.cells]
            if column.kind != "guess" or not (step and step.predict and marks):
                continue
            cast = Counter((mark.given or mark.remark)[words.language] for mark in marks)
            texts = [option.text[words.language] for option in step.predict.options]
            options = [(t, cast.pop(t, 0), at == step.predict.answer) for at, t in enumerate(texts)]
            reworded = {mark.given[words.language] for mark in marks if mark.given}
            options += [
                (words("check.earlier", option=text) if text in reworded else text, count, False)
                for text, count in cast.items()
            ]
            question = plain_text(step.predict.question[words.language])
            yield Tally(self.decks[column.lesson], step, question, options)

    def summary(self, words: Words) -> str:
        met, judged = (sum(row.total[at] for row in self.rows) for at in (0, 1))
        return words("check.summary", count=len(self.rows), met=met, goals=judged)

    def heading(self, column: Column, words: Words) -> str:
        step = self.step(column)
        number = step.number if step else words("check.removed")
        heading = words(f"check.column.{column.kind}", number=number)
        return self.of_deck(column.lesson, heading, words)

    def of_deck(self, name: str, heading: str, words: Words) -> str:
        title = self.decks[name].title[words.language] or words("deck.untitled")
        return words("view.about", model=title, what=heading) if len(self.decks) > 1 else heading

    @cached
    def with_notes(self) -> list[str]:
        return [name for name in self.decks if any(name in row.notes for row in self.rows)]

    def headings(self, words: Words) -> list[str]:
        notes = (self.of_deck(n, words("check.column.answer"), words) for n in self.with_notes)
        return [*(self.heading(column, words) for column in self.columns), *notes]

    def csv(self, words: Words) -> str:
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_ALL)
        first, last = (
            [words(f"check.column.{key}") for key in keys]
            for keys in (("student", "name"), ("total", "out_of", "remarks"))
        )
        writer.writerow(map(csv_safe, [*first, *self.headings(words), *last]))
        for row in self.rows:
            marks = {c: row.cells[c].mark for c in self.columns if c in row.cells}
            cells = [value_of(marks.get(column), words) for column in self.columns]
            remarks = " ".join(
                words("view.about", model=self.heading(c, words), what=mark.remark[words.language])
                for c, mark in marks.items()
                if mark.is_problem
            )
            notes = [row.notes.get(name, "") for name in self.with_notes]
            cells = [row.number, row.name, *cells, *notes, *map(str, row.total), remarks]
            writer.writerow(map(csv_safe, cells))
        for result in self.unread:
            name, blanks = result.name, [""] * (len(self.headings(words)) + 2)
            assert result.problem
            writer.writerow(map(csv_safe, ["", name, *blanks, result.problem[words.language]]))
        return "\ufeff" + text.getvalue()  # the BOM tells Excel that this is UTF-8


def value_of(mark: Mark | None, words: Words) -> str:
    if mark is None:
        return ""
    if mark.kind in SCORED:
        return "" if mark.met is None else str(int(mark.met))
    return mark.given[words.language]
