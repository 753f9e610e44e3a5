"""İşle, and laying off where a house rule limits it."""

import pytest
from playwright.sync_api import expect

from game.engine.actions import action_json
from game.engine.hand import start_hand
from game.engine.rules import Rules
from tests.support.positions import action, after, deal, position
from tests.support.predictions import view_of
from tests.support.sockets import Client
from tests.support.table_driver import KeyboardTable
from tests.support.table_positions import OPENING

# After its opening seat 0 has red 9 to 6 for its first run, and a set that has the other red 9.
CHAIN = deal(f"{OPENING} | R9 R8 R7 R6 | R9 G9 K9 | * B1 G4 K4 B5")
OPENED = f"lay {OPENING}"


# Presses İşle ("press"), throws a tile, or hands the page a message. Gives what the page then sent.
SCRIPTED = """async (m, { view, steps }) => {
    const { listen } = await import("/static/game/js/play/listening.js");
    const { discard } = await import("/static/game/js/play/moves.js");
    const [handlers, sent] = [{}, []];
    const on = (type, handler) => (handlers[type] = handler);
    const store = new m.Store({ on, send: (message) => sent.push(message.tile ?? message.do) }, {});
    store.settings.sound = false;
    listen(store, () => {});
    handlers.snapshot({ seq: 5, seat: 0, view });
    for (const step of steps) {
        if (step === "press") store.layingOff.begin();
        else if (step === "throw") discard(store, "B1a");
        else handlers[step.type]({ view, ...step });
    }
    return [sent, store.view.rack.length, store.ui.notice?.text ?? ""];
}"""
ORDER = {
    "type": "lay_off_order",
    "seq": 5,
    "actions": [{"do": "lay_off", "tile": tile, "meld": 0} for tile in ("R9", "R8")],
}
MOVE = {"type": "event", "kind": "move", "seq": 6, "seat": 0, "action": {"do": "lay_off"}}
ACCEPTED = MOVE | {"by": "player", "changes": {}}
TIMED_OUT = MOVE | {"by": "clock", "changes": {"turn": 1, "phase": "draw"}}
REFUSED = {"type": "refused", "do": "lay_off", "code": "does_not_fit", "message": "No."}
RECONNECTED = {"type": "snapshot", "seq": 5, "seat": 0}


def scripted(module, hand, *steps):
    view = view_of(hand) | {"rack": hand.racks[0]}
    return module("play/store.js", SCRIPTED, {"view": view, "steps": steps})


@pytest.mark.parametrize(
    ("steps", "sent", "shown"),
    [
        (["press", ORDER, "press"], ["R9"], 10),
        ([ORDER, "throw", ACCEPTED, ACCEPTED], ["R9", "R8", "B1"], 11),
        (["throw", ORDER], ["B1"], 11),
        ([ACCEPTED, ORDER], [], 12),
        ([ORDER, REFUSED, "press"], ["R9", "lay_off_order"], 12),
        ([ORDER, TIMED_OUT], ["R9"], 12),
        ([RECONNECTED, ORDER, "press"], ["lay_off_order"], 12),
        ([ORDER, RECONNECTED], ["R9", "R9"], 12),
    ],
)
def test_whatever_comes_between_the_tap_and_its_last_move_is_harmless(module, steps, sent, shown):
    """These events change no rack, so `shown` falls only by the moves that are still unanswered."""
    hand = after(start_hand(CHAIN, Rules()), OPENED)
    assert scripted(module, hand, "press", *steps)[:2] == [["lay_off_order", *sent], shown]


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ("B1 B3 B5", "None of your tiles fits"),
        ("B1 B3 *", "Only the okey fits"),
        ("B8 B9 B10", "Only tiles in your groups fit"),
    ],
)
def test_it_says_why_it_has_nothing_to_lay_off(module, rest, why):
    hand = position(f"{OPENING} | {rest} | G1 G1 G3 G3 G5 G5 K3 K3 K5", script=OPENED)
    sent, _, notice = scripted(module, hand, "press")
    assert (sent, notice[: len(why)]) == ([], why)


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
