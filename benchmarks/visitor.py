"""A simulated visitor, who speaks Streamlit's WebSocket protocol and the stage's on top of it."""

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

from core import link
from core.scene import Scene

PATIENCE_SECONDS = 60
POLL_SECONDS = 0.05


class Visitor:
    def __init__(self, socket: ClientConnection) -> None:
        self.parts: dict[str, Any] = {}
        self.received = 0  # bytes, with Streamlit's own
        self._socket = socket
        self._widget = self._session = self._page = ""
        self._serial = self._count = 0

    async def greet(self, scene: Scene) -> None:
        self._session = (await self._rerun(None))["session"]
        await self.request([], hello={"saved": "", "query": f"s={link.encode(scene)}"})

    async def do(self, op: str, settled: bool = True, **arguments: object) -> float:
        """The milliseconds until both panels have their answer."""
        start = time.perf_counter()
        self._count += 1
        reply = await self.request([{"op": op, "n": self._count, **arguments}], settled=settled)
        if reply["ack"] != self._count or "notice" in reply:
            raise RuntimeError(f"{op} was not done: {reply.get('notice')}")
        while self.parts["story"]["stale"]:
            await asyncio.sleep(POLL_SECONDS)
            await self.request([], settled=settled)
        return 1000 * (time.perf_counter() - start)

    async def request(self, actions: list[Any], **more: object) -> dict[str, Any]:
        fields = {"session": self._session, "seen": self._serial, "serial": self._serial + 1}
        self._serial += 1
        reply = await self._rerun(
            {**fields, "language": "en", "settled": True, "actions": actions, **more}
        )
        self.parts |= reply["parts"]
        return reply

    @property
    def scene(self) -> Scene:
        return link.decode(json.loads(self.parts["saved"]["text"])["playground"]["scenes"][-1])

    async def _rerun(self, request: object) -> dict[str, Any]:
        asked = BackMsg()
        asked.rerun_script.page_script_hash = self._page
        if request:
            state = json.dumps({"request": json.dumps(request)})
            asked.rerun_script.widget_states.widgets.add(id=self._widget, json_value=state)
        await self._socket.send(asked.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                data = await self._socket.recv(decode=False)
                self.received += len(data)
                message = ForwardMsg.FromString(data)
                self._page = message.new_session.page_script_hash or self._page
                element = message.delta.new_element
                if element.HasField("exception"):
                    raise RuntimeError("the script failed")
                if element.HasField("bidi_component"):
                    self._widget = element.bidi_component.id
                    reply: dict[str, Any] = json.loads(element.bidi_component.bytes)
                    return reply


@asynccontextmanager
async def visiting(port: int, scene: Scene) -> AsyncIterator[Visitor]:
    address, protocols = f"ws://127.0.0.1:{port}/_stcore/stream", [Subprotocol("streamlit")]
    async with connect(address, subprotocols=protocols, max_size=None, proxy=None) as socket:
        visitor = Visitor(socket)
        await visitor.greet(scene)
        yield visitor
