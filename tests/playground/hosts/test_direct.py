"""The direct WebSocket, called in this process. No name is looked up, and no socket opened."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import streamlit as st
from starlette.websockets import WebSocket
from streamlit import config

from wxb.playground.hosts.direct import converse


@pytest.fixture
def options(monkeypatch):
    chosen, default = {}, config.get_option
    for module in (st, config):
        monkeypatch.setattr(module, "get_option", lambda key: chosen.get(key, default(key)))
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: pytest.fail("a look-up"))
    return chosen


def closing_code(*messages, origin="http://a.test:8501", host="a.test:8501"):
    """None if the server leaves the line open."""
    incoming = [{"type": "websocket.connect"}]
    incoming += [{"type": "websocket.receive", **message} for message in messages]
    incoming.append({"type": "websocket.disconnect", "code": 1000})
    sent = []

    async def receive():
        return incoming.pop(0)

    async def send(message):
        sent.append(message)

    headers = [(b"origin", origin.encode()), (b"host", host.encode())]
    socket = WebSocket({"type": "websocket", "headers": headers}, receive, send)
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running on this thread
        pool.submit(asyncio.run, converse(socket)).result()
    return sent[-1].get("code")


@pytest.mark.parametrize(
    ("settings", "origin", "code"),
    [
        ({}, "http://a.test:8501", None),
        ({}, "http://b.test:8501", 1008),
        ({}, "http://a.test", 1008),
        ({}, "null", 1008),
        ({"server.corsAllowedOrigins": ["https://b.test"]}, "https://b.test", None),
        ({"server.corsAllowedOrigins": ["https://b.test"]}, "https://c.test", 1008),
        ({"server.enableCORS": False}, "https://c.test", None),
        ({"server.allowedHosts": ["school.test"]}, "http://a.test:8501", 1008),
        ({"server.allowedHosts": ["a.test"]}, "http://a.test:8501", None),
    ],
)
def test_streamlits_host_and_origin_settings_hold(options, settings, origin, code):
    options.update(settings)
    assert closing_code(origin=origin) == code


@pytest.mark.usefixtures("options")
@pytest.mark.parametrize(
    "message", [{"text": "{"}, {"text": "[]"}, {"text": '{"serial": 1}'}, {"bytes": b"{}"}]
)
def test_a_malformed_message_closes_the_line(message):
    assert closing_code(message) == 1002


def test_a_message_past_the_cap_closes_the_line(options):
    options["server.maxWidgetStateSize"] = 1
    request = {"session": "", "serial": 1, "seen": 0, "settled": True, "actions": []}
    assert closing_code({"text": json.dumps(request | {"language": "x" * 900_000})}) is None
    assert closing_code({"text": json.dumps(request | {"language": "x" * 1_000_000})}) == 1009
