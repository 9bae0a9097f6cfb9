"""The CP-SAT engine on whole deals."""

import signal
import subprocess
import sys
import time

import pytest

from dealpool.families.scorpion import cpsat
from dealpool.families.scorpion.rules import CPSAT_ENGINE, has_cpsat_model
from dealpool.games import parse_game
from dealpool.games.cards import parse_cards
from dealpool.search.outcome import Verdict
from tests.exhaustive import wins_from
from tests.families.scorpion.small_tables import FAMILY
from tests.labelled import labelled

WASP = parse_game("wasp")

# Lost, but not in the relaxed game, so only the restricted models have anything to say.
SUBTLE_WASP_LOSS = parse_cards(
    "AD 9S 6H JC KH QS 4S 3S 8H 5D 8C AC 6D KS 3D 7S QH 9C 7H 5S 4H 8D 2H QC TD AH "
    "7C 5H 9D 4D KC JS QD TC JD 2C 6S 8S TH 4C KD 5C JH 2S 9H 2D 3H TS 7D AS 3C 6C"
)
SLOW_WASP_DEAL = (
    "QC KD 4C 7D 4H 4D 8C 9S 8D 6D 9D 6S 9C 8H 2H AH KH 4S 8S 9H TH 3D 5S KC 5C 3S "
    "5H QS 6H JD KS 2S TC 6C AD 7C JC 7H 3H QD 3C 2D 5D TD 7S AS JS QH 2C AC TS JH"
)


def covered(*names):
    deals = [deal for name in names for deal in labelled(name)]
    return [deal for deal in deals if deal.game in FAMILY and has_cpsat_model(deal.game)]


def wins_of(name):
    deals = covered("cpsat.tsv")
    return [deal for deal in deals if deal.game.name == name and deal.verdict == "win"]


def name_of(deal):
    return f"{deal.game.name}-{deal.verdict}"


@pytest.mark.parametrize(
    "deal", covered("close-calls.tsv", "samples.tsv", "cpsat.tsv"), ids=name_of
)
def test_labelled_deals_get_their_verdicts(deal):
    table = deal.game.lay_out(deal.cards)
    outcome = cpsat.decide(deal.game, table)
    assert (outcome.verdict, outcome.engine) == (deal.verdict, CPSAT_ENGINE)
    assert deal.game.wins(deal.cards, outcome.line or ()) == (deal.verdict == "win")
    assert table == deal.game.lay_out(deal.cards)


@pytest.mark.parametrize(
    "deal", [deal for deal in covered("samples.tsv") if deal.verdict == "win"], ids=name_of
)
def test_positions_along_a_winning_line_are_won(deal):
    for moves in (*range(3, len(deal.line), 8), len(deal.line)):
        table = deal.game.replay(deal.cards, deal.line[:moves])
        outcome = cpsat.decide(deal.game, table)
        assert outcome.verdict is Verdict.WIN
        assert wins_from(deal.game, table, outcome.line)


@pytest.mark.parametrize("deal", wins_of("scorpion"), ids=name_of)
def test_scorpion_lines_are_proven_shortest(deal):
    outcome = cpsat.shortest(deal.game, deal.game.lay_out(deal.cards))
    assert outcome.shortest
    assert len(outcome.line) == len(deal.line)
    assert deal.game.wins(deal.cards, outcome.line)


def test_a_wasp_line_is_shortened_but_not_called_shortest():
    deal = next(each for each in covered("samples.tsv") if name_of(each) == "wasp-win")
    table = WASP.lay_out(deal.cards)
    outcome = cpsat.shortest(WASP, table)
    assert not outcome.shortest
    assert len(outcome.line) < len(cpsat.decide(WASP, table).line)
    assert WASP.wins(deal.cards, outcome.line)


def test_a_restriction_concludes_no_loss():
    assert cpsat.decide(WASP, WASP.lay_out(SUBTLE_WASP_LOSS)).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("name", ["scorpion", "wasp"])
def test_a_spent_budget_gives_no_verdict(name):
    deal = wins_of(name)[0]
    outcome = cpsat.decide(deal.game, deal.game.lay_out(deal.cards), budget=1e-9)
    assert outcome.verdict is Verdict.UNKNOWN


def test_no_budget_lets_a_longer_line_pass_for_the_shortest():
    deal = wins_of("scorpion")[0]
    table = deal.game.lay_out(deal.cards)
    outcomes = [cpsat.shortest(deal.game, table, 2.0**-power) for power in range(6, 22)]
    assert {len(each.line) for each in outcomes if each.shortest} == {len(deal.line)}
    assert any(each.line and not each.shortest for each in outcomes)


def test_the_same_position_gets_the_same_line():
    table = WASP.lay_out(WASP.parse_deal(SLOW_WASP_DEAL)[::-1])
    assert cpsat.decide(WASP, table).line == cpsat.decide(WASP, table).line is not None


@pytest.mark.parametrize("name", ["scorpion-stuck", "wasp-stuck-stay"])
def test_rules_that_hold_the_stock_back_are_refused(name):
    game = parse_game(name)
    assert not has_cpsat_model(game)
    with pytest.raises(ValueError, match=name):
        cpsat.decide(game, game.lay_out(game.deck))


def test_importing_the_engine_loads_neither_ortools_nor_numba():
    script = "import sys, dealpool.families.scorpion.cpsat; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"ortools", "numba"}.intersection(modules)


@pytest.mark.linux
def test_ctrl_c_interrupts_the_solver_and_gives_no_verdict():
    script = f"""
import signal, threading, time
from dealpool.games import parse_game
from dealpool.families.scorpion import cpsat

def announce():
    while threading.active_count() < 3:  # The solver's thread is the third.
        time.sleep(0.001)
    print("solving", flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=announce, daemon=True).start()
wasp = parse_game("wasp")
try:
    print(cpsat.decide(wasp, wasp.lay_out(wasp.parse_deal("{SLOW_WASP_DEAL}")), 100))
except KeyboardInterrupt:
    print("interrupted")
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"solving\n"
            time.sleep(0.5)  # Past the small models, into a long call.
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"interrupted\n"
        finally:
            child.kill()
