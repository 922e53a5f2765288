"""A class on one server: latency, lost edits and memory."""

import asyncio
import random
import time
from base64 import b64encode
from itertools import count
from statistics import median, quantiles

import numpy as np
import psutil

from wxb.core import edits
from wxb.core.scene import Scene

from .common import Results, blobs, on_circle
from .harness import Server
from .visitor import visiting

CLASS = 30
PART = 2**20  # as assets/stage/dialogs/files.js cuts a file


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


async def student(port: int, seed: int, seconds: int) -> tuple[list[float], bool]:
    """Edits once a second. Returns the latencies, and whether the server lost an edit."""
    chance, expected, times = random.Random(seed), blobs(200), []
    await asyncio.sleep(3 * chance.random())
    async with visiting(port, expected) as visitor:
        start = time.monotonic() + 3
        for second in range(seconds):
            await asyncio.sleep(start + second + 0.3 * chance.random() - time.monotonic())
            xy = [chance.gauss(1.5, 1.2), chance.gauss(1.5, 1.2)]
            if second % 5:
                point = 2 * chance.randrange(100) + 1
                times.append(await visitor.do("move", id=point, xy=xy))
                expected = edits.move(expected, point, xy)
            else:
                times.append(await visitor.do("add", xy=[xy]))
                expected = edits.add(expected, [xy])

        return times, visitor.scene.points != expected.points


async def heavy_user(port: int, seconds: int) -> None:
    """Spends a third of the time on each of the costliest views, and restarts any that finishes."""
    network = edits.choose_model(
        edits.choose_model(edits.opening(), 0, "mlp"), 1, "mlp", {"seed": 1}
    )
    large = edits.choose_model(blobs(2000), 0, "logistic", {"kernel": "rbf"})
    for scene, view in (
        (network, "repeats"),
        (large, "influence"),
        (blobs(200, "linear"), "influence"),
    ):
        async with visiting(port, scene) as visitor:
            await visitor.do("view", value=view)
            until = time.monotonic() + seconds / 3
            while time.monotonic() < until:
                await asyncio.sleep(0.2)
                if not (await visitor.request([]))["busy"]:
                    await visitor.do("move", id=0, xy=on_circle(int(time.monotonic())))


async def whole_class(server: Server, seconds: int, heavy: bool) -> tuple[float, int, float]:
    """Returns the 95th percentile of latency, how many students lost an edit, and peak memory."""
    others = [asyncio.create_task(heavy_user(server.port, seconds))] if heavy else []
    everyone = asyncio.gather(*(student(server.port, seed, seconds) for seed in range(CLASS)))
    peak = 0.0
    while not everyone.done():
        peak = max(peak, megabytes(server))
        await asyncio.sleep(0.5)
    await asyncio.gather(*others)
    times = [each for latencies, _ in everyone.result() for each in latencies]
    return quantiles(times, n=20)[-1], sum(lost for _, lost in everyone.result()), peak


async def bytes_for_each_update(port: int) -> float:
    async with visiting(port, blobs(200)) as visitor:
        sizes = []
        for step in range(1, 45):
            before = visitor.received
            await visitor.do("move", settled=False, id=0, xy=on_circle(step))
            sizes.append(visitor.received - before)
        return max(sizes[1:])


async def long_use(server: Server) -> list[float]:
    """Memory after each quarter of 20,000 edits, in gestures of ten."""
    memory = []
    async with visiting(server.port, blobs(200)) as visitor:
        for step in range(1, 20_001):
            await visitor.do(
                "move",
                settled=step % 10 == 0,
                gesture=str(step // 10),
                id=step // 10 % 200,
                xy=on_circle(step),
            )
            if step % 5000 == 0:
                memory.append(megabytes(server))
    return memory


async def short_visits(server: Server) -> list[float]:
    """Memory after each quarter of 200 visitors, one a second, so that early sessions expire."""
    memory = []
    for number in range(1, 201):
        pause = asyncio.create_task(asyncio.sleep(1))
        async with visiting(server.port, blobs(200)) as visitor:
            for step in range(10):
                await visitor.do("move", id=step, xy=on_circle(number + step))
        await pause
        if number % 50 == 0:
            memory.append(megabytes(server))
    return memory


async def previews(server: Server, visitors: int = 10) -> float:
    """Peak memory while each visitor holds a 9 MB file in the Open dialog."""
    cells = np.random.default_rng(0).normal(5, 1, (20_000, 90)).round(2).astype(str)
    data = b64encode("\n".join(map(",".join, cells)).encode()).decode()
    all_open = asyncio.Barrier(visitors)

    async def preview() -> None:
        async with visiting(server.port, blobs(200)) as visitor:
            for part, start in enumerate(range(0, len(data), PART)):
                piece, more = data[start : start + PART], start + PART < len(data)
                await visitor.do("upload", name="large.csv", data=piece, part=part, more=more)
            await visitor.do("upload_setting", key="header", value="1")
            await all_open.wait()

    everyone, peak = asyncio.gather(*(preview() for _ in range(visitors))), 0.0
    while not everyone.done():
        peak = max(peak, megabytes(server))
        await asyncio.sleep(0.02)
    everyone.result()
    return peak


async def dataset_switch(port: int) -> float:
    """A light visitor's median time to get another dataset, each one new to the server."""
    async with visiting(port, edits.opening()) as visitor:
        times = []
        for _ in range(15):
            settings = {"seed": random.randrange(10**6)}
            times.append(await visitor.do("dataset", value="moons", settings=settings))
            await asyncio.sleep(0.2)
        return median(times)


async def dataset_switch_beside(port: int, scene: Scene, others: int) -> float:
    """The same time, while `others` visitors each keep a fit of this scene running."""

    async def fit_again_and_again(number: int) -> None:
        async with visiting(port, scene) as visitor:
            await arrived.wait()
            for step in count():
                await visitor.request(
                    [{"op": "move", "n": step + 2, "id": number, "xy": on_circle(step)}]
                )
                await asyncio.sleep(0.4)  # as often as a waiting page asks

    arrived = asyncio.Barrier(others + 1)
    heavy = [asyncio.create_task(fit_again_and_again(number)) for number in range(others)]
    await arrived.wait()
    await asyncio.sleep(1)
    time_taken = await dataset_switch(port)
    for task in heavy:
        task.cancel()
    await asyncio.wait(heavy)
    return time_taken


def fairness(results: Results) -> None:
    kernel = edits.choose_model(blobs(2000), 0, "logistic", {"kernel": "rbf"})
    for side in (0, 1):
        kernel = edits.tune_model(kernel, side, {"gamma": 10, "C": 100})
    network = edits.choose_model(edits.opening(), 1, "mlp", {"epochs": 2000})
    for name, scene, others in (("four RBF fits", kernel, 4), ("thirty networks", network, CLASS)):
        with Server() as server:
            alone = asyncio.run(dataset_switch(server.port))
            beside = asyncio.run(dataset_switch_beside(server.port, scene, others))
        results.target(f"picking a dataset beside {name}, over alone", beside / alone, most=10)


def latency(results: Results, seconds: int = 300) -> None:
    with Server() as server:
        results.target(
            "kB for each drag update, 200 points, at most",
            asyncio.run(bytes_for_each_update(server.port)) / 1000,
            most=15,
        )
        alone = median(asyncio.run(student(server.port, 0, min(seconds, 40)))[0])
        calm, lost, peak = asyncio.run(whole_class(server, seconds, heavy=False))
        loaded, lost_too, peak_too = asyncio.run(whole_class(server, seconds, heavy=True))
        errors = server.log.count("Traceback")
    results.figure("one visitor: median", alone, "ms")
    results.figure(f"{CLASS} visitors: 95th percentile", calm, "ms")
    results.target(
        f"{CLASS} visitors: 95th percentile over one visitor's median", calm / alone, most=5
    )
    results.target(
        "beside the heaviest views: 95th percentile over that without", loaded / calm, most=3
    )
    results.target("errors, and visitors who lost an edit", errors + lost + lost_too, most=0)
    results.target(f"MB, {CLASS} visitors", peak, most=690)
    results.target("MB, beside the heaviest views", peak_too, most=690)


def memory_use(results: Results) -> None:
    with Server() as server:
        results.target("MB, ten previews of a 9 MB file", asyncio.run(previews(server)), most=690)
    for name, use in (("20,000 edits", long_use), ("200 visitors", short_visits)):
        with Server() as server:
            memory = asyncio.run(use(server))
        for quarter, size in enumerate(memory, start=1):
            results.figure(f"{name}: memory after {quarter}/4", size, "MB")
        results.target(
            f"{name}: percent growth over the second half",
            100 * (memory[3] / memory[1] - 1),
            most=2,
        )


def run(results: Results) -> None:
    latency(results)
    fairness(results)
    memory_use(results)
