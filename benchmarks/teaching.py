"""A term's worth of decks in one browser, and a large class's homework on one server."""

import json
import statistics
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import psutil
from playwright.sync_api import Page

from wxb.core import edits
from wxb.core.formats import link
from wxb.playground.hosts.threads import ThreadScheduler
from wxb.playground.page.visit import Visit
from wxb.playground.state import course
from wxb.playground.state.records import Records
from wxb.playground.state.teaching import deck_files, library
from wxb.playground.state.teaching.deck import Challenge, Deck, Step
from wxb.playground.state.teaching.entries import Shot
from wxb.playground.state.teaching.hand_in import HandIn, StepWork

from .common import Results, blobs
from .harness import Server, chromium, settle

ROUNDS = 60


def tab_and_edit(scheduler: ThreadScheduler, count: int) -> Callable[[], tuple[float, float]]:
    """The engine's seconds for a new tab, and for a point that is then added."""
    records, lessons = Records(), list(course.lesson_files())
    for number in range(count):
        deck = course.lesson(lessons[number % len(lessons)]).changed(id=f"d{number}").named()
        library.put(records, library.OWN, deck)
        library.note_shared(records, deck)
    hello = {"hello": {"root": "", "pieces": {}, "session": {}}, "index": records.index}

    def timed() -> tuple[float, float]:
        visit, seconds = Visit(scheduler), []
        add = {"op": "add", "xy": [[time.perf_counter() % 3, 1]], "n": 1}
        requests: list[dict[str, object]] = [{**hello, "actions": []}, {"actions": [add]}]
        for serial, more in enumerate(requests, 1):
            fields = {"session": visit.id, "serial": serial, "seen": serial - 1, "settled": True}
            request, start = json.dumps({**fields, "language": "en", **more}), time.perf_counter()
            visit.answer(request)
            seconds.append(time.perf_counter() - start)
        return seconds[0], seconds[1]

    return timed


def decks(results: Results) -> None:
    scheduler = ThreadScheduler()
    fresh, full = tab_and_edit(scheduler, 0), tab_and_edit(scheduler, 50)
    pairs = [(fresh(), full()) for _ in range(ROUNDS)]
    for at, name in enumerate(("A new tab", "An edit")):
        without, beside = (statistics.median(pair[side][at] for pair in pairs) for side in (0, 1))
        results.figure(f"{name} with 50 decks", 1000 * beside, "ms")
        results.target(f"{name} with 50 decks, over a fresh browser", beside / without, most=1.5)


def homework(folder: Path) -> None:
    """Writes a deck of ten goals on 2,000 points each, and 300 different hand-ins."""
    goal, scene = Challenge(goal=["left.turn > 0.1"]), blobs(2000, "linear")
    shots = [Shot(scene=edits.pin(edits.move(scene, 0, [number, 0]))) for number in range(10)]
    steps = [Step(id=f"s{n}", setup=s, show=["add"], challenge=goal) for n, s in enumerate(shots)]
    deck = Deck(id="large", steps=steps).named()
    (folder / "deck.toml").write_text(deck_files.write(deck, own=True), "utf-8")
    for part in range(3):  # one ZIP of them all would be over the limit
        with zipfile.ZipFile(folder / f"{part}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(100 * part, 100 * part + 100):
                works = []
                for step in deck.steps:
                    shot = Shot(scene=edits.add(step.setup.scene, [[-5, number / 60]]))
                    packed = link.packed(shot.fields())
                    works.append(StepWork(step=step.id, revision=step.revision, shot=packed))
                handed = HandIn(lesson=deck.name, number=str(number), steps=works, guesses=[])
                archive.writestr(f"{number}.json", handed.file())


def press(page: Page, key: str) -> None:
    page.locator(f"[data-key={key}]:visible").first.click()
    settle(page)


def checking(results: Results) -> None:
    with tempfile.TemporaryDirectory() as folder, Server() as server, chromium() as browser:
        homework(Path(folder))
        page = browser.new_page(reduced_motion="reduce")
        process = psutil.Process(server.process.pid)
        page.goto(server.url)
        settle(page)
        press(page, "lessons")
        press(page, "check")
        page.get_by_test_id("deck_file").set_input_files(Path(folder) / "deck.toml")
        memory, start = [process.memory_info().rss / 1e6], time.monotonic()
        page.get_by_test_id("answer_files").set_input_files(sorted(Path(folder).glob("*.zip")))
        while page.locator("[data-testid=marks] tbody tr").count() < 300:
            assert time.monotonic() < start + 900, page.locator("dialog").inner_text()
            memory.append(process.memory_info().rss / 1e6)
            page.wait_for_timeout(50)
        results.figure(
            "Checking 300 answers to ten steps of 2,000 points", time.monotonic() - start, "s"
        )
        results.figure("The server's memory before", memory[0], "MB")
        results.target("The server's memory while checking, in MB", max(memory), most=400)
        results.figure("The server's memory afterwards", process.memory_info().rss / 1e6, "MB")


def run(results: Results) -> None:
    decks(results)
    checking(results)


if __name__ == "__main__":
    run(Results())
