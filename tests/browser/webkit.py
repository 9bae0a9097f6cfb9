"""WebKit, driven by WebDriver on a screen of its own: enough of that protocol to play a game."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
import pytest

from tests.browser.firefox import Mouse
from tests.support import PATIENCE_SECONDS, wait_until


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(profile):
    if not all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))):
        pytest.skip("WebKit's driver or Xvfb is not installed")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with ExitStack() as stack:
        screen = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
        display = stack.enter_context(_running(*screen, stdout=subprocess.PIPE, text=True))
        settings = {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "HOME": str(profile),
            "PATH": os.environ["PATH"],
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
        }
        command = ("WebKitWebDriver", "--host=127.0.0.1", f"--port={port}")
        stack.enter_context(_running(*command, env=settings, stdout=subprocess.DEVNULL))
        address = f"http://127.0.0.1:{port}"
        driver = httpx.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False)
        stack.enter_context(driver)
        wait_until(lambda: _is_up(driver))
        tab = Tab(driver)
        stack.callback(tab.close)
        yield tab


def _is_up(driver):
    with suppress(httpx.TransportError):
        return driver.get("/status").is_success


class Tab:
    def __init__(self, driver):
        self._driver, self._session = driver, "/session"
        wanted = {"timeouts": {"script": 1000 * PATIENCE_SECONDS}}
        self._session += "/" + self._call("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self.mouse = Mouse(lambda actions: self._call("/actions", actions=actions))

    def goto(self, url):
        self._call("/url", url=url)

    def reload(self):
        self._call("/refresh")

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0]);"
        return self._call("/execute/sync", script=script, args=[argument])

    def close(self):
        self._driver.delete(self._session)

    def _call(self, path, **body):
        reply = self._driver.post(self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]
