"""The referee and the stored solution, over HTTP."""

from tests.service.support import FAMILIES, post, problem, sample

SCORPION, SOLUTION = sample("scorpion")


def test_the_served_solution_wins_in_every_game(client):
    for game in FAMILIES:
        deal, _ = sample(game)
        moves = client.get(f"/v1/deals/{deal}/solution").json()["solution"].split()
        almost, end = (post(client, deal, "replay", line).json() for line in (moves[:-1], moves))
        assert not almost["won"]
        assert moves[-1] in almost["legal_moves"]
        assert (end["won"], end["legal_moves"], end["moves"]) == (True, [], len(moves))


def test_a_replay_shows_no_hidden_card(client):
    record = client.get(f"/v1/deals/{SCORPION}").json()
    response = post(client, SCORPION, "replay", [])
    assert response.json()["columns"] == [
        {"down": len(column["down"]), "up": column["up"]} for column in record["columns"]
    ]
    hidden = [card for column in record["columns"] for card in column["down"]] + record["stock"]
    assert len(hidden) == 15
    assert not [card for card in hidden if card in response.text]


def test_an_illegal_move_is_named_with_its_position_and_rule(client):
    response = post(client, SCORPION, "replay", ["deal", "deal"])
    problem(response, 422, "illegal_move")
    assert response.json() == {
        "code": "no-deal",
        "error": "illegal_move",
        "message": "Move 2 (deal) is illegal: the stock is dealt only once.",
        "position": 2,
        "move": "deal",
        "rule": "the stock is dealt only once",
    }


def test_a_line_that_cannot_be_read_is_refused(client):
    assert "Move 2" in problem(post(client, SCORPION, "replay", ["deal", "?"]), 422, "invalid")
    assert "2,000" in problem(post(client, SCORPION, "replay", ["deal"] * 2001), 422, "invalid")
    problem(post(client, "0", "replay", []), 404, "not_found")


def test_a_body_that_is_not_a_line_is_refused(client):
    bodies = [b"", b"{", b"[]", b"{}", b'{"line": 3}', b"\xff", b"[" * 9000, rb'{"line":"\ud800"}']
    for body in bodies:
        headers = {"Content-Type": "application/json"}
        response = client.post(f"/v1/deals/{SCORPION}/replay", content=body, headers=headers)
        problem(response, 422, "invalid")
