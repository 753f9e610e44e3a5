"""A page in Firefox or WebKit, worked by a real pointer. Elements are named by CSS selectors."""

from selenium.common import JavascriptException, NoSuchFrameException, TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By

from tests.support.screens import SETTLE
from tests.support.server import ROOT, wait_for

# The `source` of a server whose pages note their errors.
OVERHEARD = ROOT / "tests/support/overheard_site"

# The middle of the last match, once a pointer can reach it there.
AIM = """(selector) => {
    const target = [...document.querySelectorAll(selector)].at(-1);
    if (!target || target.disabled) return null;
    const middle = () => {
        const { x, y, width, height } = target.getBoundingClientRect();
        const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
        return target.contains(document.elementFromPoint(...point)) ? point : null;
    };
    return middle() ?? (target.scrollIntoView({ block: "center", behavior: "instant" }), middle());
}"""
MIDDLE = """(selector) => {
    const box = [...document.querySelectorAll(selector)].at(-1)?.getBoundingClientRect();
    return box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
}"""


class EnginePage:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def evaluate(self, function, *arguments):
        """Calls a JavaScript function, which may be asynchronous."""
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def visit(self, path):
        self.evaluate("() => { document.isLeft = true }")
        self.driver.get(self.site + path)
        # Between two pages Firefox may show an empty one, which is complete too.
        arrived = "() => !document.isLeft && location.host && document.readyState === 'complete'"
        self.wait_until(arrived, what=path)

    def wait_until(self, function, *arguments, what):
        """Returns a JavaScript function's first truthy value, on this page or one that follows."""

        def ask():
            try:
                return self.evaluate(function, *arguments)
            except (JavascriptException, NoSuchFrameException, TimeoutException):
                return None  # The page was left meanwhile.

        return wait_for(ask, 60, what)

    def become(self, account):
        """Logs in, or out with None."""
        self.visit("/healthz")
        self.driver.delete_all_cookies()
        for name, value in account.cookies.items() if account else ():
            self.driver.add_cookie({"name": name, "value": value, "path": "/"})

    def resize(self, width, height):
        self.driver.ask_for_viewport(width, height)
        measure = "() => [innerWidth, innerHeight]"
        wait_for(lambda: self.evaluate(measure) == [width, height], what="the viewport")
        self.evaluate(SETTLE)

    def take_errors(self):
        take = "() => [sessionStorage.errors ?? '', sessionStorage.removeItem('errors')][0]"
        return self.evaluate(take).splitlines()

    # What is on the screen

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def wait_for(self, selector):
        self.wait_until("(selector) => !!document.querySelector(selector)", selector, what=selector)

    def aim(self, selector, script=AIM):
        return self.wait_until(script, selector, what=f"a way to {selector}")

    # Gestures

    def _pointer(self):
        pointer = PointerInput(self.driver.pointer, self.driver.pointer)
        builder = ActionBuilder(self.driver, mouse=pointer, duration=0)
        return builder.pointer_action, builder.perform

    def tap(self, selector, times=1):
        pointer, perform = self._pointer()
        pointer.move_to_location(*self.aim(selector))
        for _tap in range(times):
            pointer.pointer_down().pointer_up()
        perform()

    def type(self, selector, text):
        self.tap(selector)
        field = self.driver.find_element(By.CSS_SELECTOR, selector)
        field.clear()
        field.send_keys(text)

    def drag(self, source, destination):
        """The destination may appear only once the drag has begun."""
        pointer, perform = self._pointer()
        x, y = self.aim(source)
        pointer.move_to_location(x, y).pointer_down().move_to_location(x, y - 14)
        perform()
        pointer.move_to_location(*self.aim(destination, MIDDLE)).pointer_up()
        perform()

    # The table

    @property
    def slots(self):
        """The tile in each slot, or an empty string."""
        return self.evaluate(
            "() => [...document.querySelectorAll('[data-slot]')].map((slot) => slot.dataset.holds)"
        )

    def settle(self):
        """Waits until the table is drawn and no move of the player's is unanswered."""
        self.wait_for(".table[data-phase][data-seq]")

    def press(self, control):
        self.tap(f'[data-control="{control}"]')

    def perform(self, action):
        """Makes a move of the protocol through the page, agreeing to any warning."""
        kind, tile = action["do"], f'[data-holds="{action.get("tile")}"]'
        before = sorted(self.slots)
        if kind == "draw":
            self.drag('[data-control="draw"]', '[data-holds=""]')
        elif kind == "discard":
            self.drag(tile, '[data-control="discard"]')
        elif kind in ("lay_off", "swap"):
            self.drag(tile, f'[data-target="{kind}"][data-for="{action["meld"]}"]')
        else:
            if kind == "lay":
                self._sort(action["melds"])
            self.press(kind)

        def has_moved():
            return sorted(self.slots) != before

        wait_for(lambda: has_moved() or self.count('[data-control="yes"]'), what=action)
        if not has_moved():
            self.press("yes")
            wait_for(has_moved, what=action)
        self.settle()

    def _sort(self, melds):
        before = self.slots
        self.press("sort-melds")

        def is_sorted():
            slots = self.slots
            rack = f" {' '.join(slots)} "
            return slots != before or all(f" {' '.join(meld)} " in rack for meld in melds)

        wait_for(is_sorted, what="the sorted rack")
