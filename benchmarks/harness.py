"""A server, a browser and a slow line, all on loopback. The browser tests use these too."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Protocol, Self

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
APP = [sys.executable, "-m", "playground"]
STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# The key of the button that would show a hidden control.
DOOR = """all => all.some((each) => each.checkVisibility()) ? undefined : [
    ["[data-drawer=data][hidden] *", "drawer-data"],
    [".rest[hidden] *", "more"],
    ["[data-drawer=views][hidden] *", "drawer-views"],
    [".settings[hidden] *", "drawer-models"],
    [".zoom *", "drawer-zoom"],
    ["nav [data-key=deck]", "lessons"],
].find(([hidden]) => all[0]?.matches(hidden))?.[1]"""


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    give_up = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < give_up:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise RuntimeError(f"{process.args!r} did not start")


class Server:
    def __init__(
        self,
        command: Sequence[str] = APP,
        *options: str,
        cwd: Path = ROOT,
        runtime: Path | None = None,
    ) -> None:
        """It serves no runtime but the one that is given, whatever has been fetched here."""
        self._environment = os.environ | {"WXB_RUNTIME": str(runtime or os.devnull)}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._command = [*command, f"--server.port={self.port}", "--server.headless=true", *options]
        self._cwd = cwd

    def start(self) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the process
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, env=self._environment, stdout=self._log, stderr=self._log
        )
        wait_for_port(self.port, self.process)

    def stop(self) -> None:
        """Without warning, as in a crash."""
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._log.close()


@contextmanager
def chromium(*flags: str, programs: Sequence[str] = BROWSERS) -> Iterator[Browser]:
    """The first of the programs that is on PATH, or else Playwright's own."""
    found = filter(None, map(shutil.which, programs))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(found, None), args=[*QUIET, *flags]
        )
        yield browser
        browser.close()


def settle(page: Page) -> None:
    """Until the stage has nothing under way, and every chart is drawn."""
    page.wait_for_function(
        """() => document.querySelector('[data-testid=stage][data-idle=true]')
            && !document.querySelector('[data-testid=report] [aria-busy=true]')""",
        timeout=90_000,
    )


def reach(page: Page, target: Locator) -> Locator:
    """The first visible match, after opening whatever hides it, as a person would."""
    while door := target.evaluate_all(DOOR):
        page.locator(f"[data-key={door}]:visible").first.click()
        settle(page)
    return target.locator("visible=true").first


def pixel(page: Page, x: float, y: float, side: int = 0) -> tuple[float, float]:
    """Where a place of the opening window, ±6, lies on the screen."""
    box = page.get_by_test_id("panel").nth(side).bounding_box()
    assert box
    return box["x"] + box["width"] * (x + 6) / 12, box["y"] + box["height"] * (6 - y) / 12


class Listening(Protocol):
    port: int


class Relay:
    """Relays to a server, with an added round trip. It can be cut and mended."""

    def __init__(self, server: Listening, round_trip: float = 0) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._target, self.round_trip = server.port, round_trip
        self._loop = asyncio.new_event_loop()
        self._writers: set[asyncio.StreamWriter] = set()

    def mend(self) -> None:
        listening = asyncio.start_server(self._accept, "127.0.0.1", self.port)
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()

    def cut(self) -> None:
        async def close() -> None:
            self._listener.close()
            while self._writers:
                self._writers.pop().transport.abort()
            await asyncio.sleep(0.1)  # lets the relays notice

        asyncio.run_coroutine_threadsafe(close(), self._loop).result()

    async def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._relay(reader, far_writer), self._relay(far_reader, writer))

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        due = 0.0
        with suppress(OSError):
            while data := await reader.read(2**16):
                due = max(due + 1e-6, self._loop.time() + self.round_trip / 2)  # strictly in order
                self._loop.call_at(due, writer.write, data)
        self._loop.call_later(self.round_trip / 2 + 0.01, writer.close)

    def __enter__(self) -> Self:
        Thread(target=self._loop.run_forever, daemon=True).start()
        self.mend()
        return self

    def __exit__(self, *_: object) -> None:
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
