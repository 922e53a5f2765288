"""A program for Pyodide, whose Python is not ours: it compiles every module that a start imports.

Compiling them would otherwise be half of each visitor's wait. writing.py runs it in a folder that
has the archives, and finds the result there.
"""

import json
import py_compile
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

HOME, STANDARD = "/engine/", f"/lib/python{sys.version_info[0]}{sys.version_info[1]}.zip/"

if __name__ == "__main__":
    folder = Path(__file__).parent
    for each in ("libraries.zip", "engine.zip"):
        ZipFile(folder / each).extractall(HOME)
    sys.path.insert(0, HOME)
    engine = import_module("wxb.playground.hosts.browser").Engine(alone=True)
    request = {"session": json.loads(engine.answer(""))["session"], "serial": 1, "seen": 0}
    actions = [{"op": "address", "query": "lesson=tug", "n": 1}]
    engine.answer(json.dumps(request | {"language": "en", "settled": True, "actions": actions}))

    source, result = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    specs = filter(None, [getattr(each, "__spec__", None) for each in sys.modules.values()])
    with ZipFile(folder / "bytecode.zip", "w") as archive:
        for path, loader in {spec.origin or "": spec.loader for spec in specs}.items():
            if path.endswith(".py"):
                source.write_bytes(loader.get_data(path))
                py_compile.compile(
                    str(source), str(result), path, True, invalidation_mode=unchecked
                )
                archive.write(result, path.removeprefix(HOME).removeprefix(STANDARD) + "c")
