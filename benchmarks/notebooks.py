"""JupyterLab and marimo on loopback, for the benchmark and the tests."""

import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page

from .harness import free_port, wait_for_port

TOKEN = secrets.token_hex(8)
HOMES = "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR IPYTHONDIR XDG_CONFIG_HOME"
# These would ask other hosts for news, updates and extensions.
OFFLINE = [
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@contextmanager
def serving(folder: Path, library: Path, *command: str) -> Iterator[str]:
    """Runs a module that takes --port, with `wxb` from `library`, and ends its kernels with it."""
    homes: Mapping[str, str] = dict.fromkeys(HOMES.split(), str(folder / ".home"))
    environment = {**os.environ, **homes, "PYTHONPATH": str(library)}
    environment.pop("MPLBACKEND", None)  # importing Streamlit sets it, and figures would not show
    whole = [sys.executable, "-m", *command, f"--port={(port := free_port())}"]
    with (folder / ".log").open("wb") as log:
        process = subprocess.Popen(whole, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        wait_for_port(port, process)
        yield f"http://127.0.0.1:{port}/"
    finally:
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(process.pid)
            for each in [*server.children(recursive=True), server]:
                each.kill()
        process.wait()


@contextmanager
def jupyter(folder: Path, library: Path) -> Iterator[str]:
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--IdentityProvider.token={TOKEN}",
    ]
    options += ["--LabApp.expose_app_in_browser=True", *OFFLINE]
    settings = folder / ".home" / "lab" / "user-settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with serving(folder, library, "jupyterlab", *options) as url:
        yield url


@contextmanager
def marimo(folder: Path, library: Path, file: str) -> Iterator[str]:
    (folder / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true")
    options = ["--headless", "--host=127.0.0.1", "--skip-update-check", f"--token-password={TOKEN}"]
    with serving(folder, library, "marimo", "edit", file, *options) as url:
        yield f"{url}?access_token={TOKEN}"


def write_notebook(path: Path, cells: Sequence[str]) -> None:
    blank: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": [blank | {"source": cell} for cell in cells], "metadata": kernel}
    path.write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 4}), "utf-8")


def command(page: Page, name: str) -> None:
    page.evaluate("async (name) => void (await jupyterapp.commands.execute(name))", name)


def open_notebook(page: Page, url: str, name: str) -> None:
    page.goto(f"{url}lab/workspaces/{Path(name).stem}/tree/{name}?token={TOKEN}")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=90_000)
