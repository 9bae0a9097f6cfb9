"""Checking one stored deal against the rules, and mending it. Needs no database."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from dealpool.deals.deal import (
    Deal,
    game_of,
    has_rules,
    is_of_an_unknown_game,
    refereed,
    unknown_game,
    with_tags,
)
from dealpool.deals.levels import Difficulty
from dealpool.errors import DealpoolError, InputError
from dealpool.families import every_label, every_numbering, parse_numbering
from dealpool.games import GAMES, Game
from dealpool.games.cards import Card, format_cards
from dealpool.games.ids import deal_id
from dealpool.games.moves import parse_line
from dealpool.games.shuffles import CRAFTED, UNIFORM
from dealpool.jobs.fairness import rejudged
from dealpool.jobs.grades import graded, grader_version, is_unchanged
from dealpool.play.proving import earns_label, prove
from dealpool.search.outcome import Effort, Verdict


@dataclass(frozen=True)
class Finding:
    """What is wrong with a deal."""

    deal: Deal
    problem: str
    mended: Deal | None = None
    """If a repair was asked for: the deal put right, or else retired with its `fault`."""
    is_fault: bool = True
    """False if the deal could not be checked, because only a newer release knows its game."""


@dataclass(frozen=True)
class Inspector:
    """Called on a deal, it gives a `Finding`, or None if the deal is sound."""

    deep: bool  # whether to check its grade, fairness, game number and built-in labels too
    repair: bool
    effort: Effort
    own_games: tuple[Game, ...] = ()  # the pool's, one of which a damaged deal may be of

    def __call__(self, deal: Deal) -> Finding | None:
        if is_of_an_unknown_game(deal):
            return Finding(deal, f"It is of {unknown_game(deal)} to check it.", is_fault=False)
        if problem := " ".join(self._problems(deal)):
            return Finding(deal, problem, self._mend(deal, problem) if self.repair else None)
        return None

    def _problems(self, deal: Deal) -> Iterator[str]:
        try:
            game, cards = _read(deal)
        except InputError as error:
            yield str(error)
            return
        if deal.id != deal_id(deal.game, deal.cards):
            yield "Its id is not the hash of its game and cards."
        elif self.deep:
            yield from (problem for problem, _ in self._corrections(deal, game, cards))
        if problem := line_problem(game, cards, deal.solution):
            yield problem
        if problem := _check_par(deal, game, cards)[0]:
            yield problem

    def _corrections(
        self, deal: Deal, game: Game, cards: Sequence[Card]
    ) -> Iterator[tuple[str, Deal]]:
        """Yield each problem that a deep check finds, with the deal as corrected up to there."""
        if deal.moves != (moves := len(str(deal.solution).split())):
            problem = f"Its line has {moves} moves, not {deal.moves}."
            yield problem, (deal := replace(deal, moves=moves))
        if (regraded := _regraded(deal)) != deal:
            problem = (
                f"It grades as {regraded.difficulty} ({regraded.rating}), "
                f"not {deal.difficulty} ({deal.rating})."
            )
            if (regraded.rating, regraded.difficulty) == (deal.rating, deal.difficulty):
                problem += f" Its elo works out as {regraded.simulated_elo}."
            yield problem, (deal := regraded)
        if (judged := rejudged(deal)).fair != deal.fair:
            problem = f"It is {'' if judged.fair else 'not '}fair, though the pool says otherwise."
            yield problem, (deal := judged)
        if _has_a_wrong_number(deal, game, cards):
            problem = f"{deal.shuffle} number {deal.number} does not deal its cards."
            yield problem, (deal := replace(deal, shuffle=None, number=None))
        for label in every_label():
            if label in deal.tags and earns_label(label, self.effort, deal) is False:
                problem = f"It is labelled {label}, but does not earn that label."
                yield problem, (deal := with_tags(deal, remove=[label]))

    def _mend(self, deal: Deal, problem: str) -> Deal | None:
        """The deal put right, or else retired with `problem` as its fault, or None to leave it."""
        restored = _with_true_cards(deal, self.own_games)
        if restored is None and not has_rules(deal):
            return None  # A release that knows its game may be able to mend it.
        mended = restored and self._with_winning_line(restored)
        if mended is None:
            return replace(deal, retired=True, fault=problem)
        mended = _check_par(mended, *_read(mended))[1]
        if self.deep:
            corrections = [corrected for _, corrected in self._corrections(mended, *_read(mended))]
            mended = corrections[-1] if corrections else mended
        return replace(mended, fault=None)

    def _with_winning_line(self, deal: Deal) -> Deal | None:
        game, cards = _read(deal)
        if not line_problem(game, cards, deal.solution):
            return deal
        outcome = prove(game, game.lay_out(cards), self.effort)
        solved = outcome.verdict is Verdict.WIN and refereed(game, cards, outcome.line or ())
        return replace(deal, solution=solved.solution, moves=solved.moves) if solved else None


def line_problem(game: Game, cards: Sequence[Card], line: str) -> str | None:
    """Why these moves do not win the deal, or None if they do."""
    try:
        moves = parse_line(str(line))
        if game.is_won(game.replay(cards, moves)):
            return None
    except InputError as error:
        return str(error)
    return unfinished(len(moves))


def unfinished(moves: int) -> str:
    return f"The line is legal, but the game is not won after move {moves}."


def _check_par(deal: Deal, game: Game, cards: Sequence[Card]) -> tuple[str | None, Deal]:
    """What is wrong with the deal's par, if anything, and the deal with that put right."""
    if deal.par is None and deal.par_solution is None:
        return None, deal
    if problem := line_problem(game, cards, line := deal.par_solution or ""):
        return f"Its par line does not win. {problem}", replace(deal, par=None, par_solution=None)
    if deal.par != (moves := len(line.split())):
        return f"Its par line has {moves} moves, not {deal.par}.", replace(deal, par=moves)
    return None, deal


def _read(deal: Deal) -> tuple[Game, tuple[Card, ...]]:
    if not has_rules(deal):
        raise InputError(f"Its game, {deal.game!r}, does not exist.")
    return game_of(deal), game_of(deal).parse_deal(str(deal.cards))


def _regraded(deal: Deal) -> Deal:
    """The deal with the grade that it should have. A grade by another version is left as it is."""
    if deal.difficulty_by_hand and deal.difficulty not in list(Difficulty):
        return graded(replace(deal, difficulty_by_hand=False))
    is_ungraded = deal.rating is None and (deal.difficulty is None or deal.difficulty_by_hand)
    is_current = deal.grader_version == grader_version(game_of(deal))
    if is_current or (deal.grader_version is None and not is_ungraded):
        regraded = graded(deal)
        return deal if is_unchanged(deal, regraded) else regraded
    return deal


def _has_a_wrong_number(deal: Deal, game: Game, cards: Sequence[Card]) -> bool:
    """Whether the deal's game number fails to deal its cards.

    A shuffle of unknown name may be a newer release's, so its numbers are accepted.
    """
    if deal.shuffle == CRAFTED:
        return deal.number is not None
    if deal.shuffle and deal.number and deal.shuffle not in (UNIFORM, *every_numbering()):
        return False
    return bool(deal.shuffle or deal.number) and _numbered_cards(deal, game) != tuple(cards)


def _numbered_cards(deal: Deal, game: Game) -> tuple[Card, ...] | None:
    try:
        return parse_numbering(game, str(deal.shuffle)).deck(str(deal.number))
    except DealpoolError:
        return None


def _with_true_cards(deal: Deal, own_games: Sequence[Game]) -> Deal | None:
    """Recover a damaged deal's game and cards, or return None.

    It tries each game, with the stored cards and the game number's, until they hash to its id.
    """
    for game in (*GAMES.values(), *own_games):
        candidates = [_numbered_cards(deal, game)]
        with suppress(InputError):
            candidates.append(game.parse_deal(str(deal.cards)))
        for text in (format_cards(cards) for cards in candidates if cards):
            if deal.id == deal_id(game.name, text):
                own_game = game if game in own_games else None
                return replace(deal, game=game.name, cards=text, own_game=own_game)
    return None
