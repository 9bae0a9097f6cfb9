"""What the server counts, in Prometheus's terms."""

import os
import time
from contextlib import suppress
from http import HTTPMethod
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import Message, Scope, Send

from dealpool.store.stats import Stats

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that has prometheus-client keep its counts where every worker can add them up."""

_BUCKET_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 50)
_OTHER = "other"  # the label of any unknown method or path, so that callers cannot add labels


class Metrics:
    def __init__(self) -> None:
        # Not the library's default registry, which a host application may be using.
        own = self._registry = CollectorRegistry()
        self._requests = Counter(
            "dealpool_requests", "Requests answered.", ["method", "route", "status"], registry=own
        )
        self._seconds = Histogram(
            "dealpool_request_seconds",
            "Time to answer.",
            ["method", "route"],
            buckets=_BUCKET_SECONDS,
            registry=own,
        )
        self.hints_queued = Gauge(
            "dealpool_hints_queued",
            "Hints running or waiting.",
            multiprocess_mode="livesum",
            registry=own,
        )
        self.hints_refused = Counter(
            "dealpool_hints_refused", "Hints refused for a full queue.", registry=own
        )

    def watching(self, scope: Scope, method: str, send: Send) -> Send:
        """Wrap `send` to count and time the request, before its caller can have the answer."""
        start = time.perf_counter()

        async def counting(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "path", _OTHER)
                labels = (method if method in HTTPMethod.__members__ else _OTHER, route)
                self._requests.labels(*labels, message["status"]).inc()
                self._seconds.labels(*labels).observe(time.perf_counter() - start)
            await send(message)

        return counting

    def as_text(self, stats: Stats) -> bytes:
        everything = CollectorRegistry()
        everything.register(_OfThePool(stats))
        if SHARED_FOLDER in os.environ:
            everything.register(_OfAllWorkers(self._registry))
        else:
            everything.register(self._registry)
        return generate_latest(everything)


class _OfAllWorkers:
    """Collects our metrics, summed over the workers, but not those of a host application."""

    def __init__(self, own: CollectorRegistry) -> None:
        self._names = {metric.name for metric in own.collect()}

    def collect(self) -> list[Metric]:
        paths = Path(os.environ[SHARED_FOLDER]).glob("*.db")
        files = [str(path) for path in paths if not _is_gauge_of_dead_worker(path)]
        merged = MultiProcessCollector.merge(files)  # type: ignore[no-untyped-call]
        return [metric for metric in merged if metric.name in self._names]


def _is_gauge_of_dead_worker(path: Path) -> bool:
    """Whether a file such as `gauge_livesum_1234.db` was left by a process that has ended."""
    kind, _, process = path.stem.rpartition("_")
    if kind.startswith("gauge_live") and os.name == "posix":
        with suppress(PermissionError, ValueError, OverflowError):
            try:
                os.kill(int(process), 0)  # Signal 0 only asks whether the process exists.
            except ProcessLookupError:
                return True
    return False


class _OfThePool:
    """Collects the gauges that are read from the pool, and so are the same in every worker."""

    def __init__(self, stats: Stats) -> None:
        self._stats = stats

    def collect(self) -> list[GaugeMetricFamily]:
        labels = ("game", "level")
        deals = GaugeMetricFamily("dealpool_deals", "Deals on offer.", labels=labels)
        days = GaugeMetricFamily(
            "dealpool_calendar_days_left", "Daily deals fixed after today.", labels=labels
        )
        for game in self._stats.games:
            for level, count in game.levels.items():
                deals.add_metric([game.game, level], count)
            for calendar in game.calendars:
                days.add_metric([game.game, calendar.difficulty or "any"], calendar.days_left)
        return [deals, days]
