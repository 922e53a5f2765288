import pytest

from wxb.core.refusal import Refusal
from wxb.playground.cli import fetching


def test_a_package_with_another_hash_is_refused_before_it_is_opened(tmp_path):
    (package := tmp_path / "pyodide.tgz").write_bytes(b"Not what was pinned")
    with pytest.raises(Refusal, match="fetch_hash"):
        fetching.unpacked(package)
