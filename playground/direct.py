"""A plain WebSocket that carries the stage's requests, with no Streamlit rerun for each one.

It is optional. Where only streamlit_app.py is run, the same requests go through the component.
"""

from contextlib import suppress
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from .files import FOLDERS
from .visit import Visit

PATH = "direct"
routes: list[BaseRoute] = []  # so that the page asks for these only where they exist


def make_routes(prefix: str) -> list[BaseRoute]:
    """With the files too: after a restart, the line is back before any script has run."""
    base = f"/{prefix.strip('/')}".rstrip("/")
    routes.append(WebSocketRoute(f"{base}/{PATH}", converse))
    routes.extend(
        Mount(f"{base}/{name}", StaticFiles(directory=path)) for name, path in FOLDERS.items()
    )
    return routes


def is_own_page(socket: WebSocket) -> bool:
    """Another site's page, open in the same browser, may not use this server."""
    origin = socket.headers.get("origin")
    return origin is None or urlsplit(origin).netloc == socket.headers.get("host")


async def converse(socket: WebSocket) -> None:
    if not is_own_page(socket):
        await socket.close()
        return
    await socket.accept()
    visit = Visit()
    with suppress(WebSocketDisconnect):
        await socket.send_bytes(visit.answer(None))
        async for request in socket.iter_text():
            await socket.send_bytes(await run_in_threadpool(visit.answer, request))
