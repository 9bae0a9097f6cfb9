"""The players of Scorpion and Wasp. House rules change how they play, but not the scale.

None of them parts a card from its face-up parent or moves a whole column to a space, so every
game ends.

A card's parent is the next higher of its suit: 7H is the child of 8H.
"""

from typing import NamedTuple

from dealpool.families.scorpion.position import house_rules
from dealpool.families.scorpion.rules import STOCK_SIZE, is_wasp
from dealpool.games import Game
from dealpool.games.cards import KING, Card
from dealpool.grading.choice import Chooser, consider, has_choice, is_tempted
from dealpool.grading.ladder import Casual, Ladder
from dealpool.grading.players import Scale
from dealpool.kernels.bits import has, lowest, popcount, without_lowest
from dealpool.kernels.cards import ACES, ALL_CARDS, CARDS, KINGS, CardSet
from dealpool.kernels.codes import DEAL_CODE, Code, pack_move, unpack_move
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import dtype_of
from dealpool.kernels.stacks import (
    COLUMNS,
    NO_CARD,
    Stacks,
    carry,
    column_of,
    lay_out_stacks,
    pile_of,
    put_down,
    rightmost_space,
    set_of,
    take_away,
)

_SCORPION = Scale(medium=17, hard=42, expert=81, win_length=50, most_rounds=8)
_WASP = Scale(medium=29, hard=47, expert=67, win_length=50, most_rounds=24)
_CASUAL = Casual(careless=0.3, careful=0.55, reckless=0.15)

# What a move scores if it ...
_DIGS = 1  # leaves a column that has hidden cards
_FREES_A_PARENT = 2  # uncovers a card whose child can then come to it
_TURNS_UP = 2  # by a build
_EMPTIES = 1  # leaves a space
_BURIES = -1  # lands on a column that has hidden cards
_TRAPS_A_CHILD = -1  # for each card that it puts above that card's own child
_FILLS_A_SPACE = -1
_TURNS_UP_BY_A_SPACE = 4  # turns a card up by a move to a space


class ScorpionStacks(Stacks):
    """The table as these players see it. A card's *parent* is the next higher of its suit."""

    is_dealt: bool  # whether the stock is
    blocked: CardSet  # the last cards' children that lie in their parent's own column
    joined: CardSet  # cards that lie on their face-up parent or are home; never a king


def ladder(game: Game) -> Ladder:
    return Ladder(game, players_of(game), dtype_of(ScorpionStacks), casual=_CASUAL)


def players_of(game: Game) -> "ScorpionPlayers":
    return ScorpionPlayers(_WASP if is_wasp(game) else _SCORPION, *house_rules(game))


class ScorpionPlayers(NamedTuple):
    """The `Players` of Scorpion and Wasp."""

    scale: Scale
    any_card_to_space: bool
    deal_only_when_stuck: bool
    runs_stay: bool

    def lay_out(self, table: ScorpionStacks, deal: FullDeal) -> None:
        """Set out the cards in sight, and note which are joined or blocked."""
        lay_out_stacks(table, deal)
        table.is_dealt, table.joined = not deal.undealt, deal.home & ~KINGS
        for card in range(CARDS):
            if has(table.face_up, card):
                _note_if_joined(table, card)
        for column in range(COLUMNS):
            _note_if_blocked(table, column)

    def weigh_moves(self, table: ScorpionStacks, chooser: Chooser) -> None:
        """Consider the builds and the moves to a space. Deal if there is none, or on a whim."""
        if not (table.is_dealt or self.deal_only_when_stuck) and is_tempted(chooser):
            consider(chooser, DEAL_CODE, 0)
            return
        _weigh_builds(table, chooser)
        fit_a_space = table.face_up & ~table.bottoms if table.spaces else 0
        if not self.any_card_to_space:
            fit_a_space &= KINGS
        # A space that takes any card is worth keeping for as long as there is something to build.
        if not (self.any_card_to_space and has_choice(chooser)):
            _weigh_moves_to_a_space(table, chooser, fit_a_space & ~table.joined)
        if not (
            has_choice(chooser) or table.is_dealt or (self.deal_only_when_stuck and fit_a_space)
        ):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: ScorpionStacks, move: Code, deal: FullDeal) -> None:
        """Deal or move a pile, and then remove any suit that is finished."""
        if move == DEAL_CODE:
            table.is_dealt = True
            for column in range(STOCK_SIZE):  # One card lands on each of the first columns.
                put_down(table, deal.stock[column], column)
                _note_if_joined(table, deal.stock[column])
                _note_if_blocked(table, column)
        else:
            card, source, target = unpack_move(move)
            carry(table, card, source, target, deal)
            _note_if_joined(table, card)
            _note_if_blocked(table, source)
            _note_if_blocked(table, target)
        while not self.runs_stay and _kings_of_finished_runs(table):
            king = lowest(_kings_of_finished_runs(table))
            take_away(table, king, deal)
            _note_if_blocked(table, column_of(table, king))

    def shortfall(self, table: ScorpionStacks) -> int:
        """The cards that have not joined their parents, and the kings that start no column."""
        buried_kings = table.face_up & KINGS & ~table.bottoms
        return popcount(ALL_CARDS ^ KINGS ^ table.joined) + popcount(buried_kings)


@inlined
def children_of(cards: CardSet) -> CardSet:
    """The next lower card in suit, for each card of a set."""
    return (cards & (ALL_CARDS ^ ACES)) >> 1


@inlined
def _note_if_joined(table: ScorpionStacks, card: Card) -> None:
    """Add a card to `table.joined` if it lies on its parent."""
    table.joined |= (table.under[card] == card + 1) << card & ~KINGS


@inlined
def _note_if_blocked(table: ScorpionStacks, column: int) -> None:
    """Record whether the child of a column's last card is in that column, so cannot reach it."""
    child = children_of(set_of(table.last[column]))
    table.blocked = table.blocked & ~child | child & table.columns[column]


@inlined
def _kings_of_finished_runs(table: ScorpionStacks) -> CardSet:
    """The kings whose runs are whole and end a column.

    Adding one to a suit's joined cards carries into its king only if all twelve are there. A
    shift by `KING` takes each ace's bit to its king's.
    """
    joined_up, with_ace_at_an_end = table.joined + ACES, table.ends << KING
    return KINGS & joined_up & with_ace_at_an_end


@inlined
def _weigh_builds(table: ScorpionStacks, chooser: Chooser) -> None:
    """Consider moving each face-up card whose parent ends another column."""
    cards = children_of(table.ends) & table.face_up & ~table.blocked
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        source, target = column_of(table, card), column_of(table, card + 1)
        score = _score_build(table, card, source, target) if chooser.care else 0
        consider(chooser, pack_move(card, source, target), score)


@inlined
def _weigh_moves_to_a_space(table: ScorpionStacks, chooser: Chooser, cards: CardSet) -> None:
    """Consider moving each of these cards to a space."""
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        source = column_of(table, card)
        score = _score_move_to_a_space(table, card, source) if chooser.care else 0
        # The stock lands on the left, so spaces are filled from the right.
        consider(chooser, pack_move(card, source, rightmost_space(table)), score)


@inlined
def _score_build(table: ScorpionStacks, card: Card, source: int, target: int) -> int:
    """The points for moving a card, with all that lies on it, onto its parent in `target`."""
    is_first_face_up = table.under[card] == NO_CARD
    trapped = children_of(pile_of(table, card)) & table.columns[target]
    return (
        _score_leaving(table, card, source)
        + is_first_face_up * (_TURNS_UP if table.hidden[source] else _EMPTIES)
        + (table.hidden[target] > 0) * _BURIES
        + popcount(trapped) * _TRAPS_A_CHILD
    )


@inlined
def _score_move_to_a_space(table: ScorpionStacks, card: Card, source: int) -> int:
    """The points for moving a card, with all that lies on it, from `source` to a space."""
    turns_up = table.under[card] == NO_CARD
    return _FILLS_A_SPACE + _score_leaving(table, card, source) + turns_up * _TURNS_UP_BY_A_SPACE


@inlined
def _score_leaving(table: ScorpionStacks, card: Card, source: int) -> int:
    """The points for leaving a column with hidden cards, and for uncovering a usable parent."""
    child = children_of(set_of(table.under[card]))
    frees_a_parent = child & table.face_up & ~table.stacks[card] != 0
    return (table.hidden[source] > 0) * _DIGS + frees_a_parent * _FREES_A_PARENT
