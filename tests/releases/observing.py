"""What the user docs show of dealpool, written down as a program sees it.

Each function in `VIEWS` observes one part of that surface. `python -m tests.releases.observing`
records them all for the installed release, with a pool, in a new folder beside this file. It
deletes the previous release's recording, and keeps its pool. What the docs do not show is free to
change, so it is not recorded.
"""

import dataclasses
import datetime as dt
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Unpack
from unittest import mock

from fastapi.testclient import TestClient

import dealpool
from dealpool.deals import dates
from dealpool.deals.filters import Filter, Filters
from tests.releases import storing

HERE = Path(__file__).parent
FIRST = HERE / "schema-0001-format-1"
ID = "06me4fw3r04pz"
DEAL = json.loads((FIRST / "contents.json").read_text())["deals"][0]
STUDIO = HERE / "release-1.0.0+2e347fc" / "stored"
"""The first recorded pool with results, fair deals and a reserved calendar."""

# Only the types of these are promised: clocks, wording, and whichever winning line was found.
FREE = {"seconds", "started", "versions", "version", "message", "reason", "problem", "rule"}
FREE |= {"solution", "moves", "move", "engine", "days_left", "chance", "why"}
IN_ANY_ORDER = {"legal_moves", "legalMoves"}


def missing(recorded, seen, where=""):
    """Each place where `seen` lacks or contradicts something in `recorded`."""
    if isinstance(recorded, dict) and isinstance(seen, dict):
        for key, value in recorded.items():
            if key in seen:
                yield from missing(value, seen[key], f"{where}/{key}")
            else:
                yield f"{where}/{key} is gone"
    elif isinstance(recorded, list) and isinstance(seen, list) and len(recorded) == len(seen):
        for index, pair in enumerate(zip(recorded, seen, strict=True)):
            yield from missing(*pair, f"{where}/{index}")
    elif where.endswith("/required"):  # What was required may become optional.
        yield from (f"{where} gains {name}" for name in {*seen.split()} - {*recorded.split()})
    elif recorded != seen:
        yield f"{where} was {recorded!r}, and is {seen!r}"


def version_of(name):
    """(1, 0, 0) for the version "1.0.0", and for the folder "release-1.0.0"."""
    return tuple(map(int, re.search(r"(\d+)\.(\d+)\.(\d+)", name).groups()))


def last_release():
    """The folder of the one release whose surface is recorded."""
    (recording,) = HERE.glob("release-*/python.json")
    return recording.parent


def unannounced(release, recorded, version, seen):
    """Each addition to the last release's surface, unless the version is already ahead of it."""
    return [] if version_of(version) > version_of(release) else list(missing(seen, recorded))


def _as_set(names):
    return dict.fromkeys(sorted(names), True)


def _promised(value, free=FREE, name=None):
    if name in free:
        return type(value).__name__
    if isinstance(value, dict):
        return {key: _promised(item, free, key) for key, item in value.items()}
    if name in IN_ANY_ORDER and isinstance(value, list):
        return sorted(value)
    return [_promised(item, free) for item in value] if isinstance(value, list) else value


# Python


def _parameters_of(function):
    """Its parameters, with each keyword that `**filters` hands on to `Filter.parse`."""
    for parameter in inspect.signature(function).parameters.values():
        if parameter.annotation == Unpack[Filters]:
            taken = inspect.signature(Filter.parse).parameters
            keywords = (taken[name] for name in Filters.__annotations__)
            yield from (each.replace(kind=parameter.KEYWORD_ONLY) for each in keywords)
        else:
            yield parameter


def _signature(function):
    parameters = {}
    for place, parameter in enumerate(_parameters_of(function)):
        default = "a function" if callable(parameter.default) else repr(parameter.default)
        entry = {} if parameter.default is parameter.empty else {"default": default}
        if parameter.kind is not parameter.KEYWORD_ONLY:
            entry["place"] = place
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            entry["by name"] = True
        parameters[parameter.name] = entry
    required = [name for name, entry in parameters.items() if "default" not in entry]
    return {"parameters": parameters, "required": " ".join(required)}


def _documented_names():
    """The words in backticks on the pages of the Python API and of the records that it returns."""
    pages = (HERE.parents[1] / "docs" / name for name in ("python.md", "commands.md", "http.md"))
    text = " ".join(page.read_text(encoding="utf-8") for page in pages)
    return {*re.findall(r"`(\w+)(?:\(\))?`", text), "__enter__", "__exit__"}


def _class(kind):
    """A class's documented members. A field may become a property. Only `Pool` is made by users."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    members = {}
    for name in sorted({*dir(kind), *(field.name for field in fields)} & _documented_names()):
        member = getattr(kind, name, None)
        is_method = inspect.isfunction(member) and not name.startswith("_")
        members[name] = _signature(member) if is_method else {}
    bases = _as_set({base.__name__ for base in kind.__mro__[1:]} & {*dealpool.__all__})
    call = {"call": _signature(kind)} if kind is dealpool.Pool else {}
    return {"bases": bases, "members": members} | call


def python(_folder):
    def describe(thing):
        if inspect.isclass(thing):
            return _class(thing)
        return _signature(thing) if callable(thing) else type(thing).__name__

    return {name: describe(getattr(dealpool, name)) for name in dealpool.__all__}


# The command

SESSION = f"""
fetch {ID} --solution --json
fetch --game wasp-stay-3x3 --json
fetch --count 2 --after 0 --json
fetch --difficulty expert --tag =1+1 --json
fetch --date 2027-01-02 --timezone Europe/Paris --json
fetch --tag nothing --json
fetch --difficulty impossible --json
fetch --db nowhere.db --json
fetch --no-such-flag
stats --json
stats --runs --game yukon --json
verify --deep --jobs 1 --json
verify {ID} --line '{DEAL["solution"]}' --json
verify {ID} --line deal --json
hint {ID} --line deal --json
hint --cards '{DEAL["cards"]}' --json
hint {ID} --line KS-1 --json
solve --shuffle pysolfc --numbers 1-4 --jobs 1 --json
solve deal.txt --shortest --jobs 1 --json
solve bad.txt --jobs 1 --json
census --deals 20 --seed 1 --jobs 1 --json
export --game wasp
export --format csv --output out.csv --json
import out.csv --db new.db --jobs 1 --json
import bad.txt --db new.db --jobs 1 --json
generate --count 2 --seed 7 --db new.db --jobs 1 --json
tag --regrade --game scorpion --jobs 1 --json
tag --detect early-stock --game scorpion --jobs 1 --json
tag {ID} --add new --remove =1+1 --clear-difficulty --json
schedule --from 2027-01-01 --days 3 --json
retire {ID} --json
retire {ID} --undo --json
db copy --to copy.db --json
db upgrade --json
"""


def _run(arguments, folder):
    command = shutil.which("dealpool", path=Path(sys.executable).parent)
    environment = os.environ | {"DEALPOOL_DB": "pool.db"}
    return subprocess.run(
        [command, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


def flags(folder, command=""):
    """The options that `--help` lists, for a command and for all the commands below it."""
    options, _, below = _run([*command.split(), "--help"], folder).stdout.partition("\nCommands:")
    rows = re.findall(r"^  (-[\w-]+(?:(?:,| /) -[\w-]+)*)( \S+)?", options, re.MULTILINE)
    seen = {
        command: {
            flag: "takes a value" if value else "a switch"
            for names, value in rows
            for flag in re.split(", | / ", names)
        }
    }
    for name in re.findall(r"^  ([a-z]+)  ", below, re.MULTILINE):
        seen |= flags(folder, f"{command} {name}".strip())
    return seen


def _session(lines, folder, free):
    seen = {}
    for line in lines.strip().splitlines():
        ran = _run(shlex.split(line), folder)
        records = [json.loads(row) for row in ran.stdout.splitlines()]
        seen[line] = {"exit code": ran.returncode, "records": _promised(records, FREE | free)}
    return seen


def commands(folder):
    shutil.copy(FIRST / "pool.sqlite", folder / "pool.db")
    (folder / "deal.txt").write_text(DEAL["cards"])
    (folder / "bad.txt").write_text(f"{DEAL['cards']}\n{DEAL['cards'][3:]}\n")
    return _session(SESSION, folder, {"from", "to", "format_version"})


# HTTP

REQUESTS = f"""
GET /healthz
GET /v1/stats
GET /v1/deals/{ID.upper()}
GET /v1/deals/{ID}/solution token
GET /v1/deals/{ID}/solution
GET /v1/deals/random?game=yukon
GET /v1/deals/random?after=0
GET /v1/deals/random?difficulty=expert&tag=%3D1%2B1
GET /v1/deals/random?tag=nothing
GET /v1/deals/random?difficulty=impossible
GET /v1/deals/0000000000000
GET /v1/daily?date=2027-01-02&timezone=Europe/Paris&game=scorpion token
GET /v1/daily?date=2999-01-01
POST /v1/deals/{ID}/replay line=deal
POST /v1/deals/{ID}/replay line=KS-1
POST /v1/deals/{ID}/replay
POST /v1/deals/{ID}/hint token line=deal
PUT /v1/deals/{ID}/tags/a/b token
PUT /v1/deals/{ID}/tags/c
DELETE /v1/deals/{ID}/tags/a/b token
DELETE /v1/stats
GET /nowhere
"""


def _answer(client, request, body=None):
    method, path, *extras = request.split()
    headers = {"Authorization": "Bearer secret"} if "token" in extras else {}
    body = body or dict(extra.split("=") for extra in extras if "=" in extra) or None
    response = client.request(method, path, headers=headers, json=body)
    return {"status": response.status_code, "body": _promised(response.json())}


def _route(operation):
    parameters = operation.get("parameters", [])
    return {
        "parameters": {parameter["name"]: parameter["in"] for parameter in parameters},
        "required": " ".join(sorted(p["name"] for p in parameters if p["required"])),
    }


def http(folder):
    shutil.copy(FIRST / "pool.sqlite", folder / "pool.db")
    app = dealpool.create_app(folder / "pool.db", token="secret", hide_solutions=True)
    with TestClient(app) as client:
        about = _promised(client.get("/v1/about").json())
        return {
            "page": client.get("/").headers["Content-Type"].split(";")[0],
            "about": about | {name: _as_set(about[name]) for name in ("games", "spoilers")},
            "routes": {
                f"{method.upper()} {path}": _route(operation)
                for path, operations in client.get("/openapi.json").json()["paths"].items()
                for method, operation in operations.items()
            },
            "answers": {line: _answer(client, line) for line in REQUESTS.strip().splitlines()},
        }


# Results, fair deals, calendars, positions and blind hints

STUDIO_SESSION = f"""
stats --json
fetch --game wasp --fair --count 9 --after 0 --json
fetch --count 3 --ramp --rating 0-100 --elo 1000- --without-tag =1+1 --json
fetch --game klondike3 --count 9 --after 0 --json
fetch --game freecell --shuffle microsoft --number 1 --json
schedule --game klondike3 --from {storing.RESERVED_FROM} --days 2 --list --json
schedule --game klondike3 --from 2099-06-01 --days 9 --no-repeats --json
schedule --game klondike3 --from {storing.RESERVED_FROM} --days 1 --clear --json
schedule --from 2099-02-01 --set {ID} --json
results import results.csv --json
results fit --relevel --json
hint {ID} --position position.json --json
hint {ID} --no-peek --json
"""


def studio(folder):
    """Nothing here depends on which move a blind hint gives, or on judging a deal fair again."""
    shutil.copy(STUDIO / "pool.sqlite", folder / "pool.db")
    reserved = json.loads((STUDIO / "contents.json").read_text())["reserved"][0]
    position = dataclasses.asdict(dealpool.replay(DEAL["cards"]))
    with TestClient(dealpool.create_app(folder / "pool.db", token="secret")) as client:
        requests = {
            "GET /v1/deals/random?game=wasp&fair=true&rating=0-100&without_tag=a&after=0": None,
            "GET /v1/deals/random?game=freecell&shuffle=microsoft&number=1": None,
            f"GET /v1/deals/{reserved}": None,
            f"GET /v1/daily?game=klondike3&date={storing.RESERVED_FROM}": None,
            f"GET /v1/daily?game=klondike3&date={storing.RESERVED_FROM} token": None,
            f"POST /v1/deals/{reserved}/replay": {"line": "deal"},
            f"POST /v1/deals/{ID}/hint": {"position": position, "no_peek": True},
            "POST /v1/hint": {"game": "scorpion", "position": DEAL["cards"]},
            f"POST /v1/deals/{ID}/results token": {"won": True, "player": "ann", "time": 0},
        }
        answers = {line: _answer(client, line, body) for line, body in requests.items()}
        files = {
            path: client.get(path).headers["Content-Type"].split(";")[0]
            for path in ("/kit/dealpool.js", "/metrics")
        }
    (folder / "position.json").write_text(json.dumps(position))
    (folder / "results.csv").write_text(f"id,won,player\n{ID},yes,bob\n{ID},no,1\n{ID},maybe,2\n")
    session = _session(STUDIO_SESSION, folder, {"concordance"})
    return {"answers": answers, "files": files, "commands": session}


# The kit


def kit(folder):
    """The copy of dealpool.js in a static export, as `observing.mjs` sees it under Node.js."""
    shutil.copy(STUDIO / "pool.sqlite", folder / "pool.db")
    with dealpool.Pool(folder / "pool.db") as pool:
        pool.export(folder / "site", "static")
    module = folder / "site" / "dealpool.js"
    command = ["node", HERE / "observing.mjs", module.as_uri(), STUDIO / "contents.json"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return _promised(json.loads(printed), free=())


# Seeds

SEEDED = [
    ("scorpion", "uniform", "pinned", 20),
    ("scorpion", "pysolfc", 31_995, 10),
    ("scorpion-stuck-stay", "uniform", 1, 5),
    ("wasp", "uniform", "pinned", 20),
    ("yukon", "uniform", "pinned", 12),
    ("spider1", "uniform", "pinned", 8),
    ("spider2", "uniform", "pinned", 3),
    ("spider4", "uniform", "pinned", 2),
    ("spiderette", "uniform", "pinned", 4),
    ("klondike1", "uniform", "pinned", 12),
    ("klondike3", "uniform", "pinned", 12),
    ("freecell", "uniform", "pinned", 12),
    ("freecell", "microsoft", 1, 5),
    ("tripeaks", "uniform", "pinned", 12),
    ("golf", "uniform", "pinned", 12),
    ("pyramid", "uniform", "pinned", 12),
]


def seeds(folder):
    """No shuffle of these was left undecided, so a stronger solver stores the same deals."""
    seen = {}
    for game, shuffle, seed, count in SEEDED:
        with dealpool.Pool(folder / f"{game}-{shuffle}.db", create=True) as pool:
            summary = pool.generate(count, game, shuffle=shuffle, seed=seed, jobs=1)
            assert summary.undecided == 0
            deals = pool.fetch_many(count, game)
        grades = {deal.id: f"{deal.difficulty} {deal.rating} {deal.number}" for deal in deals}
        seen[f"{game} {shuffle} {seed}"] = {
            "examined": summary.examined,
            "grader_version": deals[0].grader_version,
            "deals": dict(sorted(grades.items())),
            "elos": dict(sorted((deal.id, deal.elo) for deal in deals)),
        }
    return seen


# Exports


def exports(folder):
    """Every file of a static export, and the game numbers, from the first release's pool."""
    shutil.copy(FIRST / "pool.sqlite", folder / "pool.db")
    later = mock.patch.object(dates, "now", return_value=dt.datetime(2028, 1, 1, tzinfo=dt.UTC))
    with later, dealpool.Pool(folder / "pool.db") as pool:  # so that none of its dates is to come
        pool.export(site := folder / "site", "static")
        pool.export(folder / "numbers.txt", "numbers", game="wasp-stay-3x3")
    files = {
        path.relative_to(site).as_posix(): json.loads(path.read_text(encoding="utf-8"))
        for path in sorted(site.rglob("*.json"))
    }
    return {
        "static": _promised(files, {"format_version"}),
        "numbers": (folder / "numbers.txt").read_text(),
    }


VIEWS = (python, flags, commands, http, studio, kit, seeds, exports)


def write(view, target):
    with tempfile.TemporaryDirectory() as folder:
        text = json.dumps(view(Path(folder)), indent=1)
    # A list of cards stands on one line.
    text = re.sub(r'\[[^][{}]*"\s+\]', lambda found: " ".join(found[0].split()), text)
    (target / f"{view.__name__}.json").write_text(text + "\n")


def record(target):
    previous = [*HERE.glob("release-*/*.json")]
    storing.store(target / "stored")
    for view in VIEWS:
        write(view, target)
    for recording in previous:
        recording.unlink()


if __name__ == "__main__":
    record(HERE / f"release-{dealpool.__version__}")
