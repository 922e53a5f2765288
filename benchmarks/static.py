"""The static site: its drag, its first picture, its start and its download."""

import gzip
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from wxb.core.edits import opening

from . import built
from .arrival import two_visits
from .common import Results
from .drag import page_at
from .harness import STREAMLIT, Relay, Server, chromium
from .hosted import point

ROUNDS = 3
ONLY_NUMPY = """<script type="module">
const python = await (await import("./pyodide.mjs")).loadPyodide();
python.unpackArchive(await (await fetch("libraries.zip")).arrayBuffer(), "zip");
python.runPython("import numpy");
document.body.dataset.idle = true;
</script>"""


def seconds_until_idle(browser: Browser, url: str) -> float:
    with page_at(browser, url) as page:
        shown = "document.querySelector('[data-idle=true]') && performance.now()"
        return float(page.wait_for_function(shown).json_value()) / 1000


def start(results: Results, browser: Browser, url: str) -> None:
    with tempfile.TemporaryDirectory() as name, built.serving(folder := Path(name)) as server:
        shutil.copytree(built.runtime(), folder, dirs_exist_ok=True)
        for file in folder.glob("*.gzip"):
            file.with_suffix("").write_bytes(gzip.decompress(file.read_bytes()))
        (folder / "index.html").write_text(ONLY_NUMPY)
        urls = url, f"http://127.0.0.1:{server.port}/"
        times = [[seconds_until_idle(browser, each) for each in urls] for _ in range(ROUNDS)]
    ours, bare = map(median, zip(*times, strict=True))
    results.target(
        f"Until its Python answers ({ours:.1f} s), over NumPy alone", ours / bare, most=1.5
    )


def downloads(results: Results, browser: Browser, files: built.FileServer, url: str) -> None:
    with page_at(browser, "about:blank") as page:
        for visit, most in (("first", 15), ("second", 0.1)):
            files.sent = 0
            page.goto(url)
            page.wait_for_selector("[data-idle=true]")
            results.target(f"MB until then, on a {visit} visit", files.sent / 1e6, most=most)
            page.wait_for_function("navigator.serviceWorker.controller")


def run(results: Results) -> None:
    with built.serving(built.site()) as files, chromium() as browser:
        url = f"http://127.0.0.1:{files.port}/{built.PREFIX}/"
        with Server() as server:
            drags = []
            for each in (url, server.url):
                with page_at(browser, each) as page:
                    drags.append(median(point(page, opening())))
        name = f"The static site's drag ({drags[0]:.0f} ms), over wxb's"
        results.target(name, drags[0] / drags[1], most=1.25)
        with (
            Server([*STREAMLIT, "streamlit_app.py"]) as server,
            Relay(server, 0.1) as to_server,
            Relay(files, 0.1) as to_site,
        ):
            urls = f"{to_site.url}{built.PREFIX}/", to_server.url
            times = [
                [two_visits(browser, u, "[data-painted]")[0] for u in urls] for _ in range(ROUNDS)
            ]
        ours, theirs = map(median, zip(*times, strict=True))
        results.target(
            f"Its first picture ({ours:.1f} s), over Streamlit's", ours / theirs, most=0.25
        )
        start(results, browser, url)
        downloads(results, browser, files, url)


if __name__ == "__main__":
    run(Results())
