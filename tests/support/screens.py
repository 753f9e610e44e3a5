"""The sizes that a page is held to: 32 px rack tiles and buttons, 11 px text, and no overlap."""

from pathlib import Path

# What an iPhone and a Pixel leave of their screens sideways, and an iPhone upright.
PHONES = [(750, 342), (802, 293), (390, 664)]
# A function's source. With Selenium: `execute_script(f"return ({SCREEN_FAULTS})()")`.
SCREEN_FAULTS = Path(__file__).with_name("screen_faults.js").read_text("utf-8").rstrip(";\n")
SETTLE = "async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame); }"


def screen_faults(page, within=None, sizes=PHONES):
    """The faults of a Playwright page, by each size that has any. `within` is a selector."""
    faults = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLE)
        if found := page.evaluate(f"(within) => ({SCREEN_FAULTS})(within)", within):
            faults[width, height] = found
    return faults
