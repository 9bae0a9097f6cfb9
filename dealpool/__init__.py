"""A curated pool of solitaire deals that are proven winnable.

The public API is what `__all__` lists, and nothing else.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dealpool.deals.deal import Deal
from dealpool.errors import (
    DealpoolError,
    IllegalMoveError,
    InputError,
    NotFoundError,
    PoolError,
    UnsupportedError,
    WorkerError,
)
from dealpool.formats.rows import Rejection
from dealpool.games.listing import ListedGame, list_games, rules_of
from dealpool.jobs.census import Census, census
from dealpool.play.hinting import hint
from dealpool.play.history import Hint
from dealpool.play.replaying import Position, replay
from dealpool.play.solving import Decision, solve, solve_file, solve_numbers
from dealpool.service import create_app
from dealpool.shipping.compiling import Compiled, compile
from dealpool.shipping.kit import kit
from dealpool.version import __version__

if TYPE_CHECKING:
    from dealpool.jobs.auditing import Audit
    from dealpool.jobs.generating import Generated
    from dealpool.jobs.importing import Imported
    from dealpool.jobs.learning import Fitted
    from dealpool.jobs.recording import Recorded
    from dealpool.jobs.serving import Skill
    from dealpool.jobs.syncing import Synced
    from dealpool.jobs.tagging import Tagged
    from dealpool.pool import Pool, upgrade
    from dealpool.store.runs import Run
    from dealpool.store.stats import Stats

__all__ = [
    "Audit",
    "Census",
    "Compiled",
    "Deal",
    "DealpoolError",
    "Decision",
    "Fitted",
    "Generated",
    "Hint",
    "IllegalMoveError",
    "Imported",
    "InputError",
    "ListedGame",
    "NotFoundError",
    "Pool",
    "PoolError",
    "Position",
    "Recorded",
    "Rejection",
    "Run",
    "Skill",
    "Stats",
    "Synced",
    "Tagged",
    "UnsupportedError",
    "WorkerError",
    "__version__",
    "census",
    "compile",
    "create_app",
    "hint",
    "kit",
    "list_games",
    "replay",
    "rules_of",
    "solve",
    "solve_file",
    "solve_numbers",
    "upgrade",
]

# These bring in SQLAlchemy, so they are imported when first used.
_HEAVY = {
    "Audit": "jobs.auditing",
    "Fitted": "jobs.learning",
    "Skill": "jobs.serving",
    "Generated": "jobs.generating",
    "Imported": "jobs.importing",
    "Pool": "pool",
    "Recorded": "jobs.recording",
    "Run": "store.runs",
    "Stats": "store.stats",
    "Synced": "jobs.syncing",
    "Tagged": "jobs.tagging",
    "upgrade": "pool",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HEAVY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HEAVY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
