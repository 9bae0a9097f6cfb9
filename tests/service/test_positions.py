"""Hints for positions, and deals by their game numbers."""

import io

from fastapi.testclient import TestClient

from dealpool import hint
from dealpool.games import GAMES
from dealpool.service import create_app
from tests.formats import forms
from tests.service.support import post, problem, sample, stock_one
from tests.winnable import won_deal

DEAL, SOLUTION = sample("scorpion")


def test_a_hint_for_a_position(file_pool):
    game, (cards, line) = GAMES["scorpion"], won_deal("scorpion")
    board = forms.board(game, game.replay(cards, line[:5]))
    with TestClient(create_app(file_pool)) as client:

        def ask(path=f"/v1/deals/{DEAL}/hint", **body):
            return client.post(path, json=body)

        seen = post(client, DEAL, "replay", SOLUTION[:5]).json()
        assert ask(position=seen).json()["move"] == SOLUTION[5]
        assert ask(position=board, line=SOLUTION[5]).json()["move"] == SOLUTION[6]
        assert ask("/v1/hint", position=board, game="scorpion").json()["verdict"] == "win"
        game, _, table = forms.dealt("tripeaks")
        rows = game.shape.in_rows([cards[0] for cards in table.columns])
        peaks = {
            "game": "tripeaks",
            "position": forms.lines([table.stock[::-1] + table.waste, *rows]),
        }
        assert "--stock" in problem(ask("/v1/hint", **peaks), 422, "invalid")
        assert ask("/v1/hint", **peaks, stock="last").json()["verdict"] == "win"
        assert "unknown" in problem(ask("/v1/hint", position=seen), 422, "invalid")
        other = f"/v1/deals/{sample('wasp')[0]}/hint"
        assert "of this deal" in problem(ask(other, position=seen), 422, "invalid")
        assert "a line, a position" in problem(ask(), 422, "invalid")
        assert "not a card" in problem(ask(position=__file__), 422, "invalid")  # Text is no path.


def test_hidden_solutions_hide_hints_for_positions_too(file_pool):
    with TestClient(create_app(file_pool, hide_solutions=True)) as client:
        problem(client.post("/v1/hint", json={"position": ""}), 403, "forbidden")


def test_a_deal_by_its_number(client, pool):
    pool.import_file(io.BytesIO(b"5"), shuffle="pysolfc", grade=False, jobs=1)
    assert client.get("/v1/deals/random?shuffle=pysolfc&number=ms5").json()["number"] == "5"
    problem(client.get("/v1/deals/random?shuffle=pysolfc&number=6"), 404, "not_found")
    problem(client.get("/v1/deals/random?number=5"), 422, "invalid")


def test_a_hint_from_a_record_remembers_the_stock_that_was_seen(file_pool, monkeypatch):
    monkeypatch.setattr("dealpool.service.hints.SOLVING_SECONDS", 45)  # for a busy machine
    deal, _ = stock_one(file_pool, "klondike3")
    line = ["deal"] * 10
    with TestClient(create_app(file_pool)) as client:
        record = post(client, deal, "replay", line).json()
        asked = {"position": record, "no_peek": True}
        with_cards = client.post(f"/v1/deals/{deal}/hint", json=asked).json()
        without = client.post("/v1/hint", json=asked | {"game": "klondike3"}).json()
    expected = hint(file_pool.get(deal).cards, " ".join(line), "klondike3", no_peek=True)
    assert with_cards == without == expected.record()
