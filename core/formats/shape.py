"""Bounds on the shape of a text, checked before it is parsed.

A few kilobytes can unpack to millions of tiny values, and each costs far more memory than its text.
The bounds leave room for anything that we write.
"""

import json
import re
from typing import Any

from ..refusal import Refusal

MAX_LISTS = 150_000  # a scene file has one for each point of each layer
MAX_NAMED = 100_000  # strings, keys and objects
MAX_VALUES = 2_500_000
JSON_PART = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{]', re.DOTALL)
# tomllib's work grows with the square of a dotted key's length.
LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")


def check_json(text: str) -> None:
    if len(text) < MAX_NAMED:
        return
    lists, named, values = 0, 0, text.count(",")
    for part in JSON_PART.finditer(text):
        is_list = text[part.start()] == "["
        lists, named = lists + is_list, named + (not is_list)
        values -= text.count(",", *part.span())
        if lists > MAX_LISTS or named > MAX_NAMED:
            raise Refusal("shape")
    if values > MAX_VALUES:
        raise Refusal("shape")


def parsed_json(data: bytes) -> Any:
    text = data.decode(json.detect_encoding(data))
    check_json(text)
    return json.loads(text)


def check_toml(text: str) -> None:
    if sum(map(text.count, "[{,.\n\\")) > MAX_NAMED or LONG_KEY.search(text):
        raise Refusal("shape")
