"""The players keep the rules of whatever game they play, by the referee's word."""

from itertools import islice

import pytest

from dealpool.families import ladder_for
from dealpool.games import GAMES
from dealpool.games.moves import DEAL
from dealpool.games.shuffles import uniform_decks
from dealpool.grading.rounds import CAREFUL, PLAYERS, RECKLESS, UNDOING
from dealpool.jobs.grades import grade
from tests.grading.watching import WINS, deals_for, follow, watch


def some_deals(game):
    """Known wins, any shuffles, and shuffles that the players claim to win by these very rules."""
    decks = uniform_decks(game, "legal play", 0, 500).tolist()
    easier = (cards for cards in decks if grade(game, cards).rating < 60)
    return [*deals_for(game)[:3], *decks[:2], *islice(easier, 3)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_moves_are_legal_and_wins_are_wins(game):
    total = 0
    for cards in some_deals(game):
        for player in range(PLAYERS):
            turns, (claimed, near) = watch(ladder_for(game), cards, player)
            ends = [table for turn, table in follow(game, cards, turns) if turn.move is None]
            assert claimed == sum(map(game.is_won, ends))
            assert near == claimed or (near > claimed and ladder_for(game).players.scale.spare)
            total += near
    assert total > 0


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_player_gives_up_while_it_could_show_a_card_or_send_one_home(game):
    def progress(table):
        return sum(table.hidden), len(table.stock + table.waste), -len(table.home)

    ends = {
        table.key(): table
        for cards in some_deals(game)
        for turn, table in follow(game, cards, watch(ladder_for(game), cards, CAREFUL)[0])
        if turn.move is None
    }
    assert not all(map(game.is_won, ends.values()))
    for table in (table for table in ends.values() if not game.is_won(table)):
        for move in game.legal_moves(table):
            after = table.copy()
            game.play(after, move)
            assert progress(after) >= progress(table), move


@pytest.mark.parametrize("player", range(PLAYERS))
def test_only_the_undoing_player_takes_moves_back_and_only_the_restless_deal_early(player):
    game = GAMES["scorpion"]
    held = GAMES["scorpion-stuck"]
    takes_back = deals_early = False
    for cards in (row.cards for row in WINS if row.game == game):
        turns, _ = watch(ladder_for(game), cards, player)
        for last, (turn, table) in zip([None, *turns], follow(game, cards, turns), strict=False):
            takes_back |= last is not None and 0 < turn.depth < last.depth
            deals_early |= turn.move == DEAL and DEAL not in held.legal_moves(table)
    assert (takes_back, deals_early) == (player == UNDOING, player in (UNDOING, RECKLESS))
