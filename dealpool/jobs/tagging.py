"""Grading and labelling stored deals."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from dealpool.deals.deal import Deal, dealt, with_par, with_tags
from dealpool.deals.labels import parse_tag
from dealpool.deals.levels import Grade
from dealpool.errors import InputError, PoolError, quote
from dealpool.families import every_label, fitted
from dealpool.games import GAMES, Game, is_own
from dealpool.jobs.fairness import FAIR, judge, with_fairness
from dealpool.jobs.grades import grade, graded, grader_version, is_unchanged, with_grade
from dealpool.jobs.selecting import Selection
from dealpool.parallel.batches import each
from dealpool.play.blind import fair_version
from dealpool.play.proving import earns_label, par_line
from dealpool.progress import Progress
from dealpool.search.outcome import Effort
from dealpool.store import games, rows, writing
from dealpool.store.backend import Backend

Finding = TypeVar("Finding")

PAR = "par"


@dataclass(frozen=True)
class Tagged:
    """What grading, or looking for a built-in label, did."""

    examined: int
    changed: int
    skipped: int
    """Deals left as they were: damaged, or undecided within the budget."""


def grade_deals(selection: Selection, regrade: bool, jobs: int, progress: Progress) -> Tagged:
    """Grade deals with no current grade, or all with `regrade`, and redo any outdated `fair`."""
    known = _games_of(selection.backend)
    if not regrade:
        stale = rows.graded_before({game.name: grader_version(game) for game in known})
        selection = selection.where(stale | _fair_is_outdated(known))
    for game in known:
        if is_own(game.name):
            _fit_if_needed(selection, game)
    return _work_through(selection, partial(_reassess, regrade), _reassessed, jobs, progress)


def detect(
    label: str, selection: Selection, effort: Effort, jobs: int, progress: Progress
) -> Tagged:
    """Work out a built-in label for each deal; or, if `label` is `FAIR` or `PAR`, that field."""
    if label == FAIR:
        unjudged = selection.where(
            rows.NOT_JUDGED | _fair_is_outdated(_games_of(selection.backend))
        )
        return _work_through(unjudged, judge, with_fairness, jobs, progress)
    if label == PAR:
        with selection.backend.writing() as connection:
            writing.check_can_store_par(connection)
        return _work_through(selection, partial(par_line, effort), with_par, jobs, progress)

    def labelled(deal: Deal, is_earned: bool) -> Deal:
        return with_tags(deal, [label]) if is_earned else with_tags(deal, [], [label])

    return _work_through(selection, partial(earns_label, label, effort), labelled, jobs, progress)


def parse_built_in(text: str) -> str:
    if (label := text.strip().lower()) not in (*every_label(), FAIR, PAR):
        choices = " or ".join((*every_label(), FAIR, PAR))
        raise InputError(f"There is no built-in label {quote(text)}; choose {choices}.")
    return label


def parse_hand_set_tag(text: str) -> str:
    if (tag := parse_tag(text)).lower() in every_label():
        raise InputError(f"{tag.lower()} is only set by proof; run dealpool tag --detect {tag}.")
    return tag


def edit_by_hand(
    backend: Backend, ids: Sequence[str], change: Callable[[Deal], Deal]
) -> list[Deal]:
    """Change every one of these deals, or none. Returns them as they now are."""
    with backend.writing() as connection:
        writing.edit(connection, sorted(ids), change)  # in the order of the indexes
        return rows.get_all(connection, ids)


def with_difficulty(difficulty: str | None, deal: Deal) -> Deal:
    """Set a level by hand, or with None go back to the simulated players' level."""
    if difficulty is not None:
        return replace(
            deal, difficulty=difficulty, difficulty_by_hand=True, difficulty_by_results=False
        )
    if not (deal.difficulty_by_hand or deal.difficulty_by_results):
        return deal
    cleared = replace(deal, difficulty=None, difficulty_by_hand=False, difficulty_by_results=False)
    return cleared if deal.rating is None else graded(cleared)


def with_retirement(retired: bool, deal: Deal) -> Deal:
    if not retired and deal.fault is not None:
        raise InputError(f"Deal {deal.id} was set aside as faulty, so it cannot be offered again.")
    return replace(deal, retired=retired)


def _games_of(backend: Backend) -> list[Game]:
    """The built-in games and the pool's own."""
    with backend.reading() as connection:
        return [*GAMES.values(), *games.every(connection).values()]


def _fit_if_needed(selection: Selection, game: Game) -> None:
    """If any of its deals is to be graded, fit the game here, so that no worker has to."""
    total, _ = selection.where(rows.is_of(game.name)).open()
    if total and (new := fitted(game)) != game:
        with selection.backend.writing() as connection:
            games.save_fit(connection, new)


def _fair_is_outdated(known: Sequence[Game]) -> rows.Condition:
    return rows.judged_before({game.name: fair_version(game) for game in known})


def _reassess(regrade: bool, deal: Deal) -> tuple[Grade | None, bool | None]:
    """The deal's new grade and new `fair`; None for either if the stored one is current."""
    game, cards = dealt(deal)
    is_graded = None not in (deal.rating, deal.difficulty, deal.simulated_elo, deal.grader_version)
    keeps_grade = is_graded and not regrade and (deal.grader_version or 0) >= grader_version(game)
    keeps_fair = deal.fair_version is None or deal.fair_version >= fair_version(game)
    return None if keeps_grade else grade(game, cards), None if keeps_fair else judge(deal)


def _reassessed(deal: Deal, finding: tuple[Grade | None, bool | None]) -> Deal:
    new_grade, fair = finding
    deal = deal if new_grade is None else with_grade(deal, new_grade)
    return deal if fair is None else with_fairness(deal, fair)


def _examine(find: Callable[[Deal], Finding | None], deal: Deal) -> tuple[str, Finding | None]:
    try:
        return deal.id, find(deal)
    except PoolError:  # One damaged deal must not hold up the rest.
        return deal.id, None


def _work_through(
    selection: Selection,
    find: Callable[[Deal], Finding | None],
    apply: Callable[[Deal, Finding], Deal],
    jobs: int,
    progress: Progress,
) -> Tagged:
    """Run `find` on each deal in workers, and store `apply(deal, finding)`. None skips a deal."""
    total, deals = selection.open()
    counts: Counter[str] = Counter()
    with closing(each(partial(_examine, find), deals, jobs)) as batches:
        for batch in batches:
            found = {deal_id: finding for deal_id, finding in batch if finding is not None}
            changed = _apply(selection.backend, found, apply)
            counts.update(examined=len(batch), changed=changed, skipped=len(batch) - len(found))
            progress(counts["examined"], total)
    return Tagged(counts["examined"], counts["changed"], counts["skipped"])


def _apply(
    backend: Backend, found: dict[str, Finding], apply: Callable[[Deal, Finding], Deal]
) -> int:
    """Store `apply(deal, finding)` for each id in `found`. Returns how many deals changed."""
    changed = set()

    def change(deal: Deal) -> Deal:
        if not is_unchanged(deal, after := apply(deal, found[deal.id])):
            changed.add(deal.id)
        return after

    with backend.writing() as connection:
        writing.edit(connection, found, change)
    return len(changed)
