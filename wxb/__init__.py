"""wx + b as a library. `wxb.core` is the mathematics, and `wxb.playground` the page."""

from pathlib import Path as _Path

# A wheel puts core/ and playground/ inside this folder. In a checkout they lie beside it.
if not (_Path(__file__).parent / "core").is_dir():
    __path__.append(str(_Path(__file__).parent.parent))
