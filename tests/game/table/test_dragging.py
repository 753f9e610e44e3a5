"""Aiming on a full table, tiles that come back, and what the phone around the table does."""

import pytest
from playwright.sync_api import expect

from game.engine.melds import lay_offs, open_ends, read_meld, read_pair, swaps
from tests.game.table.forged_views import showing
from tests.game.table.layout import SIZES
from tests.support.screens import PHONES, resize
from tests.support.table_driver import MouseTable, TouchTable
from tests.support.table_positions import BOTH_OPENED, READY, SHORT

# Carries a tile over each of its targets, and 10 px beside them. Names what lights up wrongly.
SWEEP = """(tile) => {
    const source = document.querySelector(`[data-holds="${tile}"]`);
    const point = (type, element, dx = 0, dy = 0) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const at = { clientX: x + width / 2 + dx * (width / 2 + 10),
                     clientY: y + height / 2 + dy * (height / 2 + 10) };
        source.dispatchEvent(new PointerEvent(type, { ...at, bubbles: true, isPrimary: true }));
        return document.querySelector("[data-hot]");
    };
    const pocket = document.querySelector('[data-control="discard"]');
    point("pointerdown", source, 0.5, 0.5);
    const faults = point("pointermove", pocket) === pocket ? [] : ["the pocket"];
    const targets = [...document.querySelectorAll("[data-for]")];
    for (const target of targets) {
        const misses = [[1, 0], [-1, 0], [0, 1]].map((by) => point("pointermove", target, ...by));
        if (point("pointermove", target) !== target || misses.some((e) => e?.matches(".pocket")))
            faults.push(target.ariaLabel);
    }
    point("pointercancel", source);
    return targets.length ? faults : ["no target"];
}"""

# Carries a tile along the top of the rack's wood, and then to each pocket. Names what lights up.
ALONG_THE_WOOD = """(tile) => {
    const source = document.querySelector(`[data-holds="${tile}"]`);
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const point = (type, clientX, clientY) => {
        const at = { clientX, clientY, bubbles: true, isPrimary: true };
        source.dispatchEvent(new PointerEvent(type, at));
        return document.querySelector("[data-hot]")?.dataset.control;
    };
    const { left, right, top, bottom } = box(".rack");
    const lit = [];
    point("pointerdown", left, bottom);
    for (let x = left + 1; x < right; x += 20) lit.push(point("pointermove", x, top + 1));
    const pockets = ["take", "discard"].map((name) => box(`[data-control="${name}"]`));
    const inPockets = pockets.map(({ x, y }) => point("pointermove", x + 20, y + 30));
    point("pointercancel", left, bottom);
    return [lit.filter(Boolean), inPockets];
}"""

# A mean, since a numeral's edges are smoothed differently from one mode to the next.
MEAN_COLOUR = """async (png) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    const sum = (channel) => data.reduce((all, value, at) => all + (at % 4 === channel) * value, 0);
    return [0, 1, 2].map((channel) => sum(channel) / (data.length / 4));
}"""


def full_table():
    """More okeys than a game has, so that R5 and the okey have a place in every corner."""
    groups = [("R2", "R3", "R4"), ("R6", "R7", "R8"), ("R4", "K2", "R6"), ("B5", "G5", "K5")] * 5
    melds = [read_meld(tiles, "K2") for tiles in groups] + [read_pair(("R5", "K2"), "K1")] * 12
    return [
        meld._asdict()
        | {"owner": 1, "ends": list(open_ends(meld))}
        | {"lay_offs": dict(lay_offs(meld, "K2")), "swaps": dict(swaps(meld, "K2"))}
        for meld in melds
    ]


def test_every_target_of_a_full_table_lights_under_the_finger(sit):
    page = sit(READY, f"{BOTH_OPENED}; take", prepare=showing(melds=full_table())).page
    for width, height in SIZES + PHONES:
        resize(page, width, height)
        for tile in "R5", "K2":
            assert page.evaluate(SWEEP, tile) == [], (width, height, tile)


@pytest.mark.parametrize(("driver", "size"), [(TouchTable, (360, 640)), (MouseTable, (640, 360))])
def test_a_drop_on_the_target_beside_a_pocket_is_no_discard(sit, driver, size):
    forge = showing(melds=full_table())
    table = sit(READY, f"{BOTH_OPENED}; take", driver=driver, size=size, prepare=forge)
    table.drag(table.tile("R5"), table.target({"do": "swap", "meld": 31}))
    table.wait_until(lambda: table.moves("swap", "lay_off", "discard", "give_back"))
    assert [move["meld"] for move in table.moves("swap")] == [31]


def test_turning_the_phone_ends_a_drag(sit):
    table = sit(READY, f"{BOTH_OPENED}; draw", driver=TouchTable, size=(750, 342))
    x, y = table.point(table.tile("R9"))
    table.hold(table.tile("R9"))
    table.move_to(x + 20, y)
    expect(table.page.locator(".ghost")).to_be_visible()
    table.page.set_viewport_size({"width": 390, "height": 664})
    expect(table.page.locator(".ghost")).to_have_count(0)
    table.let_go()
    expect(table.tile("R9")).to_be_attached()


def test_no_pocket_reaches_over_the_rack(sit):
    table = sit(READY, f"{BOTH_OPENED}; take", driver=TouchTable, size=(640, 360))
    table.hold(table.tile("K4"))
    table.move_to(572, 300)
    table.move_to(572, table.slot(15).bounding_box()["y"] - 14)
    table.let_go()
    expect(table.slot(15)).to_have_attribute("data-holds", "K4")
    table.slot(15).tap()
    # A phone moves a tap on the wood onto the button beside it.
    wood = {"x": 600, "y": table.page.locator(".rack").bounding_box()["y"] + 2}
    table.page.locator(".rack").dispatch_event(
        "pointerdown", {"clientX": wood["x"], "clientY": wood["y"], "isPrimary": True}
    )
    table.control("discard").dispatch_event("click", {"detail": 1})
    expect(table.slot(15)).to_have_attribute("aria-pressed", "true")
    for width, height in SIZES:
        resize(table.page, width, height)
        assert table.page.evaluate(ALONG_THE_WOOD, "R5") == [[], ["take", "discard"]], width


def test_collected_tiles_return_to_their_groups_on_a_turned_and_reloaded_phone(sit):
    table = sit(SHORT, size=(640, 360))
    before = table.slots
    table.press("lay")
    table.press("yes")
    table.settle().page.set_viewport_size({"width": 360, "height": 640})
    table.page.reload()
    table.settle().perform({"do": "collect"})
    expect(table.page.locator(".group-mark")).to_have_text(["36", "36", "26"])
    table.page.set_viewport_size({"width": 640, "height": 360})
    expect(table.page.locator("[data-slot]")).to_have_count(32)
    assert table.slots == before


def test_a_dragged_group_that_is_no_meld_is_called_so(sit):
    table = sit(SHORT)
    table.open_menu(table.tile("K9"))
    table.press("select-group")
    table.drag(table.tile("K9"), table.page.locator(".board"))
    expect(table.dialog).to_have_count(0)
    assert table.settle().last("refused")["code"] == "not_a_meld"


def test_the_screen_is_held_awake_again_when_the_tab_returns(sit):
    fake = """window.holds = []; navigator.wakeLock.request =
        async () => holds[holds.push({ released: false, release() {} }) - 1]"""
    page = sit(READY, "discard G1", prepare=lambda page: page.add_init_script(fake)).page
    page.evaluate("holds[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("holds.length") == 2


def test_without_a_wake_lock_a_video_plays(sit):
    plain = "delete Navigator.prototype.wakeLock"
    page = sit(READY, prepare=lambda page: page.add_init_script(plain)).page
    expect(page.locator(".keep-awake")).to_have_js_property("paused", False)


@pytest.mark.parametrize("path", [None, "/rules/", "/"])
def test_forced_dark_leaves_a_tile_as_it_is(sit, server, open_page, path):
    page = open_page(server.url + path, reduced_motion="reduce") if path else sit(READY).page
    tile = page.locator(".tile[data-tile]:visible").first
    tile.scroll_into_view_if_needed()
    box = tile.bounding_box()
    face = {"x": box["x"] + box["width"] / 4, "y": box["y"] + box["height"] / 4}
    face |= {"width": box["width"] / 2, "height": box["height"] / 2}

    def colour():
        return page.evaluate(MEAN_COLOUR, list(page.screenshot(clip=face)))

    light = colour()
    page.emulate_media(color_scheme="dark")  # As on a dark phone. Otherwise no page may opt out.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert colour() == pytest.approx(light, abs=8)
    page.emulate_media(forced_colors="active")
    assert colour() == pytest.approx(light, abs=8)
