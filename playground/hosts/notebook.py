"""The stage in a notebook, through anywidget. Its other half is assets/stage/hosts/notebook.js.

Requests and files travel as messages, and not as traits, so that a saved notebook holds none.
"""

import secrets
from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from ..assets import files_in
from ..library.still import still
from ..runtime import plotly_script
from .joining import joined

if TYPE_CHECKING:
    from .lab import Lab


@cache
def script(name: str) -> bytes:
    if name == "plotly":
        return plotly_script().read_bytes()
    return joined(files_in("stage"), "hosts/guest.js")


class Widget(anywidget.AnyWidget):
    _esm = joined(files_in("stage"), "hosts/notebook.js", styled=False).decode()
    search = traitlets.Unicode().tag(sync=True)
    height = traitlets.Int().tag(sync=True)
    still_id = traitlets.Unicode().tag(sync=True)
    # The browser counts the changes, since marimo reruns cells only when a trait changes there.
    changes = traitlets.Int().tag(sync=True)

    def __init__(self, lab: "Lab") -> None:
        still_id = f"wxb-still-{secrets.token_hex(6)}"
        super().__init__(search=lab.search, height=lab.height, still_id=still_id)
        self._lab, self._has_still = lab, False
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, str], __: object) -> None:
        stage = message["stage"]
        if "script" in message:
            self.send(message, [script(message["script"])])
            return
        reply = self._lab.answer(stage, message["request"])
        changed = self._lab.has_changed(stage)
        self.send({"stage": stage, "reply": reply.decode(), "changed": changed})
        if changed:
            if self._has_still:
                self._show_still(update=True)
            self._lab.tell_observers()

    def display(self) -> None:
        """A still picture follows the widget, which hides it as soon as a kernel answers."""
        from IPython.display import display

        display(self)  # type: ignore[no-untyped-call]
        self._show_still(update=False)
        self._has_still = True

    def _show_still(self, update: bool) -> None:
        from IPython.display import display

        png = b64encode(still(self._lab.outcomes())).decode()
        image = f'<img class="{self.still_id}" alt="wx + b" src="data:image/png;base64,{png}">'
        bundle: dict[str, Any] = {"text/html": image, "image/png": png}
        display(bundle, raw=True, display_id=self.still_id, update=update)  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return repr(self._lab)
