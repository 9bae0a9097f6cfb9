"""What holds for every family, because all are run through one door."""

import os
import subprocess
import sys
import time

import pytest

import dealpool
from dealpool.families import doors_of, family_of, solver_for
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import microsoft_deck, uniform_decks
from dealpool.search import door
from dealpool.search.deadline import OutOfTimeError, clock_stopped, seconds_left, time_limit
from dealpool.search.outcome import OUT_OF_MEMORY, SEARCH_ENGINE, Effort

each_game = pytest.mark.parametrize("game", [GAMES[name] for name in BASE_GAMES], ids=BASE_GAMES)
FREECELL = GAMES["freecell"]


def deals(game, count):
    return [game.lay_out(deck) for deck in uniform_decks(game, "doors", 0, count).tolist()]


def run_within(megabytes, script):
    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 1_024_000,) * 2)

    return subprocess.run(
        [sys.executable, "-c", script],
        preexec_fn=limit if megabytes else None,
        env=os.environ,
        capture_output=True,
        text=True,
        check=False,
    )


@each_game
def test_the_size_of_a_slice_changes_no_answer(game, monkeypatch):
    effort, tables = Effort(SEARCH_ENGINE, 0.01), deals(game, 8)
    whole = [solver_for(game).decide(table, effort) for table in tables]
    monkeypatch.setattr(door, "SLICE", 13)
    assert [solver_for(game).decide(table, effort) for table in tables] == whole


def test_every_family_has_the_same_two_kernels():
    doors = [doors_of(game) for game in GAMES.values()]
    assert len({each["decide"].kernel for each in doors}) == 1
    assert len({each["advise"].kernel for each in doors if "advise" in each}) == 1


def test_a_time_limit_stops_a_search_between_slices_and_spoils_no_later_one(monkeypatch):
    table, solver = FREECELL.lay_out(microsoft_deck(11982)), solver_for(FREECELL)
    solver.door.compile()
    ticks = iter(range(1_000))
    with monkeypatch.context() as patch:
        patch.setattr(door, "SLICE", 10)
        patch.setattr(time, "monotonic", lambda: next(ticks))
        with pytest.raises(OutOfTimeError), time_limit(5):
            solver.decide(table, Effort())
    assert next(ticks) == 6
    assert solver.decide(table, Effort()).verdict == "loss"


def test_time_spent_compiling_does_not_count(monkeypatch):
    now = [0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    with time_limit(5):
        with clock_stopped():
            now[0] += 100
        now[0] += 2
        assert seconds_left() == 3


@pytest.mark.linux
def test_ordinary_deals_of_every_game_are_decided_in_one_gigabyte_of_addresses():
    script = """if True:
        import dealpool
        from dealpool.games import BASE_GAMES, GAMES
        from dealpool.games.cards import format_cards
        from dealpool.games.shuffles import uniform_decks
        for name in BASE_GAMES:
            for deck in uniform_decks(GAMES[name], "doors", 0, 3).tolist():
                decision = dealpool.solve(format_cards(deck), name)
                print(decision.verdict, decision.solution)
    """
    expected = [
        "{0.verdict} {0.solution}".format(dealpool.solve(format_cards(deck), name))
        for name in BASE_GAMES
        for deck in uniform_decks(GAMES[name], "doors", 0, 3).tolist()
    ]
    ran = run_within(1_000, script)
    assert (ran.stdout.splitlines(), ran.stderr) == (expected, "")


@pytest.mark.linux
def test_a_search_that_gets_no_more_memory_is_unknown_and_says_why():
    solver_for(FREECELL).door.compile()
    script = f"""if True:
        import resource, psutil, dealpool
        print(dealpool.solve({format_cards(microsoft_deck(1))!r}, "freecell").verdict)
        now = psutil.Process().memory_info().vms
        resource.setrlimit(resource.RLIMIT_AS, (now + 1_000_000, resource.RLIM_INFINITY))
        lost = dealpool.solve({format_cards(microsoft_deck(11982))!r}, "freecell")
        print(lost.verdict, lost.reason)
        print(next(dealpool.solve_numbers("microsoft", [11982], "freecell", jobs=1)).reason)
        resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
        print(dealpool.solve({format_cards(microsoft_deck(11982))!r}, "freecell").verdict)
    """
    assert run_within(0, script).stdout == f"win\nunknown {OUT_OF_MEMORY}\n{OUT_OF_MEMORY}\nloss\n"


@pytest.mark.parametrize(
    ("game", "family"),
    [
        (GAMES["freecell"].but(columns={"spaces": "king"}), "general"),
        (GAMES["freecell"].but(cells={"count": 5}), "general"),
        (GAMES["klondike3"].but(stock={"draw": 2}), "general"),
        (GAMES["klondike3"].but(stock={"draw": 1}), "klondike"),
        (GAMES["wasp"].but(columns={"spaces": "king"}), "scorpion"),
    ],
    ids=repr,
)
def test_a_family_is_chosen_by_the_rules_values(game, family):
    assert family_of(game).name == family
