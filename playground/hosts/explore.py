"""`wxb.explore`: the stage in a notebook, or among the elements of the user's Streamlit app."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any, Literal
from urllib.parse import urlencode

from wxb.core import edits
from wxb.core.estimators import guessed_task
from wxb.core.points import CLASSES
from wxb.core.tasks import CLASSIFICATION, TASKS, TaskName

from ..library.choices import chosen_from, common_task, specs_of
from ..library.frames import Data, cells_of
from ..words import LANGUAGES
from .lab import Lab

NO_WIDGETS = (
    "In a notebook, wxb.explore needs anywidget. Install it with `pip install anywidget`, or "
    "install wx + b as `pip install '.[notebook]'`. Then restart the notebook's server."
)


def is_in_streamlit() -> bool:
    if "streamlit" not in sys.modules:
        return False
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    return get_script_run_ctx(suppress_warning=True) is not None


def explore(
    data: Any = None,
    y: Any = None,
    *,
    label: object = None,
    models: Sequence[Any] | Mapping[str, Any] | Any = None,
    columns: Sequence[object] | None = None,
    classes: Sequence[Any] | None = None,
    task: TaskName | None = None,
    standardize: bool = False,
    language: Literal["en", "zh"] | None = None,
    height: int = 560,
    key: str | None = None,
) -> Lab:
    """Shows points that can be dragged, and models that follow.

    data: a DataFrame, an array or lists. With none, the plane is empty, to draw on.
    y, label: what is to be predicted, as values or as the name of a column.
    models: estimators, or the names of ours. The first two are shown, and all are in the menu.
    columns: the two on the axes at first; in regression, the one.
    classes: two to four of the labels, in this order.
    task: "classification", "regression" or "clustering", if the guess is wrong.
    key: in Streamlit, tells apart two calls from one line with the same data.
    """
    in_streamlit = is_in_streamlit()
    if not in_streamlit and find_spec("anywidget") is None:
        raise ImportError(NO_WIDGETS)
    chosen, classes = chosen_from(models), None if classes is None else cells_of(classes)
    if classes is not None and not 2 <= len(set(classes)) == len(classes) <= len(CLASSES):
        raise ValueError("classes= must list two to four different labels.")
    if task is not None and task not in TASKS:
        raise ValueError(f"task= must be one of {', '.join(TASKS)}.")
    if language is not None and language not in LANGUAGES:
        raise ValueError(f"language= must be one of {', '.join(LANGUAGES)}.")
    wanted = TASKS[task] if task else common_task(chosen)
    if data is None:
        wanted = wanted or (guessed_task(chosen[0].estimator) if chosen else CLASSIFICATION)
        found = Data.blank(wanted, classes)
    else:
        y, label = (None, y) if isinstance(y, str) else (y, label)
        found = Data.of(data, y, label, columns, classes, wanted)
    specs = specs_of(chosen, found.scene.task, found.classes)
    for spec in specs:
        if spec.model.task != found.scene.task:
            raise ValueError(f"{spec.name} is for {spec.model.task}, not {found.scene.task}.")
    scene = edits.standardize(found.scene, True) if standardize else found.scene
    search = urlencode({"embed": "true"} | ({"lang": language} if language else {}))
    lab = Lab(replace(found, scene=scene), specs, search, height)
    if not in_streamlit:
        return lab
    from .guest import shown

    caller = sys._getframe(1)
    place = key or (caller.f_code.co_filename, caller.f_lineno)
    return shown(lab, (place, found))
