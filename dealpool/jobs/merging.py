"""Working out what a sync writes, from a part of each pool. Needs no database.

Each choice is merged by itself: see `deals.choices`. The pool that changed it since the last change
that both know has its way. If both did, the target does, and the choice is named.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dealpool.deals import choices, dates
from dealpool.deals.choices import (
    CALENDARS,
    FAULTY,
    LABEL,
    LEARNED,
    LEVEL,
    RETIRED,
    YES,
    Choice,
    Day,
    History,
)
from dealpool.deals.deal import Deal, game_of, with_lower_par
from dealpool.jobs.grades import level_of

_BOTH_CHANGED = "both pools changed it"
_UNRECORDED = "the source differs, and neither pool has a record of why"


class Part(NamedTuple):
    """Some deals of a pool, with all its dates or none, and the histories of both."""

    deals: Mapping[str, Deal]
    days: Mapping[str, Day] | None  # by aspect
    histories: Mapping[str, Mapping[str, History]]


@dataclass
class Merged:
    """What has to be written to the target."""

    added: list[Deal] = field(default_factory=list)
    edited: list[tuple[Deal, Deal]] = field(default_factory=list)
    """Each deal as it is, and as it will be."""
    cleared: list[Day] = field(default_factory=list)
    fixed: list[Day] = field(default_factory=list)
    histories: dict[Choice, History] = field(default_factory=dict)
    conflicts: list[str] = field(default_factory=list)
    """A sentence on each thing in which the target does not follow the source."""

    def writes(self) -> bool:
        return any((self.added, self.edited, self.cleared, self.fixed, self.histories))


class _Sides(NamedTuple):
    """One choice in both pools. Each history ends in that pool's value."""

    choice: Choice
    source: History
    target: History
    is_recorded: bool  # whether either pool has stored a history of it

    @property
    def theirs(self) -> str:
        return choices.last_value(self.source)

    @property
    def ours(self) -> str:
        return choices.last_value(self.target)

    @property
    def source_changed(self) -> bool:
        return self.theirs != choices.shared_value(self.source, self.target)

    def merged(self) -> tuple[str, str | None]:
        """The value that the target should have, and any reason to name it."""
        if self.ours in (self.theirs, choices.shared_value(self.source, self.target)):
            return self.theirs, None
        if not self.is_recorded:
            return self.ours, _UNRECORDED
        return self.ours, _BOTH_CHANGED if self.source_changed else None


def merge(source: Part, target: Part, mirror: bool) -> Merged:
    """With `mirror`, the source has its way in every choice, except in what players have seen."""
    merger = _Merger(source, target, mirror)
    for deal in source.deals.values():
        merger.merge_deal(deal)
    if source.days is not None:
        merger.merge_days(source.days, target.days or {})
    return merger.result


class _Merger:
    def __init__(self, source: Part, target: Part, mirror: bool) -> None:
        self._source, self._target, self._mirror = source, target, mirror
        self.result = Merged()

    def merge_deal(self, source: Deal) -> None:
        old = self._target.deals.get(source.id)
        theirs, ours = (part.histories.get(source.id, {}) for part in (self._source, self._target))
        if old is None:
            if source.fault is None:  # Results stay with their pool.
                self.result.added.append(
                    replace(source, plays=0, wins=0) if source.plays else source
                )
                self.result.histories |= {Choice(source.id, a): theirs[a] for a in theirs}
            return
        if (old == source and ours == theirs) or (old.fault and source.fault):
            return
        offered, values = choices.values_of(source), choices.values_of(old)
        if (
            old.fault is not None
        ):  # The source's copy mends it, which undoes the audit's retirement.
            by_people = tuple(c for c in ours.get(RETIRED, ()) if c.value != FAULTY)
            values[RETIRED] = choices.last_value(by_people)
        aspects = {RETIRED} if source.fault else {*offered, *values, *theirs}
        for aspect in sorted(aspects):
            choice = Choice(source.id, aspect)
            sides = self._sides(choice, offered.get(aspect, ""), values.get(aspect, ""))
            values[aspect], reason = self._value_for(old, sides)
            self._settle(sides, values[aspect], reason)
            if reason:
                kept = _in_words(aspect, values[aspect])
                self.result.conflicts.append(f"Deal {old.id} {kept} in the target: {reason}.")
        new = old if source.fault else _with_findings(old, source)
        if (new := _with_choices(new, values, (source, old))) != old:
            self.result.edited.append((old, new))

    def _value_for(self, old: Deal, sides: _Sides) -> tuple[str, str | None]:
        """Merge one choice about a deal. Only a level set by hand overrides a learned one."""
        if sides.ours.endswith(LEARNED) and old.plays:
            is_by_hand = sides.theirs and not sides.theirs.endswith(LEARNED)
            overrides = is_by_hand and (self._mirror or sides.source_changed)
            return sides.theirs if overrides else sides.ours, None
        return (sides.theirs, None) if self._mirror else sides.merged()

    def merge_days(self, offered: Mapping[str, Day], present: Mapping[str, Day]) -> None:
        """Call it after `merge_deal`, since a date's deal must still be fit for it."""
        result, begun = self.result, dates.latest_date_begun()
        deals = {**self._target.deals, **{deal.id: deal for deal in result.added}}
        deals |= {new.id: new for _, new in result.edited}
        for aspect in sorted({*offered, *present, *self._source.histories.get(CALENDARS, ())}):
            theirs, ours = offered.get(aspect), present.get(aspect)
            if theirs and theirs.deal_id not in self._source.deals:  # It is damaged.
                continue
            values = (day.value if day else "" for day in (theirs, ours))
            sides = self._sides(Choice(CALENDARS, aspect), *values)
            day, reason = self._day_for(sides, theirs, ours, deals)
            self._settle(sides, day.value if day else "", reason)
            if day != ours:
                (result.fixed if day else result.cleared).append(day or present[aspect])
            deal = deals.get(day.deal_id) if day else None
            if day and deal and day.date > begun and not day.fits(deal.retired, deal.difficulty):
                state = "retired" if deal.retired else "of another level"
                result.conflicts.append(
                    f"{_date_in_words(aspect)} gets a new deal in the target: {deal.id} is {state}."
                )
            elif reason:
                kept = f"keeps deal {day.deal_id}" if day else "stays free"
                result.conflicts.append(f"{_date_in_words(aspect)} {kept} in the target: {reason}.")

    def _day_for(
        self, sides: _Sides, theirs: Day | None, ours: Day | None, deals: Mapping[str, Deal]
    ) -> tuple[Day | None, str | None]:
        """Merge one date. Once it has begun it may have been played, so it keeps its deal."""
        if ours and ours.date <= dates.latest_date_begun():
            is_news = sides.source_changed or dates.is_today_somewhere(ours.date)
            if theirs and theirs.deal_id != ours.deal_id and is_news:
                return ours, f"the source has {theirs.deal_id}, but the date has begun"
            return ours, None
        if self._mirror:
            is_its_own = ours and not theirs and ours.deal_id not in self._source.deals
            return ours if is_its_own else theirs, None
        value, reason = sides.merged()
        if value == sides.ours:
            return ours, reason
        if theirs and dates.is_today_somewhere(theirs.date):  # It is too late to replace its deal.
            there, in_the_source = deals[theirs.deal_id], self._source.deals[theirs.deal_id]
            if there.retired and not in_the_source.retired:
                return None, f"the source's deal, {there.id}, is retired there"
        return theirs, None

    def _sides(self, choice: Choice, theirs: str, ours: str) -> _Sides:
        source, target = (
            part.histories.get(choice.subject, {}).get(choice.aspect, ())
            for part in (self._source, self._target)
        )
        sent = tuple(  # To the target, an audit's retirement is like any other.
            change._replace(value=YES) if change.value == FAULTY else change
            for change in choices.up_to(source, theirs)
        )
        return _Sides(choice, sent, choices.up_to(target, ours), bool(source or target))

    def _settle(self, sides: _Sides, value: str, reason: str | None) -> None:
        """Note that the target has seen the source's changes, so that each is merged only once."""
        history = choices.joined(sides.source, sides.target, value)
        if history != sides.target or reason == _UNRECORDED:
            self.result.histories[sides.choice] = history


def _with_findings(old: Deal, source: Deal) -> Deal:
    """The target's deal with all that the source has worked out, unless its own is newer."""
    new = old if old.fault is None else replace(source, plays=old.plays, wins=old.wins)
    if source.rating is not None and (source.grader_version or 0) >= (old.grader_version or 0):
        new = replace(
            new,
            rating=source.rating,
            grader_version=source.grader_version,
            elo=source.elo,
            simulated_elo=source.simulated_elo,
        )
    if old.plays and old.elo is not None:
        new = replace(new, elo=old.elo)
    if source.fair is not None and (source.fair_version or 0) >= (old.fair_version or 0):
        new = replace(new, fair=source.fair, fair_version=source.fair_version)
    if new.number is None and source.shuffle:
        new = replace(new, shuffle=source.shuffle, number=source.number)
    return with_lower_par(new, source)


def _with_choices(deal: Deal, values: Mapping[str, str], copies: tuple[Deal, Deal]) -> Deal:
    """The deal with these values, by aspect. `copies` are the two pools' own."""
    level = values.get(LEVEL, "")
    labels = (a.removeprefix(LABEL) for a, value in values.items() if value and a.startswith(LABEL))
    return replace(
        deal,
        tags=tuple(sorted(labels)),
        retired=bool(values.get(RETIRED)),
        difficulty=level.removesuffix(LEARNED) or _level_of_its_grade(deal, copies),
        difficulty_by_hand=bool(level) and not level.endswith(LEARNED),
        difficulty_by_results=level.endswith(LEARNED),
    )


def _level_of_its_grade(deal: Deal, copies: tuple[Deal, Deal]) -> str | None:
    """It is taken from a copy that has that grade if one can tell, as that loads no grader."""
    for copy in copies:
        has_the_grade = (copy.rating, copy.grader_version) == (deal.rating, deal.grader_version)
        if has_the_grade and LEVEL not in choices.values_of(copy):
            return copy.difficulty
    return None if deal.rating is None else level_of(game_of(deal), deal.rating)


def _in_words(aspect: str, value: str) -> str:
    if aspect == RETIRED:
        return "stays retired" if value else "stays on offer"
    if aspect == LEVEL:
        return f"stays {value}" if value else "keeps the level of its grade"
    return f"{'keeps' if value else 'stays without'} the label {aspect.removeprefix(LABEL)!r}"


def _date_in_words(aspect: str) -> str:
    date, _, calendar = aspect.partition(" ")
    return f"{date} of the {calendar.strip()} calendar"
