"""Pools, lines and servers for the service's tests."""

import io
import json
import socket
import threading
from contextlib import contextmanager

import uvicorn

from dealpool import Pool, hint, replay
from dealpool.games.cards import format_cards
from dealpool.games.ids import deal_id
from dealpool.games.moves import format_line
from tests.labelled import rows
from tests.support import wait_until
from tests.winnable import won_deal

TOKEN = "a-token-for-tests"
AUTHORISED = {"Authorization": f"Bearer {TOKEN}"}
FAMILIES = ("scorpion", "wasp", "yukon", "spider1")
WINS = [row for row in rows("samples.tsv") if row["verdict"] == "win"]


def sample(game):
    """The id and the moves of one won deal of the game."""
    cards, line = won_deal(game)
    return deal_id(game, format_cards(cards)), format_line(line).split()


def stock(pool, games=FAMILIES):
    text = "\n".join(json.dumps(row) for row in WINS if row["game"] in games)
    pool.import_file(io.BytesIO(text.encode()), grade=False, jobs=1)


def stock_one(pool, game):
    """Add the game's `sample`."""
    cards, line = won_deal(game)
    row = {"game": game, "cards": format_cards(cards), "solution": format_line(line)}
    pool.import_file(io.BytesIO(json.dumps(row).encode()), grade=False, jobs=1)
    return sample(game)


def stocked(location, games=FAMILIES):
    pool = Pool(location, create=True)
    stock(pool, games)
    return pool


def post(client, deal, route, moves, **options):
    return client.post(f"/v1/deals/{deal}/{route}", json={"line": " ".join(moves)}, **options)


def problem(response, status, code):
    """Check the shape that every error has, and return its message."""
    record = response.json()
    assert (response.status_code, record["error"]) == (status, code), record
    assert response.headers["Content-Type"] == "application/json"
    assert response.headers["Cache-Control"] == "no-store"
    assert record["message"].endswith(".")
    return record["message"]


@contextmanager
def serving(app):
    """A real server on loopback. Gives its address."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield address
        finally:
            server.should_exit = True
            thread.join()


def first_blunder(deal):
    """The solution as far as the first position that one move can lose, and then that move."""
    solution = deal.solution.split()
    for step in range(1, len(solution)):
        for move in replay(deal.cards, " ".join(solution[:step]), deal.game).legal_moves:
            line = [*solution[:step], move]
            if hint(deal.cards, " ".join(line), deal.game).verdict == "loss":
                return line
    raise AssertionError("no move loses this deal")
