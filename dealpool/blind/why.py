"""What a move does and what it is for, in a sentence that holds whatever the unseen cards are."""

from dealpool.blind.sight import Sight, hidden_in_reserve
from dealpool.games import Game
from dealpool.games.cards import NAMES, UNSEEN
from dealpool.games.moves import CELL, DEAL, FOUNDATION, RESERVE, WASTE, Line, Move
from dealpool.games.table import Table


def why(sight: Sight, move: Move, rest: Line = ()) -> str:
    """Explain a move. `rest` holds the moves that are meant to follow; its last gives the aim.

    For example: "It builds 7H on 8S, which empties column 3, to turn up a card in column 7."
    """
    if move == DEAL:  # What a deal goes on to do depends on cards that are unseen.
        return _why_deal(sight.table, rest)
    before = sight.guess()
    after = sight.game.play_out(before.copy(), [move])
    if sight.game.clears:
        return f"It {_what_it_clears(move)}{_what_it_frees(sight.game, before, after)}."
    effects = _effects(sight.game, before, after, move)
    which = f", which {_listed(effects)}" if effects else ""
    aim = f", to {_aim(after, sight.game.play_out(after.copy(), rest), rest[-1])}" if rest else ""
    return f"It {_where_it_goes(before, move)}{which}{aim}."


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _why_deal(table: Table, rest: Line) -> str:
    """The sentence for a deal. It names the card that is being dealt towards, if that is known."""
    first = next((move for move in rest if move != DEAL), None)
    cards = (first.card, first.partner) if first and UNSEEN not in table.stock else ()
    sought = [card for card in table.stock + table.waste if card in cards]
    towards = f", to reach {NAMES[sought[0]]}" if sought else ""
    if not table.stock:
        return f"It turns the waste over for another pass{towards}."
    return f"It deals{towards or ', as no move on the table looks better'}."


def _where_it_goes(table: Table, move: Move) -> str:
    card = NAMES[move.card]
    if move.target == FOUNDATION:
        return f"sends {card} home"
    if move.target == CELL:
        return f"puts {card} in a free cell"
    if target := table.columns[move.target]:
        return f"builds {card} on {NAMES[target[-1]]}"
    return f"moves {card} into a space"


def _effects(game: Game, before: Table, after: Table, move: Move) -> list[str]:
    """What else the move does, as phrases such as "uncovers 8S" and "empties column 3"."""
    effects = []
    if move.target != FOUNDATION and len(after.home) > len(before.home):
        effects.append("finishes a run")
    leaves_reserve = move.source == RESERVE if game.has_repeats else move.card in before.reserve
    is_filled = len(after.reserve) < len(before.reserve) - leaves_reserve
    for column, (old, new) in enumerate(zip(before.columns, after.columns, strict=True)):
        if after.hidden[column] < before.hidden[column]:
            effects.append(f"turns up a card in column {column + 1}")
        elif len(new) < len(old) and not is_filled:
            effects.append(f"uncovers {NAMES[new[-1]]}" if new else f"empties column {column + 1}")
    if is_filled:
        effects.append("lets the reserve fill a space")
    elif hidden_in_reserve(game, after) < hidden_in_reserve(game, before):
        effects.append("turns up a card of the reserve")
    return effects


def _aim(before: Table, after: Table, last: Move) -> str:
    """What a plan achieves, given the tables before and after its remaining moves."""
    if last == DEAL:
        return "get ready for a deal"
    for column, (old, new) in enumerate(zip(before.hidden, after.hidden, strict=True), start=1):
        if new < old:
            return f"turn up a card in column {column}"
    if last.target == FOUNDATION:
        return f"send {NAMES[last.card]} home"
    return "finish a run" if len(after.home) > len(before.home) else "put the cards in better order"


def _what_it_clears(move: Move) -> str:
    if move.target == WASTE:
        return f"plays {NAMES[move.card]} onto the waste"
    partner = "" if move.partner is None else f" with {NAMES[move.partner]}"
    return f"removes {NAMES[move.card]}{partner}"


def _what_it_frees(game: Game, before: Table, after: Table) -> str:
    """A clause on the cards that a move turns up or frees, or else an empty string."""
    if count := sum(before.hidden) - sum(after.hidden):
        return ", which turns up " + ("a card" if count == 1 else f"{count} cards")
    freed = [
        NAMES[card]
        for card in game.clearing.free_cards(after)
        if card not in game.clearing.free_cards(before)
    ]
    return f", which frees {_listed(freed)}" if freed else ""
