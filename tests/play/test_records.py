"""A position's record, read back: under any rules, and as the start of a hint."""

import json
import random
from dataclasses import asdict, replace
from itertools import chain

import pytest

import dealpool
from dealpool.blind.sight import Sight
from dealpool.deals.deal import Deal
from dealpool.formats.boards.fitting import deal_of
from dealpool.games import GAMES
from dealpool.games.cards import NAMES, UNSEEN, format_cards
from dealpool.games.moves import DEAL, format_line
from dealpool.games.shuffles import uniform_decks
from dealpool.play.asking import ask
from dealpool.play.replaying import position_after
from tests.invented import INVENTED, invented_games

ANY_GAMES = [*INVENTED.values(), *invented_games(60)]


def random_play(game, length=40):
    """A deal, a line of random moves, and the table and the sight after them."""
    chance = random.Random(game.name)
    deal, line = chance.sample(game.deck, len(game.deck)), []
    table = game.lay_out(deal)
    sight = Sight.of(game, table)
    while len(line) < length and (legal := game.legal_moves(table)):
        line.append(chance.choice(legal))
        game.play(table, line[-1])
        sight = sight.followed_by(table)
    return deal, tuple(line), table, sight


@pytest.mark.parametrize("game", ANY_GAMES, ids=lambda game: game.name)
def test_a_record_shows_just_what_was_seen_and_reads_back(game):
    deal, line, table, sight = random_play(game)
    position = position_after(game, deal, line)
    shown = position.history.cards.split()
    hidden = [card for card, name in zip(deal, shown, strict=True) if name == "??"]
    assert sorted(hidden) == sight.unseen
    assert ask(None, "", game, position, None).start == sight.table
    assert ask(format_cards(deal), "", game, position, None).start == table

    without_history = replace(position, history=None)
    start = ask(None, "", game, without_history, None).start
    assert (start.columns, start.reserve) == (sight.table.columns, sight.table.reserve)
    assert (sorted(start.home), start.lowest) == (sorted(table.home), table.lowest)
    if not (game.has_repeats and game.piles.waste):
        assert ask(format_cards(deal), "", game, without_history, None).start.key() == table.key()


@pytest.mark.parametrize("game", ANY_GAMES, ids=lambda game: game.name)
def test_a_deals_record_reads_back_as_its_opening(game, monkeypatch):
    deal, *_ = random_play(game, 0)
    monkeypatch.setattr("dealpool.deals.deal.dealt", lambda _: (game, deal))
    record = Deal("", game.name, "", "", 0).record()
    layout = {name: value for name, value in record.items() if name not in ("cards", "game", "id")}
    start = ask(None, "", game, layout, None).start
    assert start.key() == game.lay_out(deal).key() == game.lay_out(deal_of(game, start)).key()


def test_a_text_board_has_a_reserve_and_foundations_from_any_rank():
    game = INVENTED["every.pile"].but(columns={"heights": [0] * 4, "face_down": [0] * 4})
    text = """Foundations: 2C H-K
        Reserve: ?? ?? 5D
        Stock: 20
        : 9S\n: 8S\n: 7S\n: 6S 5H 4S 3H 2S AH KS QD
        Waste: JS 2D 3D 4D 6D 7D 8D 9D TD 3C 4C 5C
    """
    start = ask(None, "", game, text, None).start
    assert (start.lowest, start.reserve) == (11, [UNSEEN, UNSEEN, NAMES.index("5D")])
    assert format_cards(start.home) == "QC KC AC 2C QH KH"


def test_a_face_up_card_that_is_unknown_is_named():
    position = {"columns": [{"down": 0, "up": ["7H", "??"]}, *[[]] * 6], "stock": 24}
    with pytest.raises(dealpool.InputError, match="it has 26 cards"):
        dealpool.hint(None, "", "klondike1", position=position, no_peek=True)


def test_of_two_equal_cards_only_the_one_that_was_dealt_is_remembered():
    game = INVENTED["two.decks"]
    table = game.lay_out(game.deck)
    sight = Sight.of(game, table)
    assert table.stock[0] == table.stock[1]
    game.play_out(table, [DEAL])
    assert set(sight.followed_by(table).table.stock) == {UNSEEN}


def hints_followed(ask_hint, cards, name, most=400):
    line = []
    while len(line) < most and (move := ask_hint(cards, " ".join(line), name).move):
        line.append(move)
    return line


@pytest.mark.parametrize("name", ["klondike3", "klondike1", "pyramid", "spiderette", "freecell"])
def test_hints_from_records_end_as_hints_from_a_line_do(name):
    cards = format_cards(uniform_decks(GAMES[name], "records", 0, 1)[0].tolist())

    def from_a_line(cards, line, name):
        return dealpool.hint(cards, line, name, no_peek=True)

    line = hints_followed(from_a_line, cards, name)
    assert 5 < len(line) < 400
    for given in (cards, None):

        def from_a_record(cards, line, name, given=given):
            record = json.dumps(asdict(dealpool.replay(cards, line, name)))
            return dealpool.hint(given, "", name, position=record, no_peek=True)

        assert hints_followed(from_a_record, cards, name) == line


def test_a_record_that_was_edited_is_read_without_its_history():
    game = GAMES["klondike3"]
    deal, line, *_ = random_play(game, 0)
    record = asdict(dealpool.replay(format_cards(deal), format_line(line), game.name))
    assert ask(None, "", game, record, None).past
    columns = record["columns"]
    columns[0]["up"], columns[1]["up"] = columns[1]["up"], columns[0]["up"]
    question = ask(None, "", game, record, None)
    assert question.past is None
    assert format_cards(question.start.columns[0]).split() == columns[0]["up"]
    for history in ({"cards": "AS", "line": ""}, {"cards": "?? " * 52, "line": "KS-F nonsense"}):
        start = ask(None, "", game, record | {"history": history}, None).start
        assert [*chain(*start.columns)] == [*chain(*question.start.columns)]
