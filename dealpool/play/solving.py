"""Verdicts on deals that are in no pool."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from dealpool.errors import InputError, UnsupportedError
from dealpool.families import check_request, parse_numbering, solver_for
from dealpool.formats.boards.fitting import check_all_seen, deal_of
from dealpool.formats.boards.shapes import parse_layout
from dealpool.formats.fields import game_of, table_of
from dealpool.formats.reading import read_rows
from dealpool.formats.rows import Rejection, Row
from dealpool.formats.text import Source, opened
from dealpool.games import DEFAULT_GAME, AnyGame, Game, is_own, parse_game
from dealpool.games.cards import format_cards
from dealpool.games.moves import format_line
from dealpool.games.shuffles import Numbering, format_number, parse_numbers
from dealpool.games.table import Table
from dealpool.parallel import count_jobs
from dealpool.parallel.batches import each
from dealpool.play.asking import AnyPosition, ask
from dealpool.play.proving import parse_effort, prove
from dealpool.search.outcome import OUT_OF_MEMORY, Effort, Outcome, Verdict

Item = TypeVar("Item")
Result = TypeVar("Result")

BLIND_ENGINE = "no-peek"  # a decision's `engine`, if it was played blind


@dataclass(frozen=True)
class Decision:
    """The verdict on one deal or position."""

    game: str
    cards: str | None
    """None for a position that is not an opening."""
    verdict: str
    """`win`, `loss`, or `unknown` if the budget ended first."""
    solution: str | None
    """For a win, a line that the referee has replayed."""
    engine: str
    shortest: bool | None = None
    """Whether the line is proven to be a shortest one; None unless one was asked for."""
    shuffle: str | None = None
    number: str | None = None
    own_game: Game | None = field(default=None, repr=False, compare=False)
    """The rules of a game that is not built in."""

    @cached_property
    def reason(self) -> str | None:
        """One sentence on why the deal is lost, or that its search ran out of memory."""
        if self.verdict != Verdict.LOSS or self.cards is None:
            return None
        game = self.own_game or parse_game(self.game)
        table = game.lay_out(game.parse_deal(self.cards))
        return solver_for(game).explain(table, Outcome(Verdict.LOSS, self.engine))

    def record(self) -> dict[str, Any]:
        """The verdict as `solve --json` prints it."""
        always = ("game", "cards", "verdict", "solution", "reason", "engine")
        if_set = (
            name for name in ("shortest", "shuffle", "number") if vars(self)[name] is not None
        )
        return {name: getattr(self, name) for name in (*always, *if_set)}


class _Method(NamedTuple):
    """How deals are to be decided."""

    effort: Effort
    shortest: bool
    no_peek: bool

    @classmethod
    def parse(cls, engine: str, budget: float, shortest: bool, no_peek: bool) -> "_Method":
        effort = parse_effort(engine, budget)
        if no_peek and (shortest or effort != Effort()):
            raise InputError(
                "--no-peek plays by hints, so takes no --shortest, --engine or --budget."
            )
        return cls(effort, shortest, no_peek)


def solve(
    cards: str | None,
    game: AnyGame = DEFAULT_GAME,
    *,
    engine: str = "auto",
    budget: float = 1.0,
    shortest: bool = False,
    position: AnyPosition | None = None,
    layout: str | None = None,
    stock: str | None = None,
    no_peek: bool = False,
) -> Decision:
    """Decide one deal, given as its cards in dealing order, or a `position` as `hint` takes it.

    With `no_peek` it is played by hints that do not peek, with no undo: `win` or `unknown`.
    """
    question = ask(cards, "", game, position, layout, stock)
    check_all_seen(question.start)
    return _decide(question.game, question.start, _Method.parse(engine, budget, shortest, no_peek))


def solve_file(
    source: Source,
    game: AnyGame = DEFAULT_GAME,
    *,
    engine: str = "auto",
    budget: float = 1.0,
    shortest: bool = False,
    jobs: int | None = None,
    layout: str | None = None,
    stock: str | None = None,
    shuffle: str | None = None,
    no_peek: bool = False,
) -> Iterator[Decision | Rejection]:
    """Decide each deal or position of a file, in order. A bad row yields a `Rejection`.

    With `shuffle`, the file holds that shuffle's game numbers. `stock` is `first` or `last`: the
    card of a board's unlabelled stock that is dealt first.
    """
    rules, layout = parse_game(game), parse_layout(layout)
    method = _Method.parse(engine, budget, shortest, no_peek)
    numbering = None if shuffle is None else parse_numbering(rules, shuffle)
    check_request(rules, method.effort)
    work, processes = partial(_decide_row, rules, bool(numbering), method), count_jobs(jobs)

    def answers() -> Iterator[Any]:
        with opened(source) as text:
            file_rows = read_rows(text, rules, layout, numbering, stock=stock)
            yield None
            yield from _in_order(work, file_rows, processes)

    stream = answers()
    next(stream)  # An unusable file is refused now, and a stream that is dropped closes its file.
    return stream


def solve_numbers(
    shuffle: str,
    numbers: str | Iterable[int],
    game: AnyGame = DEFAULT_GAME,
    *,
    engine: str = "auto",
    budget: float = 1.0,
    shortest: bool = False,
    jobs: int | None = None,
    no_peek: bool = False,
) -> Iterator[Decision]:
    """Decide numbered deals, in order. The numbers may be text, such as `1-100,32000`."""
    rules, method = parse_game(game), _Method.parse(engine, budget, shortest, no_peek)
    work = partial(_decide_number, rules, parse_numbering(rules, shuffle), method)
    check_request(rules, method.effort)
    if isinstance(numbers, str):
        texts = map(format_number, chain.from_iterable(parse_numbers(numbers)))
    else:
        texts = map(str, numbers)
    return _in_order(work, texts, count_jobs(jobs))


def _in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    with closing(each(work, items, jobs)) as batches:
        for batch in batches:
            yield from batch


def _decide(game: Game, table: Table, method: _Method) -> Decision:
    cards, shortest = deal_of(game, table), method.shortest
    if shortest and cards is None:
        raise UnsupportedError("Shortest lines are found only for a deal, not a later position.")
    outcome = (
        _play_blind(game, table)
        if method.no_peek
        else prove(game, table, method.effort, shortest=shortest)
    )
    decision = Decision(
        game.name,
        None if cards is None else format_cards(cards),
        outcome.verdict.value,
        None if outcome.line is None else format_line(outcome.line),
        outcome.engine,
        outcome.shortest if shortest else None,
        own_game=game if is_own(game.name) else None,
    )
    # `reason` is a cached property that works from an opening's cards. Where it could not, because
    # the position is a later one or memory ran out, its value is stored now.
    if cards is None and outcome.verdict is Verdict.LOSS:
        vars(decision)["reason"] = solver_for(game).explain(table, outcome)
    if outcome.is_out_of_memory:
        vars(decision)["reason"] = OUT_OF_MEMORY
    return decision


def _play_blind(game: Game, table: Table) -> Outcome:
    from dealpool.play.blind import blind_line

    line = blind_line(game, table)
    return Outcome(Verdict.UNKNOWN if line is None else Verdict.WIN, BLIND_ENGINE, line)


def _decide_row(
    default_game: Game, is_numbered: bool, method: _Method, row: Row | Rejection
) -> Decision | Rejection:
    if isinstance(row, Rejection):
        return row
    try:
        game = game_of(row, default_game)
        decision = _decide(game, table_of(row, game), method)
    except (InputError, UnsupportedError) as error:
        return Rejection(row.line, str(error))
    if is_numbered:
        return _numbered(decision, row.fields["shuffle"], row.fields["number"])
    return decision


def _decide_number(game: Game, numbering: Numbering, method: _Method, number: str) -> Decision:
    spelled = numbering.spelled(number)
    decision = _decide(game, game.lay_out(numbering.deck(spelled)), method)
    return _numbered(decision, numbering.name, spelled)


def _numbered(decision: Decision, shuffle: str, number: str) -> Decision:
    """A copy with its game number. Unlike `replace`, this keeps a `reason` that has been set."""
    vars(numbered := copy(decision)).update(shuffle=shuffle, number=number)
    return numbered
