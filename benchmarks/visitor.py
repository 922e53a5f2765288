"""A simulated visitor, with the same two WebSockets and messages as a browser."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from wxb.core.formats import link
from wxb.core.scene import Scene
from wxb.playground.state.saving import restore

PATIENCE_SECONDS = 60
POLL_SECONDS = 0.05


class Visitor:
    def __init__(self, socket: ClientConnection) -> None:
        self.parts: dict[str, Any] = {}
        self.received = 0  # bytes
        self._socket = socket
        self._session = self._root = ""
        self._pieces: dict[str, str] = {}
        self._serial = self._count = 0

    async def greet(self, scene: Scene) -> None:
        self._session = (await self._receive())["session"]
        self._count = 1
        await self.request(
            [{"op": "address", "n": 1, "query": f"s={link.encode(scene)}"}],
            hello={"root": "", "pieces": {}, "session": {}},
        )

    async def do(self, op: str, settled: bool = True, **arguments: object) -> float:
        """The milliseconds until both panels have their answer."""
        start = time.perf_counter()
        self._count += 1
        reply = await self.request([{"op": op, "n": self._count, **arguments}], settled=settled)
        if reply["ack"] != self._count or "notice" in reply["flash"]:
            raise RuntimeError(f"{op} was not done: {reply['flash']}")
        while self.parts["story"]["stale"]:
            await asyncio.sleep(POLL_SECONDS)
            await self.request([], settled=settled)
        return 1000 * (time.perf_counter() - start)

    async def request(self, actions: list[Any], **more: object) -> dict[str, Any]:
        fields = {"session": self._session, "seen": self._serial, "serial": self._serial + 1}
        self._serial += 1
        reply = await self._exchange(
            {**fields, "language": "en", "settled": True, "actions": actions, **more}
        )
        self.parts |= reply["parts"]
        if saved := reply.get("saved"):
            self._root = saved["root"]
            self._pieces |= saved["added"]
            for key in saved["dropped"] or ():
                del self._pieces[key]
        return reply

    @property
    def scene(self) -> Scene:
        return restore(self._root, self._pieces).scene

    async def _exchange(self, request: object) -> dict[str, Any]:
        await self._socket.send(json.dumps(request))
        return await self._receive()

    async def _receive(self) -> dict[str, Any]:
        # In Python 3.11, `wait_for` loses a cancellation that comes together with the reply.
        async with asyncio.timeout(PATIENCE_SECONDS):
            data = await self._socket.recv(decode=False)
        self.received += len(data)
        reply: dict[str, Any] = json.loads(data)
        return reply


async def load_page(socket: ClientConnection) -> None:
    """Runs the Streamlit script once, as a browser does before the stage opens its WebSocket."""
    asked = BackMsg()
    asked.rerun_script.SetInParent()
    await socket.send(asked.SerializeToString())
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not ForwardMsg.FromString(await socket.recv(decode=False)).delta.new_element.HasField(
            "bidi_component"
        ):
            pass


@asynccontextmanager
async def visiting(port: int, scene: Scene) -> AsyncIterator[Visitor]:
    host, protocols = f"ws://127.0.0.1:{port}", [Subprotocol("streamlit")]
    async with connect(f"{host}/_stcore/stream", subprotocols=protocols, proxy=None) as page:
        await load_page(page)
        async with connect(f"{host}/direct", max_size=None, proxy=None) as line:
            visitor = Visitor(line)
            await visitor.greet(scene)
            yield visitor
