"""Auditing a pool. A faulty deal is mended or else *set aside*: retired, with its fault noted."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, fields, replace

from dealpool.deals.deal import Deal, has_rules, with_tags
from dealpool.jobs.inspecting import Finding, Inspector
from dealpool.jobs.selecting import Selection
from dealpool.parallel.batches import each
from dealpool.progress import Progress
from dealpool.store import dailies, files, games, rows, shelves, writing
from dealpool.store.backend import Backend

_UNSHELVED = "It was edited by plain SQL, and fetch cannot find it under its present level or tags."


@dataclass(frozen=True)
class Fault:
    """A deal that did not pass its audit."""

    id: str
    problem: str


@dataclass
class Audit:
    """What `verify` found, and what a repair did about it."""

    checked: int = 0
    faults: list[Fault] = field(default_factory=list)
    mended: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    """Faulty deals that could not be mended. Later audits leave them out."""
    set_aside: int = 0
    """Deals left out because an earlier repair retired them."""
    unchecked: list[Fault] = field(default_factory=list)
    """Deals of games that only a newer release knows. They are left as they are."""


def verify(selection: Selection, inspector: Inspector, jobs: int, progress: Progress) -> Audit:
    backend, audit = selection.backend, Audit()
    if selection.ids is None:
        files.check_integrity(backend)
        with backend.reading() as connection:
            conditions = [*rows.matching(selection.wanted), rows.SET_ASIDE]
            audit.set_aside = rows.count(connection, conditions)
    with backend.reading() as connection:
        inspector = replace(inspector, own_games=(*games.every(connection).values(),))
    total, deals = selection.open()
    with closing(each(inspector, deals, jobs)) as batches:
        for batch in batches:
            findings = [found for found in batch if found and found.is_fault]
            unchecked = [found for found in batch if found and not found.is_fault]
            audit.checked += len(batch) - len(unchecked)
            audit.unchecked += (Fault(found.deal.id, found.problem) for found in unchecked)
            audit.faults += (Fault(finding.deal.id, finding.problem) for finding in findings)
            if inspector.repair and findings:
                _repair(backend, findings, audit)
            progress(audit.checked + len(audit.unchecked), total)
    if inspector.deep:
        _audit_shelves(selection, inspector.repair, audit)
    return audit


def _audit_shelves(selection: Selection, repair: bool, audit: Audit) -> None:
    """Find deals that an edit by plain SQL left off their shelves, the lists that draws use.

    A repair shelves them, and replaces daily deals that no longer fit their calendar.
    """
    backend, unshelved = selection.backend, set()
    for page in rows.pages(deal.id for deal in selection.open()[1] if has_rules(deal)):
        with backend.snapshot() as connection:  # Read again: a tagger may have moved them since.
            unshelved |= shelves.unshelved(connection, rows.find(connection, page).values())
    unreported = sorted(unshelved - {fault.id for fault in audit.faults})
    audit.faults += (Fault(deal_id, _UNSHELVED) for deal_id in unreported)
    if repair:
        with backend.writing() as connection:
            shelves.shelve(connection, rows.find(connection, unshelved).values())
            dailies.replace_unfit(connection)
        audit.mended += unreported


def _repair(backend: Backend, findings: Sequence[Finding], audit: Audit) -> None:
    repairs = {found.deal.id: (found.deal, found.mended) for found in findings if found.mended}
    with backend.writing() as connection:
        writing.edit(connection, repairs, lambda deal: _patched(deal, *repairs[deal.id]))
    for deal_id, (_, mended) in repairs.items():
        (audit.mended if mended.fault is None else audit.retired).append(deal_id)


def _patched(current: Deal, faulty: Deal, mended: Deal) -> Deal:
    """`current` with only the changes from `faulty` to `mended`, so edits made meanwhile stay."""
    names = (column.name for column in fields(Deal) if column.name != "tags")
    changes = {
        name: new for name in names if (new := getattr(mended, name)) != getattr(faulty, name)
    }
    return with_tags(replace(current, **changes), remove=[*{*faulty.tags} - {*mended.tags}])
