"""ARFF and LIBSVM files. ARFF is parsed here, since no library reads all that Weka accepts."""

import io
import re
import sys
from collections.abc import Collection

from ....refusal import Refusal
from ..grid import Grid, Reading, check_size, collect
from .text import filled_lines

# Weka treats commas and spaces alike as separators.
WORD = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|%.*|[{}]|[^\s,{}%]+""")
ARFF_ROW = re.compile(r"\{(?P<sparse>w*)\}(\{w\})?|(?P<dense>w+)(\{w\})?")  # a weight may follow


def unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] in "'\"" else word


def read_arff(text: str, encoding: str) -> Grid:
    headings, zeros, rows, label = list[str](), [], [], None  # a sparse row leaves out the zeros
    for number, line in filled_lines(text).items():
        found = [word for word in WORD.findall(line) if word[0] != "%"]
        words = list(map(unquoted, found))
        if len(words) > 2 and found[0].lower() == "@attribute":
            is_nominal = found[2] == "{" and len(words) > 3
            label = len(headings) if is_nominal else label
            headings.append(words[1])
            zeros.append(words[3] if is_nominal else "0")
        elif found and found[0][0] != "@":
            shape = ARFF_ROW.fullmatch("".join(w if w in "{}" else "w" for w in found))
            cells = words[: shape.end("dense")] if shape and shape["dense"] else None
            if shape and cells is None:
                cells = filled_in(words[slice(*shape.span("sparse"))], zeros)
            if cells is None or len(cells) != len(headings):
                raise Refusal("damaged", format="ARFF", row=number, cells=line.strip()[:80])
            rows.append((number, list(map(sys.intern, cells))))  # equal cells become one object
        check_size(len(rows), len(headings), len(rows) * len(headings))
    reading = Reading(decimal=".", encoding=encoding)
    return Grid(collect(rows), reading, headings=headings, label=label)


def filled_in(pairs: list[str], zeros: list[str]) -> list[str] | None:
    given = dict(zip(pairs[::2], pairs[1::2], strict=False))
    cells = [given.pop(str(at), zero) for at, zero in enumerate(zeros)]
    return None if given or len(pairs) % 2 else cells


def read_libsvm(text: str) -> Grid:
    from sklearn.datasets import load_svmlight_file

    lines = filled_lines(text)
    check_size(len(lines), 0, text.count(":"))
    file = io.BytesIO("".join(lines.values()).encode())
    try:
        x, y = load_svmlight_file(file)
    except (ValueError, OverflowError) as error:  # it has read no further than the faulty line
        number = list(lines)[file.getvalue().count(b"\n", 0, file.tell()) - 1]
        cells = lines[number].strip()[:80]
        raise Refusal("damaged", format="LIBSVM", row=number, cells=cells) from error
    check_size(x.shape[0], x.shape[1], x.shape[0] * x.shape[1])
    return labelled_grid(x.toarray().tolist(), y.tolist())


def labelled_grid(x: list[list[float]], y: Collection[float]) -> Grid:
    labels = [[f"{value:.17g}" if value % 1 == 0 else value] for value in y] or [[]] * len(x)
    rows = collect(enumerate(([*row, *own] for row, own in zip(x, labels, strict=True)), 1))
    width = len(x[0]) if x else 0
    headings = [f"x{column + 1}" for column in range(width)] + ["y"] * bool(y)
    return Grid(rows, Reading(decimal="."), headings=headings, label=width if y else None)
