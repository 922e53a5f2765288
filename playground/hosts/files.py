"""The folders that the browser loads from. A version in each name defeats stale caches."""

from hashlib import blake2b
from pathlib import Path

import plotly

from .. import ASSETS


def versioned(name: str, version: bytes) -> str:
    return f"{name}-{blake2b(version, digest_size=4).hexdigest()}"


_sources = sorted((ASSETS / "stage").rglob("*.*"))
STAGE = versioned("stage", b"".join(file.read_bytes() for file in _sources))
PLOTLY = versioned("plotly", plotly.__version__.encode())
FOLDERS = {STAGE: ASSETS / "stage", PLOTLY: Path(plotly.__file__).parent / "package_data"}
