"""A full room: simulated phones, and the teacher in a real browser."""

import asyncio
import json
import random
import secrets
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Page
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from wxb.core.edits import opening

from .common import Results
from .crowd import megabytes
from .drag import REPAINTED, page_at, timed
from .harness import APP, STREAMLIT, Server, chromium, pixel, settle

VOTING_SECONDS = 10
STEPS = ("tug/1", "tug/2")  # a prediction, and then a step with a point to drag
WATCHER = """() => {
  const votes = document.querySelector("[data-testid=room-votes]");
  const note = () => window.counts.push([Date.now() / 1000, parseInt(votes.textContent) || 0]);
  window.counts = [];
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(note).observe(votes, changes);
}"""


class Phone:
    """It holds Streamlit's socket, and talks through it unless there is a direct one."""

    def __init__(self, page: Any, direct: Any) -> None:
        self.parts: dict[str, Any] = {}
        self.arrivals: dict[str, float] = {}  # when each step was first fitted here
        self._page, self._direct = page, direct
        self._session = self._widget = ""
        self._serial, self._wait, self._nudged, self._is_busy = 0, 1.0, False, False

    async def _exchange(self, request: object) -> dict[str, Any]:
        if self._direct and request:
            await self._direct.send(json.dumps(request))
        if self._direct:
            while not (data := await self._direct.recv(decode=False)):
                self._nudged = True
            return dict(json.loads(data))
        return await self.rerun(request)

    async def rerun(self, request: object) -> dict[str, Any]:
        asked = BackMsg()
        asked.rerun_script.SetInParent()
        if request:
            widget = asked.rerun_script.widget_states.widgets.add()
            widget.id, widget.json_value = (
                self._widget,
                json.dumps({"request": json.dumps(request)}),
            )
        await self._page.send(asked.SerializeToString())
        while True:
            element = ForwardMsg.FromString(await self._page.recv(decode=False)).delta.new_element
            if element.HasField("bidi_component"):
                self._widget = element.bidi_component.id
                return dict(json.loads(element.bidi_component.bytes))

    async def request(self, *actions: object, **more: object) -> None:
        self._session = self._session or (await self._exchange(None))["session"]
        ids = {"session": self._session, "seen": self._serial, "serial": self._serial + 1}
        self._serial += 1
        fields = {"language": "en", "settled": True, "actions": actions, **more}
        reply = await self._exchange(ids | fields)
        self.parts |= reply["parts"]
        self._wait = 0.1 if reply["busy"] else reply["watch"] / 1000
        self._is_busy = reply["busy"]
        if not self.parts["story"]["stale"]:
            self.arrivals.setdefault(self.parts["lesson"]["key"], time.time())

    async def watch(self, until: float) -> None:
        while (left := until - time.time()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if self._nudged else min(left, self._wait)):
                    await (self._direct.recv() if self._direct else asyncio.Event().wait())
                    self._nudged = True
            bare = not (self._nudged or self._is_busy)
            self._nudged = False
            await self.request(**{"watching": True} if bare else {})


async def student(port: int, code: str, direct: bool, start: float) -> tuple[float, float]:
    """When they voted, and when the next step reached them. Then they move a point."""
    host, protocols = f"ws://127.0.0.1:{port}", [Subprotocol("streamlit")]
    await asyncio.sleep(random.uniform(0, start - time.time() - 4))
    async with connect(f"{host}/_stcore/stream", subprotocols=protocols, proxy=None) as page:
        line = await connect(f"{host}/direct", max_size=None, proxy=None) if direct else None
        phone = Phone(page, line)
        if direct:
            await phone.rerun(None)
        joining = {"op": "address", "n": 1, "query": f"room={code}", "token": secrets.token_hex(16)}
        await phone.request(joining, hello={"root": "", "pieces": {}, "session": {}})
        await phone.watch(start + random.uniform(0, VOTING_SECONDS))
        voted = time.time()
        await phone.request(phone.parts["room"]["ballot"]["send"] | {"n": 2, "value": 1})
        await phone.watch(start + 3 * VOTING_SECONDS + random.uniform(0, VOTING_SECONDS))
        await phone.request({"op": "move", "n": 3, "id": 0, "xy": [random.uniform(-3, 3), 1]})
        await phone.watch(start + 4 * VOTING_SECONDS + 2)
        return voted, phone.arrivals[STEPS[1]]


def students(count: int, port: int, code: str, direct: bool, start: float) -> list[Any]:
    async def everyone() -> list[Any]:
        return await asyncio.gather(*(student(port, code, direct, start) for _ in range(count)))

    return asyncio.run(everyone())


def drag(page: Page) -> float:
    x, y = opening().points.xy[0]
    page.mouse.move(*pixel(page, x, y))
    page.mouse.down()
    places = [pixel(page, x + 0.5 + step / 15, y) for step in range(60)]
    times = timed(page, "pointermove", lambda step: page.mouse.move(*places[step]), REPAINTED, 40)
    page.mouse.up()
    page.keyboard.press("Control+z")
    settle(page)
    return median(times)


def turn_to_the_next_step(page: Page) -> float:
    while page.get_by_test_id("lesson").get_attribute("data-step") != STEPS[1]:
        time.sleep(4)  # so that the phones have caught up with the last press
        pressed = time.time()
        page.keyboard.press("PageDown")
        page.wait_for_timeout(50)
        settle(page)
    return pressed


def lecture(results: Results, browser: Browser, count: int, direct: bool) -> None:
    name, most = ("wxb", 1) if direct else ("streamlit run", 2)
    with (
        Server(APP if direct else [*STREAMLIT, "streamlit_app.py"]) as server,
        page_at(browser, f"{server.url}?lesson=tug&step=2&present=1") as page,
        ProcessPoolExecutor(1, get_context("spawn")) as others,
    ):
        settle(page)
        alone = drag(page)
        page.goto(f"{server.url}?lesson=tug&present=1")
        page.locator("[data-key=room-open]").click()
        page.locator("[data-key=close]").click()
        page.evaluate(WATCHER)
        code, start = page.get_by_test_id("room-code").inner_text(), time.time() + 20
        phones = others.submit(students, count, server.port, code, direct, start)
        time.sleep(start + VOTING_SECONDS + 2 - time.time())
        counts = page.evaluate("counts")
        pressed = turn_to_the_next_step(page)
        time.sleep(max(0, start + 3 * VOTING_SECONDS + 2 - time.time()))
        among, memory = drag(page), megabytes(server)
        votes, arrivals = zip(*phones.result(), strict=True)
        overlaid = page.locator("[data-key=room-overlay]").inner_text()
    results.target(
        f"{count} under {name}: votes lost or doubled", abs(counts[-1][1] - count), most=0
    )
    results.target("  work lost or doubled", float(f"({count})" not in overlaid), most=0)
    results.target("  MB", memory, most=690)
    shown = [next(at for at, n in counts if n > rank) - t for rank, t in enumerate(sorted(votes))]
    results.target("  seconds from a vote to the count, 95%", quantiles(shown, n=20)[-1], most=most)
    late = quantiles(arrivals, n=20)[-1] - pressed
    results.target("  seconds from Page Down to a phone, 95%", late, most=most)
    results.target(f"  the teacher's drag ({among:.0f} ms), over alone", among / alone, most=1.5)


def run(results: Results) -> None:
    with chromium() as browser:
        lecture(results, browser, 300, direct=True)
        lecture(results, browser, 60, direct=False)


if __name__ == "__main__":
    run(Results())
