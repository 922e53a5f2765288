import pytest

from benchmarks.harness import BROWSERS, STREAMLIT, Server, chromium
from tests.user import User


@pytest.fixture(scope="session")
def browser():
    # The shell has no window and address bar to build, so a visitor arrives in half the time.
    programs = ["chromium-headless-shell", *BROWSERS]
    software_webgl = "--enable-unsafe-swiftshader"
    # A test's page is gone before optimized code has paid for its compiling.
    unoptimized = "--js-flags=--max-opt=1"
    with chromium(software_webgl, unoptimized, programs=programs) as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def plain_server():
    """It has no direct line, so all goes through Streamlit's component."""
    with Server([*STREAMLIT, "streamlit_app.py"]) as running:
        yield running


@pytest.fixture
def arrive(browser, server):
    """Brings a visitor. None may meet an error, or be sent to another host."""
    users = []

    def new_user(query="", url=None, **options):
        users.append(User(browser, (url or server.url) + query, **options))
        return users[-1]

    yield new_user
    for user in users:
        user.page.context.close()
        assert user.errors == []
        assert user.hosts - {None} == {"127.0.0.1"}


@pytest.fixture
def user(arrive):
    return arrive()
