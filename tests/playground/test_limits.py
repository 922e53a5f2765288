"""Small files that would unpack to something huge, each opened under a cap on memory and time."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from tests.core.formats.test_tables import workbook
from tests.samples import DATA
from wxb.core.formats import link
from wxb.playground import ROOT

OPENER = """
import resource, sys
from tests.driving import Browser
from tests.teaching import open_file
browser = Browser()
open_file(browser, "a,b\\n1,2\\n3,4\\n")
taken = int(open("/proc/self/statm").read().split()[5]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_DATA, (taken + 250 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
for path in sys.argv[1:]:
    content = open(path, "rb").read()
    if content.startswith((b"deck=", b"answer=", b"s=")):
        reply = browser.do("address", query=content.decode())
    else:
        reply = open_file(browser, content)
    upload = browser.visit.work.upload
    taken = upload and upload.taken
    print(reply.get("notice") or getattr(taken, "key", None) or f"{len(taken.points)} points")
    browser.do("dialog", value="")
"""
TABLE = "a,b,c\n1,2,0\n3,4,1\n"
DECK = json.loads((DATA / "saved" / "deck-2.json").read_text("utf-8"))


def deck_link(**changes):
    steps = [DECK["steps"][0] | changes] * 40
    return "deck=" + link.packed({"id": "a", "steps": steps})


def sheet_with(rows):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        old = zipfile.ZipFile(io.BytesIO(workbook([["a", "b", "c"], [1, 2, 0], [3, 4, 1]])))
        for name in old.namelist():
            new.writestr(
                name,
                old.read(name).replace(b"</row></sheetData>", f"</row>{rows}</sheetData>".encode()),
            )
    return file.getvalue()


def work_file(**changes):
    return json.dumps({"format": "wx+b work", "root": "", "pieces": {}, "log": []} | changes)


def cases():
    many_keys = {str(number): [] for number in range(2000)}
    yield "deck=" + link.packed({"steps": [{"asides": [{}] * 10**6}]}), "far more values"
    yield deck_link(asides=[{}] * 2000), "asides"
    yield deck_link(show=[0] * 20_000, contours=[2] * 20_000), "show"
    yield deck_link(**many_keys), "steps"
    yield "answer=" + link.packed({"lesson": "tug", "steps": [], "guesses": [0] * 10**6}), "guesses"
    yield '{"format": "wx+b scene", "points": [' + "[]," * 3 * 10**6 + "[]]}", "far more values"
    yield '{"format": "wx+b scene", "points": [' + "0," * 5 * 10**6 + "0]}", "far more values"
    yield work_file(root='{"version": 3, "deck_past": [' + "{}," * 10**6 + "0]}"), "far more values"
    yield work_file(records={str(number): {} for number in range(45_000)}), "records"
    yield "[[steps]]\nshow = [" + "[]," * 10**6 + "]", "far more values"
    yield "[[steps]]\n" + "a." * 50_000 + "a = 1", "far more values"
    yield TABLE + "\n" * 10**7, "2 points"
    yield TABLE + ",,\r\n" * 10**6, "2 points"
    yield TABLE + "#\n" * 4 * 10**6, "too_many_rows"
    yield TABLE + "," * 10**7 + "1", "too_many_columns"
    yield (
        "@relation r\n@attribute a real\n@attribute b real\n@data\n1,2\n" + "\n" * 10**7,
        "1 points",
    )
    blank = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(9, 500_000))
    yield sheet_with(blank), "2 points"
    yield sheet_with('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "workbook"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_each_gets_a_cheap_answer_or_a_refusal_that_names_its_cause(tmp_path):
    paths, expected = [], []
    for number, (content, said) in enumerate(cases()):
        paths.append(tmp_path / str(number))
        paths[-1].write_bytes(content.encode() if isinstance(content, str) else content)
        expected.append(said)
    command = [sys.executable, "-c", OPENER, *paths]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    for wanted, said in zip(expected, done.stdout.splitlines(), strict=True):
        assert wanted in said
