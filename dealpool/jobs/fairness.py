"""Whether a stored deal is fair: won by hints that do not peek."""

from dataclasses import replace

from dealpool.deals.deal import Deal, dealt, game_of
from dealpool.play.blind import fair_version, is_fair

FAIR = "fair"


def judge(deal: Deal) -> bool:
    return is_fair(*dealt(deal))


def with_fairness(deal: Deal, fair: bool) -> Deal:
    return replace(deal, fair=fair, fair_version=fair_version(game_of(deal)))


def rejudged(deal: Deal) -> Deal:
    """The deal with `fair` worked out again, unless it has none or another version found it."""
    if deal.fair is None or deal.fair_version not in (None, fair_version(game_of(deal))):
        return deal
    return with_fairness(deal, judge(deal))
