"""What a move does, in a sentence that holds whatever the unseen cards are."""

from dealpool.blind.sight import Sight
from dealpool.games.cards import NAMES
from dealpool.games.moves import CELL, DEAL, FOUNDATION, Move
from dealpool.games.table import Table


def why(sight: Sight, move: Move) -> str:
    before = sight.guess()
    if move == DEAL:  # What a deal goes on to do depends on cards that are unseen.
        return _why_deal(sight, before)
    after = before.copy()
    sight.game.play(after, move)
    effects = [_where_it_goes(before, move), *_effects(before, after, move)]
    return f"It {' and '.join(effects)}."


def _why_deal(sight: Sight, table: Table) -> str:
    if not table.stock:
        return "It turns the waste over for another pass."
    if table.stock == sight.table.stock:
        return "It deals towards a card that has been seen."
    return "It deals, as no move on the table looks better."


def _where_it_goes(table: Table, move: Move) -> str:
    card = NAMES[move.card]
    if move.target == FOUNDATION:
        return f"sends {card} home"
    if move.target == CELL:
        return f"puts {card} in a free cell"
    if target := table.columns[move.target]:
        return f"builds {card} on {NAMES[target[-1]]}"
    return f"moves {card} into a space"


def _effects(before: Table, after: Table, move: Move) -> list[str]:
    effects = []
    if move.target != FOUNDATION and len(after.home) > len(before.home):
        effects.append("finishes a run")
    for column, (old, new) in enumerate(zip(before.columns, after.columns, strict=True)):
        if after.hidden[column] < before.hidden[column]:
            effects.append(f"turns up a card in column {column + 1}")
        elif old and not new:
            effects.append(f"empties column {column + 1}")
        elif len(new) < len(old):
            effects.append(f"uncovers {NAMES[new[-1]]}")
    return effects
