"""A plain WebSocket that carries the stage's requests, with no Streamlit rerun for each one.

It is optional. Where only streamlit_app.py is run, the same requests go through the component.
"""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st
from pydantic import ValidationError
from starlette import status
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.url_util import get_hostname
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from ..library.sources import served_menu
from ..page.visit import Visit
from ..state.room.rooms import ROOMS, Door
from .files import FOLDERS
from .threads import server_scheduler

PATH = "direct"
NUDGE_SECONDS = 0.15  # between two nudges, so that a hail of votes reaches the teacher in batches
routes: list[BaseRoute] = []  # empty under plain `streamlit run`


class CachedFiles(StaticFiles):
    """Each folder has its version in its name, so a browser need never ask twice."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


def make_routes(prefix: str) -> list[BaseRoute]:
    """They serve the files too, as a socket can reconnect before any script has run."""
    base = f"/{prefix.strip('/')}".rstrip("/")
    routes.append(WebSocketRoute(f"{base}/{PATH}", converse))
    routes.extend(
        Mount(f"{base}/{name}", CachedFiles(directory=path)) for name, path in FOLDERS.items()
    )
    return routes


def is_allowed(socket: WebSocket) -> bool:
    """Streamlit's own check of the origin, without its request to an outside host."""
    origin, host = socket.headers.get("origin"), socket.headers.get("host")
    if not is_host_allowed(host):
        return False
    if origin is None or urlsplit(origin).netloc == host or not st.get_option("server.enableCORS"):
        return True
    listed = {get_hostname(each.strip()) for each in st.get_option("server.corsAllowedOrigins")}
    return get_hostname(origin) in listed - {None}


async def converse(socket: WebSocket) -> None:
    if not is_allowed(socket):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        if fault := await answer_requests(socket):
            await socket.close(fault)


async def answer_requests(socket: WebSocket) -> int | None:
    """Answers until the visitor leaves. Returns the code to close with, after a bad message."""
    loop, nudged = asyncio.get_running_loop(), asyncio.Event()
    door = Door(ROOMS, lambda: loop.call_soon_threadsafe(nudged.set))
    visit = Visit(server_scheduler(), served_menu(), door=door)
    await socket.send_bytes(visit.answer(None))
    nudging = asyncio.create_task(pass_on(nudged, socket))
    try:
        return await answer_each(socket, visit)
    finally:
        nudging.cancel()


async def pass_on(nudged: asyncio.Event, socket: WebSocket) -> None:
    """An empty message tells the stage that its room has news."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while await nudged.wait():
            nudged.clear()
            await socket.send_bytes(b"")
            await asyncio.sleep(NUDGE_SECONDS)


async def answer_each(socket: WebSocket, visit: Visit) -> int | None:
    limit = st.get_option("server.maxWidgetStateSize") * 10**6
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        text = message.get("text")
        if not text:
            return status.WS_1002_PROTOCOL_ERROR
        if len(text.encode()) > limit:
            return status.WS_1009_MESSAGE_TOO_BIG
        try:
            reply = await run_in_threadpool(visit.answer, text)
        except ValidationError:
            return status.WS_1002_PROTOCOL_ERROR
        await socket.send_bytes(reply)
    return None
