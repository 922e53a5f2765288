"""The folders that the browser loads from."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import plotly

from .. import runtime
from ..assets import files_in
from ..library.sources import VARIABLE
from ..runtime import versioned
from .joining import joined

_temporary = TemporaryDirectory(prefix="wxb-")


def write_stage() -> None:
    """Streamlit serves only from disk, so it gets a copy that no push can change.

    A system may clear out old temporary files under a running server, so each visit calls this.
    """
    for path, content in _files.items():
        if not (file := FOLDERS[STAGE] / path).is_file():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


# The browser's own Python would lack the user's estimators, so with those it is not offered.
_fetched, _sources = runtime.is_fetched() and VARIABLE not in os.environ, files_in("stage")
_files = {path: _sources[path] for path in ("hosts/worker.js", "hosts/cache.js")}
_files["stage.js"] = joined(_sources, "hosts/streamlit.js")
_files["guest.js"] = joined(_sources, "hosts/guest.js")
_files |= {"engine.zip": runtime.zipped(runtime.our_code())} if _fetched else {}
STAGE = versioned("stage", b"".join(_files.values()))
PLOTLY = versioned("plotly", plotly.__version__.encode())
RUNTIME = f"runtime-{runtime.VERSION}"
FOLDERS = {
    STAGE: Path(_temporary.name) / STAGE,
    PLOTLY: runtime.plotly_script().parent,
}
FOLDERS |= {RUNTIME: runtime.FOLDER} if _fetched else {}
write_stage()
