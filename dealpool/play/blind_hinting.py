"""Hints from what the player has seen. Only `_sights` reads the real table, so none can peek."""

from dataclasses import replace
from itertools import chain

from dealpool.blind.sight import Sight, hidden_in_reserve
from dealpool.blind.why import why
from dealpool.errors import InputError
from dealpool.families import family_of
from dealpool.games import Game
from dealpool.games.cards import UNSEEN
from dealpool.games.moves import DEAL, Line, format_move, parse_line
from dealpool.games.refusals import RuleError
from dealpool.games.table import Table
from dealpool.play import blind
from dealpool.play.asking import Question
from dealpool.play.history import Hint, judge
from dealpool.search.outcome import Effort, Verdict

_WITHOUT_A_MOVE = {
    Verdict.WIN: "The game is won.",
    Verdict.LOSS: "The cards in sight prove that no move wins.",
    Verdict.UNKNOWN: "No move in sight leads anywhere.",
}


def blind_hint(question: Question, effort: Effort) -> Hint:
    sights = _sights(question)
    now, moves = sights[-1], question.whole().moves
    hint, rest = _proven(sights, moves, effort) if now.tells_all else _estimated(sights)
    if hint.chance is None:
        ended = "The budget ended before a winning move was found."
        return replace(hint, suggestion=suggestion(question), why=ended)
    if hint.move is None:
        return replace(hint, why=_WITHOUT_A_MOVE[Verdict(hint.verdict)])
    return replace(hint, why=why(now, parse_line(hint.move)[0], rest))


def suggestion(question: Question) -> str | None:
    """The blind player's move, which it makes even once every card is known."""
    if not family_of(question.game).has_blind_player:
        return None
    return _estimated(_sights(question))[0].move


def _sights(question: Question) -> list[Sight]:
    """What the player has seen before each move, and after the last."""
    opening, moves = question.whole()
    game, table = question.game, opening.copy()
    _check_face_up_known(game, table, "A face-up card")
    sights = [Sight.of(game, table, question.remembered)]
    for number, move in enumerate(moves, start=1 + len(question.moves) - len(moves)):
        try:
            game.play(table, move)
        except RuleError as rule:
            raise rule.at(number, format_move(move)) from None
        _check_face_up_known(game, table, f"A card that move {number} turns up")
        sights.append(sights[-1].followed_by(table))
    return sights


def _check_face_up_known(game: Game, table: Table, subject: str) -> None:
    columns = [*map(table.face_up, range(len(table.columns)))]
    columns.append(table.reserve[hidden_in_reserve(game, table) :])
    if UNSEEN in chain(table.waste, table.cells, table.stock[: game.piles.open_stock], *columns):
        raise InputError(f"{subject} is unknown; give a position that shows it.")


def _estimated(sights: list[Sight]) -> tuple[Hint, Line]:
    """The blind player's hint, and the moves that it plans after that one."""
    sight = sights[-1]
    if not any(sight.game.legal_moves(sight.guess())):
        return Hint(Verdict.LOSS.value, None, None, chance=0.0), ()
    move, chance, rest = blind.planned_advice(sights)
    text = move and format_move(move)
    return Hint(Verdict.UNKNOWN.value, text, None, chance=chance, suggestion=text), rest


def _proven(sights: list[Sight], moves: Line, effort: Effort) -> tuple[Hint, Line]:
    """The solver's hint once every card's place is known, and any later move that `why` needs.

    It follows the line found at the first position where they were known, as `blind.turns` does.
    """
    first = next(step for step, sight in enumerate(sights) if sight.tells_all)
    game, table, line = sights[first].game, sights[first].guess(), blind.known_line(sights[first])
    wins = [] if line is None else [(table, line)]
    hint, rest = judge(game, table, moves[first:], effort, wins)
    kept = None if hint.last_winnable is None else first + hint.last_winnable
    chance = None if hint.verdict == Verdict.UNKNOWN else float(hint.verdict == Verdict.WIN)
    # If the hint is to deal, `why` needs the next card move to say what the dealing is for.
    card_moves = tuple(move for move in rest if move != DEAL and hint.move == format_move(DEAL))
    return replace(hint, last_winnable=kept, chance=chance), card_moves[:1]
