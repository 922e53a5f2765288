"""The files under assets/, as they were when this process started.

A push can change them under a running server, and its Python would not understand the new ones.
"""

from . import ROOT

FOLDER = ROOT / "assets"
FILES = {
    file.relative_to(FOLDER).as_posix(): file.read_bytes()
    for file in sorted(FOLDER.rglob("*.*"))
    if file.is_file()
}


def files_in(folder: str, suffix: str = "") -> dict[str, bytes]:
    """By their paths within it, in order."""
    return {
        path.removeprefix(f"{folder}/"): content
        for path, content in FILES.items()
        if path.startswith(f"{folder}/") and path.endswith(suffix)
    }
