"""The kit's `finish()` and `stuck`, beside plain searches on the referee."""

import json
import math
import os
import random
import shutil
import subprocess
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import pytest

from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import format_cards, parse_cards, rank_of
from dealpool.games.moves import DEAL, FOUNDATION, format_line, parse_line
from dealpool.games.refusals import RuleError
from tests.invented import invented_games
from tests.kinds import each_kind
from tests.kit.scripts import rules_url
from tests.winnable import won_deal

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

SMALL_GAMES = 10 * int(os.environ.get("DEALPOOL_KIT_GAMES", 3))
MOST_POSITIONS = 120  # The referee takes about a millisecond to list a position's moves.


def played(game, games, random_moves=0):
    """For each deal and line: every position of the kit's game, with the kit's answers there."""
    requests = [
        {
            "rules": game.record(),
            "cards": format_cards(cards),
            "line": format_line(line).split(),
            "randomMoves": random_moves,
        }
        for cards, line in games
    ]
    command = ["node", Path(__file__).with_name("endings.js"), rules_url()]
    text = "\n".join(map(json.dumps, requests))
    ran = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    for (cards, _), record in zip(games, map(json.loads, ran.stdout.splitlines()), strict=True):
        tables = [game.lay_out(cards)]
        for move in parse_line(record["line"]):
            tables.append(game.play_out(tables[-1].copy(), [move]))
        yield list(zip(tables, record["answers"], strict=True))


def can_finish(game, start, most):
    """Tries every order of deals and moves to the foundations. None if they are too many."""
    waiting, met = [start], set()
    while waiting and len(met) < most:
        if game.is_won(table := waiting.pop()):
            return True
        home = (m for m in game.referee.conceivable_moves(table) if m.target == FOUNDATION)
        for move in (DEAL, *home):
            with suppress(RuleError):
                game.play(following := table.copy(), move)
                if (key := following.key()) not in met:
                    met.add(key)
                    waiting.append(following)
    return None if waiting else False


def check_finish(game, table, finish, most=math.inf):
    assert can_finish(game, table, most) in (finish is not None, None)
    if finish is not None:
        assert all(move == "deal" or move.endswith("-F") for move in finish)
        assert game.is_won(game.play_out(table.copy(), parse_line(" ".join(finish))))


def place_of(table):
    """A position, whatever the order of its columns and however far its stock has been turned."""
    columns = sorted(zip(table.hidden, map(tuple, table.columns), strict=True))
    return *columns, tuple(sorted(table.cells)), len(table.stock + table.waste + table.reserve)


def leads_only_back(game, start, most):
    """Whether all that can be reached is unwon and leads back. None if there is too much of it."""

    def key_of(table):
        return place_of(table), len(table.waste), table.passes

    tables, sources = [start], defaultdict(list, {key_of(start): []})
    for table in tables:
        if game.is_won(table) or sum(table.hidden) < sum(start.hidden):
            return False
        if (
            place_of(table)[-1] < place_of(start)[-1]
        ):  # No card returns to the stock or the reserve.
            return False
        if len(tables) > most:
            return None
        for move in game.legal_moves(table):
            following = game.play_out(table.copy(), [move])
            if key_of(following) not in sources:
                tables.append(following)
            sources[key_of(following)].append(key_of(table))
    leading_back = [key for key in sources if key[0] == place_of(start)]
    for key in leading_back:
        leading_back += {*sources[key]} - {*leading_back}
    return len(leading_back) == len(sources)


# Random play in Double Klondike meets no stuck position that is small enough to search.
@pytest.mark.parametrize(
    "name",
    [
        *each_kind(name for name in BASE_GAMES if name != "doubleklondike"),
        "klondike3-3pass",
        "klondike1-1pass-noback",
        "scorpion-stuck-stay",
    ],
)
def test_stuck_agrees_with_a_search_of_all_that_can_be_reached(name):
    game, chance, checked = GAMES[name], random.Random(name), Counter()
    deals = [(chance.sample(game.deck, len(game.deck)), ()) for _ in range(6)]
    for steps in played(game, deals, random_moves=600):
        # The last position is the first stuck one, so the one before is the hardest to tell.
        for table, answer in (steps[len(steps) // 2], *steps[-2:]):
            # With one card drawn, even a stuck game has many positions: one of those is worth it.
            is_first_stuck = answer["stuck"] and not checked[True, True]
            most = MOST_POSITIONS * (10 if is_first_stuck else 1)
            if (expected := leads_only_back(game, table, most)) is not None:
                assert answer["stuck"] == expected
                checked[expected, bool(game.legal_moves(table))] += 1
    assert checked[False, True]
    assert checked[True, True] + checked[True, False]
    if name.startswith(("klondike3", "spider4")):
        assert checked[True, True], "no game was stuck with legal moves left"


@pytest.mark.parametrize("name", [*each_kind(), "wasp-stuck-stay"])
def test_a_game_on_its_way_to_a_win_is_never_stuck_and_finishes_as_soon_as_it_can(name):
    game = GAMES[name]
    (steps,) = played(game, [won_deal(name)])
    assert not any(answer["stuck"] for _, answer in steps)
    assert steps[-1][1]["finish"] == []
    first = next(step for step, (_, answer) in enumerate(steps) if answer["finish"] is not None)
    # Two decks can leave a waste in more orders than can be tried.
    most = 10 * MOST_POSITIONS if game.has_repeats and game.piles.waste else math.inf
    for table, answer in (steps[0], *steps[first - 5 : first + 3]):
        check_finish(game, table, answer["finish"], most)


@pytest.mark.parametrize("name", ["klondike1", "klondike1-2pass", "klondike3", "klondike3-3pass"])
def test_finish_goes_through_the_stock_and_the_face_down_cards(name):
    """The columns hold the high cards in order, so all depends on the order of the stock."""
    game, chance = GAMES[name], random.Random(name)
    cards = sorted(game.deck, key=rank_of, reverse=True)
    columns, stock = cards[:28], cards[:27:-1]
    blurs = (0, 2, 3, 4, 5, 6, 8, 10, 14, 50)
    stocks = [sorted(stock, key=lambda c: rank_of(c) + chance.random() * blur) for blur in blurs]
    openings = [steps[0] for steps in played(game, [(columns + each, ()) for each in stocks])]
    for table, answer in openings:
        check_finish(game, table, answer["finish"])
    outcomes = {answer["finish"] is not None for _, answer in openings}
    assert outcomes == ({True} if name == "klondike1" else {True, False})


def can_win(game, start, most):
    """Tries every move. None if there are more than `most` positions."""
    waiting, met = [start], {start.key()}
    while waiting and len(met) < most:
        if game.is_won(table := waiting.pop()):
            return True
        for move in sorted(game.legal_moves(table), key=lambda move: move.target == FOUNDATION):
            following = game.play_out(table.copy(), [move])
            if following.key() not in met:
                met.add(following.key())
                waiting.append(following)
    return None if waiting else False


def test_finish_stuck_and_safe_moves_hold_under_any_rules():
    """The decks are small and nearly in order, so that games end in every way."""
    chance, checked = random.Random(1), Counter()
    for game in invented_games(SMALL_GAMES, decks=("S", "HS", "SS")):
        blur = chance.choice((2, 5, 20))
        cards = sorted(game.deck, key=lambda card: chance.random() * blur - rank_of(card))
        (steps,) = played(game, [(cards, ())], random_moves=40)
        for table, answer in {t.key(): (t, a) for t, a in (*steps[::13], steps[-1])}.values():
            check_finish(game, table, answer["finish"], MOST_POSITIONS)
            checked["finish"] += bool(answer["finish"])
            if answer["stuck"]:
                assert not can_win(game, table, MOST_POSITIONS)
                checked["stuck"] += 1
            elif not game.legal_moves(table):
                assert game.is_won(table)
            if answer["safe"] and can_win(game, table, MOST_POSITIONS):
                for move in parse_line(answer["safe"][0]):
                    following = game.play_out(table.copy(), [move])
                    assert can_win(game, following, MOST_POSITIONS) is not False
                    checked["safe"] += 1
    assert min(checked[kind] for kind in ("finish", "stuck", "safe")) >= 5, checked


def test_finish_deals_the_cards_that_complete_the_last_runs():
    short = ("6C 5C 4C 3C 2C 6S 5S", "6D 5D 4D 3D 2D 4S 3S", "6H 5H 4H 3H 2H 2S AS")
    columns = [[rank + suit for rank in "KQJT987"] for suit in "CDHS"] + [*map(str.split, short)]
    cards = " ".join(card for row in zip(*columns, strict=True) for card in row) + " AC AD AH"
    line = "6S-4 4S-4 2S-4 6C-1 6D-2 6H-3"
    for home, suit in enumerate("CDHS", start=1):  # Turns up each column's face-down cards.
        line += f" T{suit}-5 J{suit}-6 Q{suit}-7 Q{suit}-{home} J{suit}-{home} T{suit}-{home}"
    (steps,) = played(GAMES["wasp"], [(parse_cards(cards), parse_line(line))])
    assert [answer["finish"] for _, answer in steps[-2:]] == [None, ["deal"]]
