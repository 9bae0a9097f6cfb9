"""Firefox, driven by WebDriver BiDi: enough of that protocol to play a game."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.sync.client import connect

_QUIET = {
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.native-is-localhost": True,  # No name leads off this machine.
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not installed")
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(to)});" for name, to in _QUIET.items())
    (profile / "user.js").write_text("\n".join(settings))
    command = [program, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port", "0"],
        stderr=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            found = (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)
            with connect(f"{next(filter(None, found))[1]}/session") as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Mouse:
    """Playwright's calls, as WebDriver's actions, which it hands to `perform`."""

    def __init__(self, perform):
        self._perform = perform

    def click(self, x, y):
        self.move(x, y)
        self.down()
        self.up()

    def move(self, x, y):
        self._point(type="pointerMove", x=round(x), y=round(y))

    def down(self):
        self._point(type="pointerDown", button=0)

    def up(self):
        self._point(type="pointerUp", button=0)

    def _point(self, **action):
        self._perform([{"type": "pointer", "id": "mouse", "actions": [action]}])


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self.mouse = Mouse(
            lambda actions: self._call("input.performActions", context=self._tab, actions=actions)
        )

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", context=self._tab, wait="complete")

    def evaluate(self, function, argument=None):
        expression = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)})))()"
        target = {"context": self._tab}
        reply = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"].get("value", "null"))

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=300))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]
