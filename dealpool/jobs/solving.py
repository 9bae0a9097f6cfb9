"""Verdicts on deals that are in no pool."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any, TypeVar

from dealpool.errors import InputError, UnsupportedError
from dealpool.families import check_request, parse_numbering, solver_for
from dealpool.formats.board_text import parse_layout
from dealpool.formats.fields import game_of, table_of
from dealpool.formats.fitting import check_all_seen, deal_of
from dealpool.formats.reading import read_rows
from dealpool.formats.rows import Rejection, Row
from dealpool.formats.text import Source, opened
from dealpool.games import DEFAULT_GAME, Game, parse_game
from dealpool.games.cards import format_cards
from dealpool.games.moves import format_line
from dealpool.games.shuffles import Numbering, format_number, parse_numbers
from dealpool.games.table import Table
from dealpool.jobs.asking import AnyPosition, ask
from dealpool.jobs.proving import parse_effort, prove
from dealpool.parallel import count_jobs
from dealpool.parallel.batches import each
from dealpool.search.outcome import Effort, Outcome, Verdict

Item = TypeVar("Item")
Result = TypeVar("Result")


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

    @cached_property
    def reason(self) -> str | None:
        """For a loss, one sentence on why. Worked out when it is first read."""
        if self.verdict != Verdict.LOSS or self.cards is None:
            return None
        game = parse_game(self.game)
        table = game.lay_out(game.parse_deal(self.cards))
        return solver_for(game).explain(table, Outcome(Verdict.LOSS, self.engine))

    def record(self) -> dict[str, Any]:
        """The verdict as `solve --json` prints it."""
        always = ("game", "cards", "verdict", "solution", "reason", "engine")
        if_set = (
            name for name in ("shortest", "shuffle", "number") if vars(self)[name] is not None
        )
        return {name: getattr(self, name) for name in (*always, *if_set)}


def solve(
    cards: str | None,
    game: str = DEFAULT_GAME,
    *,
    engine: str = "auto",
    budget: float = 1.0,
    shortest: bool = False,
    position: AnyPosition | None = None,
    layout: str | None = None,
) -> Decision:
    """Decide one deal, given as its cards in dealing order, or a `position` as `hint` takes it."""
    question = ask(cards, "", game, position, layout)
    check_all_seen(question.start)
    return _decide(question.game, question.start, parse_effort(engine, budget), shortest)


def solve_file(
    source: Source,
    game: str = DEFAULT_GAME,
    *,
    engine: str = "auto",
    budget: float = 1.0,
    shortest: bool = False,
    jobs: int | None = None,
    layout: str | None = None,
    shuffle: str | None = None,
) -> Iterator[Decision | Rejection]:
    """Decide each deal or position of a file, in order. A bad row yields a `Rejection`.

    With `shuffle`, the file holds that shuffle's game numbers.
    """
    rules, effort, layout = parse_game(game), parse_effort(engine, budget), parse_layout(layout)
    numbering = None if shuffle is None else parse_numbering(rules, shuffle)
    check_request(rules, effort, shortest=shortest)
    work, processes = (
        partial(_decide_row, rules, bool(numbering), effort, shortest),
        count_jobs(jobs),
    )

    def answers() -> Iterator[Any]:
        with opened(source) as text:
            file_rows = read_rows(text, rules, layout, numbering)
            yield None
            yield from _in_order(work, file_rows, processes)

    stream = answers()
    next(stream)  # An unusable file is refused now, and a stream that is dropped closes its file.
    return stream


def solve_numbers(
    shuffle: str,
    numbers: str | Iterable[int],
    game: str = DEFAULT_GAME,
    *,
    engine: str = "auto",
    budget: float = 1.0,
    shortest: bool = False,
    jobs: int | None = None,
) -> Iterator[Decision]:
    """Decide numbered deals, in order. The numbers may be text, such as `1-100,32000`."""
    rules, effort = parse_game(game), parse_effort(engine, budget)
    work = partial(_decide_number, rules, parse_numbering(rules, shuffle), effort, shortest)
    check_request(rules, effort, shortest=shortest)
    if isinstance(numbers, str):
        texts = map(format_number, chain.from_iterable(parse_numbers(numbers)))
    else:
        texts = map(str, numbers)
    return _in_order(work, texts, count_jobs(jobs))


def _in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    with closing(each(work, items, jobs)) as batches:
        for batch in batches:
            yield from batch


def _decide(game: Game, table: Table, effort: Effort, shortest: bool) -> Decision:
    cards = deal_of(game, table)
    if shortest and cards is None:
        raise UnsupportedError("Shortest lines are found only for a deal, not a later position.")
    outcome = prove(game, table, effort, shortest=shortest)
    decision = Decision(
        game.name,
        None if cards is None else format_cards(cards),
        outcome.verdict.value,
        None if outcome.line is None else format_line(outcome.line),
        outcome.engine,
        outcome.shortest if shortest else None,
    )
    if cards is None and outcome.verdict is Verdict.LOSS:  # It could not be worked out later.
        vars(decision)["reason"] = solver_for(game).explain(table, outcome)
    return decision


def _decide_row(
    default_game: Game, is_numbered: bool, effort: Effort, shortest: bool, row: Row | Rejection
) -> Decision | Rejection:
    if isinstance(row, Rejection):
        return row
    try:
        game = game_of(row, default_game)
        decision = _decide(game, table_of(row, game), effort, shortest)
    except (InputError, UnsupportedError) as error:
        return Rejection(row.line, str(error))
    if is_numbered:
        return replace(decision, shuffle=row.fields["shuffle"], number=row.fields["number"])
    return decision


def _decide_number(
    game: Game, numbering: Numbering, effort: Effort, shortest: bool, number: str
) -> Decision:
    spelled = numbering.spelled(number)
    decision = _decide(game, game.lay_out(numbering.deck(spelled)), effort, shortest)
    return replace(decision, shuffle=numbering.name, number=spelled)
