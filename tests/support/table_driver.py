"""Plays the table page as a person does: by mouse, by touch or by keyboard."""

import json
import time

from playwright.sync_api import expect

from tests.support.matches import simple_action
from tests.support.server import wait_for


class MouseTable:
    """`view` and `sent` are overheard on the page's socket, so attach before the page connects."""

    def __init__(self, page):
        self.page = page
        self.view = None
        self.sent, self.received = [], []
        page.on("websocket", self._overhear)

    def _overhear(self, socket):
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: self._hear(json.loads(text)))

    def _hear(self, message):
        self.received.append(message)
        if message["type"] == "snapshot":
            self.view = message.get("view")
        elif message["type"] == "event" and message["changes"]:
            self.view = (self.view or {}) | message["changes"]

    def visit(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        """Waits until the table is drawn and no move of the player's is unanswered."""
        self.page.wait_for_selector(".table[data-phase][data-seq] .area", state="attached")
        return self

    def wait_until(self, condition):
        """For what is overheard, which arrives only while Playwright is being called."""
        wait_for(lambda: self.page.wait_for_timeout(1) or condition())

    def last(self, kind):
        return next(message for message in reversed(self.received) if message["type"] == kind)

    def moves(self, *kinds):
        return [message for message in self.sent if message["do"] in kinds]

    # What is on the screen

    def control(self, name):
        return self.page.locator(f'[data-control="{name}"]')

    @property
    def notice(self):
        return self.page.locator(".table-notice")

    @property
    def dialog(self):
        return self.page.locator(".table-dialog")

    def meld(self, index):
        return self.page.locator(f'[data-meld="{index}"]')

    def slot(self, number):
        return self.page.locator(f'[data-slot="{number}"]')

    @property
    def slots(self):
        """The tile in each slot, or an empty string."""
        return self.page.eval_on_selector_all("[data-slot]", "s => s.map(e => e.dataset.holds)")

    def tile(self, tile):
        return self.page.locator(f'[data-holds="{tile}"]').last

    def target(self, action):
        end = f'[data-end="{action["end"]}"]' if action.get("end") else ""
        return self.page.locator(
            f'[data-target="{action["do"]}"][data-for="{action["meld"]}"]{end}'
        )

    def point(self, locator):
        box = locator.first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    # Gestures

    def tap(self, locator):
        self.page.mouse.click(*self.point(locator))

    def press(self, name):
        self.tap(self.control(name))

    def hold(self, locator):
        self.page.mouse.move(*self.point(locator))
        self.page.mouse.down()

    def move_to(self, x, y):
        self.page.mouse.move(x, y)

    def let_go(self):
        self.page.mouse.up()

    def open_menu(self, locator):
        locator.click(button="right")

    def carry(self, source, destination):
        """Drags without letting go. The destination may appear only once the drag has begun."""
        x, y = self.point(source)
        self.hold(source)
        self.move_to(x, y - 14)
        self.move_to(*self.point(destination))

    def drag(self, source, destination):
        self.carry(source, destination)
        self.let_go()

    # Moves

    def draw(self):
        self.drag(self.control("draw"), self.page.locator('[data-holds=""]').last)

    def discard(self, tile):
        self.drag(self.tile(tile), self.control("discard"))

    def play_on_meld(self, action):
        self.drag(self.tile(action["tile"]), self.target(action))

    def sort(self, kind="melds"):
        answers = self._answers()
        self.press(f"sort-{kind}")
        self.wait_until(lambda: self._answers() > answers)
        self.settle()

    def _answers(self):
        return sum(message["type"] == "arrangement" for message in self.received)

    def perform(self, action):
        """Makes a move of the protocol through the page, agreeing to any warning."""
        kind = action["do"]
        if kind == "draw":
            self.draw()
        elif kind == "discard":
            self.discard(action["tile"])
        elif kind in ("lay_off", "swap"):
            self.play_on_meld(action)
        else:
            if kind in ("lay", "lay_pairs"):
                self.sort("melds" if kind == "lay" else "pairs")
            self.press(kind)
        if self.control("yes").count():
            self.press("yes")
        self.settle()

    def play_turn(self):
        while self.page.locator(".is-my-turn").count():
            before = len(self.sent)
            self.perform(simple_action(self.view))
            assert len(self.sent) > before, "the gesture made no move"
            expect(self.page.locator('[data-tone="refusal"]')).to_have_count(0)

    def play_hand(self):
        while (
            self.page.wait_for_selector(".is-my-turn, .ending").get_attribute("data-ending") is None
        ):
            self.play_turn()


class TouchTable(MouseTable):
    """Needs a context with `has_touch`."""

    def __init__(self, page):
        super().__init__(page)
        self._devtools = page.context.new_cdp_session(page)

    def _touch(self, kind, *points, **extra):
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        self._devtools.send("Input.dispatchTouchEvent", touch | extra)

    def flick(self, locator, pixels_a_frame):
        """To the right, stamped with its own times so that a slow machine makes it no slower."""
        (x, y), began = self.point(locator), time.time()
        for frame in range(6):
            kind, point = "touchMove" if frame else "touchStart", (x + frame * pixels_a_frame, y)
            self._touch(kind, point, timestamp=began + frame / 60)
        self._touch("touchEnd", timestamp=began + 6 / 60)

    def tap(self, locator):
        self.page.touchscreen.tap(*self.point(locator))

    def hold(self, locator):
        self._touch("touchStart", self.point(locator))

    def move_to(self, x, y):
        self._touch("touchMove", (x, y))

    def let_go(self):
        self._touch("touchEnd")

    def open_menu(self, locator):
        self.hold(locator)
        self.page.wait_for_selector(".tile-menu")
        self.let_go()


class KeyboardTable(MouseTable):
    """Uses no pointer, and never sets the focus itself."""

    def focus(self, locator, key="Tab"):
        for _press in range(60):
            if locator.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} does not reach {locator}")

    def press(self, name):
        if key := self.control(name).get_attribute("aria-keyshortcuts"):
            self.page.keyboard.press(key)
        else:
            self.focus(self.control(name))
            self.page.keyboard.press("Enter")

    def go_to(self, slot):
        self.page.keyboard.press("Escape")
        cursor = int(self.page.locator("[data-slot]:focus").get_attribute("data-slot"))
        for _step in range(abs(slot - cursor)):
            self.page.keyboard.press("ArrowRight" if slot > cursor else "ArrowLeft")

    def draw(self):
        self.press("draw")

    def discard(self, tile):
        self.go_to(self.slots.index(tile))
        self.page.keyboard.press("x")

    def play_on_meld(self, action):
        self.go_to(self.slots.index(action["tile"]))
        self.page.keyboard.press("t")
        self.focus(self.target(action).first, "ArrowRight")
        self.page.keyboard.press("Enter")
