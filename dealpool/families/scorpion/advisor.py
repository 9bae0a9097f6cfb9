"""The blind player of Scorpion and Wasp: rollouts, finished by a tuned greedy player.

A card's parent is the next higher of its suit. A card *joins* its parent, or *parks* in a space,
and is *loose* until it has joined. A *schedule* is an order of such moves that wins: see
`schedule`.
"""

from typing import NamedTuple

from dealpool.blind.advisor import Calibration
from dealpool.blind.player import BlindPlayer
from dealpool.blind.rollouts import Rollouts, RolloutWork, Style
from dealpool.families.scorpion.players import (
    ScorpionPlayers,
    ScorpionStacks,
    children_of,
    players_of,
)
from dealpool.families.scorpion.position import (
    Position,
    add_card,
    add_to_stock,
    clear_table,
    may_park,
)
from dealpool.families.scorpion.rules import COLUMNS, STOCK_SIZE, is_wasp
from dealpool.families.scorpion.schedule import Schedule, find_schedule
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.choice import Chooser, has_choice, prefer
from dealpool.grading.players import deal_type
from dealpool.kernels.bits import bit, lowest, popcount, without_lowest
from dealpool.kernels.cards import CARDS, KINGS, CardSet
from dealpool.kernels.codes import DEAL_CODE, Code, pack_move
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import Array, Int8, Struct, dtype_of, sized
from dealpool.kernels.stacks import NO_CARD, column_of, pile_of, rightmost_space, set_of
from dealpool.search.outcome import LOST


class Scores(NamedTuple):
    """The points that a move gets for each thing that it does."""

    digs: int  # for each hidden card in the column that it leaves
    turns_up: int  # a hidden card
    empties: int  # its column
    frees_a_parent: int  # uncovers a card whose child can then come to it
    frees_for_the_unseen: int  # uncovers one whose child has not been seen
    buries: int  # for each hidden card in the column that it joins
    traps: int  # for each card of that column that it buries under the card's own parent
    blocks: int  # puts its last card above that card's own child
    untraps: int  # for each card left behind whose parent it carries away
    carries: int  # for each loose card in its pile
    carries_a_mover: int  # for each card above the first that could join by itself
    carries_a_king: int  # for each king above the first card
    leaves_the_stocks_way: int  # before the deal, from a column that the stock lands on
    enters_the_stocks_way: int  # the same, onto such a column
    parks: int  # goes into a space
    parks_to_turn_up: int  # more, if that turns up a hidden card
    parks_a_king: int  # more, if the card is a king


# Both sets of scores were tuned on the shuffles of the seed `tune`.
_SCORPION_SCORES = Scores(
    digs=2,
    turns_up=114,
    empties=42,
    frees_a_parent=91,
    frees_for_the_unseen=-19,
    buries=-4,
    traps=-20,
    blocks=-23,
    untraps=28,
    carries=-2,
    carries_a_mover=11,
    carries_a_king=4,
    leaves_the_stocks_way=-13,
    enters_the_stocks_way=-29,
    parks=-19,
    parks_to_turn_up=29,
    parks_a_king=-4,
)
_WASP_SCORES = Scores(
    digs=12,
    turns_up=99,
    empties=91,
    frees_a_parent=50,
    frees_for_the_unseen=-22,
    buries=13,
    traps=-11,
    blocks=-32,
    untraps=0,
    carries=-1,
    carries_a_mover=-5,
    carries_a_king=-8,
    leaves_the_stocks_way=-21,
    enters_the_stocks_way=-21,
    parks=-68,
    parks_to_turn_up=42,
    parks_a_king=12,
)
_SCORPION_CALIBRATION = Calibration(factor=1.33)
_WASP_CALIBRATION = Calibration(factor=1.76, power=0.68)
_STYLE = Style(moves=150_000, win=3, hope=1)
_STEPS_PER_SCHEDULE = 100  # the budget of `may_win`, in positions of the relaxed game


class _Guess(Struct):
    """Room for `may_win` to hand a table, with its guessed cards, to the solver."""

    position: Position
    pile: Array[Int8] = sized(CARDS)  # one column's face-up cards, last first
    schedule: Schedule


_WORKSPACE = dtype_of(
    RolloutWork[ScorpionStacks, _Guess], deal=deal_type(COLUMNS, CARDS, STOCK_SIZE)
)


def blind_player(game: Game) -> BlindPlayer:
    """Rollouts with the scores and the calibration of Wasp, or else of Scorpion."""
    players = players_of(game)
    finisher = GreedyPlayer(players, _WASP_SCORES if is_wasp(game) else _SCORPION_SCORES)
    calibration = _WASP_CALIBRATION if is_wasp(game) else _SCORPION_CALIBRATION
    return BlindPlayer(Rollouts(players, finisher, _STYLE, calibration), _WORKSPACE)


class GreedyPlayer(NamedTuple):
    """The `Finisher` of the rollouts. It always makes the move that scores most."""

    rules: ScorpionPlayers
    scores: Scores

    def weigh_moves(self, table: ScorpionStacks, chooser: Chooser) -> None:
        """Score each move onto a parent and each to a space. Deal only if there is none."""
        joiners = children_of(table.ends) & table.face_up & ~table.blocked
        fit_a_space = table.face_up & ~table.bottoms if table.spaces else 0
        if not self.rules.any_card_to_space:
            fit_a_space &= KINGS
        cards = joiners
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            source, target = column_of(table, card), column_of(table, card + 1)
            score = _score_leaving(self.scores, table, card, source, joiners)
            score += _score_joining(self.scores, table, card, source, target)
            prefer(chooser, pack_move(card, source, target), score)
        cards = fit_a_space & ~table.joined
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            source = column_of(table, card)
            score = _score_leaving(self.scores, table, card, source, joiners) + self.scores.parks
            score += self.scores.parks_to_turn_up * (table.under[card] == NO_CARD)
            score += self.scores.parks_a_king * (bit(card) & KINGS != 0)
            prefer(chooser, pack_move(card, source, rightmost_space(table)), score)
        cannot_deal = table.is_dealt or (self.rules.deal_only_when_stuck and fit_a_space)
        if not (has_choice(chooser) or cannot_deal):
            prefer(chooser, DEAL_CODE, 0)

    def may_win(self, table: ScorpionStacks, deal: FullDeal, notes: _Guess) -> bool:
        """False if a brief search for a schedule proves this guess at the cards lost."""
        position = notes.position
        # `deal_only_when_stuck` is not set: a schedule has the stock in hand, and never deals.
        position.any_card_to_space = self.rules.any_card_to_space
        position.runs_stay = self.rules.runs_stay
        clear_table(position, len(table.last))
        for column in range(COLUMNS):
            _copy_column(table, deal, column, notes)
        for place in range(0 if table.is_dealt else STOCK_SIZE):
            add_to_stock(position, deal.stock[place], place)
        return (
            find_schedule(notes.schedule, position, may_park(position), _STEPS_PER_SCHEDULE) != LOST
        )

    def only_undoes(self, table: ScorpionStacks, move: Code) -> bool:
        """Never: the players part no card from its parent, and move no whole column to a space."""
        return False


@inlined
def _copy_column(table: ScorpionStacks, deal: FullDeal, column: int, notes: _Guess) -> None:
    """Add a column to the solver's position: its guessed cards, and then its face-up ones."""
    for row in range(table.hidden[column]):
        add_card(notes.position, deal.columns[column, row], column)
        notes.position.down |= bit(deal.columns[column, row])
    card, count = table.last[column], 0
    while card != NO_CARD:
        notes.pile[count], card, count = card, table.under[card], count + 1
    for index in range(count - 1, -1, -1):
        add_card(notes.position, notes.pile[index], column)


@inlined
def _score_leaving(
    scores: Scores, table: ScorpionStacks, card: Card, source: int, joiners: CardSet
) -> int:
    """The points for lifting a card and all on it. `joiners` are the cards that can join now.

    The stock lands on the first `STOCK_SIZE` columns, one card on each.
    """
    pile, left = pile_of(table, card), table.stacks[card] ^ bit(card)
    is_first_face_up, child = table.under[card] == NO_CARD, children_of(set_of(table.under[card]))
    return (
        scores.digs * table.hidden[source]
        + is_first_face_up * (scores.turns_up if table.hidden[source] else scores.empties)
        + scores.frees_a_parent * (child & table.face_up & ~left != 0)
        + scores.frees_for_the_unseen * (child & ~table.face_up != 0)
        + scores.untraps * popcount(children_of(pile) & left)
        + scores.carries * popcount(pile & ~table.joined)
        + scores.carries_a_mover * popcount(pile & joiners & ~bit(card))
        + scores.carries_a_king * popcount(pile & KINGS & ~bit(card))
        + scores.leaves_the_stocks_way * (source < STOCK_SIZE and not table.is_dealt)
    )


@inlined
def _score_joining(
    scores: Scores, table: ScorpionStacks, card: Card, source: int, target: int
) -> int:
    """The points for putting a card, and all on it, onto its parent in the column `target`.

    The stock lands on the first `STOCK_SIZE` columns, one card on each.
    """
    return (
        scores.buries * table.hidden[target]
        + scores.traps * popcount(children_of(pile_of(table, card)) & table.columns[target])
        + scores.blocks * (children_of(set_of(table.last[source])) & table.columns[target] != 0)
        + scores.enters_the_stocks_way * (target < STOCK_SIZE and not table.is_dealt)
    )
