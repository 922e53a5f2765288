"""The engine's time for one update of a drag, over that of an earlier commit.

Run as `python -m benchmarks.engine`.
"""

import sys
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen, check_call
from tempfile import TemporaryDirectory

from .common import Results
from .harness import ROOT

EARLIER, ROUNDS, LAPS = "a32befe", 5, 14
OURS = """from playground.hosts.threads import server_scheduler
from playground.page.visit import Visit
visit = Visit(server_scheduler())"""
THEIRS = """from playground.visit import Visit
visit = Visit()"""
# For each line of input, a point of the opening scene goes once round, in and out of the margin.
DRAG = """
import json, math, statistics, sys, time

def update(n):
    move = {"op": "move", "id": 0, "xy": [3 * math.cos(n / 7), 3 * math.sin(n / 7)], "gesture": "g"}
    request = {"session": visit.id, "serial": n, "seen": n - 1, "language": "en", "settled": False}
    text, start = json.dumps(request | {"actions": [move | {"n": n}]}), time.perf_counter()
    reply = visit.answer(text)
    elapsed = time.perf_counter() - start
    assert "shapes0" in json.loads(reply)["parts"] or n < 5
    return 1000 * elapsed

for lap, _ in enumerate(sys.stdin):
    print(statistics.median(update(44 * lap + n) for n in range(1, 45)), flush=True)
"""


def engine(start: str, checkout: Path) -> Popen[str]:
    command = [sys.executable, "-c", start + DRAG]
    return Popen(command, cwd=checkout, stdin=PIPE, stdout=PIPE, text=True)


def lap(process: Popen[str]) -> float:
    assert process.stdout
    print(file=process.stdin, flush=True)
    return float(process.stdout.readline())


def run(results: Results) -> None:
    pairs = []
    with TemporaryDirectory() as earlier:
        check_call(["git", "clone", "--quiet", ROOT, earlier])
        check_call(["git", "checkout", "--quiet", EARLIER], cwd=earlier)
        for _ in range(ROUNDS):
            # They take turns, so that a busy spell of the machine slows both alike.
            with engine(OURS, ROOT) as ours, engine(THEIRS, Path(earlier)) as theirs:
                pairs += [(lap(ours), lap(theirs)) for _ in range(LAPS)]
    name = "the engine's time for an update of the opening scene"
    results.figure(name, median(now for now, _ in pairs), "ms")
    results.target(f"over that of {EARLIER}", median(now / then for now, then in pairs), most=0.6)


if __name__ == "__main__":
    run(Results())
