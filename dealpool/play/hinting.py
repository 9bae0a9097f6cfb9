"""Hints: whether a game in progress can still be won, and how."""

from collections.abc import Iterator
from dataclasses import replace

from dealpool.errors import InputError
from dealpool.families import solver_for
from dealpool.formats.boards.fitting import check_all_seen
from dealpool.games import DEFAULT_GAME
from dealpool.games.moves import DEAL, Line, Move, format_move, parse_line
from dealpool.games.table import Table
from dealpool.play.asking import AnyPosition, Question, ask
from dealpool.play.history import Hint, judge
from dealpool.play.proving import parse_effort
from dealpool.search.outcome import Verdict


def hint(
    cards: str | None,
    line: str = "",
    game: str = DEFAULT_GAME,
    *,
    solution: str | None = None,
    budget: float = 1.0,
    position: AnyPosition | None = None,
    layout: str | None = None,
    stock: str | None = None,
    no_peek: bool = False,
) -> Hint:
    """Judge the position after a line. Pass a stored deal's `solution` to save solving it again.

    The line starts from the deal, or from a `position`: a record, text in any form that files may
    have, or a `Path`. Its `cards` may be None; if not, they supply what the position hides.
    Adding each hinted move to the line and asking again reaches the win, with no position twice.
    With `no_peek`, the hint uses only the cards that the player has seen.
    """
    return advise(ask(cards, line, game, position, layout, stock), solution, budget, no_peek)


def advise(question: Question, solution: str | None, budget: float, no_peek: bool = False) -> Hint:
    """As `hint`, for a deal or position and moves that have already been read."""
    effort = parse_effort(budget=budget)
    if no_peek:
        from dealpool.play.blind_hinting import blind_hint

        return _from_the_position(blind_hint(question, effort), question)
    check_all_seen(question.start)
    question.table()  # Raises `IllegalMoveError` if a move is illegal.
    if first := _first_of_solution(question, solution):
        return Hint(Verdict.WIN.value, format_move(first), 0)
    judged, _ = judge(question.game, *question.whole(), effort, _known_wins(question, solution))
    return with_suggestion(_from_the_position(judged, question), question)


def with_suggestion(hint: Hint, question: Question) -> Hint:
    """The hint, with the blind player's move if it is undecided."""
    if hint.verdict != Verdict.UNKNOWN:
        return hint
    from dealpool.play.blind_hinting import suggestion

    return replace(hint, suggestion=suggestion(question))


def _first_of_solution(question: Question, solution: str | None) -> Move | None:
    """The stored line's first move, if none has been made: that needs no solver.

    A line that starts by dealing onto the columns is passed over, as it may have a natural form.
    """
    game, (opening, moves) = question.game, question.whole()
    if moves or not question.deal or opening != game.lay_out(question.deal):
        return None
    first = next(iter(checked_solution(question, solution)), None)
    return None if first == DEAL and game.rules.stock.to == "columns" else first


def _from_the_position(hint: Hint, question: Question) -> Hint:
    """The hint with only the caller's own moves counted, and not those of the record's history."""
    if question.past is None or hint.last_winnable is None:
        return hint
    kept = hint.last_winnable - len(question.past.moves)
    if kept < 0:
        return replace(hint, last_winnable=None, losing_move=None)
    return replace(hint, last_winnable=kept)


def _known_wins(question: Question, solution: str | None) -> Iterator[tuple[Table, Line]]:
    """Yield the opening with `solution` if that wins, and then with a more natural form of it."""
    game, deal = question.game, question.deal
    if deal and (stored := checked_solution(question, solution)):
        yield (opening := game.lay_out(deal)), stored
        if game.wins(deal, natural := solver_for(game).natural(opening, stored)):
            yield opening, natural


def checked_solution(question: Question, solution: str | None) -> Line:
    """The moves of a stored solution, or none unless they win the question's deal."""
    try:
        line = parse_line(solution or "")
    except InputError:  # A damaged solution is no fault of the player's.
        return ()
    return line if question.deal and question.game.wins(question.deal, line) else ()
