"""Each feature as users call it: the table that `benchmarks.calls` times, and its inputs."""

import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

GAME = "tripeaks"
"""Suits mean nothing in it, so a few solved deals give any number of others with true lines."""

_SOLVED = 500
_DEALS_PER_PLAYER = 50
_DEALS_PER_TASK = 200
_DATE = "2090-01-01"


class Inputs(NamedTuple):
    """What the calls are given. They run in a folder that has the files of `write_inputs`."""

    size: int  # the deals in the pool, and the rows of each file
    tenth: int
    few: int  # how many deals a search is asked about
    id: str
    cards: str
    line: str  # the deal's solution
    detour: str  # a first move that leaves it
    date: str = _DATE


class Feature(NamedTuple):
    """The text of each call may name fields of `Inputs` in angle brackets."""

    name: str
    command: str | None = None
    python: str | None = None
    """An expression, in which `pool` is open and `dealpool` is imported."""
    http: str | None = None
    """A method and a path, and then any body."""
    kit: str | None = None
    """An expression, in which `text`, `bundle`, `solver` and `played` are ready."""
    writes: bool = False
    """Whether it changes the pool, and so runs once on a copy."""


def _export(form: str) -> Feature:
    return Feature(
        f"Export {form}",
        f"export --format {form} --output out-{form}",
        f"pool.export('out-{form}', '{form}')",
    )


def _draw(name: str, option: str, value: str, kit: str | None = None) -> Feature:
    flag = option.replace("_", "-")
    http = f"GET /v1/deals/random?{option}={value}"
    return Feature(name, f"fetch --{flag} {value}", f"pool.fetch({option}='{value}')", http, kit)


def _search(name: str, command: str, python: str) -> Feature:
    return Feature(
        f"{name} a few", f"{command} --jobs 1", python.replace("*", "jobs=1"), writes=True
    )


_HINT, _IDS = "POST /v1/deals/<id>/hint", "open('ids.txt').read().split()"

FEATURES = (
    Feature("Draw a deal", "fetch --solution", "pool.fetch()", "GET /v1/deals/random"),
    _draw("Draw by rating", "rating", "30-50"),
    _draw("Draw by win rate", "win_rate", "70", f"bundle.next('{GAME}')"),
    _draw("Draw for a player", "player", "p3"),
    Feature(
        "Find an id", "fetch <id>", "pool.get('<id>')", "GET /v1/deals/<id>", "bundle.find('<id>')"
    ),
    Feature(
        "Daily deal",
        "fetch --date <date>",
        "pool.daily(date='<date>')",
        "GET /v1/daily?date=<date>",
        f"bundle.daily('{GAME}', '<date>')",
    ),
    Feature("Fetch a tenth", "fetch --count <tenth> --json", "pool.fetch_many(<tenth>)"),
    Feature("Fetch a tenth, as text", "fetch --count <tenth>"),
    Feature("Ramp of 100", "fetch --ramp --count 100 --json", "pool.fetch_many(100, ramp=True)"),
    Feature(
        "List a level",
        None,
        None,
        "GET /v1/deals?difficulty=hard",
        f"bundle.deals('{GAME}', 'hard')",
    ),
    Feature("List by rating", http="GET /v1/deals?rating=40-60"),
    Feature("Open a bundle", kit="new Bundle(text)"),
    Feature("Stats", "stats", "pool.stats()", "GET /v1/stats"),
    Feature(
        "Rules",
        f"games {GAME}",
        f"pool.rules('{GAME}')",
        f"GET /v1/games/{GAME}",
        f"bundle.rules('{GAME}')",
    ),
    Feature(
        "Replay a line",
        "verify <id> --jobs 1",
        f"dealpool.replay('<cards>', '<line>', '{GAME}')",
        'POST /v1/deals/<id>/replay {"line": "<line>"}',
        f"'<line>'.split(' ').reduce((g, m) => (g.play(m), g), new Game('{GAME}', '<cards>'))",
    ),
    Feature(
        "Hint",
        "hint <id> --line <detour>",
        f"dealpool.hint('<cards>', '<detour>', '{GAME}')",
        _HINT + ' {"line": "<detour>"}',
        "solver.hint(played)",
    ),
    Feature(
        "Blind hint",
        "hint <id> --line <detour> --no-peek",
        f"dealpool.hint('<cards>', '<detour>', '{GAME}', no_peek=True)",
        _HINT + ' {"line": "<detour>", "no_peek": true}',
        "solver.hint(played, { noPeek: true })",
    ),
    Feature(
        "Solve a few",
        f"solve few.txt --game {GAME} --jobs 1",
        f"list(dealpool.solve_file('few.txt', '{GAME}', jobs=1))",
        kit="Promise.all(few.map((cards) => solver.solve(cards)))",
    ),
    _search(
        "Census of",
        f"census --game {GAME} --deals <few> --seed 1",
        f"dealpool.census(<few>, '{GAME}', seed=1, *)",
    ),
    _search("Generate", "generate --count <few> --seed 1", "pool.generate(<few>, seed=1, *)"),
    _search(
        "Craft",
        "generate --count <few> --seed 1 --craft --win-rate 40-60",
        "pool.generate(<few>, seed=1, craft=True, win_rate='40-60', *)",
    ),
    _search(
        "Regrade", "tag --ids few-ids.txt --regrade", f"pool.grade({_IDS}[:<few>], regrade=True, *)"
    ),
    _search(
        "Par of", "tag --ids few-ids.txt --detect par", f"pool.detect('par', {_IDS}[:<few>], *)"
    ),
    _search(
        "Fairness of",
        "tag --ids few-ids.txt --detect fair",
        f"pool.detect('fair', {_IDS}[:<few>], *)",
    ),
    Feature(
        "Label one",
        "tag <id> --add x",
        "pool.tag('<id>', add='x')",
        "PUT /v1/deals/<id>/tags/x",
        writes=True,
    ),
    Feature("Label all", "tag --ids ids.txt --add x", f"pool.tag({_IDS}, add='x')", writes=True),
    Feature("Retire one", "retire <id>", "pool.retire('<id>')", writes=True),
    Feature(
        "Schedule a tenth",
        "schedule --from 2100-01-01 --days <tenth>",
        "pool.schedule('2100-01-01', <tenth>)",
        writes=True,
    ),
    Feature(
        "Add a result",
        None,
        "pool.add_result('<id>', True)",
        'POST /v1/deals/<id>/results {"won": true}',
        "nextSkill(1500, 1400, true)",
        writes=True,
    ),
    Feature(
        "Import results",
        "results import results.csv",
        "pool.import_results('results.csv')",
        writes=True,
    ),
    Feature("Fit results", "results fit", "pool.fit_results()", writes=True),
    Feature("A player's skill", "results skill p3", "pool.skill('p3')"),
    Feature("Verify", "verify --jobs 1", "pool.verify(jobs=1)"),
    *map(_export, ("jsonl", "csv", "bundle", "static", "site")),
    Feature(
        "Import",
        "import deals.jsonl --db new.db --jobs 1",
        "dealpool.Pool('new.db', create=True).import_file('deals.jsonl', jobs=1)",
        writes=True,
    ),
    Feature("Copy", "db copy --to new.db", "pool.copy('new.db')", writes=True),
    Feature("Sync to a new pool", "db sync --to new.db", "pool.sync('new.db')", writes=True),
    Feature("Sync with no change", "db sync --to pool.db", "pool.sync('pool.db')", writes=True),
    Feature(
        "Write the kit", f"kit --game {GAME} --output out-kit", f"dealpool.kit('out-kit', '{GAME}')"
    ),
)


def write_inputs(folder: Path, size: int) -> Inputs:
    """Write a pool with a year of dates and a result a deal, and the files that calls read."""
    import dealpool
    from dealpool.pool import backend_of
    from dealpool.store import writing

    dice = random.Random(0)
    with dealpool.Pool(folder / "solved.db", create=True) as source:
        source.generate(_SOLVED, GAME, seed="calls", jobs=1)
        solved = source.fetch_many(_SOLVED, after="0" * 13)
    deals = [_in_other_suits(solved[index % _SOLVED], dice.shuffle) for index in range(size)]
    few = deals[: max(1, size // _DEALS_PER_TASK)]

    def results(name: str) -> str:
        rows = (
            f"{deal.id},{dice.random() < 0.5},{name}{dice.randrange(size // _DEALS_PER_PLAYER)}"
            for deal in deals
        )
        return "\n".join(["id,won,player", *rows])

    files = {
        "ids.txt": "\n".join(deal.id for deal in deals),
        "few-ids.txt": "\n".join(deal.id for deal in few),
        "few.txt": "\n".join(deal.cards for deal in few),
        "earlier.csv": results("p"),
        "results.csv": results("q"),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    with dealpool.Pool(folder / "pool.db", create=True) as pool:
        with backend_of(pool).writing() as connection:
            writing.add(connection, sorted(deals, key=lambda deal: deal.id))
        pool.export(folder / "deals.jsonl")
        pool.import_results(folder / "earlier.csv")
        pool.schedule(_DATE, 365)
        pool.export(folder / "bundle.json", "bundle")
    dealpool.kit(folder / "kit", GAME)
    deal = deals[0]
    moves = dealpool.replay(deal.cards, "", GAME).legal_moves
    detour = next(move for move in moves if move != deal.solution.split()[0])
    return Inputs(size, size // 10, len(few), deal.id, deal.cards, deal.solution, detour)


def _in_other_suits(deal, shuffle: Callable[[list[str]], None]):
    from dealpool.games.ids import deal_id

    renamed = {}
    for rank in "A23456789TJQK":
        shuffle(suits := [*"CDHS"])
        renamed |= {rank + old: rank + new for old, new in zip("CDHS", suits, strict=True)}

    def rewritten(text: str) -> str:
        return " ".join(renamed.get(word[:2], word[:2]) + word[2:] for word in text.split())

    cards = rewritten(deal.cards)
    return replace(deal, id=deal_id(GAME, cards), cards=cards, solution=rewritten(deal.solution))
