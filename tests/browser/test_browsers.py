"""The main flows in each engine, on the served page and on a site."""

import pytest

from dealpool import replay
from tests.browser.browsing import DESKTOP, Player
from tests.browser.firefox import firefox
from tests.browser.hosting import hosting
from tests.browser.webkit import webkit
from tests.service.support import sample

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def tab(request, tmp_path_factory):
    if request.param == "chromium":
        with request.getfixturevalue("browser").new_context(**DESKTOP) as context:
            yield context.new_page()
    else:
        launch = firefox if request.param == "firefox" else webkit
        with launch(tmp_path_factory.mktemp("profile")) as tab:
            yield tab


def test_a_served_game_is_played_left_found_again_and_won(tab, served):
    deal, line = sample("pyramid")
    player = Player(tab, served).open(deal)
    player.play(line[:5])
    player.drag(line[5]) if line[5] != "deal" else player.play(["deal"])
    player.tap("#undo")
    assert player.reload().line() == line[:5]
    for button, moves in (("redo", 6), ("restart", 0), ("offer", 6), ("new-deal", 0)):
        player.tap(f"#{button}")
        assert player.line() == line[:moves]
    player.play(["deal"])
    player.open(deal).tap("#open-shared")
    assert player.seat() == (deal, line[:6])
    assert player.resume(1).line() == ["deal"]
    player.resume(1).jump_to(line[:-3])
    player.play(line[-3:])
    assert tab.evaluate("() => victory.checkVisibility()")
    assert player.text("#record").startswith("Played2Won1")


def test_a_site_is_won_by_hints_once_its_host_is_gone(tab, samples, tmp_path):
    samples.export(tmp_path / "site", "site", game="golf")
    with hosting(tmp_path / "site") as (_, address):
        player = Player(tab, address).open().wait_until_offline_ready()
    player.reload().tap("#daily-deal")
    assert player.text("#deal-level").startswith("Today")
    line = player.wait_for_solver().follow_hints()
    assert replay(samples.get(player.deal()).cards, " ".join(line), "golf").won
