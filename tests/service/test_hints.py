"""Hints: their answers, their queue and their processes."""

import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial

import psutil
import pytest
from fastapi.testclient import TestClient

from dealpool import hint, replay
from dealpool.service import create_app, hints, priority
from tests.service.support import FAMILIES, first_blunder, post, problem, sample
from tests.support import sql, wait_until

DEAL, SOLUTION = sample("scorpion")


@pytest.fixture
def solvers():
    """Lists the processes that this test has started."""
    earlier = set(psutil.Process().children())
    return lambda: [child for child in psutil.Process().children() if child not in earlier]


@pytest.fixture
def file_client(file_pool):
    with TestClient(create_app(file_pool)) as client:
        yield client


def test_hints_follow_the_stored_solution_in_every_game(client):
    for game in FAMILIES:
        deal, moves = sample(game)
        response = post(client, deal, "hint", moves[:5])
        assert response.json() == {
            "verdict": "win",
            "move": moves[5],
            "last_winnable": 5,
            "losing_move": None,
            "suggestion": None,
        }
        assert response.headers["Cache-Control"] == "no-store"
    assert post(client, DEAL, "hint", SOLUTION).json()["move"] is None
    assert "Move 2" in problem(post(client, DEAL, "hint", ["deal"] * 2), 422, "illegal_move")
    problem(post(client, "0", "hint", []), 404, "not_found")


def test_a_lost_game_names_its_losing_move_and_hints_win_from_off_the_line(file_client, file_pool):
    deal = file_pool.get(DEAL)
    line = first_blunder(deal)
    lost = post(file_client, DEAL, "hint", line).json()
    assert lost == {
        "verdict": "loss",
        "move": None,
        "last_winnable": len(line) - 1,
        "losing_move": line[-1],
        "suggestion": None,
    }
    line = next(
        [*SOLUTION[:step], move]
        for step in range(len(SOLUTION))
        for move in replay(deal.cards, " ".join(SOLUTION[:step])).legal_moves
        if move != SOLUTION[step] and hint(deal.cards, " ".join([*SOLUTION[:step], move])).move
    )
    while move := post(file_client, DEAL, "hint", line).json()["move"]:
        line.append(move)
    assert replay(deal.cards, " ".join(line)).won


def test_a_full_queue_refuses_at_once_while_deals_are_served(file_pool, solvers, monkeypatch):
    monkeypatch.setattr(hints, "PROCESSES", 1)
    extra = 3
    with TestClient(create_app(file_pool)) as client, ThreadPoolExecutor(20) as callers:
        ask = partial(post, client, DEAL, "hint", [])
        ask()
        (solver,) = solvers()
        solver.suspend()  # as if on a very hard position
        try:
            answers = as_completed([callers.submit(ask) for _ in range(hints.PLACES + extra)], 60)
            for _ in range(extra):
                refusal = next(answers).result()
                problem(refusal, 429, "busy")
                assert refusal.headers["Retry-After"] == "1"
            assert client.get("/v1/deals/random").status_code == 200
            assert post(client, DEAL, "replay", []).status_code == 200
            metrics = client.get("/metrics").text
            assert f"dealpool_hints_queued {hints.PLACES}.0" in metrics
            assert f"dealpool_hints_refused_total {extra}.0" in metrics
        finally:
            solver.resume()
        assert [answer.result().status_code for answer in answers] == [200] * hints.PLACES
        assert ask().status_code == 200


def test_a_caller_is_not_kept_waiting_for_ever(file_client, solvers, monkeypatch):
    post(file_client, DEAL, "hint", [])
    solvers()[0].suspend()
    monkeypatch.setattr(hints, "ANSWER_SECONDS", 0.1)
    assert "try again" in problem(post(file_client, DEAL, "hint", []), 503, "unavailable")


@pytest.mark.linux
def test_a_solver_has_low_priority_is_replaced_if_killed_and_ends_with_the_app(file_pool, solvers):
    with TestClient(create_app(file_pool)) as client:
        assert not solvers()
        post(client, DEAL, "hint", [])
        (solver,) = solvers()
        assert solver.nice() == min(19, os.nice(0) + priority.NICENESS)
        solver.kill()
        assert post(client, DEAL, "hint", []).json()["move"] == SOLUTION[0]
    wait_until(lambda: not solvers())


def test_a_hint_that_runs_out_of_time_is_unknown_and_never_a_loss(
    file_client, file_pool, monkeypatch
):
    line = first_blunder(file_pool.get(DEAL))
    monkeypatch.setattr(hints, "SOLVING_SECONDS", 0)
    assert post(file_client, DEAL, "hint", line).json() == {
        "verdict": "unknown",
        "move": None,
        "last_winnable": len(line) - 1,
        "losing_move": None,
        "suggestion": hint(file_pool.get(DEAL).cards, " ".join(line), no_peek=True).move,
    }
    monkeypatch.undo()
    assert post(file_client, DEAL, "hint", line).json()["verdict"] == "loss"


@pytest.mark.parametrize("solution", ["not moves", " ".join(SOLUTION[:4])])
def test_a_damaged_solution_vouches_for_no_move_when_time_runs_out(
    file_client, tmp_path, monkeypatch, solution
):
    sql(tmp_path / "pool.db", "UPDATE deals SET solution = :solution", solution=solution)
    monkeypatch.setattr(hints, "SOLVING_SECONDS", 0)
    answer = post(file_client, DEAL, "hint", SOLUTION[:3]).json()
    assert (answer["verdict"], answer["last_winnable"]) == ("unknown", 0)
