"""Putting a board's lines into the plain form that `shapes` and `drawings` read."""

from collections import Counter
from collections.abc import Sequence

from dealpool.errors import InputError, quote
from dealpool.formats.boards.board import MOST_WORDS, is_card
from dealpool.formats.boards.lines import BoardLine
from dealpool.formats.boards.spelling import BARE_RANKS, with_suits
from dealpool.games import Game
from dealpool.games.cards import RUN_LENGTH


def tidied(lines: Sequence[BoardLine], game: Game) -> list[BoardLine]:
    """The lines, without a count above a pile, and with a lone label joined to its cards."""
    if sum(len(line.words) + bool(line.label) for line in lines) > MOST_WORDS:
        raise InputError(f"It has far more than the {len(game.deck)} cards of {game.base}.")
    opening = game.lay_out(game.deck)
    # An empty pile may stand above a row or column, so only sizes that tell them apart are joined.
    stocks = {len(opening.stock), len(opening.stock + opening.waste)} - {*range(RUN_LENGTH + 1)}
    sizes: dict[str | None, set[int]] = {"stock": stocks, "waste": {len(opening.waste)} - {0}}
    kept: list[BoardLine] = []
    for line in lines:
        if kept and not line.label:
            above, size = kept[-1], len(line.words)
            is_count = not above.label and above.words == [str(size)] and size > RUN_LENGTH
            if is_count or (not above.words and size in sizes.get(above.label, ())):
                kept[-1] = line._replace(label=above.label)
                continue
        kept.append(line)
    return kept


def lacks_suits(lines: Sequence[BoardLine], game: Game) -> bool:
    """Whether the game needs no suits, and the lines have none."""
    layout = [word.strip("<>") for line in lines if not line.names_a_pile for word in line.words]
    has_suits = any(is_card(word) and "?" not in word for line in lines for word in line.words)
    return game.clears and not has_suits and not BARE_RANKS.isdisjoint(layout)


def given_suits(lines: Sequence[BoardLine]) -> list[BoardLine]:
    seen = Counter[str]()
    for line in lines:
        lone = line.words[0] if line.label == "stock" and len(line.words) == 1 else ""
        if lone in BARE_RANKS and lone.isdigit():
            raise InputError(
                f"{quote(line.text.strip())} could be a card or a count; "
                "write the suits, or ?? for each card that is not seen."
            )
    return [
        line if line.label == "passes" else line._replace(words=with_suits(line.words, seen))
        for line in lines
    ]
