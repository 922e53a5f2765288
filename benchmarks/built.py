"""The runtime and the static site, built once for all tests and benchmarks, and a file server."""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from wxb.playground.assets import FILES
from wxb.playground.runtime import VERSION, our_code, versioned

from .harness import APP, ROOT

FOLDER = Path(sys.prefix) / "built"
DECKS = ROOT / "tests" / "data" / "decks"
PREFIX = "ml/wxb"


def built(name: str, *arguments: str | Path, runtime: Path) -> Path:
    """Runs the command, unless its folder is there. A name ends in the version of its sources."""
    FOLDER.mkdir(exist_ok=True)
    kind = name.partition("-")[0]
    with (FOLDER / f"{kind}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another worker may be building it
        if not (done := FOLDER / name / ".done").exists():
            for outdated in FOLDER.glob(f"{kind}-*"):
                shutil.rmtree(outdated)
            environment = os.environ | {"WXB_RUNTIME": str(runtime)}
            subprocess.run([*APP, *arguments], cwd=ROOT, env=environment, check=True)
            done.touch()
    return FOLDER / name


def runtime() -> Path:
    return built(name := f"runtime-{VERSION}", "runtime", runtime=FOLDER / name)


def site() -> Path:
    """A server's root folder, with the site under PREFIX."""
    decks = [file.read_bytes() for file in sorted(DECKS.iterdir())]
    sources = [each for _, each in sorted((our_code() | FILES).items())]
    name = versioned("site", b"".join(sources + decks))
    return built(name, "site", FOLDER / name / PREFIX, "--decks", DECKS, runtime=runtime())


class Quiet(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_: object) -> None:
        pass

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length" and isinstance(self.server, FileServer):
            self.server.sent += int(value)
        super().send_header(keyword, value)


class FileServer(ThreadingHTTPServer):
    """As plain as `python -m http.server`."""

    def __init__(self, root: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(Quiet, directory=str(root)))
        self.port = self.server_address[1]
        self.sent = 0  # bytes

    def handle_error(self, *_: object) -> None:
        """A browser that leaves breaks its pipes."""


@contextmanager
def serving(root: Path) -> Iterator[FileServer]:
    with FileServer(root) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
