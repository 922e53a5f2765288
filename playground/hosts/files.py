"""The folders that the browser loads from. A version in each name defeats stale caches."""

import os
import sys
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory

import plotly

from .. import runtime
from ..assets import files_in

_temporary = TemporaryDirectory(prefix="wxb-")
if sys.platform == "linux":
    import fcntl

    # Or else systemd would clear it out after ten days with no visitor.
    fcntl.flock(os.open(_temporary.name, os.O_RDONLY), fcntl.LOCK_SH)


def versioned(name: str, version: bytes) -> str:
    return f"{name}-{blake2b(version, digest_size=4).hexdigest()}"


def written(name: str, files: dict[str, bytes]) -> Path:
    """Streamlit serves only from disk, so it gets a copy that no push can change."""
    folder = Path(_temporary.name) / versioned(name, b"".join(files.values()))
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


_fetched = runtime.is_fetched()
_stage = written(
    "stage", files_in("stage") | ({"engine.zip": runtime.our_code()} if _fetched else {})
)
STAGE, PLOTLY = _stage.name, versioned("plotly", plotly.__version__.encode())
RUNTIME = f"runtime-{runtime.VERSION}"
FOLDERS = {STAGE: _stage, PLOTLY: Path(plotly.__file__).parent / "package_data"}
FOLDERS |= {RUNTIME: runtime.FOLDER} if _fetched else {}
