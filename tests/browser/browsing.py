"""The page, as a player uses it."""

import math
import re
import time
from pathlib import Path

from playwright.sync_api import expect

from dealpool.families import family_of
from dealpool.games import BASE_GAMES, GAMES

# Those with a solver of their own, and one of the many that share the general solver.
PLAYED = [*(name for name in BASE_GAMES if family_of(GAMES[name]).name != "general"), "canfield"]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 750, "height": 342}}
AXE = Path(__file__).parents[1] / "kit" / "node_modules" / "axe-core" / "axe.min.js"
TODAY = "Today\N{RIGHT SINGLE QUOTATION MARK}s deal"
NO_SOLVER = {
    "content_type": "text/javascript",
    "body": "export const loadSolver = async () => { throw new Error('no WebAssembly'); };",
}
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

_MOVE = re.compile(r"(?P<card>..)(@(?P<source>\w+))?[-+](?P<target>\w+)")
_PILES = {None: ".pile", "W": ".waste", "C": ".cell", "R": ":is(.reserve, .spread)", "F": ".home"}
_STRIP = 3  # pixels below a card's top, where no other card covers it
_ECHO_SECONDS, _ECHO_PIXELS = 0.42, 22  # a little more than the page takes for a double tap
# One round trip to the browser for each step, which keeps a game of 150 moves quick.
_BOX_WHEN_SETTLED = """async (selector) => {
    const table = document.querySelector("#table");
    const changed = (resolve) => new MutationObserver(resolve).observe(table, { attributes: true });
    while (table.ariaBusy === "true") await new Promise(changed);
    // The table is fitted to the screen as a frame is drawn, and a person would aim only then.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const element = [...document.querySelectorAll(selector)].at(-1);
    // A card that is still gliding may lie over this one.
    for (const card of element?.matches(".card") ? table.querySelectorAll(".pile .card") : [])
        for (const glide of card.getAnimations())
            if (glide.effect.getComputedTiming().endTime < Infinity) glide.finish();
    element?.scrollIntoView({ block: "nearest" });
    const box = element?.getBoundingClientRect().toJSON();
    const strip = element?.closest(".spread")?.offsetWidth; // The next card covers the rest.
    const repeats = element?.matches("[data-repeats]");
    return box && { ...box, repeats, width: Math.min(box.width, strip ?? Infinity) };
}"""

_GAME = """async () => {
    const { deal, line, position } = (await import("./page/play.js")).game;
    return { deal: deal.id, line, legal_moves: position.legal_moves };
}"""
_JUMP = """async (line) => {
    (await import("./page/play.js")).goTo(line);
    for (const glide of document.getAnimations()) glide.finish();  // or the next tap might miss
}"""

# It presses Hint, and then makes the move that the page points at by the page's own functions.
_FOLLOW_HINTS = """async (detour) => {
    const play = await import("./page/play.js");
    const [button, table] = ["#hint", "#table"].map((name) => document.querySelector(name));
    const tick = () => new Promise((resolve) => setTimeout(resolve));
    document.body.style.visibility = "hidden";  // Painting each move would take most of the time.
    play.goTo(detour);
    while (!play.game.position.won) {
        button.click();
        do await tick(); while (button.ariaDisabled || table.ariaBusy === "true");
        if (!table.dataset.hinted) return document.querySelector("#message").textContent;
        play.goTo([...play.game.line, table.dataset.hinted]);
    }
    document.body.style.visibility = "";
    return play.game.line;
}"""
_UNTIL = """async (selector) => {
    while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 20));
}"""


class Player:
    def __init__(self, page, address, has_touch=False):
        self.page, self.address = page, address
        self._press = page.touchscreen.tap if has_touch else page.mouse.click
        self._has_touch = has_touch
        self._last_press = (0, 0), -math.inf

    def open(self, deal=None):
        self.page.goto(f"{self.address}/?deal={deal}" if deal else f"{self.address}/")
        self.settle()
        return self

    def wait_for_solver(self):
        self.page.evaluate(_UNTIL, "#hint:is([data-solver=device], [data-solver=server])")
        assert self.page.evaluate("() => hint.dataset.solver") == "device"
        return self

    def wait_until_offline_ready(self):
        self.page.evaluate(_UNTIL, "#offline:not(:empty)")
        assert self.text("#offline") == "Ready to play offline."
        return self

    def follow_hints(self, detour=()):
        """Gives the winning line, or the page's last message if there was no hint."""
        return self.page.evaluate(_FOLLOW_HINTS, list(detour))

    def text(self, selector):
        self.settle()
        return self.page.evaluate("(name) => document.querySelector(name).textContent", selector)

    def reload(self):
        self.page.reload()
        self.settle()
        return self

    def go_back(self):
        """The browser reports the step before the page has heard of it and mended its address."""
        self.page.go_back()
        self.settle()
        return self

    def seat(self):
        game = self._game()
        return game["deal"], game["line"]

    def settle(self):
        self._box("#table")

    def deal(self):
        return self._game()["deal"]

    def line(self):
        return self._game()["line"]

    def legal_moves(self):
        return self._game()["legal_moves"]

    def jump_to(self, line):
        """Skips the play that a test is not about."""
        if line:
            self.page.evaluate(_JUMP, line)

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        self._press_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

    def resume(self, index):
        """Opens an entry of My games, counting from 0."""
        self.tap("#open-games")
        self.tap(f"#games-list > :nth-child({index + 1}) > .resume")
        return self

    def tap(self, selector):
        box = self._box(selector)
        self._press_at(box["x"] + box["width"] / 2, box["y"] + _STRIP, box["repeats"])

    def double_tap(self, selector):
        """The events carry their own times, so a busy machine cannot part them."""
        x, y = self.point(selector)
        self._wait_out_echo(x, y)
        screen, start = self.page.context.new_cdp_session(self.page), time.time()
        for step, is_down in enumerate([True, False] * 2):
            if self._has_touch:  # A finger does not land twice on one pixel.
                fingers = [{"x": x + 3 * step, "y": y + 2}] if is_down else []
                event = {"type": "touchStart" if is_down else "touchEnd", "touchPoints": fingers}
            else:
                event = {"type": "mousePressed" if is_down else "mouseReleased", "x": x, "y": y}
                event |= {"button": "left", "clickCount": 1 + step // 2}
            kind = "Touch" if self._has_touch else "Mouse"
            screen.send(f"Input.dispatch{kind}Event", event | {"timestamp": start + 0.05 * step})
            self.settle()
        self._last_press = (x, y), time.monotonic()

    def _press_at(self, x, y, repeats=False):
        self._wait_out_echo(x, y)
        self._press(x, y)
        if not repeats:
            self._last_press = (x, y), time.monotonic()

    def _wait_out_echo(self, *point):
        """Two quick presses in one place would be a double click."""
        last, then = self._last_press
        if math.dist(point, last) < _ECHO_PIXELS:
            time.sleep(max(0, then + _ECHO_SECONDS - time.monotonic()))

    def play(self, moves):
        """By taps. A card with a choice is dragged, as a tap might take the obvious place."""
        for move in moves:
            if move == "deal":
                self.tap("#stock")
                continue
            card, target = self.selectors(move)
            name = re.match(r"..(@\w+-)?", move)[0]
            if sum(name in legal for legal in self.legal_moves()) > 1:
                self.drag_to(card, target)
                continue
            self.tap(card)
            if self._box(".selected"):
                self.tap(target)
        self.settle()

    def drag(self, move):
        self.drag_to(*self.selectors(move))
        self.settle()

    def drag_to(self, card, target):
        self._wait_out_echo(*(start := self.point(card)))
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*self.point(target))
        self.page.mouse.up()

    def swipe(self, move, ending="touchEnd"):
        """A drag by a finger, which Playwright has no call for."""
        (x, y), (to_x, to_y) = map(self.point, self.selectors(move))
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(5):
            finger = {"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        expect(self.page.locator(".dragged").first).to_be_visible()
        screen.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})
        expect(self.page.locator(".dragged")).to_have_count(0)
        self.settle()

    def selectors(self, move):
        parts = _MOVE.fullmatch(move)
        source = _PILES.get(parts["source"], f'.column[data-target="{parts["source"]}"]')
        target = f'[data-target="{parts["target"]}"] > :last-child'
        return f'{source} [data-card="{parts["card"]}"]', target

    def point(self, selector):
        box = self._box(selector)
        return box["x"] + box["width"] / 2, box["y"] + _STRIP

    def columns(self):
        """What is on the table, in the form that `replay` gives it."""
        self.settle()
        return self.page.locator(".column").evaluate_all(
            """(columns) => columns.map((column) => ({
                down: column.querySelectorAll(".down").length,
                up: [...column.querySelectorAll("[data-card]")].map((card) => card.dataset.card),
            }))"""
        )

    def expect(self, element_id):
        return expect(self.page.locator(f"#{element_id}"))

    def _game(self):
        self.settle()
        return self.page.evaluate(_GAME)

    def _box(self, selector):
        return self.page.evaluate(_BOX_WHEN_SETTLED, selector)
