"""How natural the lines are: needless deals, dithering, parted runs and aces dealt past."""

import argparse
import statistics
import time
from collections import Counter

from benchmarks.grading import winnable_deals
from dealpool.deals.levels import Difficulty
from dealpool.families import ladder_for, solver_for
from dealpool.games import BASE_GAMES, Game, parse_game
from dealpool.games.cards import ACE, rank_of
from dealpool.games.moves import DEAL, Line
from dealpool.games.table import Table
from dealpool.search.outcome import Effort

_DITHERING = 3  # moves of one card between columns


def dithers(game: Game, line: Line) -> bool:
    """Cards that repeat cannot be told apart."""
    moves = Counter(move.card for move in line if move != DEAL and move.target >= 0)
    return not game.has_repeats and max(moves.values()) > _DITHERING


def runs_parted(game: Game, table: Table, line: Line) -> int:
    """How often a card leaves the next higher one of its suit, in a game that names sources."""
    parted = 0
    for move in line:
        if move != DEAL and move.source is not None:
            cards = table.face_up(move.source)[::-1]
            under = cards[cards.index(move.card) + 1 :][:1]
            parted += under == [move.card + 1] and rank_of(under[0]) != ACE
        game.play(table, move)
    return parted


def deals_past_an_ace(game: Game, table: Table, line: Line) -> bool:
    for move in line:
        if move == DEAL and table.waste and rank_of(table.waste[-1]) == ACE:
            return True
        game.play(table, move)
    return False


def report(game: Game, seed: str, wanted: int) -> None:
    deals, _ = winnable_deals(game, seed, wanted, Effort(budget=0.02))
    tables = [game.lay_out(cards) for cards in deals]
    solver_for(game).decide(tables[0], Effort())  # Loading kernels is no part of a line's cost.
    started = time.process_time()
    lines = [solver_for(game).decide(table, Effort()).line or () for table in tables]
    cost = (time.process_time() - started) / len(deals)
    easy = [
        line[0] == DEAL and len(game.legal_moves(table)) > 1
        for cards, table, line in zip(deals, tables, lines, strict=True)
        if ladder_for(game).grade(cards).difficulty is Difficulty.EASY
    ]
    print(
        f"{game.name}: {len(deals):,} lines at {1000 * cost:.2f} ms, "
        f"median {statistics.median(map(len, lines)):.0f} moves; "
        f"{statistics.mean(easy):.1%} of {len(easy):,} easy ones deal with a move on the table; "
        f"{statistics.mean(dithers(game, line) for line in lines):.1%} move a card over three times"
    )
    for name, count in (("runs parted", runs_parted), ("deal past an ace", deals_past_an_ace)):
        counts = (
            count(game, table.copy(), line) for table, line in zip(tables, lines, strict=True)
        )
        print(f"  {name}: {statistics.fmean(counts):.3f} per line")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=BASE_GAMES[:3])
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--deals", type=int, default=2_000)
    options = parser.parse_args()
    for game in map(parse_game, options.games):
        report(game, options.seed, options.deals)


if __name__ == "__main__":
    main()
