"""Verdicts and hints for positions that come with no history."""

import io
import json
import random

import pytest

import dealpool
from dealpool.games import BASE_GAMES, GAMES
from dealpool.games.cards import RUN_LENGTH, format_cards, next_in_suit, rank_of, suit_of
from dealpool.games.moves import format_line, format_move, parse_line
from dealpool.games.table import Table
from dealpool.play.asking import ask
from tests.exhaustive import exhaustive_verdict, wins_from
from tests.formats import forms
from tests.formats.forms import WHOLE_FORMS, full_record, random_play
from tests.kinds import each_kind
from tests.winnable import won_deal

VARIED = [
    *BASE_GAMES,
    "scorpion-stuck-stay",
    "wasp-stuck",
    "klondike3-2pass-noback",
    "freecell-1cell",
]


@pytest.mark.parametrize("name", each_kind(VARIED))
def test_a_position_gets_the_verdict_of_the_line_that_led_there(name):
    game, chance = GAMES[name], random.Random(name)
    cards, solution = won_deal(name)
    text = format_cards(cards)
    for eighths, moves in ((2, 3), (4, 10), (6, 6), (7, 0), (8, 0)):
        line, table = random_play(
            game, cards, chance, moves, solution[: len(solution) * eighths // 8]
        )
        expected = dealpool.hint(text, format_line(line), name).verdict
        seen = dealpool.replay(text, format_line(line), name)
        assert dealpool.hint(text, game=name, position=seen).verdict == expected
        forms = [full_record] if game.shape else WHOLE_FORMS  # The other forms are of columns.
        for written in filter(None, (form(game, table) for form in forms)):
            (decision,) = dealpool.solve_file(io.BytesIO(written.encode()), name, jobs=1)
            assert (decision.verdict, decision.cards) == (expected, None)
            assert (decision.reason is not None) == (expected == "loss")
            assert expected != "win" or wins_from(game, table, parse_line(decision.solution))


def nearly_home(game, chance):
    """A table with most cards at home and no others, and the cards that it lacks."""
    opening = game.lay_out(game.deck)
    if game.piles.foundations:
        fewest = 2 if len(game.deck) <= 4 * RUN_LENGTH else 7  # So two decks leave as few cards.
        lowest = [chance.randint(fewest, 11) for _ in range(4)]
        cards = [card for card in game.deck if rank_of(card) >= lowest[suit_of(card)]]
    else:
        suits = [suit_of(card) for card in game.deck if rank_of(card) == 0]
        suits = chance.sample(suits, chance.randint(1, 2) if game.removes_runs else len(suits))
        cards = [suit * RUN_LENGTH + rank for suit in suits for rank in range(RUN_LENGTH)]
    cards.reverse()
    if game.piles.foundations:
        chance.shuffle(cards)
    table = Table([[] for _ in opening.columns], [0] * len(opening.columns), [], [*game.deck])
    for card in cards:
        table.home.remove(card)
    if game.rules.foundations.start == "aces":
        table.home += opening.home
    elif game.rules.foundations.start == "dealt":
        table.lowest = chance.randrange(RUN_LENGTH)
        for pile in (cards, table.home):
            pile[:] = [next_in_suit(card, table.lowest) for card in pile]
    return table, cards


def scattered(game, chance):
    """A few cards laid out at random or in runs, as no solver's own moves would leave them."""
    opening, (table, cards) = game.lay_out(game.deck), nearly_home(game, chance)
    table.passes = opening.passes and chance.randint(0, opening.passes)

    def take(count):
        return [cards.pop(chance.randrange(len(cards))) for _ in range(min(count, len(cards)))]

    table.cells = take(chance.randint(0, game.piles.cells))
    if opening.reserve:
        table.reserve = take(chance.randint(0, min(len(opening.reserve), len(cards) // 2)))
    if game.piles.waste:
        table.stock, table.waste = take(chance.randint(0, 5)), take(chance.randint(0, 5))
    elif opening.stock and chance.random() < 0.3:
        table.stock = take(len(opening.stock) % len(opening.columns) or len(opening.columns))
    used = chance.sample(range(len(table.columns)), chance.randint(2, len(table.columns)))
    if game.piles.waste:  # Only one card of a column can show out of sequence.
        for pile, down in zip(table.columns, opening.hidden, strict=True):
            pile += take(chance.randint(down, down + 1))
        table.stock += take(len(opening.stock) - len(table.stock + table.waste))
    while cards:
        size = chance.choice((1, 1, 2) if game.piles.foundations else (1, 2, 5, 13, 13))
        table.columns[chance.choice(used)] += cards[:size]
        del cards[:size]
    for column, pile in enumerate(table.columns):
        if game.rules.reserve.fills_spaces and table.reserve and not pile:
            pile.append(table.reserve.pop())
        most = max(0, min(opening.hidden[column], len(pile) - 1))
        table.hidden[column] = most if game.piles.waste else chance.randint(0, most)
    return table


# The clearing games' own tests scatter small tables of their shapes.
@pytest.mark.parametrize(
    "name", each_kind(n for n in (*VARIED, "wasp-stay") if n in forms.BUILDING_GAMES)
)
def test_solvers_agree_with_a_literal_search_on_tables_that_no_deal_led_to(name, caplog):
    game, chance, compared = GAMES[name], random.Random(name), 0
    for _ in range(40):
        written = forms.solvitaire(game, table := scattered(game, chance))
        if [*game.faults(table)]:
            continue
        table = ask(None, "", name, written, None).start
        verdict = dealpool.solve(None, name, position=written).verdict
        if verdict != "win":  # A win has been replayed by the referee.
            literal = exhaustive_verdict(game, table, 600)
            assert literal in (verdict, "unknown"), forms.board(game, table)
        compared += 1
    assert compared >= 10
    assert "referee refused" not in caplog.text


RUN = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


@pytest.mark.parametrize(("name", "width"), [("scorpion", 7), ("spider1", 10)])
def test_a_finished_run_that_still_lies_on_the_table_leaves_it(name, width):
    other = RUN.replace("S", "H") if name == "scorpion" else RUN
    board = f": {RUN}\n: {other[:-3]}\n: {other[-2:]}" + "\n:" * (width - 3)
    assert len(dealpool.solve(None, name, position=board).solution.split()) == 1
    alone = f": {RUN}" + "\n:" * (width - 1)
    assert dealpool.hint(None, game=name, position=alone) == dealpool.Hint("win", None, 0)


def test_a_line_goes_on_from_the_position_and_follows_the_stored_one():
    cards, solution = won_deal("scorpion")
    text, moves = format_cards(cards), [*map(format_move, solution)]
    seen = dealpool.replay(text, " ".join(moves[:9]))
    advice = dealpool.hint(text, " ".join(moves[9:12]), solution=" ".join(moves), position=seen)
    assert advice == dealpool.Hint("win", moves[12], 3)
    with pytest.raises(dealpool.IllegalMoveError, match="Move 1 "):
        dealpool.hint(text, "KS-9", position=seen)
    with pytest.raises(dealpool.InputError, match="cards are unknown"):
        dealpool.hint(None, position=seen)


@pytest.fixture
def midgame(cli):
    """A pool with one FreeCell deal, a file with a position of it, and the next stored move."""
    game, (cards, solution) = GAMES["freecell"], won_deal("freecell")
    row = {"game": "freecell", "cards": format_cards(cards), "line": format_line(solution)}
    assert cli("import", "-", "--no-grade", "--jobs", 1, stdin=json.dumps(row)).code == 0
    deal = cli("fetch", "--game", "freecell", "--json").record["id"]
    return deal, forms.board(game, game.replay(cards, solution[:30])), format_move(solution[30])


def test_the_commands_take_a_position(cli, midgame, tmp_path):
    deal, board, move = midgame
    (tmp_path / "now.board").write_text(board)
    assert cli("hint", deal, "--position", "now.board", "--json").record["move"] == move
    drawn = cli("hint", "--game", "freecell", "--position", "-", stdin=board).out
    first_row = [line.split()[1] for line in board.splitlines() if line[:2] == ": "]
    assert drawn.startswith("Still winnable: play ")
    assert drawn.splitlines()[4].split() == first_row
    assert "foundations: " in drawn
    record = cli("solve", "now.board", "--game", "freecell", "--json", "--jobs", 1).record
    assert (record["verdict"], record["cards"]) == ("win", None)
    refused = cli("import", "now.board", "--game", "freecell", "--jobs", 1)
    assert (refused.code, "middle of a game" in refused.err) == (1, True)
    assert cli("hint", "--position", "now.board").is_one_sentence(2, "8 columns, not 7")
    assert cli("hint", "--position", "none.board").is_one_sentence(2, "none.board")


def test_game_numbers_go_out_and_come_back(cli):
    numbered = ("--game", "freecell", "--shuffle", "microsoft")
    imported = cli("import", "-", *numbered, "--no-grade", "--json", "--jobs", 1, stdin="617\n#ms1")
    assert imported.record["added"] == 2
    deal = cli("fetch", *numbered, "--number", 617, "--json").record
    assert (deal["number"], deal["cards"][:14]) == ("617", "7D AD 5C 3S 5S")
    assert cli("fetch", *numbered, "--number", 2).is_one_sentence(1, "microsoft number 2")
    assert cli("fetch", "--number", 2).is_one_sentence(2, "both")
    numbers = cli("export", "--format", "numbers").out + "11982\n"
    solved = cli("solve", *numbered, "--json", "--jobs", 1, stdin=numbers).records
    assert [(record["number"], record["verdict"]) for record in solved] == [
        ("1", "win"),
        ("617", "win"),
        ("11982", "loss"),
    ]
