"""The runtime: Python and NumPy for the browser, so that a drag needs no server."""

import os
from hashlib import blake2b
from importlib.resources import files as package_files
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import wxb

from . import ROOT
from .assets import FILES, files_in

FOLDER = Path(os.environ.get("WXB_RUNTIME", ROOT / "runtime")).absolute()
PINS = files_in("runtime")
VERSION = blake2b(b"".join(b"".join(PINS.values()).split()), digest_size=8).hexdigest()
STAMP = "version.txt"  # written last, so it marks a complete download


def versioned(name: str, version: bytes) -> str:
    """A folder's name, which changes with its content and so defeats stale caches."""
    return f"{name}-{blake2b(version, digest_size=4).hexdigest()}"


def plotly_script() -> Path:
    return Path(str(package_files("plotly"))) / "package_data" / "plotly.min.js"


def is_fetched() -> bool:
    """Whether the runtime is there, in the versions that assets/runtime pins."""
    stamp = FOLDER / STAMP
    return stamp.is_file() and stamp.read_text("utf-8") == VERSION


def zipped(files: dict[str, bytes]) -> bytes:
    """A ZIP with no dates in it, so that every server makes the same bytes."""
    with ZipFile(content := BytesIO(), "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED, 7)
    return content.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(content)) as archive:
        files = (each.filename for each in archive.infolist() if not each.is_dir())
        return {name: archive.read(name) for name in files}


def our_code() -> dict[str, bytes]:
    """The package `wxb`, laid out as a wheel has it."""
    sources = [file for name in ("core", "playground") for file in (ROOT / name).rglob("*.py")]
    files = {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in sources}
    needed = (path for path in FILES if not path.startswith(("stage/", "site/")))
    files |= {f"assets/{path}": FILES[path] for path in needed}
    files["__init__.py"] = Path(wxb.__file__).read_bytes()
    return {f"wxb/{path}": content for path, content in files.items()}
