"""The page under a user's rules, and the cards that it sends home unasked."""

import random
from contextlib import ExitStack

import pytest

from dealpool import Pool, hint
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from dealpool.games.moves import format_move
from dealpool.play.replaying import position_after
from dealpool.service import create_app
from tests.browser.browsing import DESKTOP, PHONE, Player
from tests.invented import INVENTED
from tests.service.support import serving

UNSAFE_FIVE = (
    "KS TC QS 6H JS QH 6D KC 5D QD TD 6C TH KH JD 5C 6S JH KD QC TS 2D JC 4D 5S 5H AD 3D "
    "AC AS AH 2C 2S 2H 3C 3S 3H 4C 4S 4H 7C 7S 7H 7D 8C 8S 8H 8D 9C 9S 9H 9D"
)
DEAL = {"id": "0" * 16, "difficulty": "easy", "rating": 1, "tags": []}


@pytest.fixture
def sit_down(browser, tmp_path):
    """Gives a player at a deal of the first game. The test answers for the deals and the rules."""
    faults = []
    with ExitStack() as stack:
        pool = stack.enter_context(Pool(tmp_path / "pool.db", create=True))
        address = stack.enter_context(serving(create_app(pool)))

        def sit_down(games, cards, device=DESKTOP):
            context = stack.enter_context(browser.new_context(**device, reduced_motion="reduce"))
            page = context.new_page()
            page.on("pageerror", faults.append)
            stocked = [{"game": game.name, "deals": 1, "levels": {"easy": 1}} for game in games]
            answers = {
                "stats": {"games": stocked},
                f"deals/{DEAL['id']}": DEAL | {"game": games[0].name, "cards": cards},
                **{f"games/{game.name}": game.record() for game in games},
            }
            for path, answer in answers.items():
                page.route(f"**/v1/{path}", lambda route, _, a=answer: route.fulfill(json=a))
            page.route("**/*.wasm", lambda route: route.abort())
            return Player(page, address, has_touch=device is PHONE).open(DEAL["id"])

        yield sit_down
    assert not faults


def varied_line(game, length):
    """A deal and a line that prefers the kinds of move that it has made least."""
    chance = random.Random(game.name)
    deal, line, kinds = chance.sample(game.deck, len(game.deck)), [], []
    table = game.lay_out(deal)

    def kind_of(move):
        piles = (table.waste, table.cells, table.reserve, table.home)
        return min(move.target, 0), move.card < 0, *(move.card in pile for pile in piles)

    while len(line) < length and (legal := game.legal_moves(table)):
        chance.shuffle(legal)
        line.append(min(legal, key=lambda move: kinds.count(kind_of(move))))
        kinds.append(kind_of(line[-1]))
        game.play(table, line[-1])
    return deal, line


def shown_in(player, piles):
    tops = player.page.locator(f"{piles} > button.card")
    return sorted(tops.evaluate_all("(cards) => cards.map((card) => card.dataset.card)"))


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
@pytest.mark.parametrize("game", INVENTED.values(), ids=INVENTED)
def test_a_users_game_is_played_and_drawn(sit_down, game, device):
    deal, line = varied_line(game, 24)
    player, moves = sit_down([game], format_cards(deal), device), [*map(format_move, line)]
    player.play(moves)
    assert player.line() == moves
    position = position_after(game, deal, line)
    assert player.columns() == [vars(column) for column in position.columns]
    assert shown_in(player, ".cell") == sorted(position.cells)
    assert shown_in(player, ".home") == sorted(filter(None, position.foundation_tops))
    reserve = position.reserve.up if position.reserve else []
    assert shown_in(player, ":is(.reserve, .spread)") == sorted(reserve)
    boxes = [card.bounding_box() for card in player.page.locator(".pile button").all()]
    assert min(box["width"] for box in boxes) >= 30
    assert all(0 <= box["x"] <= device["viewport"]["width"] - box["width"] for box in boxes)


def test_keys_reach_the_eighteenth_column(sit_down):
    game, chance = INVENTED["many.columns"], random.Random(1)
    deals = (chance.sample(game.deck, len(game.deck)) for _ in range(50))
    deal, move = next(
        (deal, format_move(move))
        for deal in deals
        for move in game.legal_moves(game.lay_out(deal))
        if move.target == 17
    )
    player = sit_down([game], format_cards(deal))
    player.page.locator(player.selectors(move)[0]).press("Shift+Digit8")
    assert player.line() == [move]


def test_a_title_stays_text_and_a_long_list_of_games_is_searched(sit_down):
    game = INVENTED["every.pile"]
    player = sit_down([game, *GAMES.values()], format_cards(game.deck))
    player.tap("#pick-game")
    listed = player.page.locator("#picker section button")
    assert player.text("#picker section") == f"Our own games{game.title}"
    assert listed.count() == len(GAMES) + 1
    player.page.keyboard.type("bakers doz")
    assert listed.all_text_contents() == ["Baker's Dozen"]
    with player.page.expect_request("**/random?game=bakersdozen*"):
        player.page.keyboard.press("Enter")
    player.expect("pick-game").to_have_text("Baker's Dozen")
    player.expect("picker").to_be_hidden()
    player.press("Rules")
    player.expect("rules-title").to_have_text("<b>Every</b> pile & more")
    player.expect("rules-list").to_contain_text("Only the top card of the reserve can be played")


def test_a_five_stays_out_while_a_four_may_have_to_come_back_onto_it(sit_down):
    player = sit_down([GAMES["klondike1"]], UNSAFE_FIVE)
    line = [move for card in UNSAFE_FIVE.split()[28:40] for move in ("deal", f"{card}-F")]
    player.jump_to(line[:-1])
    player.press("Settings and keys")
    player.page.check("#auto-home")
    player.press("Done")
    player.play(line[-1:])
    assert "5H-F" in player.legal_moves()
    player.play(["4C-6", "3D-6"])
    assert player.line()[: len(line) + 2] == [*line, "4C-6", "3D-6"]
    assert hint(UNSAFE_FIVE, " ".join(player.line()), "klondike1").verdict == "win"
    assert hint(UNSAFE_FIVE, " ".join([*line, "5H-F"]), "klondike1").verdict == "loss"
    assert "AD-F" in player.line()  # Cards that are safe still go.
