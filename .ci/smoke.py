"""Uses an installed dealpool as a game maker would, in the current folder, on any system.

Its arguments are more folders to keep a pool in, such as a network share.
"""

import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

COMMAND = [sys.executable, "-m", "dealpool_cli"]


def run(*arguments):
    print("dealpool", *arguments, flush=True)
    return subprocess.check_output([*COMMAND, *arguments], text=True)


def record(*arguments):
    return json.loads(run(*arguments, "--json"))


def check_commands():
    assert "klondike3" in run("demo")
    assert (
        record("generate", "--game", "klondike3", "--count", "200", "--jobs", "2")["added"] == 200
    )
    assert record("verify")["checked"] == 300
    for folder in (".", *sys.argv[1:]):
        run("db", "sync", "--to", target := str(Path(folder, "café #1.db")))
        assert record("verify", "--db", target)["checked"] == 300
    run("export", "--output", "deals.csv")
    assert record("import", "deals.csv", "--db", "imported.db")["added"] == 300
    for _ in range(2):  # The second replaces the first.
        assert record("export", "--format", "site", "--output", "site")["exported"] == 300
    assert next(Path("site").rglob("klondike.wasm")).read_bytes().startswith(b"\0asm")


def check_service():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def ask(path, body=None):
        address = f"http://127.0.0.1:{port}/{path}"
        request = Request(address, body, {"Content-Type": "application/json"})
        with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
            return json.load(answer)

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            time.sleep(0.2)

    print("dealpool serve --workers 2", flush=True)
    command = [*COMMAND, "serve", "--port", str(port), "--workers", "2", "--quiet"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            wait_until(is_listening)
            with ThreadPoolExecutor(8) as clients:
                deals = list(clients.map(ask, ["v1/deals/random?game=klondike3"] * 400))
            hint = ask(f"v1/deals/{deals[0]['id']}/hint", b'{"line": ""}')
            assert hint["verdict"] == "win"
        finally:
            server.kill()
        wait_until(lambda: not is_listening())  # The workers end with it.
        log = server.stderr.read()
    assert "Error" not in log, log


if __name__ == "__main__":
    os.environ["DEALPOOL_CACHE"] = str(Path("cache").absolute())
    check_commands()
    check_service()
    print(f"dealpool works on {sys.platform}.")
