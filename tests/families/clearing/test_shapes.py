"""Layouts that are invented here, beside the referee and searches that prune nothing."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from dealpool.blind.sight import Sight
from dealpool.families import doors_of, fitted, ladder_for, solver_for
from dealpool.games import GAMES
from dealpool.games.cards import KING, parse_cards, rank_of
from dealpool.games.checking import checked_game
from dealpool.games.moves import DEAL
from dealpool.games.shuffles import uniform_decks
from dealpool.grading.rounds import CAREFUL, PLAYERS
from dealpool.play import blind
from dealpool.search.outcome import VERDICTS, WON, Effort
from tests.exhaustive import shortest_win, wins_from
from tests.grading.test_blindness import last_turns_before_news
from tests.grading.watching import follow, watch

FITS = {"tripeaks": "[2,16,42,36,12,1]", "pyramid": "[15,39,100,40,12,0]"}

either_way = pytest.mark.parametrize("by", ["chain", "pairs"])


def picture_of(chance, cards):
    """Lines of up to 40 characters, with gaps, and with places right over each other."""
    lines, width = [], chance.choice([1, 3, 5, 9, 15, 40] if cards <= 40 else [15, 40])
    while cards:
        line = " " * chance.randrange(min(width, 2))
        while cards and len(line) < width:
            line, cards = (
                line + chance.choice("O#") + " " * chance.choice([1, 1, 1, 2, 3]),
                cards - 1,
            )
        lines.append(line)
    return "\n".join(lines)


def invented(chance, by, cards, stock=52):
    """A game with so many cards in its layout, and at most so many in its stock."""
    if by == "chain":
        rules = {"clear": {"by": by, "kings": chance.choice(["end", "wrap", "dead"])}, "stock": {}}
    else:
        passes = chance.choice([1, 2, 3, 4, 50, "unlimited", "unlimited"])
        rules = {"clear": {"by": by, "all": chance.random() < 0.4}, "stock": {"passes": passes}}
    rules["stock"]["size"] = min(stock, 52 - cards - (by == "chain"))
    if chance.random() < 0.7:
        rules["layout"] = {"picture": picture_of(chance, cards)}
    else:
        width = chance.choice([1, 3, 7, 18])
        dealt = Counter(chance.choices(range(width), k=cards))
        heights = [dealt[column] for column in range(width)]
        face_down = [chance.randrange(height or 1) for height in heights]
        rules["columns"] = {"heights": heights, "face_down": face_down}
    return checked_game({"name": f"test.n{chance.randrange(10**9)}", **rules})


def games_of_all_sizes(chance, by):
    sizes = [(1, 52), (5, 0), (12, 52), (18, 14), (24, 20), (28, 52), (36, 52), (51, 52)]
    return [invented(chance, by, *size) for size in [*sizes, (52 - (by == "chain"), 0)]]


def deal_of_few_ranks(chance, game):
    """A deal whose cards in play go well together, so that small tables offer many choices."""
    if game.rules.clear.by == "chain":
        return sorted(game.deck, key=lambda card: (2 < rank_of(card) < 11, chance.random()))
    opening = game.lay_out(game.deck)
    count = sum(map(len, opening.columns)) + len(opening.stock)
    pairs = [(low + ace, KING - 1 - low + ace) for low in range(3) for ace in range(0, 52, 13)]
    groups = chance.sample([*pairs, *((KING + ace,) for ace in range(0, 52, 13))], 16)
    cards = [card for group in groups for card in group][:count]
    return chance.sample(cards, count) + [card for card in game.deck if card not in cards]


@either_way
def test_verdicts_and_fewest_moves_are_those_of_a_literal_search(by):
    chance, verdicts = random.Random(by), Counter()
    for _ in range(250):
        game = invented(chance, by, chance.randint(1, 8), chance.randint(0, 7))
        table = game.lay_out(deal_of_few_ranks(chance, game))
        for _ in range(chance.choice([0, 0, 2, 5])):
            game.play_out(table, chance.sample(moves := game.legal_moves(table), bool(moves)))
        verdict, length = shortest_win(game, table, 3_000)
        if verdict == "unknown" or game.is_won(table):
            continue
        solver = solver_for(game)
        quick, best = solver.decide(table, Effort()), solver.shorten(table, Effort())
        assert (quick.verdict, best.verdict) == (verdict, verdict), game.record()
        if verdict == "win":
            assert wins_from(game, table, quick.line)
            assert wins_from(game, table, best.line)
            assert (len(best.line), best.shortest) == (length, True), game.record()
        else:
            assert solver.explain(table, quick).endswith(".")
        verdicts[verdict] += 1
    assert min(verdicts["win"], verdicts["loss"]) >= 40


@either_way
def test_screening_agrees_with_deciding_at_every_size(by):
    chance, wins, effort = random.Random(by), 0, Effort(budget=0.002)
    for game in games_of_all_sizes(chance, by) + games_of_all_sizes(chance, by):
        decks, solver = uniform_decks(game, "tests", 0, 8), solver_for(game)
        screening = solver.screen(decks, effort)
        for index, deck in enumerate(decks.tolist()):
            outcome = solver.decide(game.lay_out(deck), effort)
            assert outcome.verdict is VERDICTS[screening.verdicts[index]]
            assert screening.line(index) == (outcome.line or ())
            if outcome.line:
                assert game.wins(deck, outcome.line)
                assert game.wins(deck, solver.shorten(game.lay_out(deck), effort).line)
                wins += 1
    assert wins >= 20


@either_way
def test_every_shape_shares_its_compiled_code_and_workspaces(by):
    def types(game):
        ladder = ladder_for(replace(game, fit="[25,50,75,50,2,0]"))
        doors = [*doors_of(game).values(), solver_for(game).shortening_door]
        deal = ladder.dealer(game).deal(game.deck)
        return {deal.dtype, ladder.table, *((d.signature, id(d.workspace)) for d in doors)}

    built_in = types(GAMES["golf" if by == "chain" else "pyramid"])
    assert all(types(game) <= built_in for game in games_of_all_sizes(random.Random(by), by))


@either_way
def test_the_players_move_legally_and_use_no_unseen_card(by):
    chance, checked = random.Random(by), 0
    for game in games_of_all_sizes(chance, by):
        ladder = ladder_for(replace(game, fit="[25,50,75,60,2,0]"))
        cards = chance.sample(game.deck, 52)
        for player in range(PLAYERS):
            turns, (wins, _) = watch(ladder, cards, player)
            ends = [table for turn, table in follow(game, cards, turns) if turn.move is None]
            assert sum(map(game.is_won, ends)) == wins
        turns, _ = watch(ladder, cards, CAREFUL)
        for number, unseen in islice(last_turns_before_news(game, cards, turns), 1, 12):
            other = [*cards]
            for place, source in zip(unseen, chance.sample(unseen, len(unseen)), strict=True):
                other[place] = cards[source]
            assert watch(ladder, other, CAREFUL, number + 1)[0] == turns[: number + 1]
            checked += 1
    assert checked >= 30


@either_way
def test_blind_hints_are_legal_and_win_some_deals(by):
    chance, wins = random.Random(by), 0
    for game in games_of_all_sizes(chance, by):
        for deck in uniform_decks(game, "tests", 0, 2).tolist():
            wins += blind.blind_line(game, game.lay_out(deck)) is not None
    assert wins >= 3


@pytest.mark.parametrize("clears_all", [False, True])
def test_blind_hints_do_not_go_round_a_stock_with_no_limit(clears_all):
    stock, chance = {"passes": "unlimited", "size": 16}, random.Random(1)
    rules = {"clear": {"all": clears_all}, "stock": stock, "columns": {"heights": [3, 3, 2]}}
    game = checked_game({"name": "test.endless", "like": "pyramid", **rules})
    for _ in range(10):
        table = game.lay_out(deal_of_few_ranks(chance, game))
        sight, met = Sight.of(game, table), set()
        while not game.is_won(table) and (move := blind.advice(sight).move):
            assert sight.table.key() not in met
            met.add(sight.table.key())
            sight = sight.followed_by(game.play_out(table, [move]))
        assert game.is_won(table) or {*game.legal_moves(table)} <= {DEAL} or not clears_all
        assert met


def test_a_card_of_the_stock_may_lack_a_partner_that_is_out_of_play():
    rules = {"clear": {"all": True}, "stock": {"size": 1}, "columns": {"heights": [1, 1]}}
    game = checked_game({"name": "test.tiny", "like": "pyramid", **rules})
    table, solver = game.lay_out(parse_cards("7H 6S 2C")), solver_for(game)
    assert solver.explain(table, solver.decide(table, Effort())).startswith("2C has no partner")


def levels_of_wins(game, shuffles):
    decks = uniform_decks(game, "tests", 0, shuffles)
    verdicts = solver_for(game).screen(decks, Effort()).verdicts
    wins = [deck for deck, verdict in zip(decks.tolist(), verdicts, strict=True) if verdict == WON]
    return Counter(ladder_for(game).grade(deck).difficulty for deck in wins)


@pytest.mark.parametrize("like", ["tripeaks", "pyramid"])
def test_a_fit_is_fixed_and_makes_the_levels_about_quarters(like):
    picture = "   #\n  # #\n # # #\nO # # O\n O # O\n  O O\n   O"
    rules = {"layout": {"picture": picture}, "stock": {"size": 20}}
    plain = checked_game({"name": "test.diamond", "like": like, **rules})
    game = fitted(plain)
    assert game.fit == FITS[like]
    assert fitted(game) == game
    assert ladder_for(plain).players == ladder_for(game).players
    assert ladder_for(replace(plain, fit="[1,")).players == ladder_for(game).players
    levels = levels_of_wins(game, 600)
    assert len(levels) == 4
    assert all(0.13 < count / levels.total() < 0.37 for count in levels.values())


def test_the_levels_of_a_shape_that_is_seldom_won_come_from_its_wins():
    picture = "    #\n   # #\n  # # #\n # # # #\nO # # # O\n O # # O\n  O O O"
    rules = {"like": "tripeaks", "layout": {"picture": picture}, "stock": {"size": 14}}
    game = fitted(checked_game({"name": "test.seldom", **rules}))
    levels = levels_of_wins(game, 30_000)
    assert levels.total() < 300
    assert len(levels) == 4
    assert max(levels.values()) < levels.total() / 2


def test_a_stock_may_name_the_size_that_it_would_have_anyway():
    rules = {"name": "test.one", "clear": {"by": "chain"}, "layout": {"picture": "O"}}
    assert checked_game({**rules, "stock": {"size": 50}}).rules.stock_size == 50


def test_a_built_in_shape_needs_no_fit():
    assert fitted(checked_game({"name": "test.same", "like": "tripeaks"})).fit == ""
