"""İşle, and laying off where a house rule limits it."""

from playwright.sync_api import expect

from game.engine.actions import action_json
from tests.support.positions import action, deal
from tests.support.sockets import Client
from tests.support.table_driver import KeyboardTable
from tests.support.table_positions import OPENING

# After its opening seat 0 has red 9 to 6 for its first run, and a set that has the other red 9.
CHAIN = deal(f"{OPENING} | R9 R8 R7 R6 | R9 G9 K9 | * B1 G4 K4 B5")
OPENED = f"lay {OPENING}"


def laid_off(table):
    return [move["tile"] for move in table.moves("lay_off")]


def test_one_tap_lays_off_the_loose_tiles_and_the_last_can_be_undone(sit):
    table = sit(CHAIN, OPENED)
    table.page.evaluate("""() => {
        const key = Object.keys(localStorage).find((name) => name.endsWith(":rack"));
        const saved = JSON.parse(localStorage[key]);
        const shown = "R9a R7a R8a R6a K2a B1a G4a K4a B5a - R9b G9a K9a".split(" ");
        saved.value.arrangement.slots = Array.from({ length: 32 }, (_, at) =>
            (shown[at] ?? "-").replace("-", ""));
        localStorage[key] = JSON.stringify(saved);
    }""")
    table.visit(table.page.url)
    button = table.control("lay_off_all")
    expect(button).to_contain_class("is-primary")
    button.evaluate("button => { button.click(); button.click(); }")
    table.wait_until(lambda: len(table.view["rack"]) == 8)
    assert table.moves("lay_off_order") == [{"do": "lay_off_order", "keep": ["R9", "G9", "K9"]}]
    assert laid_off(table) == ["R9", "R8", "R7", "R6"]
    assert table.settle().slots[:13] == [
        "",
        "",
        "",
        "",
        "K2",
        "B1",
        "G4",
        "K4",
        "B5",
        "",
        "R9",
        "G9",
        "K9",
    ]
    expect(button).not_to_contain_class("is-primary")
    table.perform({"do": "undo"})
    assert table.slots[:4] == ["", "", "", "R6"]


def test_the_limit_closes_an_end_and_says_so(stage, watch):
    seats, code = stage(
        deal(f"{OPENING} | B10 B9 B9 B8 | G1 G4 G4 K4 K4 K9 K9 R1"), lay_off_limit=True
    )
    table = watch(seats[0], code, driver=KeyboardTable)
    table.press("lay_off_all")
    table.wait_until(lambda: table.received[-1].get("code") == "not_opened")
    with Client(seats[0], code) as other_tab:
        other_tab.act(**action_json(action(OPENED)))
    expect(table.control("lay_off_all")).to_contain_class("is-primary")
    table.press("lay_off_all")
    closed = table.page.locator('[data-closed="low"]')
    expect(closed).to_have_text("910111213")
    table.settle().press("lay_off_all")
    expect(table.notice).to_contain_text("bu tur başka taş işlenmez")
    table.drag(table.tile("B8"), closed)
    table.wait_until(lambda: table.received[-1].get("code") == "end_closed")
    table.drag(table.tile("B8"), table.control("discard"))
    expect(table.dialog).to_contain_text("101")


def test_the_server_says_why_it_gives_no_order(stage):
    seats, code = stage(CHAIN, OPENED, wait_to_lay_off=True)
    with Client(seats[0], code) as mover, Client(seats[1], code) as other:
        for client, keep, why in [
            (mover, [], "opened_this_turn"),
            (other, [], "not_your_turn"),
            (mover, "R9", "malformed"),
            (mover, ["R9", ["R8"]], "malformed"),
            (mover, ["R9"] * 23, "malformed"),
        ]:
            client.send(do="lay_off_order", keep=keep)
            assert client.expect(type="refused")["code"] == why
