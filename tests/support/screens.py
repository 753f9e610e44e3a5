"""The sizes that a page is held to: 32 px rack tiles and buttons, 11 px text, and no overlap."""

from pathlib import Path

# What an iPhone and a Pixel leave of their screens sideways, and an iPhone upright.
PHONES = [(750, 342), (802, 293), (390, 664)]
# A function's source. With Selenium: `execute_script(f"return ({SCREEN_FAULTS})()")`.
SCREEN_FAULTS = Path(__file__).with_name("screen_faults.js").read_text("utf-8").rstrip(";\n")
# Under `page.clock`, requestAnimationFrame is a plain timer. An observer waits for a real frame.
SETTLE = """async () => {
    for (let frame = 0; frame < 3; frame++) {
        await new Promise(requestAnimationFrame);
        await new Promise((drawn) => {
            const observer = new ResizeObserver(() => drawn(observer.disconnect()));
            observer.observe(document.documentElement);
        });
    }
}"""


def resize(page, width, height):
    """Returns when the page's scripts have laid it out anew."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(SETTLE)


def screen_faults(page, within=None, sizes=PHONES):
    """The faults of a Playwright page, by each size that has any. `within` is a selector."""
    faults = {}
    for width, height in sizes:
        resize(page, width, height)
        if found := page.evaluate(f"(within) => ({SCREEN_FAULTS})(within)", within):
            faults[width, height] = found
    return faults
