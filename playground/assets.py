"""The files under assets/, read once, since a deployment may replace them while we run."""

from . import ROOT

FOLDER = ROOT / "assets"
FILES = {
    file.relative_to(FOLDER).as_posix(): file.read_bytes()
    for file in sorted(FOLDER.rglob("*.*"))
    if file.is_file()
}


def files_in(folder: str, suffix: str = "") -> dict[str, bytes]:
    """The files in a folder of assets/, sorted, by their path within the folder."""
    return {
        path.removeprefix(f"{folder}/"): content
        for path, content in FILES.items()
        if path.startswith(f"{folder}/") and path.endswith(suffix)
    }
