"""Times the first picture on a slow network, and a small upload while a large one is read."""

import io
import statistics
import tempfile
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from wxb.playground.hosts.threads import server_scheduler
from wxb.playground.state.actions import perform
from wxb.playground.state.workspace import Workspace

from .common import Results
from .harness import STREAMLIT, Relay, Server, chromium

BYTES_PER_SECOND = 10e6 / 8
ROUNDS = 5


def two_visits(browser: Browser, url: str, selector: str) -> list[float]:
    seconds = []
    with browser.new_context(reduced_motion="reduce") as context:
        for _ in range(2):
            page = context.new_page()
            line = {"downloadThroughput": BYTES_PER_SECOND, "uploadThroughput": BYTES_PER_SECOND}
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send(
                "Network.emulateNetworkConditions", {"offline": False, "latency": 0, **line}
            )
            page.goto(url, wait_until="commit")
            shown = f"document.querySelector('{selector}') && performance.now()"
            seconds.append(page.wait_for_function(shown).json_value() / 1000)
            page.wait_for_timeout(300)
            page.close()
    return seconds


def first_picture(results: Results) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (word := Path(folder) / "word.py").write_text("import streamlit as st\nst.text('word')")
        with (
            Server([*STREAMLIT, "streamlit_app.py"]) as ours,
            Server([*STREAMLIT, str(word)]) as bare,
            Relay(ours, 0.1) as to_ours,
            Relay(bare, 0.1) as to_bare,
            chromium() as browser,
        ):
            pages = (to_ours.url, "[data-painted]"), (to_bare.url, "[data-testid=stText]")
            rounds = [[two_visits(browser, *page) for page in pages] for _ in range(ROUNDS + 1)]
    medians = np.median(rounds[1:], axis=0)  # the first round warms the servers
    for name, (own, other), most in zip(("first", "second"), medians.T, (1.2, 2), strict=True):
        results.figure(f"A {name} visit to a page of one word", other, "s")
        results.target(f"The picture of a {name} visit, over that", own / other, most=most)


def opening(content: bytes) -> float:
    work, start = Workspace(scheduler=server_scheduler()), time.perf_counter()
    with work.scheduler.answering():
        perform(work, {"op": "upload", "name": "file", "data": b64encode(content).decode()})
    return time.perf_counter() - start


def files(results: Results) -> None:
    from openpyxl import Workbook

    rows, book = np.random.default_rng(0).normal(size=(20_000, 12)).round(4).tolist(), Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(large := io.BytesIO())
    small = "\n".join(f"{x},{y},{at % 2}" for at, (x, y, *_) in enumerate(rows[:50])).encode()
    alone = statistics.median(opening(small) for _ in range(9))
    results.figure(
        "Opening a workbook of 20,000 rows and 12 columns", opening(large.getvalue()), "s"
    )
    with ThreadPoolExecutor(1) as other:
        reading, beside = other.submit(opening, large.getvalue()), []
        while not reading.done():
            beside.append(opening(small))
            time.sleep(0.02)
    results.target("A small file beside it, over alone", statistics.median(beside) / alone, most=10)
    results.figure("The same, at its slowest", max(beside) / alone)


def run(results: Results) -> None:
    first_picture(results)
    files(results)


if __name__ == "__main__":
    run(Results())
