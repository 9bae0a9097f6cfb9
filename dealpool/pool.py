"""The pool as programs see it. Each method checks its arguments and hands over to a job."""

import datetime as dt
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Self, Unpack

from dealpool.bundled import bundled
from dealpool.deals.dates import parse_date
from dealpool.deals.deal import Deal, with_tags
from dealpool.deals.filters import AnySpan, Filter, Filters, is_one_number
from dealpool.deals.labels import parse_tag
from dealpool.deals.levels import parse_difficulty
from dealpool.deals.own_games import agreed
from dealpool.deals.win_rates import USUAL_WIN_RATE
from dealpool.errors import InputError
from dealpool.families import check_request, parse_numbering
from dealpool.formats.boards.shapes import parse_layout
from dealpool.formats.notes import FileNotes
from dealpool.formats.reading import read_rows
from dealpool.formats.results import read_results, result_of
from dealpool.formats.rows import Rejection, Row
from dealpool.formats.text import Source, opened
from dealpool.games import DEFAULT_GAME, GAMES, AnyGame, Game, is_own, one_or_many, parse_game
from dealpool.games.ids import parse_id
from dealpool.games.listing import ListedGame, list_games
from dealpool.games.shuffles import UNIFORM, Shuffles
from dealpool.jobs import (
    auditing,
    fetching,
    generating,
    importing,
    learning,
    recording,
    scheduling,
    serving,
    syncing,
    tagging,
)
from dealpool.jobs.admitting import Admitter
from dealpool.jobs.batch import Settings
from dealpool.jobs.inspecting import Inspector
from dealpool.jobs.selecting import Selection
from dealpool.parallel import count_jobs, start_executor
from dealpool.play.proving import parse_effort
from dealpool.progress import Progress, silent
from dealpool.shipping import branding, exporting
from dealpool.shipping.bundling import Arrangement
from dealpool.store import copying, games, opening, rows, runs, shelves, stats
from dealpool.store.backend import Backend
from dealpool.store.location import Location, locate

OneOrMany = str | Iterable[str]


class Pool:
    """A database of deals that are proven winnable. Threads may share one.

    `db` is a SQLite file or a `postgresql://` URL; by default `DEALPOOL_DB`, else `dealpool.db`.
    With `create`, a missing pool is made when it is first used. `jobs` is everywhere the number of
    processes, by default one a core, and `budget` a multiple of the solver's usual effort.

    A `game` is a name, the `Path` of a rules file, or a record of rules. Where a call needs one,
    the default is the pool's only game, or else Scorpion. The `filters` are `difficulty`, `tag`,
    `win_rate` with its `skill`, `rating`, `elo`, `par`, `fair` and `without_tag`.
    """

    def __init__(self, db: Location | None = None, *, create: bool = False) -> None:
        self._backend = locate(db)
        self._must_create = create
        if not create:
            try:
                opening.check(self._backend)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        """Close the connections to the database."""
        self._backend.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_details: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Pool({self._backend.name!r})"

    # Games

    def games(self) -> list[ListedGame]:
        """The built-in games, and then the pool's own."""
        if self._is_not_made_yet():
            return list_games()
        with self._backend.reading() as connection:
            own = games.every(connection).values()
        return [*list_games(), *(ListedGame(game.name, game.title, []) for game in own)]

    def rules(self, game: AnyGame) -> dict[str, Any]:
        """The whole rules of a built-in game or the pool's own. Any call takes them for a name."""
        return self._game(game).record()

    # Handing deals out

    def get(self, deal_id: str) -> Deal:
        """The deal with this id, even if it is retired."""
        with self._ready().reading() as connection:
            return rows.get(connection, parse_id(deal_id))

    def fetch(
        self,
        game: AnyGame | None = None,
        *,
        after: str | None = None,
        shuffle: str | None = None,
        number: int | str | None = None,
        player: str | int | None = None,
        **filters: Unpack[Filters],
    ) -> Deal:
        """A matching deal: uniformly at random, or the one `after` an id in a fixed circle.

        A `win_rate` that is one number draws among the nearest deals. A `player` gets one that they
        have not played, by the skill that their results show, and by default at a rate of 70.
        With `shuffle` and `number`, the deal of that game number, even if it is retired.
        """
        if shuffle is None and number is None:
            return self.fetch_many(1, game, after=after, player=player, **filters)[0]
        rules = self._game(game)
        wanted = Filter.parse(rules, **filters)
        if shuffle is None or number is None:
            raise InputError("A numbered deal needs both its shuffle and its number.")
        if wanted != Filter(wanted.game) or after is not None or player is not None:
            raise InputError("A game number names one deal, so no filter can go with it.")
        numbering = parse_numbering(rules, shuffle)
        return fetching.by_number(self._ready(), rules, numbering, str(number))

    def fetch_many(
        self,
        count: int,
        game: AnyGame | None = None,
        *,
        after: str | None = None,
        ramp: bool = False,
        player: str | int | None = None,
        **filters: Unpack[Filters],
    ) -> list[Deal]:
        """Distinct deals, chosen as by `fetch`; fewer than `count` if no more match.

        With `ramp`, a campaign: deals at even steps from the easiest to the hardest.
        """
        rate = filters.get("win_rate")
        if rate is None and (player is not None or filters.get("skill") is not None):
            rate = filters["win_rate"] = USUAL_WIN_RATE
        wanted = Filter.parse(self._game(game), **filters)
        is_nearest = rate is not None and is_one_number(rate)
        if is_nearest or player is not None:
            if ramp or after is not None:
                raise InputError(
                    "Deals for a player or of the nearest win rate come in no order, so --ramp and "
                    "--after need a range, such as --win-rate 60-80, and no --player."
                )
            return serving.serve(self._ready(), wanted, is_nearest, count, player)
        if not ramp:
            start = None if after is None else parse_id(after)
            return fetching.fetch(self._ready(), wanted, count, start)
        if after is not None:
            raise InputError("A ramp has its own order, so --after cannot go with it.")
        return fetching.campaign(self._ready(), wanted, count)

    def daily(
        self,
        game: AnyGame | None = None,
        *,
        difficulty: str | None = None,
        date: dt.date | str | None = None,
        timezone: str | None = None,
    ) -> Deal:
        """The deal of a date, by default today in UTC. Only today's is fixed by asking for it."""
        wanted, day = Filter.parse(self._game(game), difficulty), parse_date(date, timezone)
        return scheduling.daily(self._ready(), wanted, day)

    def schedule(
        self,
        start: dt.date | str | None = None,
        days: int | None = None,
        game: AnyGame | None = None,
        *,
        ramp: bool = False,
        reserve: bool = True,
        no_repeats: bool = False,
        set: str | None = None,
        clear: bool = False,
        list: bool = False,
        **filters: Unpack[Filters],
    ) -> dict[dt.date, Deal]:
        """Fix the daily deals of these dates, and return them. Those already fixed stay.

        With `ramp` each week rises from Monday to Sunday. The deals are kept out of draws until
        their dates begin, unless `reserve` is false. Instead of choosing deals, `set` pins the one
        of that id, `clear` frees the dates, and `list` only reads them.
        """
        wanted = Filter.parse(self._game(game), **filters)
        manner = scheduling.Manner(ramp, reserve, no_repeats)
        pinned = None if set is None else parse_id(set)
        request = scheduling.Request(wanted, start, days, manner, pinned, clear, list)
        return scheduling.carry_out(self._ready(), request)

    # Adding deals

    def generate(
        self,
        count: int | None = None,
        game: AnyGame | None = None,
        *,
        fill: int | None = None,
        difficulty: str | None = None,
        seed: int | str | None = None,
        shuffle: str | None = None,
        grade: bool = True,
        engine: str = "auto",
        budget: float = 1.0,
        max_seconds: float | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
        rating: AnySpan | None = None,
        elo: AnySpan | None = None,
        win_rate: AnySpan | None = None,
        skill: float | str | None = None,
        fair: bool = False,
        craft: bool = False,
    ) -> generating.Generated:
        """Add `count` new winnable deals (100 by default), or top up to `fill` unretired ones.

        A seed that was used before for this level goes on where it stopped. With `craft`, each
        shuffle is changed until it is proven winnable and passes the filters.
        """
        goal = generating.Goal.parse(count, fill, max_seconds)
        if not grade and (craft or (rating, elo, win_rate) != (None, None, None)):
            raise InputError("Choosing by a grade needs grades, so --no-grade cannot go with it.")
        if difficulty is not None and not grade:
            raise InputError("Filling one level needs grades, so --no-grade cannot go with it.")
        rules, is_uniform = self._game(game), shuffle is None or shuffle.strip().lower() == UNIFORM
        if craft and not is_uniform:
            raise InputError("A crafted deal has no game number, so --shuffle cannot go with it.")
        numbering = None if is_uniform else parse_numbering(rules, str(shuffle))
        shuffles = Shuffles.parse(rules, numbering, seed)
        wanted = Filter.parse(
            rules, difficulty, None, rating, elo, fair, win_rate=win_rate, skill=skill
        )
        settings = Settings(shuffles, parse_effort(engine, budget), grade, wanted, craft)
        check_request(rules, settings.effort)
        executor = start_executor(count_jobs(jobs), scheduler, stoppable=max_seconds is not None)
        try:
            if grade and (fitted := generating.with_fit(rules, goal, executor)):
                generating.check_possible(fitted, wanted)
                settings = replace(settings, shuffles=replace(shuffles, game=fitted))
            return generating.generate(self._ready(), settings, goal, executor, progress)
        finally:
            executor.shutdown()

    def import_file(
        self,
        source: Source,
        game: AnyGame | None = None,
        *,
        as_game: AnyGame | None = None,
        grade: bool = True,
        budget: float = 1.0,
        jobs: int | None = None,
        progress: Progress = silent,
        on_rejection: Callable[[Rejection], object] | None = None,
        layout: str | None = None,
        stock: str | None = None,
        shuffle: str | None = None,
    ) -> importing.Imported:
        """Store the winnable deals of a file: a path, or a file open for reading bytes.

        `game` is for rows that name none. `as_game` proves every deal again under other rules.
        With `shuffle`, the file holds that shuffle's game numbers. `stock` is `first` or `last`:
        the card of a board's unlabelled stock that is dealt first.
        """
        other_rules = None if as_game is None else self._game(as_game)
        rules, layout = self._game(game), parse_layout(layout)
        numbering = None if shuffle is None else parse_numbering(rules, shuffle)
        admitter = Admitter(rules, other_rules, parse_effort(budget=budget), grade)
        processes = count_jobs(jobs)
        with opened(source) as text:
            file_rows = read_rows(text, rules, layout, numbering, stock=stock, needs_suits=True)
            return importing.import_rows(
                self._ready(), file_rows, admitter, processes, progress, on_rejection
            )

    def import_starter(
        self,
        *,
        as_game: AnyGame | None = None,
        budget: float = 1.0,
        jobs: int | None = None,
        progress: Progress = silent,
    ) -> importing.Imported:
        """Store the deals that ship with dealpool: some of each base game, at each level."""
        starter = bundled("data") / "starter.csv"
        return self.import_file(
            starter, as_game=as_game, budget=budget, jobs=jobs, progress=progress
        )

    # Curating

    def grade(
        self,
        ids: OneOrMany | None = None,
        *,
        game: AnyGame | None = None,
        regrade: bool = False,
        jobs: int | None = None,
        progress: Progress = silent,
    ) -> tagging.Tagged:
        """Grade deals that are ungraded or stale, or with `regrade` all. Hand-set levels stay."""
        return tagging.grade_deals(self._select(ids, game), regrade, count_jobs(jobs), progress)

    def detect(
        self,
        label: str,
        ids: OneOrMany | None = None,
        *,
        game: AnyGame | None = None,
        budget: float = 1.0,
        jobs: int | None = None,
        progress: Progress = silent,
    ) -> tagging.Tagged:
        """Work out the built-in label `early-stock`, or the field `fair` or `par`."""
        label, effort = tagging.parse_built_in(label), parse_effort(budget=budget)
        return tagging.detect(label, self._select(ids, game), effort, count_jobs(jobs), progress)

    def tag(
        self,
        ids: OneOrMany,
        *,
        add: OneOrMany = (),
        remove: OneOrMany = (),
        difficulty: str | None = None,
        clear_difficulty: bool = False,
    ) -> list[Deal]:
        """Set labels or a level by hand, on all of these deals or none. Returns the deals."""
        if difficulty is not None and clear_difficulty:
            raise InputError("A level cannot be both set and cleared.")
        level = None if difficulty is None else parse_difficulty(difficulty).value
        added = [tagging.parse_hand_set_tag(tag) for tag in _listed(add)]
        removed = [parse_tag(tag) for tag in _listed(remove)]

        def change(deal: Deal) -> Deal:
            deal = with_tags(deal, added, removed)
            return tagging.with_difficulty(level, deal) if level or clear_difficulty else deal

        return tagging.edit_by_hand(self._ready(), _parse_ids(ids), change)

    def retire(self, ids: OneOrMany, *, undo: bool = False) -> list[Deal]:
        """Stop offering these deals, on future dates too. Their ids still resolve."""
        change = partial(tagging.with_retirement, not undo)
        return tagging.edit_by_hand(self._ready(), _parse_ids(ids), change)

    # Learning from players

    def import_results(
        self,
        source: Source,
        *,
        progress: Progress = silent,
        on_rejection: Callable[[Rejection], object] | None = None,
    ) -> recording.Recorded:
        """Record the results in a CSV or JSON Lines file. Only a player's first try counts."""
        with opened(source) as text:
            return recording.record(self._ready(), read_results(text), progress, on_rejection)

    def add_result(
        self,
        deal_id: str,
        won: bool,
        *,
        player: str | int | None = None,
        time: dt.datetime | str | float | None = None,
        key: str | int | None = None,
    ) -> recording.Recorded:
        """Record one result. With no `player` and no `key`, each call counts."""
        key = secrets.token_hex() if key is None else key
        fields = {
            "id": self.get(deal_id).id,
            "won": won,
            "player": player,
            "time": time,
            "key": key,
        }
        reported = result_of(Row(1, fields), FileNotes())
        return recording.record(self._ready(), [reported], silent)

    def fit_results(self, *, relevel: bool = False) -> list[learning.Fitted]:
        """Work out `elo` from all results, game by game. `relevel` moves deals between levels."""
        return learning.fit(self._ready(), relevel)

    def skill(self, player: str | int, game: AnyGame | None = None) -> list[serving.Skill]:
        """A player's skill, by their results so far: at this game, or at each that they played."""
        name = self._wanted(game).game
        with self._ready().reading() as connection:
            return serving.skills(connection, player, name)

    # Looking after the pool

    def verify(
        self,
        ids: OneOrMany | None = None,
        *,
        game: AnyGame | None = None,
        deep: bool = False,
        repair: bool = False,
        budget: float = 1.0,
        jobs: int | None = None,
        progress: Progress = silent,
    ) -> auditing.Audit:
        """Replay stored lines and check ids; with `deep`, work out all else that is stored.

        `repair` mends the faulty deals, and retires those that cannot be mended.
        """
        inspector = Inspector(deep, repair, parse_effort(budget=budget))
        return auditing.verify(self._select(ids, game), inspector, count_jobs(jobs), progress)

    def export(
        self,
        target: exporting.Target,
        format: str = "jsonl",
        *,
        game: AnyGame | Iterable[AnyGame] | None = None,
        progress: Progress = silent,
        count: int | None = None,
        ramp: bool = False,
        levels: int | None = None,
        campaign: OneOrMany = (),
        until: dt.date | str | None = None,
        title: str | None = None,
        theme: branding.File | None = None,
        icon: branding.File | None = None,
        solutions: bool = False,
        **filters: Unpack[Filters],
    ) -> int:
        """Write `jsonl`, `csv`, `numbers` or `bundle` to a file, or `static` or `site` to a folder.

        Returns how many deals were written: at most `count`, chosen by `ramp` as in `fetch_many`.
        A bundle or site has its calendars and each `campaign` besides, and may have other `levels`.
        The daily deals of dates after `until` are left out. A site may have its own `title`, a
        CSS file as its `theme`, and a PNG or SVG file as its `icon`. A bundle may have `solutions`.
        `game` may be several.
        """
        named = [] if game is None else one_or_many(game)
        names = sorted({self._game(each).name for each in named})
        wanted = Filter.parse(None, **filters)._replace(game=names[0] if len(names) == 1 else None)
        arrangement = Arrangement.parse(levels, _listed(campaign))
        last = dt.date.max if until is None else parse_date(until)
        brand = branding.Branding.read(title, theme, icon)
        portion = exporting.Portion(wanted, count, ramp, arrangement, last, brand, names, solutions)
        return exporting.export(self._ready(), portion, target, format, progress)

    def stats(self, game: AnyGame | None = None) -> stats.Stats:
        """Deals by game, level and rating, and what became of the shuffles examined."""
        wanted = self._wanted(game)
        with self._ready().snapshot() as connection:
            return stats.gather(connection, wanted.game)

    def runs(self, game: AnyGame | None = None) -> list[runs.Run]:
        """Every run of `generate`, oldest first."""
        wanted = self._wanted(game)
        with self._ready().reading() as connection:
            return runs.history(connection, wanted.game)

    def copy(self, to: Location, *, progress: Progress = silent) -> int:
        """Copy the whole pool into a new one, even while it is written. Counts its deals."""
        return copying.copy(self._ready(), locate(to), progress)

    def sync(
        self,
        to: Location,
        *,
        mirror: bool = False,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> syncing.Synced:
        """Bring this pool's changes to another, which keeps its own unless `mirror` undoes them."""
        return syncing.sync(
            self._ready(), locate(to), mirror=mirror, dry_run=dry_run, progress=progress
        )

    def _ready(self) -> Backend:
        if self._must_create:  # Not before now, so that a call with a bad argument leaves no file.
            opening.create(self._backend)
            self._must_create = False
        return self._backend

    def _is_not_made_yet(self) -> bool:
        return self._must_create and not opening.exists(self._backend)

    def _game(self, game: AnyGame | None) -> Game:
        """A game as this pool knows it. Other rules under a name that it has are refused."""
        if game is None:
            game = self._only_game() or DEFAULT_GAME
        if isinstance(game, str) and is_own(game) and (kept := self._kept(game.strip().lower())):
            return kept
        named = parse_game(game)
        return agreed(GAMES.get(named.name) or self._kept(named.name), named, "The pool")

    def _only_game(self) -> str | None:
        if self._is_not_made_yet():
            return None
        with self._backend.reading() as connection:
            return shelves.only_game(connection)

    def _kept(self, name: str) -> Game | None:
        if not name.isprintable() or self._is_not_made_yet():
            return None
        with self._backend.reading() as connection:
            return games.find(connection, name)

    def _wanted(self, game: AnyGame | None, **filters: Unpack[Filters]) -> Filter:
        """The filter of a call for which no game means all games."""
        return Filter.parse(None if game is None else self._game(game), **filters)

    def _select(self, ids: OneOrMany | None, game: AnyGame | None) -> Selection:
        return Selection(
            self._ready(), None if ids is None else _parse_ids(ids), self._wanted(game)
        )


def upgrade(db: Location | None = None) -> tuple[str, str]:
    """Migrate a pool to the current schema, or leave it whole. Returns the old and new version."""
    backend = locate(db)
    try:
        return opening.upgrade(backend)
    finally:
        backend.engine.dispose()


def backend_of(pool: Pool) -> Backend:
    """For the service, which must know whether a request will have to wait."""
    return pool._ready()


def game_in(pool: Pool, game: AnyGame | None) -> Game:
    """For the service and the commands: a game with the fit that the pool has for it."""
    return pool._game(game)


def _listed(texts: OneOrMany) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _parse_ids(ids: OneOrMany) -> list[str]:
    return [parse_id(deal_id) for deal_id in _listed(ids)]
