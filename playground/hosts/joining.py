"""The stage's modules and style sheets as one file, so that a visit needs one request for them.

It knows the forms of import and export that our own modules use, and no others.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

SHEETS = "page controls toolbar stage views maths lesson dialogs teaching layout slide room"
IMPORT = re.compile(r'^import (?:\* as )?([^;"]+) from "(\.[^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def target(importer: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))


def scoped(path: str, source: str) -> str:
    def binding(found: re.Match[str]) -> str:
        return f'const {found[1].replace(" as ", ": ")} = modules["{target(path, found[2])}"];'

    names = ", ".join(name for _, name in EXPORT.findall(source))
    body = EXPORT.sub(r"\1", IMPORT.sub(binding, source))
    return f'modules["{path}"] = (() => {{\n{body}\nreturn {{ {names} }};\n}})();'


def joined(files: Mapping[str, bytes], entry: str, styled: bool = True, only: str = "") -> bytes:
    """A module whose default export holds the exports of `entry`, or is the `only` one named."""
    sources, needs, waiting = {}, {}, [entry]
    while waiting:
        path = waiting.pop()
        sources[path] = files[path].decode()
        needs[path] = [target(path, relative) for _, relative in IMPORT.findall(sources[path])]
        waiting += [each for each in needs[path] if each not in sources]
    style = json.dumps("".join(files[f"css/{name}.css"].decode() for name in SHEETS.split()))
    lines = [
        f'document.head.appendChild(document.createElement("style")).textContent = {style};'
        * styled,
        "const modules = {};",
        *(scoped(path, sources[path]) for path in TopologicalSorter(needs).static_order()),
        f'export default modules["{entry}"]{only and "."}{only};',
    ]
    return "\n".join(lines).encode()
