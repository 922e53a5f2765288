"""The engine's time for one update of a drag, over that of an earlier commit.

Run as `python -m benchmarks.engine`.
"""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from .common import Results
from .harness import ROOT

EARLIER, ROUNDS = "a32befe", 5
OURS = """from playground.hosts.threads import server_scheduler
from playground.page.visit import Visit
visit = Visit(server_scheduler())"""
THEIRS = """from playground.visit import Visit
visit = Visit()"""
# A point of the opening scene goes round a circle, in and out of the margin.
DRAG = """
import json, math, statistics, time
times = []
for n in range(1, 301):
    move = {"op": "move", "id": 0, "xy": [3 * math.cos(n / 7), 3 * math.sin(n / 7)], "gesture": "g"}
    request = {"session": visit.id, "serial": n, "seen": n - 1, "language": "en", "settled": False}
    text, start = json.dumps(request | {"actions": [move | {"n": n}]}), time.perf_counter()
    reply = visit.answer(text)
    times.append(time.perf_counter() - start)
    assert "shapes0" in json.loads(reply)["parts"] or n < 5
print(1000 * statistics.median(times))
"""


def update(start: str, checkout: Path) -> float:
    return float(subprocess.check_output([sys.executable, "-c", start + DRAG], cwd=checkout))


def run(results: Results) -> None:
    with TemporaryDirectory() as earlier:
        subprocess.run(["git", "clone", "--quiet", ROOT, earlier], check=True)
        subprocess.run(["git", "checkout", "--quiet", EARLIER], cwd=earlier, check=True)
        pairs = [(update(OURS, ROOT), update(THEIRS, Path(earlier))) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    results.figure("the engine's time for an update of the opening scene", ours, "ms")
    results.target(f"over that of {EARLIER}", ours / theirs, most=0.6)


if __name__ == "__main__":
    run(Results())
