"""The players of Yukon.

They move a card from one parent to the other only to send the first one home, so they do not go
round in circles.

A card is *joined* if it lies on a face-up parent, and *loose* otherwise.
"""

from typing import NamedTuple

from dealpool.blind.advisor import Calibration
from dealpool.blind.player import BlindPlayer
from dealpool.blind.rollouts import Rollouts, RolloutWork, Style
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.moves import FOUNDATION
from dealpool.grading.choice import Chooser, consider
from dealpool.grading.ladder import Casual, Ladder
from dealpool.grading.players import Players, Scale, deal_type
from dealpool.kernels.bits import bit, has, lowest, popcount, without_lowest
from dealpool.kernels.cards import (
    ACES,
    ALL_CARDS,
    CARDS,
    KINGS,
    CardSet,
    children,
    due_home,
    parents,
    twins,
)
from dealpool.kernels.codes import Code, pack_move, unpack_move
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import NoNotes, dtype_of
from dealpool.kernels.stacks import (
    COLUMNS,
    NO_CARD,
    Stacks,
    carry,
    column_of,
    lay_out_stacks,
    pile_of,
    rightmost_space,
    set_of,
    take_away,
)

_SCALE = Scale(medium=35, hard=52, expert=73, win_length=100, most_rounds=48)
_CASUAL = Casual(careless=0.15, careful=0.75, reckless=0.1)

_STYLE = Style(moves=400_000, win=1)
_CALIBRATION = Calibration(factor=2.7, power=0.87)

# What a move scores if it ...
_DIGS = 2  # leaves a column that has hidden cards
_FREES_FOR_HOME = 1  # uncovers a card that can go to its foundation
_TURNS_UP = 4
_EMPTIES = 1
_BURIES = -1  # lands on a column that has hidden cards
_TRAPS_A_CHILD = -1  # buries a loose card under one of its own parents; for each such card
_STRANDS_A_CHILD = -4  # sends a card home that another may yet need to lie on


class YukonStacks(Stacks):
    """The table as Yukon's players see it."""

    joined: CardSet  # cards that lie on a face-up parent
    home: CardSet


_TABLE = dtype_of(YukonStacks)
_ROLLOUTS = dtype_of(RolloutWork[YukonStacks, NoNotes], deal=deal_type(COLUMNS, CARDS, 0))


def ladder(game: Game) -> Ladder:
    return Ladder(game, YukonPlayers(_SCALE), _TABLE, casual=_CASUAL)


def blind_player(game: Game) -> BlindPlayer:
    """The blind player: it tries each move by playing out guesses at the face-down cards."""
    players = YukonPlayers(_SCALE)
    advisor = Rollouts(players, YukonFinisher(players), _STYLE, _CALIBRATION)
    return BlindPlayer(advisor, _ROLLOUTS)


class YukonFinisher(NamedTuple):
    """The ladder's careful player, as the finisher of rollouts."""

    players: Players[YukonStacks]

    def weigh_moves(self, table: YukonStacks, chooser: Chooser) -> None:
        self.players.weigh_moves(table, chooser)

    def may_win(self, table: YukonStacks, deal: FullDeal, notes: NoNotes) -> bool:
        """Always true: this finisher has no dead-end test, so every guess is played out."""
        return True

    def only_undoes(self, table: YukonStacks, move: Code) -> bool:
        """Whether the move takes a card from one parent to the other, the way that is not allowed.

        With 7C and 7S both due home, 6H could cross between them forever. So it may not move to the
        one with the higher card number, if that one is due home.
        """
        card, _, target = unpack_move(move)
        if target == FOUNDATION:
            return False
        under, parent = set_of(table.under[card]), set_of(table.last[target])
        return bool(under == twins(parent) and under < parent and parent & due_home(table.home))


class YukonPlayers(NamedTuple):
    """Yukon's `Players`."""

    scale: Scale

    def lay_out(self, table: YukonStacks, deal: FullDeal) -> None:
        """Set out the cards in sight, and note those that lie on a parent."""
        lay_out_stacks(table, deal)
        table.home = deal.home
        for card in range(len(table.under)):
            if has(table.face_up, card):
                table.joined |= children(set_of(table.under[card])) & bit(card)

    def weigh_moves(self, table: YukonStacks, chooser: Chooser) -> None:
        """Consider each move home, onto a parent, and of a king to a space."""
        ready = table.ends & due_home(table.home)
        # A card that no other will need goes home at once, for that can do no harm.
        loose = ALL_CARDS & ~(table.home | table.joined | ACES)
        needed = parents(loose)
        if ready & ~needed:
            _weigh_going_home(table, chooser, lowest(ready & ~needed))
            return
        while ready:
            _weigh_going_home(table, chooser, lowest(ready))
            ready = without_lowest(ready)
        for target in range(COLUMNS):
            cards = children(set_of(table.last[target])) & ~table.columns[target]
            _weigh_builds(table, chooser, cards & table.face_up, target)
        if table.spaces:
            kings = table.face_up & KINGS & ~table.bottoms
            _weigh_builds(table, chooser, kings, rightmost_space(table))

    def play(self, table: YukonStacks, move: Code, deal: FullDeal) -> None:
        """Send a card home, or move it with all that lies on it."""
        card, source, target = unpack_move(move)
        if target == FOUNDATION:
            table.home |= bit(card)
            take_away(table, card, deal)
        else:
            table.joined |= bit(card) & ~KINGS
            carry(table, card, source, target, deal)

    def shortfall(self, table: YukonStacks) -> int:
        """How far a game that is over has stayed from a win. 0 if it is won.

        Each card counts once if it has yet to go home, and again if it has yet to be turned up.
        """
        away = ALL_CARDS & ~table.home
        return popcount(away) + popcount(away & ~table.face_up)


@inlined
def _weigh_going_home(table: YukonStacks, chooser: Chooser, card: Card) -> None:
    """Consider sending home a card that ends its column.

    A card that no other needs is the only move considered, so the penalty does not hold it back.
    """
    source = column_of(table, card)
    score = _STRANDS_A_CHILD + _score_leaving(table, card, source)
    consider(chooser, pack_move(card, source, FOUNDATION), score)


@inlined
def _weigh_builds(table: YukonStacks, chooser: Chooser, cards: CardSet, target: int) -> None:
    """Consider moving each of a set of cards to `target`.

    A joined one moves only if the parent that it leaves is due home.
    """
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        if has(table.joined, card) and not set_of(table.under[card]) & due_home(table.home):
            continue
        source = column_of(table, card)
        score = _score_build(table, card, source, target) if chooser.care else 0
        consider(chooser, pack_move(card, source, target), score)


@inlined
def _score_build(table: YukonStacks, card: Card, source: int, target: int) -> int:
    """The points for moving a card, with all that lies on it, from one column to another."""
    trapped = children(pile_of(table, card)) & table.columns[target] & ~table.joined
    return (
        _score_leaving(table, card, source)
        + (table.hidden[target] > 0) * _BURIES
        + popcount(trapped) * _TRAPS_A_CHILD
    )


@inlined
def _score_leaving(table: YukonStacks, card: Card, source: int) -> int:
    """The points for what a card uncovers by leaving its column."""
    uncovered = set_of(table.under[card])
    is_lowest = table.under[card] == NO_CARD  # of the column's face-up cards
    return (
        (table.hidden[source] > 0) * _DIGS
        + is_lowest * (_TURNS_UP if table.hidden[source] else _EMPTIES)
        + (uncovered & due_home(table.home) != 0) * _FREES_FOR_HOME
    )
