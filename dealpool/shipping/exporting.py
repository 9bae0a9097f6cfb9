"""Exporting a snapshot of a pool."""

import datetime as dt
import json
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from dealpool.deals import dates
from dealpool.deals.deal import Deal
from dealpool.deals.filters import Filter
from dealpool.errors import InputError, NotFoundError, PoolError, quote
from dealpool.families import family_of
from dealpool.formats.atomic import atomic_file, atomic_folder
from dealpool.formats.bundle import CALENDAR, LEVEL, DealList, bundle_text
from dealpool.formats.writing import export_row, write_csv, write_lines
from dealpool.games import GAMES, Game, parse_game
from dealpool.jobs.fetching import check_count, nothing_matches
from dealpool.progress import Progress
from dealpool.shipping import bundling, site, static
from dealpool.shipping.branding import Branding
from dealpool.shipping.bundling import Arrangement
from dealpool.store import Connection, dailies, drawing, files, games, rows
from dealpool.store.backend import Backend

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Target = str | os.PathLike[str] | IO[str]
"""A path, or a file that is open for writing text."""

FORMATS = ("jsonl", "csv", "numbers", "static", "bundle", "site")
_FOLDERS = {"static": "A static export", "site": "A site"}  # formats, as messages name them


class Portion(NamedTuple):
    """Which deals an export takes."""

    wanted: Filter
    most: int | None = None  # how many deals at most
    ramp: bool = False  # whether to pick them at even steps from the easiest to the hardest
    arrangement: Arrangement = Arrangement()
    until: dt.date = dt.date.max  # the last date whose daily deals it may hold
    brand: Branding = Branding()  # of a site
    games: Sequence[str] = ()  # or else all. `wanted` names the game too, if it is one.
    solutions: bool = False  # whether a bundle has them

    @property
    def of_its_games(self) -> list[rows.Condition]:
        return [rows.is_of_any(self.games)] if self.games else []


def export(
    backend: Backend, portion: Portion, target: Target, form: str, progress: Progress
) -> int:
    """Write the deals to `target` in `form`, one of `FORMATS`. Returns how many there were."""
    form = form.strip().lower()
    _check_options(portion, form)
    _check_has_each_game(backend, portion.games)
    if not isinstance(target, str | os.PathLike):
        if form in _FOLDERS:
            raise InputError(f"{_FOLDERS[form]} is a folder; name one with --output.")
        with backend.snapshot() as connection:
            return _writer(connection, portion, form, progress)(target)
    path = Path(target)
    try:
        if files.would_destroy_a_pool(backend, path):
            raise InputError(f"{path} is a database, which would be lost; export to another file.")
        if form not in _FOLDERS and os.fspath(target).endswith(("/", os.sep)):
            raise InputError(f"{target} names a folder, but this export is a file.")
        if form == "site":
            return _export_site(backend, portion, path, progress)
        # The new export takes the old one's place only once the snapshot has ended well.
        with ExitStack() as unfinished, backend.snapshot() as connection:
            if form == "static":
                static.check_replaceable(path)
                deals = _for_play(connection, portion, progress)
                folder = unfinished.enter_context(atomic_folder(path))
                return _write_static(folder, connection, portion, deals)
            write = _writer(connection, portion, form, progress)
            return write(unfinished.enter_context(atomic_file(path)))
    except BrokenPipeError:  # The reader closed the pipe, as `head` does. That is no bad input.
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be written: {str(error.strerror).lower()}.") from None


def _check_options(portion: Portion, form: str) -> None:
    if portion.most is not None:
        check_count(portion.most)
    if form not in FORMATS:
        raise InputError(f"There is no format {quote(form)}; choose from {', '.join(FORMATS)}.")
    if any(portion.arrangement) and form not in ("bundle", "site"):
        raise InputError("--levels and --campaign are only for --format bundle or site.")
    if any(portion.brand) and form != "site":
        raise InputError("--title, --theme and --icon are only for --format site.")
    if portion.solutions and form != "bundle":
        raise InputError("--solutions is only for --format bundle.")


def _check_has_each_game(backend: Backend, names: Sequence[str]) -> None:
    """Among several games, one with no deals would be left out unnoticed."""
    for name in names if len(names) > 1 else ():
        with backend.reading() as connection:
            if not rows.count(connection, [rows.is_of(name)]):
                raise NotFoundError(f"The pool has no {name} deal to export.")


def _calendar(connection: Connection, portion: Portion) -> list[bundling.Daily]:
    days = dailies.calendar(connection, portion.wanted, portion.until)
    return [day for day in days if not portion.games or day[-1].game in portion.games]


def _write_static(
    folder: Path, connection: Connection, portion: Portion, deals: Iterable[Deal]
) -> int:
    calendar = _calendar(connection, portion)
    secret = {deal.id for _, deal in _future_dailies(connection, portion)}
    count = static.write_static(folder, deals, calendar, secret)
    _note_public(date for _, date, _ in calendar)
    return count


def _future_dailies(connection: Connection, portion: Portion) -> list[tuple[dt.date, Deal]]:
    """The dates after today, with their deals, in the calendars of every level."""
    today, calendar = dates.now().date(), dailies.calendar(connection, Filter(portion.wanted.game))
    return [(date, deal) for _, date, deal in calendar if date > today]


def _note_public(days: Iterable[dt.date]) -> None:
    """Say how many of these dates, whose deals an export holds, are still to come."""
    today = dates.now().date()
    if future := {day for day in days if day > today}:
        log.warning(
            "This export makes public the deals of %s future date%s, up to %s; "
            "--until leaves later ones out.",
            f"{len(future):,}",
            "s" * (len(future) > 1),
            max(future),
        )


def _noting_public(
    items: Iterable[Item], name: Callable[[Item], str], future: Sequence[tuple[dt.date, str | None]]
) -> Iterator[Item]:
    """Yield the items, and then say how many of the dates in `future` have one of their names."""
    dated, seen = {its_name for _, its_name in future}, set()
    for item in items:
        if name(item) in dated:
            seen.add(name(item))
        yield item
    _note_public(date for date, its_name in future if its_name in seen)


def _export_site(backend: Backend, portion: Portion, path: Path, progress: Progress) -> int:
    site.check_replaceable(path)
    with backend.snapshot() as connection:
        lists = _bundled(connection, portion, progress)
        its_games = _games_of(connection, lists)
        levels = _levels_apart(connection, lists)
    with atomic_folder(path) as folder:
        site.write_site(folder, bundle_text(lists, its_games), levels, its_games, portion.brand)
    return _summed_up(lists)


def _levels_apart(connection: Connection, lists: list[DealList]) -> dict[str, str]:
    """The level of each graded deal in a calendar or a campaign, by its id."""
    ids = {row[0] for each in lists if each.kind != LEVEL for row in each.rows}
    deals = sorted(rows.find(connection, ids).items())
    return {deal_id: str(deal.difficulty) for deal_id, deal in deals if deal.difficulty}


def _games_of(connection: Connection, lists: list[DealList]) -> list[Game]:
    own = games.every(connection)
    return [own.get(name) or parse_game(name) for name in sorted({each.game for each in lists})]


def _summed_up(lists: list[DealList]) -> int:
    """Say what a bundle makes public, and count its deals."""
    calendars = (each.rows for each in lists if each.kind == CALENDAR)
    _note_public(dt.date.fromisoformat(row[-1]) for days in calendars for row in days)
    return bundling.count_deals(lists)


def _bundled(connection: Connection, portion: Portion, progress: Progress) -> list[DealList]:
    """The lists of a bundle. No clock is read, so the same pool always gives the same ones."""
    wanted, arrangement = portion.wanted, portion.arrangement
    others = [
        *bundling.campaigns(connection, wanted.game, portion.of_its_games, arrangement.campaigns),
        *bundling.calendars(_calendar(connection, portion)),
    ]
    conditions = [rows.NOT_RETIRED, *bundling.in_no_other_list(arrangement)]
    try:
        deals = _deals(connection, portion, conditions, progress)
    except NotFoundError:
        if not others:
            raise
        log.warning("No %s is left for the levels, so the bundle has none.", wanted)
        return others
    if lists := [*bundling.levels(deals, arrangement.levels), *others]:
        return lists
    raise nothing_matches(connection, wanted, needs_grades=True)


def _write_bundle(lists: list[DealList], its_games: list[Game], file: IO[str]) -> int:
    file.write(bundle_text(lists, its_games))
    return _summed_up(lists)


def _writer(
    connection: Connection, portion: Portion, form: str, progress: Progress
) -> Callable[[IO[str]], int]:
    """A function that writes the export to a file, and returns the number of deals.

    The deals are looked for now, so that an empty export is refused before any file is opened.
    """
    if form == "bundle":
        lists = _bundled(connection, portion, progress)
        if portion.solutions:
            lists += list(bundling.solutions(connection, lists))
        return partial(_write_bundle, lists, _games_of(connection, lists))
    future = _future_dailies(connection, portion)
    if form == "numbers":
        numbered = [(date, deal.number) for date, deal in future]
        numbers = _noting_public(_game_numbers(connection, portion), str, numbered)
        return lambda file: write_lines(file, numbers)
    deals = _deals(connection, portion, [], progress)
    dated = [(date, deal.id) for date, deal in future]
    records = map(export_row, _noting_public(deals, attrgetter("id"), dated))
    if form == "csv":
        return lambda file: write_csv(file, records)
    return lambda file: write_lines(file, map(json.dumps, records))


def _matching(portion: Portion) -> list[rows.Condition]:
    is_cut_off = portion.until < dt.date.max
    in_time = [dailies.on_no_date_after(portion.until)] if is_cut_off else []
    return [*rows.matching(portion.wanted), *portion.of_its_games, *in_time]


def _deals(
    connection: Connection, portion: Portion, others: list[rows.Condition], progress: Progress
) -> Iterator[Deal]:
    """The portion's deals that also meet the conditions `others`. With none, it raises at once."""
    wanted, count, ramp, *_ = portion
    conditions = [*_matching(portion), *others]
    if count:  # A sample is for showing, unlike a whole export, which is for keeping.
        conditions.append(drawing.is_free())
    if set_aside := rows.count(connection, [*conditions, rows.SET_ASIDE]):
        log.warning("Faulty deals that an audit set aside are left out: %d.", set_aside)
    conditions.append(rows.NOT_SET_ASIDE)
    if ramp:
        return iter(_ramp(connection, portion, conditions))
    total = min(rows.count(connection, conditions), count or sys.maxsize)
    if not total:
        raise NotFoundError(f"The pool has no {wanted} to export.")

    def reported() -> Iterator[list[Deal]]:
        done = 0
        for page in rows.pages(islice(rows.scan(connection, conditions), count and total)):
            yield page
            progress(done := done + len(page), total)
        if done != total:
            raise PoolError(
                f"The pool is damaged, since it counts {total:,} deals but lists {done:,}; "
                "restore it from a backup."
            )

    return chain.from_iterable(reported())


def _for_play(connection: Connection, portion: Portion, progress: Progress) -> Iterator[Deal]:
    """The unretired deals that no future date has. Having none is fine beside a calendar."""
    unspoiled = dailies.on_no_date_after(dates.now().date())
    try:
        return _deals(connection, portion, [rows.NOT_RETIRED, unspoiled], progress)
    except NotFoundError:
        if not _calendar(connection, portion):
            raise
        log.warning("No %s is left for random play, so only dated deals go out.", portion.wanted)
        return iter(())


def _ramp(connection: Connection, portion: Portion, conditions: list[rows.Condition]) -> list[Deal]:
    offered = [*conditions, rows.NOT_RETIRED, drawing.is_free()]
    if deals := rows.ramp(connection, offered, portion.most or sys.maxsize):
        return deals
    raise nothing_matches(connection, portion.wanted, needs_grades=True)


def _game_numbers(connection: Connection, portion: Portion) -> Iterator[str]:
    wanted, count, ramp, *_ = portion
    games = rows.numbered_games(connection, wanted)
    if len(portion.games) > 1:
        games = [*portion.games]
    if not games:
        raise NotFoundError(f"The pool has no numbered {wanted}{_how_to_number(wanted)}.")
    if len(games) > 1:  # A number is only proven for its own game.
        raise InputError(
            f"A list of numbers is for one game; choose {' or '.join(games)} with --game."
        )
    if ramp:
        numbered = _ramp(connection, portion, [*_matching(portion), *rows.IS_NUMBERED])
        return (str(deal.number) for deal in numbered)
    conditions = [*_matching(portion), *rows.IS_NUMBERED, drawing.is_free()]
    if not rows.count(connection, conditions):
        raise nothing_matches(connection, wanted)
    return islice(rows.numbers(connection, conditions), count and min(count, sys.maxsize))


def _how_to_number(wanted: Filter) -> str:
    """The end of a message: a command that adds numbered deals, unless the game has no numbers."""
    if wanted.game is None:
        return "; add some with dealpool generate --shuffle pysolfc"
    game = GAMES.get(wanted.game)
    if not (game and (shuffles := family_of(game).shuffles(game))):
        return ", since that game has no game numbers"
    return f"; add some with {wanted.command('generate')} --shuffle {shuffles[0].name}"
