"""The stage among a user's own Streamlit elements. Its other half is hosts/streamlit-guest.js."""

import secrets
from collections.abc import Hashable
from dataclasses import dataclass, field

import streamlit as st

from ..assets import files_in
from .component import served
from .files import PLOTLY, STAGE, write_stage
from .joining import joined
from .lab import Lab

MOST_KEPT = 8  # labs for other data, so that going back to it finds the edits again
SCRIPT = joined(files_in("stage"), "hosts/streamlit-guest.js", styled=False, only="mount").decode()


@dataclass
class Guest:
    lab: Lab
    key: str = field(default_factory=lambda: f"wxb-{secrets.token_hex(6)}")
    edition: int = 0  # rises when the script has changed the models, so that the stage asks again
    caused_rerun: bool = False


def guest_for(new: Lab, identity: Hashable) -> Guest:
    """The lab of the last run, unless the data has changed."""
    guests: dict[Hashable, Guest] = st.session_state.setdefault("wxb-guests", {})
    guest = guests.pop(identity, None) or Guest(new)
    if guest.lab is not new and not guest.caused_rerun:
        guest.lab.follow(new)
        guest.edition += 1
    guest.caused_rerun, guests[identity] = False, guest
    for old in list(guests)[:-MOST_KEPT]:
        del guests[old]
    return guest


def shown(new: Lab, identity: Hashable) -> Lab:
    """A gesture reruns only a fragment. The whole script runs again when the gesture ends."""
    guest, is_whole_script = guest_for(new, identity), True
    lab, component = guest.lab, st.components.v2.component("wxb_guest", js=SCRIPT)
    lab.forget_observers()  # the script is about to add them again
    key = f"{guest.key} {lab.search} {lab.height}"  # a new stage for another language or height
    write_stage()
    fixed = {
        "stageUrl": f"{served(STAGE)}/guest.js",
        "plotlyUrl": f"{served(PLOTLY)}/plotly.min.js",
        "search": lab.search,
        "height": lab.height,
    }

    @st.fragment
    def stage() -> None:
        request = (st.session_state.get(key) or {}).get("request")
        data = fixed | {"reply": lab.answer("", request).decode(), "edition": guest.edition}
        component(key=key, data=data, on_request_change=lambda: None)
        if lab.has_changed("") and not is_whole_script:
            lab.tell_observers()
            guest.caused_rerun = True
            st.rerun()

    stage()
    is_whole_script = False
    return lab
