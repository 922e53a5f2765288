"""Loading an estimator that the command line names, as FILE.py:Name or MODULE:Name.

This runs the user's code, so nothing from a link, a deck or an upload may ever reach it.
"""

import json
import os
import sys
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from wxb.core.estimators import described
from wxb.core.models import MODELS, Menu, menu_with
from wxb.core.refusal import Refusal

if TYPE_CHECKING:
    from .choices import Chosen

VARIABLE = "WXB_MODELS"  # how `wxb --model` tells the server


def is_source(name: str | None) -> bool:
    return bool(name and (":" in name or name.endswith(".py")))


@cache
def module_at(place: str) -> ModuleType:
    """The user's folder comes last on the import path, so their random.py cannot hide Python's."""
    if not place.endswith(".py"):
        sys.path.append(str(Path.cwd()))
        return import_module(place)
    path = Path(place).resolve(strict=True)
    sys.path.append(str(path.parent))
    spec = spec_from_file_location(f"wxb_user_{path.stem}", path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@cache
def load(source: str) -> "Chosen":
    """The name may be of a class, an estimator, or a function that makes one."""
    from .choices import Chosen  # it imports scikit-learn, which is slow

    place, _, name = source.rpartition(":")
    if not place:
        raise Refusal("no_source", given=source)
    try:
        found = getattr(module_at(place), name)
        is_maker = callable(found) and not hasattr(found, "fit")
        return Chosen.of(found() if is_maker else found, name)
    except Exception as error:
        raise Refusal("model_source", given=source, reason=described(error)) from error


@cache
def served_menu() -> Menu:
    if not (sources := json.loads(os.environ.get(VARIABLE, "[]"))):
        return MODELS
    from .choices import specs_of

    return menu_with(*(spec.model for spec in specs_of(list(map(load, sources)))))
