"""The Scorpion and Wasp solver on whole deals."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dealpool.errors import UnsupportedError
from dealpool.families import check_request, solver_for
from dealpool.families.scorpion import solver as scorpion_solver
from dealpool.families.scorpion.rules import CPSAT_ENGINE, is_wasp
from dealpool.games import parse_game
from dealpool.games.moves import Move
from dealpool.games.shuffles import uniform_decks
from dealpool.play.proving import prove
from dealpool.search import door
from dealpool.search.outcome import SEARCH_ENGINE, UNDECIDED, VERDICTS, Effort, Verdict
from tests.exhaustive import after, detours, wins_from
from tests.families.scorpion.small_tables import FAMILY, RULES
from tests.labelled import labelled

SCORPION, WASP = parse_game("scorpion"), parse_game("wasp")
SEARCH, CPSAT = Effort(SEARCH_ENGINE), Effort(CPSAT_ENGINE)
LABELLED = [
    deal
    for name in ("close-calls.tsv", "samples.tsv", "hard.tsv")
    for deal in labelled(name)
    if deal.game in FAMILY
]


def name_of(game):
    return game.name


def tables(game, count):
    return [game.lay_out(deck) for deck in uniform_decks(game, "tests", 0, count).tolist()]


def wins(game, count):
    outcomes = ((table, solver_for(game).decide(table, SEARCH)) for table in tables(game, count))
    found = [(table, outcome.line) for table, outcome in outcomes if outcome.line]
    assert found
    return found


@pytest.mark.parametrize("deal", LABELLED, ids=lambda deal: f"{deal.game.name}-{deal.verdict}")
def test_labelled_deals_get_their_verdicts(deal):
    table = deal.game.lay_out(deal.cards)
    outcome = solver_for(deal.game).decide(table, Effort())
    assert (outcome.verdict, outcome.engine) == (deal.verdict, SEARCH_ENGINE)
    assert deal.game.wins(deal.cards, outcome.line or ()) == (deal.verdict == "win")
    assert table == deal.game.lay_out(deal.cards)


def test_every_position_along_a_known_win_is_won():
    for deal in LABELLED:
        table = deal.game.lay_out(deal.cards)
        for move in deal.line:
            deal.game.play(table, move)
            outcome = solver_for(deal.game).decide(table, SEARCH)
            assert outcome.verdict is Verdict.WIN
            assert wins_from(deal.game, table, outcome.line)


@pytest.mark.parametrize("game", FAMILY, ids=name_of)
def test_screening_gives_the_answers_of_deciding_one_by_one(game):
    solver = solver_for(game)
    screening = solver.screen(uniform_decks(game, "tests", 0, 150), SEARCH)
    assert {VERDICTS[verdict] for verdict in screening.verdicts} == {Verdict.WIN, Verdict.LOSS}
    for index, table in reversed([*enumerate(tables(game, 150))]):
        outcome = solver.decide(table, SEARCH)
        assert outcome.verdict is VERDICTS[screening.verdicts[index]]
        if outcome.line:
            assert outcome.line == screening.line(index)
            assert wins_from(game, table, outcome.line)


def test_a_batch_larger_than_one_kernel_call_keeps_each_line_with_its_deal():
    decks = uniform_decks(WASP, "tests", 0, 8_000)
    screening = solver_for(WASP).screen(decks, SEARCH)
    for index in range(0, len(decks), 97):
        outcome = solver_for(WASP).decide(WASP.lay_out(decks[index].tolist()), SEARCH)
        assert (outcome.line or ()) == screening.line(index)


def test_an_empty_batch_has_no_verdicts():
    assert solver_for(WASP).screen(uniform_decks(WASP, "tests", 0, 1)[:0], SEARCH).verdicts == b""


@pytest.mark.parametrize("game", RULES, ids=name_of)
def test_lines_have_no_detours(game):
    for table, line in wins(game, 25 if is_wasp(game) else 150):
        assert not detours(game, table, line)


@pytest.mark.parametrize("game", [SCORPION, WASP], ids=name_of)
def test_lines_of_the_other_engine_have_no_detours(game):
    for table, _ in wins(game, 40)[:3]:
        outcome = solver_for(game).decide(table, CPSAT)
        assert outcome.engine == CPSAT_ENGINE
        assert wins_from(game, table, outcome.line)
        assert not detours(game, table, outcome.line)


def wander(game, table, chance):
    """Moves to spaces and back that end in the position they began from."""
    there = [move for move in game.legal_moves(table) if not table.columns[move.target]]
    for move in chance.sample(there, len(there)):
        back = Move(move.card, table.find(move.card)[0])
        moved = after(game, table, move)
        if back in game.legal_moves(moved) and after(game, moved, back).key() == table.key():
            return [move, back]
    return []


def test_loops_are_cut_out_of_a_line():
    chance = random.Random(1)
    for start, line in wins(WASP, 6):
        table, padded = start, []
        for move in line:
            padded += [*wander(WASP, table, chance), move]
            table = after(WASP, table, move)
        assert len(padded) > len(line)
        tidied = solver_for(WASP).natural(start, tuple(padded))
        assert wins_from(WASP, start, tidied)
        assert not detours(WASP, start, tidied)


@pytest.mark.parametrize("game", RULES, ids=name_of)
@pytest.mark.parametrize("budget", [1e-9, 3e-7, 2e-6])
def test_a_budget_that_ends_gives_unknown_and_never_a_wrong_verdict(game, budget):
    decks = uniform_decks(game, "tests", 0, 400)
    full = solver_for(game).screen(decks, SEARCH).verdicts
    brief = solver_for(game).screen(decks, Effort(SEARCH_ENGINE, budget)).verdicts
    assert UNDECIDED in brief
    assert UNDECIDED not in full
    assert all(verdict in (UNDECIDED, truth) for verdict, truth in zip(brief, full, strict=True))


def test_a_search_resumed_many_times_gives_the_same_answers(monkeypatch):
    decks = uniform_decks(SCORPION, "tests", 0, 300)
    whole = solver_for(SCORPION).screen(decks, SEARCH)
    monkeypatch.setattr(door, "SLICE", 7)
    resumed = solver_for(SCORPION).screen(decks, SEARCH)
    assert resumed.verdicts == whole.verdicts
    assert all(resumed.line(index) == whole.line(index) for index in range(len(decks)))


def test_auto_asks_cpsat_after_a_first_try_and_only_where_there_is_a_model(monkeypatch):
    stuck = parse_game("scorpion-stuck")
    table, _ = wins(stuck, 100)[0]
    hard = next(deal for deal in labelled("hard.tsv") if deal.verdict == "win")
    monkeypatch.setattr(scorpion_solver, "_BUDGET_BEFORE_CPSAT", 1e-9)
    for game, start, effort, decider in (
        (SCORPION, SCORPION.lay_out(hard.cards), Effort(), CPSAT_ENGINE),
        (SCORPION, SCORPION.lay_out(hard.cards), SEARCH, SEARCH_ENGINE),
        (stuck, table, Effort(), SEARCH_ENGINE),
    ):
        outcome = solver_for(game).decide(start, effort)
        assert outcome.engine is decider
        assert wins_from(game, start, outcome.line)


def test_threads_do_not_disturb_each_other():
    starts = tables(WASP, 300)
    alone = [solver_for(WASP).decide(table, SEARCH) for table in starts]
    with ThreadPoolExecutor(3) as threads:
        assert [*threads.map(lambda table: solver_for(WASP).decide(table, SEARCH), starts)] == alone


@pytest.mark.parametrize(("effort", "count"), [(Effort(), 12), (SEARCH, 12), (CPSAT, 2)])
def test_shortest_lines_match_the_proven_lengths(effort, count):
    for deal in labelled("shortest.tsv")[:count]:
        best = solver_for(SCORPION).shorten(SCORPION.lay_out(deal.cards), effort)
        assert (len(best.line), best.shortest) == (len(deal.line), True)
        assert SCORPION.wins(deal.cards, best.line)


def test_a_line_is_not_called_shortest_when_the_budget_ends():
    effort = Effort(SEARCH_ENGINE, budget=1e-5)
    starts = [SCORPION.lay_out(deal.cards) for deal in labelled("shortest.tsv")]
    found = [solver_for(SCORPION).shorten(table, effort) for table in starts]
    assert any(best.line and not best.shortest for best in found)
    for best, deal in zip(found, labelled("shortest.tsv"), strict=True):
        assert not best.shortest or len(best.line) == len(deal.line)


def test_wasp_lines_are_shortened_but_not_proven():
    saved = 0
    for table, line in wins(WASP, 8):
        best = solver_for(WASP).shorten(table, SEARCH)
        assert wins_from(WASP, table, best.line)
        assert len(best.line) <= len(line)
        assert not best.shortest
        saved += len(line) - len(best.line)
    assert saved


def test_cpsat_is_refused_where_the_stock_waits():
    game = parse_game("wasp-stuck")
    check_request(game, Effort())
    with pytest.raises(UnsupportedError, match="no CP-SAT model of wasp-stuck"):
        check_request(game, CPSAT)
    for shortest in (False, True):
        with pytest.raises(UnsupportedError):
            prove(game, game.lay_out(game.deck), CPSAT, shortest=shortest)


def test_checking_loads_no_engine_and_an_easy_deal_needs_no_cpsat_or_compile():
    wins(WASP, 2)
    script = """if True:
        import sys
        from dealpool.games import GAMES
        from dealpool.families import check_request, solver_for
        from dealpool.search.outcome import Effort
        game = GAMES["wasp"]
        check_request(game, Effort())
        assert "numba" not in sys.modules
        solver_for(game).decide(game.lay_out(game.deck), Effort())
        assert "ortools" not in sys.modules
        from dealpool.search.decide import decide
        assert decide.stats.cache_hits and not decide.stats.cache_misses
    """
    subprocess.run([sys.executable, "-c", script], check=True)
