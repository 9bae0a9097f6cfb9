"""Running pure tasks in this process, in worker processes, or on a Dask cluster."""

import os

from dealpool.errors import InputError
from dealpool.limits import MAX_JOBS
from dealpool.parallel.executor import Executor
from dealpool.parallel.local import Processes, ThisProcess


def count_jobs(jobs: int | None) -> int:
    """How many processes to use; by default, one for each core that this process may run on."""
    if jobs is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"The number of jobs must be from 1 to {MAX_JOBS:,}, not {jobs}.")
    return jobs


def start_executor(jobs: int, scheduler: str | None = None, *, stoppable: bool = False) -> Executor:
    """With `stoppable` even one job has a worker, since only a process can be stopped anywhere."""
    if scheduler is not None:
        from dealpool.parallel.cluster import Cluster

        return Cluster(scheduler)
    return ThisProcess() if jobs == 1 and not stoppable else Processes(jobs)
