"""From a row of a file to a deal that is proven winnable. Needs no database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from dealpool.deals.deal import Deal, refereed, with_par
from dealpool.deals.levels import HIGHEST_ELO, HIGHEST_RATING, elo_of_rating, parse_difficulty
from dealpool.deals.own_games import agreed
from dealpool.errors import DealpoolError, InputError, UnsupportedError
from dealpool.families import every_label, family_of, fitted, parse_numbering
from dealpool.formats import FORMAT_VERSION, fields
from dealpool.formats.rows import Rejection, Row
from dealpool.games import Game, is_own
from dealpool.games.cards import Card, format_cards
from dealpool.games.moves import format_line
from dealpool.games.shuffles import CRAFTED
from dealpool.jobs.grades import graded
from dealpool.jobs.inspecting import line_problem
from dealpool.play.proving import prove
from dealpool.search.outcome import Effort, Verdict


class Admission(NamedTuple):
    """What became of one row. It has a deal only if a line was found that wins."""

    verdict: Verdict
    deal: Deal | None
    notes: list[str]
    """Messages for the user, on any part of the row that was not kept."""
    had_bad_line: bool
    """Whether the row gave a line that does not win its own game."""


class Candidate(NamedTuple):
    row: Row
    named_game: Game
    game: Game
    """The game that it is to be stored under."""


@dataclass(frozen=True)
class Admitter:
    """Called on a candidate, it replays its line or else solves its cards, and grades a win."""

    default_game: Game
    """The game of a row that names none."""
    as_game: Game | None
    """The game to *convert* every row to: its cards are proved again under these rules."""
    effort: Effort
    grades: bool

    def candidates(
        self, rows: Iterable[Row | Rejection], own_games: Mapping[str, Game]
    ) -> Iterator[Candidate | Rejection]:
        """Find each row's game, among a pool's `own_games` too.

        It is done ahead of the workers, so that a name keeps one set of rules and is fitted once.
        """
        known, fit_once = dict(own_games), cache(fitted)
        for row in rows:
            if isinstance(row, Rejection):
                yield row
                continue
            try:
                named = fields.game_of(row, self.default_game, known)
                if is_own((game := self.as_game or named).name):
                    family_of(game)  # It refuses rules that no solver could check again.
                    holder = "The pool" if game.name in own_games else "An earlier row"
                    game = agreed(known.get(game.name), game, holder)
                    if self.grades and (_is_converted(named, game) or not _is_export(row)):
                        game = fit_once(game)
                    known[game.name] = game
                yield Candidate(row, named, game)
            except (InputError, UnsupportedError) as error:
                yield Rejection(row.line, str(error))

    def __call__(self, candidate: Candidate | Rejection) -> Admission | Rejection:
        if isinstance(candidate, Rejection):
            return candidate
        try:
            return self._admit(*candidate)
        except InputError as error:
            return Rejection(candidate.row.line, str(error))

    def _admit(self, row: Row, named_game: Game, game: Game) -> Admission:
        is_export = _is_export(row)
        if row.board:  # Read its cards by the layout of the row's game, not that of `as_game`.
            row = Row(
                row.line, row.fields | {"cards": format_cards(fields.cards_of(row, named_game))}
            )
        cards = fields.cards_of(row, game)
        is_converted = _is_converted(named_game, game)
        notes: list[str] = []
        details = _details(row, is_converted) | _numbering(row, game, cards, notes)

        # Under other rules, a line that no longer wins is only to be expected.
        deal, problem = _with_given_line(row, game, cards)
        had_bad_line = problem is not None and not is_converted
        if had_bad_line:
            notes.append(f"Its line does not win, so it is solved afresh. {problem}")
        verdict = Verdict.WIN
        if deal is None:
            outcome = prove(game, game.lay_out(cards), self.effort)
            verdict, deal = outcome.verdict, refereed(game, cards, outcome.line or ())
        if deal is not None:
            deal = replace(deal, **details)
            deal = deal if is_converted else _with_given_par(row, deal, game, cards, notes)
            is_restored = deal.rating is not None or (is_export and not is_converted)
            deal = graded(deal) if self.grades and not is_restored else deal
        return Admission(
            verdict, deal, [f"Line {row.line}: {note}" for note in notes], had_bad_line
        )


def _is_converted(named: Game, game: Game) -> bool:
    return named.name != game.name or named.rules != game.rules


def _is_export(row: Row) -> bool:
    """Whether dealpool wrote the row. Raises `InputError` if its format is too new to read."""
    version = fields.integer_of(row, "format_version")
    if version is not None and version > FORMAT_VERSION:
        raise InputError(f"Its format, {version}, is from a newer release; upgrade dealpool.")
    return version is not None


def _details(row: Row, is_converted: bool) -> dict[str, Any]:
    """The row's tags, grade and other fields besides cards and line, as arguments for `Deal`.

    If the deal is converted to another game, what was worked out under the old rules is dropped.
    """
    tags = {*fields.tags_of(row)} - {*(every_label() if is_converted else ())}
    details: dict[str, Any] = {
        "tags": tuple(sorted(tags)),
        "retired": fields.flag_of(row, "retired"),
    }
    level = fields.text_of(row, "difficulty")
    if level is not None and fields.flag_of(row, "difficulty_by_hand"):
        details |= {"difficulty": parse_difficulty(level).value, "difficulty_by_hand": True}
    version = None if is_converted else fields.integer_of(row, "grader_version")
    rating = None if version is None else fields.integer_of(row, "rating")
    if level is not None and rating is not None:
        _check_at_most(HIGHEST_RATING, "rating", rating)
        difficulty = parse_difficulty(level).value
        details |= {"difficulty": difficulty, "rating": rating, "grader_version": version}
        details |= _elo(row, rating)
    return details if is_converted else details | _fairness(row) | _results(row)


def _elo(row: Row, rating: int) -> dict[str, Any]:
    """The row's simulated Elo, or else its rating's, as arguments for `Deal`."""
    elo = fields.integer_of(row, "simulated_elo")
    _check_at_most(HIGHEST_ELO, "simulated_elo", elo or 0)
    return {"elo": elo_of_rating(rating) if elo is None else elo, "simulated_elo": elo}


def _fairness(row: Row) -> dict[str, Any]:
    """The row's `fair`, if it has a `fair_version`. Without one it is the user's own column."""
    version = fields.integer_of(row, "fair_version")
    if version is None or fields.text_of(row, "fair") is None:
        return {}
    return {"fair": fields.flag_of(row, "fair"), "fair_version": version}


def _results(row: Row) -> dict[str, Any]:
    """What an exported row has learned from players' results, as arguments for `Deal`."""
    if not _is_export(row) or not (plays := fields.integer_of(row, "plays")):
        return {}
    wins, elo = fields.integer_of(row, "wins") or 0, fields.integer_of(row, "elo")
    _check_at_most(plays, "wins", wins)
    _check_at_most(HIGHEST_ELO, "elo", elo or 0)
    learned: dict[str, Any] = {"plays": plays, "wins": wins}
    if elo is not None:
        learned["elo"] = elo
    if (level := fields.text_of(row, "difficulty")) and fields.flag_of(
        row, "difficulty_by_results"
    ):
        learned |= {"difficulty": parse_difficulty(level).value, "difficulty_by_results": True}
    return learned


def _check_at_most(highest: int, name: str, number: int) -> None:
    if number > highest:
        raise InputError(f"Its {name} must be from 0 to {highest}, not {number}.")


def _numbering(row: Row, game: Game, cards: Sequence[Card], notes: list[str]) -> dict[str, Any]:
    """The row's shuffle and game number, if they deal these cards. If not, it adds a note."""
    shuffle, number = fields.text_of(row, "shuffle"), fields.game_number_of(row)
    if (shuffle, number) == (CRAFTED, None):
        return {"shuffle": CRAFTED}
    if shuffle is None or number is None:
        return {}
    try:
        numbering = parse_numbering(game, shuffle)
        if numbering.deck(number) == tuple(cards):
            return {"shuffle": numbering.name, "number": numbering.spelled(number)}
        problem = "It deals other cards."
    except DealpoolError as error:
        problem = str(error)
    notes.append(f"Its game number is dropped. {problem}")
    return {}


def _with_given_line(row: Row, game: Game, cards: Sequence[Card]) -> tuple[Deal | None, str | None]:
    """Replay the row's line: the deal if it wins, else the problem. Both are None with no line."""
    line = fields.text_of(row, "solution") or fields.text_of(row, "line")
    if not line:
        return None, None
    try:
        moves = game.read_line(game.lay_out(cards), line)
    except InputError as error:
        return None, str(error)
    deal = refereed(game, cards, moves)
    return deal, None if deal else line_problem(game, cards, format_line(moves))


def _with_given_par(
    row: Row, deal: Deal, game: Game, cards: Sequence[Card], notes: list[str]
) -> Deal:
    """The deal with the row's par line, if that wins. The number in `par` is never trusted."""
    if line := fields.text_of(row, "par_solution"):
        try:
            return with_par(deal, game.read_line(game.lay_out(cards), line))
        except InputError as error:
            notes.append(f"Its par is dropped. {error}")
    elif fields.text_of(row, "par") and _is_export(row):
        notes.append("Its par is dropped, since it has no par_solution.")
    return deal
