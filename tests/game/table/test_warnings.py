"""The table asks before a charge as it does before a foul, and tells everyone when one lands."""

from playwright.sync_api import expect

from game.engine.actions import action_json
from game.engine.melds import swaps
from tests.support.accounts import new_account
from tests.support.positions import action, deal, position
from tests.support.predictions import view_of
from tests.support.random_play import random_house_hand
from tests.support.sockets import Client
from tests.support.table_positions import OPENING

THIRDS = "K10 K11 K12 K13 | G9 G10 G11 | R8 B8 G8 K8"  # 108
PAIRS = [" | ".join(f"{colour}{n} {colour}{n}" for n in range(3, 8)) for colour in "RBGK"]
# As the page asks: `groups` lie on the rack with gaps, and the other tiles are loose.
RISKS = """(m, { view, action, groups }) => {
    const slots = groups.flatMap((tiles) => [...tiles.map((tile) => `${tile}a`), ""]);
    return m.risksOf(view, action, { slots, columns: slots.length }).map(({ text }) => text);
}"""
LAYING = """async (m, { view, groups }) => {
    const { validGroups } = await import("/static/game/js/rack/tally.js");
    const slots = groups.flatMap((tiles) => [...tiles.map((tile) => `${tile}a`), ""]);
    const valid = validGroups({ slots, columns: slots.length }, view);
    return m.layingRisks(view, "melds", valid).map(({ text }) => text);
}"""


def asked(module, hand, move, groups="", function=RISKS):
    """What the player on turn is asked before a move, in English."""
    view = view_of(hand) | {"rack": hand.racks[hand.board.turn.seat]}
    lying = action(f"lay {groups}").groups
    given = {"view": view, "action": action_json(action(move)), "groups": lying}
    return " ".join(module("play/risks.js", function, given))


def test_a_taken_tile_is_priced_asked_about_and_its_charge_told(stage, watch):
    rules = {"taken_tile_penalty": True, "give_back_penalty": True, "big_opening_bonus": True}
    seats, code = stage(deal(f"{OPENING} G9", THIRDS.replace("G9", "")), **rules)
    table = watch(seats[0], code)
    table.sort()
    best = table.last("arrangement")["value"]
    expect(table.page.locator("[data-total]")).to_have_text(
        [f"Seri {best}/101", f"Ödül {best}/151"]
    )
    table.tap(table.tile("G9"))
    expect(table.page.locator(".price")).to_have_text("Açarsa 90 ceza")
    table.press("discard")
    asked = f"yeşil 9 ile {seats[1].name} seri açarsa 90, çift açarsa 180"
    expect(table.dialog).to_contain_text(asked)
    table.press("yes")
    table.settle()
    with Client(seats[1], code) as second:
        thrown = next(tile for tile in second.view["rack"] if tile not in THIRDS)
        for move in "take", f"lay {THIRDS}", f"discard {thrown}":
            assert second.act(**action_json(action(move)))["type"] == "event"
    told = f"Attığın yeşil 9 ile {seats[1].name} açtı: 90 ek ceza yedin."
    expect(table.page.get_by_role("alert")).to_contain_text(told)

    third = watch(seats[2], code)
    third.press("take")
    expect(third.dialog).to_contain_text("Geri bırakırsan 101")
    third.press("yes")
    third.settle().press("give_back")
    expect(third.dialog).to_contain_text("geri bırakırsan 101")
    assert not third.moves("give_back")
    third.press("yes")
    for page in third, table:
        expect(page.notice).to_contain_text("101")


def test_a_question_closes_when_another_tab_makes_the_move(stage, watch):
    seats, code = stage(deal(f"{OPENING} G9"), "discard G9", give_back_penalty=True)
    with Client(seats[1], code) as other_tab:
        other_tab.act(do="take")
        table = watch(seats[1], code)
        table.press("give_back")
        expect(table.dialog).to_be_visible()
        other_tab.act(do="give_back")
        expect(table.dialog).to_be_hidden()


def test_a_substitute_is_told_of_the_seat_s_charges(server, stage, watch):
    script = "discard G9; take; give_back"
    seats, code = stage(deal(f"{OPENING} G9"), script, give_back_penalty=True)
    with Client(seats[0], code):
        seats[1].post(f"/api/tables/{code}/leave/").raise_for_status()
        onlooker = watch(new_account(server), code)
        onlooker.press("sit")
        expect(onlooker.dialog).to_contain_text("Bu elde masa kurallarından +101 yazılı.")


def test_a_take_is_not_asked_about_once_the_hint_has_advised_it(stage, watch):
    dealt = deal("R13 B13 G13 R11 B11 G11 R9 B9 G9 G4", "R6", "B6", "K9")
    script = "discard G4; draw; discard R6; draw; discard B6; draw; discard K9"
    seats, code = stage(dealt, script, bots=True, give_back_penalty=True, taken_tile_penalty=True)
    table = watch(seats[0], code)
    table.press("take")
    table.press("no")
    table.press("hint")
    expect(table.notice).to_contain_text("Siyah 9'u al")
    table.press("take")
    table.wait_until(lambda: table.moves("take"))
    expect(table.dialog).to_be_hidden()


def test_a_rule_is_taught_until_the_player_has_agreed_once(module):
    ask = """(m) => {
        const questions = [];
        const store = { isAided: true, options: { code: "taught" }, ask: (q) => questions.push(q) };
        const warn = () => m.warn(store, [{ text: "", lesson: "feeding" }], "", () => {});
        warn();
        warn();
        questions[1].act();
        warn();
        return questions.length;
    }"""
    assert module("play/moves.js", ask) == 2


def test_an_okey_is_asked_about_only_while_a_tile_that_frees_it_is_unseen(module):
    hand = position(f"{OPENING} | G3 * G5 | R8 R8 R9", okey_swap_penalty=True)
    assert "frees it: green 4." in asked(module, hand, "lay G3 * G5")
    assert asked(module, hand, "lay_pairs R8 *") == ""
    assert asked(module, hand, f"lay {OPENING}") == ""
    assert asked(module, position("G3 * G5"), "lay G3 * G5") == ""
    hand = position(f"{OPENING} *", script=f"lay {OPENING}", okey_swap_penalty=True)
    assert "frees it: blue 10." in asked(module, hand, "lay_off * 1")


def test_the_tiles_that_free_an_okey_are_the_engines(module):
    melds = {
        (meld, hand.board.okey)
        for seed in range(12)
        for hand, *_ in random_house_hand(seed)
        for meld in hand.board.melds
        if hand.board.okey in meld.tiles and (meld.kind, len(meld.tiles)) != ("set", 3)
    }
    assert len(melds) > 10
    read = "(m, all) => all.map(([meld, okey]) => [...new Set(m.freeingTiles(meld, okey))].sort())"
    given = [(meld._asdict(), okey) for meld, okey in melds]
    assert module("rack/prospects.js", read, given) == [sorted(swaps(*one)) for one in melds]


def test_taking_is_asked_about_only_if_the_rack_shows_no_use_for_the_tile(module):
    def before_taking(tile, groups, **rules):
        script = f"lay {OPENING}; discard {tile}"
        hand = position(f"{OPENING} {tile}", groups, script=script, give_back_penalty=True, **rules)
        return asked(module, hand, "take", groups)

    assert before_taking("G9", THIRDS.replace("G9", "")) == ""
    assert "costs 101" in before_taking("G9", "G10 G11")
    assert before_taking("R9", THIRDS) == ""
    assert "costs 101" in before_taking("R9", THIRDS, wait_to_lay_off=True)


def test_an_opening_that_cannot_use_the_taken_tile_yet_is_asked_about(module):
    def before_opening(**rules):
        script = f"lay {OPENING}; discard R9; take"
        hand = position(f"{OPENING} R9", THIRDS, script=script, **rules)
        return asked(module, hand, "draw", THIRDS, LAYING)

    assert before_opening() == ""
    assert "cannot lay it off in the turn you open" in before_opening(wait_to_lay_off=True)


def test_a_whole_rack_below_the_threshold_needs_a_finish_from_hand(module):
    whole = "R1 R2 R3 R4 R5 R6 | B1 B2 B3 B4 B5 B6 | G1 G2 G3 G4 G5 | K3 K4 K5 K6"

    def before_laying(**rules):
        hand = position(f"{OPENING} K9", whole, script=f"lay {OPENING}; discard K9; draw", **rules)
        return asked(module, hand, "draw", whole, LAYING)

    assert before_laying() == ""
    assert "cannot finish from hand. Your melds make 75" in before_laying(strict_from_hand=True)


def test_only_the_fourth_opening_with_pairs_is_said_to_void_the_hand(module):
    racks = [
        f"{pairs} {thrown}" for pairs, thrown in zip(PAIRS, ("R13", "B13", "G13", ""), strict=True)
    ]
    turns = [
        f"lay_pairs {PAIRS[seat]}; discard {racks[seat].split()[-1]}; draw" for seat in range(3)
    ]
    for seat, is_void in (2, False), (3, True):
        hand = position(*racks, script=";".join(turns[:seat]), four_pairs_void=True)
        assert bool(asked(module, hand, f"lay_pairs {PAIRS[seat]}")) is is_void
