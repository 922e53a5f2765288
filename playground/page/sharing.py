"""The Share dialog: a link, a QR code for the class, and things to take away."""

import ipaddress
from functools import lru_cache
from html import escape
from typing import Literal
from urllib.parse import urlsplit

from ..state.address import query_of
from ..state.workspace import Workspace
from ..wire.actions import BOTH_SIDES, Export, MakePublic
from ..wire.controls import button
from ..wire.parts import Dialog

FRAME = '<iframe src="{address}" width="100%" height="720" title="wx + b"></iframe>'
FILES: tuple[Literal["scene", "csv"], ...] = ("scene", "csv")
MAX_QR_LENGTH = 500  # a denser code cannot be scanned from the back of a room


def others_can_reach(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.split(".")[-1] != "localhost"
    return not (address.is_loopback or address.is_unspecified)


@lru_cache(maxsize=8)
def qr_code(url: str) -> str:
    import segno

    return segno.make_qr(url, error="L").svg_data_uri(border=3, light="white", omitsize=True)


def dialog(work: Workspace) -> Dialog:
    words, query = work.words, query_of(work)
    part: Dialog = {"kind": "share", "title": words("share.title"), "notes": [], "controls": []}
    if query:
        language = work.session.link_language and f"&lang={work.session.link_language}"
        url = part["link"] = f"{work.session.base_url}?{query}{language}"
        if not others_can_reach(url):
            part["notes"].append(words("share.local"))
        elif len(url) <= MAX_QR_LENGTH:
            part["qr"] = qr_code(url)
        else:
            part["notes"].append(words("share.no_qr"))
        part["embed"] = FRAME.format(address=escape(f"{url}&embed=true"))
    elif work.scene.private:
        part["notes"].append(words("share.private"))
        part["controls"].append(button("public", words("share.make_public"), MakePublic()))
    else:
        part["notes"].append(words("share.too_big"))
    scripts = [
        button(
            f"script{side}",
            words("share.script", model=title),
            Export("script", side),
        )
        for side, title in zip(BOTH_SIDES, words.titles(work.scene, work.panels), strict=False)
    ]
    files = [button(kind, words(f"share.{kind}"), Export(kind)) for kind in FILES]
    return part | {"buttons": files + scripts}
