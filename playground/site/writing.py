"""`wxb site`: the whole product as a folder of static files. Its host is hosts/site.js."""

import gzip
import json
import re
import shutil
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import quote

from wxb.core.refusal import Refusal

from .. import runtime
from ..assets import FILES, files_in
from ..hosts.browser import DECKS
from ..hosts.joining import joined
from ..runtime import unzipped, versioned, zipped
from ..state import course
from ..state.teaching import deck_files
from ..words import LANGUAGES, Words
from . import fetching
from .first_pictures import first_pictures

Files = dict[str, bytes]
OUR_FOLDER = re.compile(r"(stage|runtime|plotly)-[0-9a-f]{8}")
OUR_MARK = b'<meta name="generator" content="wxb site"'
NOT_FOR_BROWSERS = tuple(f"wxb/playground/{name}/" for name in ("cli", "library", "site"))
COMPILING = """
const python = await (await import("./pyodide.mjs")).loadPyodide();
python.mountNodeFS("/given", ".");
python.runPython("import runpy; runpy.run_path('/given/bytecode.py', run_name='__main__')");
"""


def bytecode(pyodide: Files, code: Files, scratch: Path, node: str | Path) -> Files:
    given = dict(pyodide)
    given |= {name: gzip.decompress(pyodide[f"{name}.gzip"]) for name in fetching.COMPRESSED}
    given |= {"engine.zip": zipped(code), "compiling.mjs": COMPILING.encode()}
    given["bytecode.py"] = code["wxb/playground/site/bytecode.py"]
    for name, content in given.items():
        (scratch / name).write_bytes(content)
    fetching.call(node, "compiling.mjs", cwd=scratch)
    return unzipped((scratch / "bytecode.zip").read_bytes())


def python_files(decks: Files) -> tuple[Files, bytes]:
    """The runtime, and the archive of our own code, with bytecode in place of what it compiles."""
    with TemporaryDirectory() as name:
        node, npm = fetching.node_and_npm(scratch := Path(name))
        if runtime.is_fetched():
            pyodide = {name: (runtime.FOLDER / name).read_bytes() for name in fetching.NAMES}
        else:
            pyodide = fetching.downloaded(scratch, npm)
        compiled = bytecode(pyodide, code := runtime.our_code(), scratch, node)

    def archive(files: Files) -> bytes:
        names = (f"{path}c" if f"{path}c" in compiled else path for path in files)
        return zipped({path: compiled.get(path) or files[path] for path in names})

    pyodide |= {
        name: archive(unzipped(pyodide[name])) for name in ("libraries.zip", "python_stdlib.zip")
    }
    engine = {path: code[path] for path in code if not path.startswith(NOT_FOR_BROWSERS)}
    return pyodide, archive(engine | decks)


def site_files() -> Files:
    """The decks are those that a server would offer. A faulty one is refused."""
    offered = {name: deck for name in course.offered_files() if (deck := course.offered(name))}
    written = {name: deck_files.write(deck, own=False) for name, deck in offered.items()}
    pyodide, code = python_files(
        {f"{DECKS}/{n}.toml": text.encode() for n, text in written.items()}
    )
    numbers, pictures = first_pictures(
        [*map(course.lesson, course.lesson_files()), *offered.values()]
    )
    sources = files_in("stage")
    stage = {path: sources[path] for path in ("hosts/worker.js", "hosts/cache.js")}
    stage |= {"site.js": joined(sources, "hosts/site.js"), "engine.zip": code}
    plotly = runtime.plotly_script().read_bytes()
    folders = {"stage": stage | pictures, "runtime": pyodide, "plotly": {"plotly.min.js": plotly}}
    names = {
        key: versioned(key, b"".join(v for _, v in sorted(folders[key].items()))) for key in folders
    }
    files = {f"{names[key]}/{path}": each for key in folders for path, each in folders[key].items()}

    facts = {key: f"{name}/" for key, name in names.items()} | {
        "size": len(code) + sum(len(pyodide[name]) for name in pyodide if name != "readers.zip"),
        "pictures": numbers,
        "words": {language: Words(language).section("site") for language in LANGUAGES},
    }
    page = Template(FILES["site/index.html"].decode()).substitute(
        facts=json.dumps(facts).replace("<", "\\u003c"),
        stage=names["stage"],
        icon=quote(sources["icon.svg"]),
    )
    kept = json.dumps([path for path in files if "/first/" not in path])
    offline = FILES["site/offline.js"].replace(b'["FILES"]', kept.encode())
    # The page comes last, so that it never names a file that is not there yet.
    return files | {".nojekyll": b"", "offline.js": offline, "index.html": page.encode()}


def write(folder: Path) -> int:
    """Replaces an earlier site there, and leaves other files alone. Returns the bytes written."""
    page = folder / "index.html"
    try:
        if page.exists() and OUR_MARK not in page.read_bytes():
            raise Refusal("site_taken", name=str(page))
        folder.mkdir(parents=True, exist_ok=True)
        files = site_files()
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        current = {path.partition("/")[0] for path in files}
        for each in folder.iterdir():
            if OUR_FOLDER.fullmatch(each.name) and each.name not in current:
                shutil.rmtree(each)
    except OSError as error:
        raise Refusal("site_folder", name=str(folder), reason=str(error.strerror)) from error
    return sum(map(len, files.values()))
