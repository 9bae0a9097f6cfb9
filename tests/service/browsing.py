"""The page, as a player uses it."""

import re

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 750, "height": 342}}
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
# One round trip to the browser for each step, which keeps a game of 150 moves quick.
_BOX_WHEN_SETTLED = """async (selector) => {
    const table = document.querySelector("#table");
    const changed = (resolve) => new MutationObserver(resolve).observe(table, { attributes: true });
    while (table.ariaBusy === "true") await new Promise(changed);
    // The table is fitted to the screen as a frame is drawn, and a person would aim only then.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const element = [...document.querySelectorAll(selector)].at(-1);
    element?.scrollIntoView({ block: "nearest" });
    const box = element?.getBoundingClientRect().toJSON();
    const strip = element?.closest(".spread")?.offsetWidth; // The next card covers the rest.
    return box && { ...box, width: Math.min(box.width, strip ?? Infinity) };
}"""

_GAME = """async () => {
    const { deal, line, position } = (await import("./page/play.js")).game;
    return { deal: deal.id, line, legal_moves: position.legal_moves };
}"""
_JUMP = """async (line) => {
    (await import("./page/play.js")).goTo(line);
    for (const glide of document.getAnimations()) glide.finish();  // or the next tap might miss
}"""


class Player:
    def __init__(self, page, address, has_touch=False):
        self.page, self.address = page, address
        self._press = page.touchscreen.tap if has_touch else page.mouse.click
        self._presses = 0

    def open(self, deal=None):
        self.page.goto(f"{self.address}/?deal={deal}" if deal else f"{self.address}/")
        self.settle()
        return self

    def wait_for_solver(self):
        self.expect("hint").to_have_attribute("data-solver", "device")
        return self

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
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def tap(self, selector):
        """Never twice on one pixel in a row, which the page would take for a double click."""
        self._presses += 1
        x, y = self.point(selector)
        self._press(x + (self._presses % 2) * 8 - 4, y)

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
        self.page.mouse.move(*self.point(card))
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
