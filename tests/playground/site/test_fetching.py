import pytest

from wxb.core.refusal import Refusal
from wxb.playground.site import fetching, writing


def test_a_package_with_another_hash_is_refused_before_it_is_opened(tmp_path):
    (package := tmp_path / "pyodide.tgz").write_bytes(b"Not what was pinned")
    with pytest.raises(Refusal, match="fetch_hash"):
        fetching.unpacked(package)


def test_a_new_site_replaces_an_old_one_and_nothing_else(tmp_path, monkeypatch):
    (tmp_path / "CNAME").write_text("example.org")
    for build in ("stage-00000000", "stage-11111111"):
        files = {f"{build}/site.js": b"", "index.html": writing.OUR_MARK}
        monkeypatch.setattr(writing, "site_files", files.copy)
        writing.write(tmp_path)
    assert {each.name for each in tmp_path.iterdir()} == {"CNAME", "index.html", build}
    (tmp_path / "index.html").write_text("My own page")
    with pytest.raises(Refusal, match="site_taken"):
        writing.write(tmp_path)
    assert (tmp_path / "index.html").read_text() == "My own page"


def test_a_faulty_deck_stops_the_site_and_is_named(tmp_path, monkeypatch):
    (tmp_path / "week6.toml").write_text("title = [")
    monkeypatch.setenv("WXB_DECKS", str(tmp_path))
    with pytest.raises(Refusal, match=r"week6\.toml"):
        writing.write(tmp_path / "site")
