"""From a board as written to a table of its game. An *opening* is a table as it was dealt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import chain

from dealpool.errors import InputError
from dealpool.formats.boards import clearing
from dealpool.formats.boards.board import Board, built_up_to, named
from dealpool.formats.boards.dealing import places_of
from dealpool.formats.boards.filling import fill_from_deal
from dealpool.games import GAMES, Game
from dealpool.games.cards import (
    ACE,
    RUN_LENGTH,
    SUITS,
    UNSEEN,
    Card,
    format_cards,
    listed,
    next_in_suit,
    rank_of,
    suit_of,
)
from dealpool.games.table import Table

_MOST_FAULTS = 12  # in one message


def fit(game: Game, board: Board, deal: Sequence[Card] | None = None) -> Table:
    """The board as a table, or an `InputError` with every fault. `deal` fills in unknown cards."""
    board, opening = deepcopy(board), game.lay_out(deal or game.deck)
    if game.clears:
        table, faults = _fit_clearing(game, board, opening, deal)
    else:
        table, faults = _fit_columns(game, board, opening, deal is not None)
    if faults:
        subject = f"a position of {'this deal' if deal else game.name}"
        if len(faults) > _MOST_FAULTS:
            faults[_MOST_FAULTS:] = ["and more"]
        raise InputError(f"This cannot be {subject}: {'; '.join(faults)}.")
    for column in range(len(table.columns) * game.removes_runs):
        table.remove_runs(column)  # The referee does so only after a move.
    return table


def _fit_clearing(
    game: Game, board: Board, opening: Table, deal: Sequence[Card] | None
) -> tuple[Table, list[str]]:
    """The table and its faults, in a game such as Golf.

    `opening` is the position's own `deal`, laid out. Without one, only its piles' sizes count.
    """
    table = clearing.arrange(game, board, opening)
    faults = [*clearing.faults_of_layout(game, board, table, opening)]
    faults += _faults_of_passes(table, opening)
    if deal and not faults:
        faults += clearing.fill_from_deal(game, table, opening)
    written = table.copy()
    clearing.put_away_the_rest(game, table)
    faults += _faults_of_cards(game, table)
    never_dealt = [deal[place] for place in places_of(game).out_of_play] if deal else []
    clearing.drop_cards_out_of_play(game, table, len(written.home), never_dealt)
    if not faults:
        faults += game.faults(table)
    if faults and UNSEEN not in table.home and len(written.home) + 1 == len(table.home):
        faults.append(named(table.home[-1:], "is missing", ""))
    return table, faults


def _fit_columns(
    game: Game, board: Board, opening: Table, has_deal: bool
) -> tuple[Table, list[str]]:
    """As `_fit_clearing`, in a game that builds on columns."""
    if board.is_marked_by_case and not any(opening.hidden):
        board.hidden, board.faults = None, []
    lowest = opening.lowest if has_deal else _first_rank(game, board)
    if board.tops is not None:
        board.home = built_up_to(sorted(board.tops), lowest)
    _respell_suits(game, board)
    if board.tops is None:  # Aces that start at home need not be written.
        board.home += (_aces_at_home(game) - board.counts()).elements()
    is_opening = _heights(board.columns) == _heights(opening.columns)
    is_opening &= _sizes(board) == _sizes(opening)
    hidden = board.hidden or (opening.hidden if is_opening else [0] * len(board.columns))
    passes = board.passes
    if passes is None and is_opening and hidden == opening.hidden:
        passes = opening.passes
    piles = (board.stock, board.home, board.waste, board.cells)
    table = Table(board.columns, list(hidden), *piles, passes, board.reserve, lowest)
    columns = game.rules.columns  # Where it builds up too, play may have put a king on a queen.
    if is_opening and columns.kings_sink and (board.is_a_list or not columns.up_too):
        for cards in table.columns * (len(table.stock) == len(opening.stock)):
            cards.sort(key=lambda card: rank_of(card + 1) != lowest)  # They were written as dealt.
    for column in range(len(table.columns)):
        table.turn_up(column)
    if not has_deal:
        _refuse_opening_of_other_variant(game, table)
    faults = [*board.faults, *_faults_of_piles(game, table, opening), *game.faults(table)]
    if has_deal and len(table.columns) == len(opening.columns):
        faults += fill_from_deal(game, table, opening)
    if game.removes_runs and not table.home:
        table.home += _runs_gone(game, table, board.finished)
    if board.rows or board.removed:
        faults.append(f"it has {'rows' if board.rows else 'removed cards'}, which the game has not")
    return table, [*faults, *_faults_of_cards(game, table), *_faults_of_home(game, table)]


def _first_rank(game: Game, board: Board) -> int:
    """The rank that the foundations start with. Of those that may be dealt, one at most leaves
    as many cards under their top cards as the rest of the table lacks."""
    if game.rules.foundations.start != "dealt":
        return ACE
    if not board.home and board.lowest is not None:
        return board.lowest
    if not board.home:
        board.faults.append("it has no foundation, to show the rank that they start with")
        return ACE
    if board.tops is None:
        return rank_of(board.home[0])
    lacking = len(game.deck) - board.counts().total() + len(board.home)
    return min(
        range(RUN_LENGTH), key=lambda r: abs(len(built_up_to(board.tops or (), r)) - lacking)
    )


def _aces_at_home(game: Game) -> Counter[Card]:
    """The aces that start on the foundations, and so are not among a deal's cards."""
    suits = game.rules.suits * (game.rules.foundations.start == "aces")
    return Counter(SUITS.index(suit) * RUN_LENGTH + ACE for suit in suits)


def fits(game: Game, board: Board) -> bool:
    try:
        fit(game, board)
    except InputError:
        return False
    return True


def count_unseen(table: Table) -> int:
    """How many cards in play are unknown."""
    return _counts(table)[UNSEEN] - table.home.count(UNSEEN)


def check_all_seen(table: Table) -> None:
    if count := count_unseen(table):
        unknown = "1 card is" if count == 1 else f"{count} cards are"
        raise InputError(f"{unknown} unknown, and a verdict needs them all.")


def deal_of(game: Game, table: Table, board: Board | None = None) -> tuple[Card, ...] | None:
    """The cards in dealing order, if the table is an opening.

    Kings that sink are dealt where `board` has them, if the table was made from one.
    """
    places, as_dealt = places_of(game), table.columns
    if board and game.rules.columns.kings_sink:
        as_dealt = [*map(_in_the_order_of, board.columns, table.columns)]
    pairs = zip(as_dealt, places.columns, strict=True)
    columns = [cards if dealt else [] for cards, dealt in pairs]
    in_spaces = [c[0] for c, kept in zip(table.columns, columns, strict=True) if c and not kept]
    home = table.home[: len(places.home)]
    piles = [*columns, table.cells, table.reserve + in_spaces[::-1], table.waste, home, table.stock]
    piles.append([*(Counter(game.deck) - _counts(table)).elements()])
    wanted = [*places.columns, *places[1:]]
    if _heights(piles) != _heights(wanted):
        return None
    deal = tuple(card for _, card in sorted(zip(chain(*wanted), chain(*piles), strict=True)))
    return deal if game.lay_out(deal).key() == table.key() else None


def _in_the_order_of(written: list[Card], cards: list[Card]) -> list[Card]:
    return written if sorted(written) == sorted(cards) else cards


def _heights(columns: Sequence[Sequence[Card]]) -> list[int]:
    return [*map(len, columns)]


def _sizes(piles: Board | Table) -> list[int]:
    return _heights([piles.home, piles.waste, piles.cells, piles.reserve])


def _counts(table: Table) -> Counter[Card]:
    piles = (table.stock, table.waste, table.cells, table.reserve, table.home)
    return Counter(chain(*table.columns, *piles))


def _respell_suits(game: Game, board: Board) -> None:
    """Rename the suits as `parse_deal` would: one-suit Spider in hearts becomes spades."""
    own = sorted({*map(suit_of, game.deck)})
    used = {suit_of(card) for card in board.counts() if card != UNSEEN}
    if used <= set(own) or len(used) > len(own):
        return
    theirs = dict(
        zip(own, [*sorted(used), *(suit for suit in own if suit not in used)], strict=False)
    )
    deck = [theirs[suit_of(card)] * RUN_LENGTH + rank_of(card) for card in game.deck]
    with suppress(InputError):
        ours = dict(zip(deck, game.parse_deal(format_cards(deck)), strict=True))
        for pile in (
            *board.columns,
            board.stock,
            board.home,
            board.waste,
            board.cells,
            board.reserve,
        ):
            pile[:] = [ours.get(card, card) for card in pile]
        board.finished = [suit_of(ours.get(s * RUN_LENGTH, s * RUN_LENGTH)) for s in board.finished]


def _refuse_opening_of_other_variant(game: Game, table: Table) -> None:
    def sizes(of: Table) -> object:
        return _heights(of.columns), of.hidden, len(of.stock)

    if sizes(table) == sizes(game.lay_out(game.deck)):
        return
    for other in (other for other in GAMES.values() if other.base == game.base):
        if sizes(table) == sizes(other.lay_out(other.deck)):
            raise InputError(f"These cards are laid out as in {other.name}, not {game.name}.")


def _faults_of_piles(game: Game, table: Table, opening: Table) -> Iterator[str]:
    width = len(opening.columns)
    if len(table.columns) != width:
        cure = " (write an empty one as a colon)" if len(table.columns) < width else ""
        yield f"it has {len(table.columns)} columns, not {width}{cure}"
    for number, (down, most) in enumerate(zip(table.hidden, opening.hidden, strict=False), start=1):
        if down > most:
            yield f"column {number} has {down} face down, but is dealt {most or 'none'}"
    if table.waste and not game.piles.waste:
        yield "it has a waste, which the game has not"
    if len(table.cells) > game.piles.cells:
        yield f"it fills {len(table.cells)} cells, but the game has {game.piles.cells or 'none'}"
    if len(table.reserve) > (most := len(opening.reserve)):
        yield f"the reserve has {len(table.reserve)} cards, but is dealt {most or 'none'}"
    if game.rules.reserve.fills_spaces and table.reserve and not all(table.columns):
        yield "it has an empty column, which the reserve would have filled"
    yield from _faults_of_stock(game, table, opening)


def _faults_of_stock(game: Game, table: Table, opening: Table) -> Iterator[str]:
    full, left = len(opening.stock), len(table.stock) + len(table.waste) * game.piles.waste
    step = 1 if game.piles.waste else game.rules.stock.draw
    if left and left not in range(full, 0, -step):
        pile = "the stock and waste have" if game.piles.waste else "the stock has"
        cause = (
            f"but the game deals {full or 'none'} to it" if left > full else "as no deal leaves it"
        )
        yield f"{pile} {left} cards, {cause}"
    yield from _faults_of_passes(table, opening)


def _faults_of_passes(table: Table, opening: Table) -> Iterator[str]:
    """Yield any fault in `passes`. If the waste is never turned, a missing count is set to 0."""
    if opening.passes is None:
        if table.passes is not None:
            yield "it counts passes, but the game does not limit them"
    elif table.passes is None and opening.passes:
        yield "it does not give its passes, the turns of the waste that are left"
    elif table.passes is None:
        table.passes = 0
    elif not 0 <= table.passes <= opening.passes:
        yield f"it has {table.passes} turns of the waste left, but the game allows {opening.passes}"


def _runs_gone(game: Game, table: Table, finished: list[int]) -> list[Card]:
    """The cards of the king-to-ace runs that must have gone home, which boards often leave out.

    A run counts as gone if all 13 of its cards are missing. If the board lists the suits that are
    `finished`, only those are tried. A missing card may just be an unknown one, so no more cards
    are given than the table is short of: with 91 of 104 on it, known or not, one run at most.
    """
    counts = _counts(table)
    missing, gone = Counter(game.deck) - counts, list[Card]()
    shortfall = len(game.deck) - counts.total()
    for suit in finished or [suit_of(card) for card in game.deck if rank_of(card) == ACE]:
        run = range(suit * RUN_LENGTH, (suit + 1) * RUN_LENGTH)
        if len(gone) + RUN_LENGTH <= shortfall and all(missing[card] for card in run):
            missing.subtract(run)
            gone += run
    return gone


def _faults_of_cards(game: Game, table: Table) -> Iterator[str]:
    counts, deck = _counts(table), Counter(game.deck) + _aces_at_home(game)
    unknown = counts.pop(UNSEEN, 0)
    extra, missing = sorted(counts - deck), deck - counts
    if foreign := [card for card in extra if card not in deck]:
        yield named(foreign, "is not in the game", "are not in the game")
    if repeated := [card for card in extra if card in deck]:
        often = "twice" if max(counts[card] for card in repeated) == 2 else "too often"
        yield named(repeated, f"is there {often}", f"are there {often}")
    if missing and not unknown:
        yield named(sorted(missing), "is missing", "are missing")
    elif unknown and counts.total() + unknown != deck.total():
        yield f"it has {counts.total() + unknown} cards, known or not, instead of {deck.total()}"


def _faults_of_home(game: Game, table: Table) -> Iterator[str]:
    home = Counter(table.home)
    if UNSEEN in home:
        yield "a card on a foundation is unknown"
    elif game.piles.foundations:
        tops = [card for card in home if rank_of(card) != table.lowest]
        skipped = {*built_up_to(tops, table.lowest)} - home.keys()
        skipped |= {low for card in tops if home[low := next_in_suit(card, -1)] < home[card]}
        if skipped:
            yield f"a foundation skips {listed(sorted(skipped), 'and')}"
    elif home and not game.removes_runs:
        yield "cards have left the table, but in this game finished runs stay"
    elif any(home[card] != home[card - rank_of(card)] for card in game.deck):
        yield "the cards that have left the table are not whole runs"
