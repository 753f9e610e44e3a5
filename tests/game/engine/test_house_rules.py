"""Each house rule, sentence by sentence. `*` is the okey, K2, and K1 the indicator's twin."""

import pytest

from config.lib.refusal import Refusal
from game.commands.referee import judge
from game.engine.actions import action_json
from game.engine.board import needed_to_open
from game.engine.record import deal_json
from game.engine.scoring import finish_of, is_void, penalties, scores
from tests.support.positions import action, after, deal, position

HIGH = "R11 R12 R13 | B11 B12 B13 | G11 G12 G13"  # 108
SETS = "R10 B10 G10 | K11 K12 K13 | R12 B12 G12"  # 102
NINES = "R9 B9 K9 | R11 B11 G11 K11 | R13 B13 G13"  # 110
LOW = "R1 R2 R3 | B1 B2 B3 | G1 G2 G3 | R4 B4 G4 | R1 R2 R3 | B1 B2 B3 | G1 G2 G3"  # 21 tiles, 48


def pairs(colour, count=5):
    return " | ".join(f"{colour}{n} {colour}{n}" for n in range(3, 3 + count))


def charges(hand):
    return [(charge.seat, charge.amount) for charge in hand.board.charges]


def refusal(hand, script):
    with pytest.raises(Refusal) as refused:
        after(hand, script)
    return refused.value.code


@pytest.mark.parametrize(
    ("rules", "needed"),
    [
        ({"raising": True, "raising_partner": True}, 109),
        ({"raising": True}, 101),
        ({"raising_partner": True}, 101),
    ],
)
def test_raising_partner(rules, needed):
    hand = position(HIGH, script=f"lay {HIGH}", partners=True, **rules)
    assert needed_to_open(hand.board, 2, "melds") == needed


def thrown(tile, rack, script, **rules):
    """Seat 0 throws `tile`, and seat 1, which also holds K9, takes it."""
    script = f"discard {tile}; take; {script}"
    return position(tile, f"{rack} K9", script=script, taken_tile_penalty=True, **rules)


@pytest.mark.parametrize(
    ("tile", "rack", "lay", "amount"),
    [
        pytest.param("B7", f"{HIGH} B5 B6", f"lay {HIGH} | B5 B6 B7", 70, id="melds"),
        pytest.param(
            "B8", f"{pairs('R', 4)} B8", f"lay_pairs {pairs('R', 4)} | B8 B8", 160, id="pairs"
        ),
        pytest.param("B10", HIGH, f"lay {HIGH}; lay_off B10 1", 100, id="laid off"),
        pytest.param("*", f"{HIGH} B5 B6", f"lay {HIGH} | B5 B6 *", 20, id="an okey"),
        pytest.param("F", f"{HIGH} K3 K4", f"lay {HIGH} | F K3 K4", 20, id="a fake"),
        pytest.param("R4", LOW.replace("R4", ""), f"lay {LOW}", 40, id="from hand, unopened"),
    ],
)
def test_who_threw_the_tile_of_an_opening_pays_at_its_discard(tile, rack, lay, amount):
    hand = thrown(tile, rack, lay)
    assert charges(hand) == []
    assert charges(after(hand, "discard K9")) == [(0, amount)]


@pytest.mark.parametrize(
    "script", [f"give_back; draw; lay {HIGH}", f"lay {HIGH} | B5 B6 B7; collect; give_back; draw"]
)
def test_a_tile_that_was_given_back_costs_its_thrower_nothing(script):
    assert charges(thrown("B7", f"{HIGH} B5 B6", f"{script}; discard K9")) == []


def test_a_tile_taken_after_the_opening_turn_costs_its_thrower_nothing():
    script = f"lay {HIGH}; discard K5;" + "draw; discard K6;" * 2 + "draw; discard R10;"
    script += "take; lay_off R10 0; discard K7"
    racks = f"{HIGH} K5 K7", "K6", "K6", "R10"
    assert charges(position(*racks, script=script, taken_tile_penalty=True)) == []


def test_a_charge_is_never_multiplied_and_is_no_foul():
    hand = thrown("R4", LOW.replace("R4", ""), f"lay {LOW}; discard K9")
    assert scores(hand) == [404 + 40, -202, 404, 404]
    assert penalties(hand)[0].fouls == ()


def test_each_give_back_costs_and_a_finishers_partner_pays_too():
    script = f"discard K5; take; give_back; draw; discard K6; take; give_back; draw; lay {LOW};"
    rules = {"give_back_penalty": True, "partners": True}
    hand = position("K5", "K6", LOW, stock="K7 K8", script=f"{script} discard K8", **rules)
    assert scores(hand) == [0, 404 + 101, -202 + 101, 404]
    script = "discard K5; take; give_back; draw; discard K6; draw; discard K7; draw;"
    script += f"lay {LOW}; discard K8"
    assert scores(position("K5", "K6", "", LOW, stock="K9 K7 K8", script=script, **rules))[1] == 101


def with_okeys(first, second, third, racks=("", "", ""), **rules):
    """Seats 0 to 2 open in turn, and each goes on as its script says. Meld 0 is seat 0's first."""
    group, _, first = first.partition(";")
    script = f"lay {group} | {HIGH}; {first}; discard G5; draw; lay {SETS}; {second}; discard G5;"
    script += f"draw; lay {NINES}; {third}; discard K4"
    held = f"{group} {HIGH} G5", f"{SETS} G5", f"{NINES} K4"
    held = map(" ".join, zip(held, racks, strict=True))
    return charges(position(*held, script=script, okey_swap_penalty=True, **rules))


def test_an_opponents_swap_costs_who_put_the_okey_down():
    assert with_okeys("R5 * R7", "swap R6 0", "", ("", "R6", "")) == [(0, 101)]
    assert with_okeys("R5 R6 R7", "lay_off * 0", "swap R8 0", ("", "*", "R8")) == [(1, 101)]


def test_a_partners_or_ones_own_swap_is_free():
    assert with_okeys("R5 * R7; swap R6 0", "", "", ("R6", "", "")) == []
    assert with_okeys("R5 * R7", "", "swap R6 0", ("", "", "R6"), partners=True) == []


@pytest.mark.parametrize("back", ["undo", f"collect; lay {SETS}"])
def test_a_swap_that_is_taken_back_is_free(back):
    assert with_okeys("R5 * R7", f"swap R6 0; {back}", "", ("", "R6", "")) == []


def test_an_okey_that_was_taken_back_is_not_its_players_any_more():
    third = "lay_off * 0; swap R8 0"
    assert with_okeys("R5 R6 R7", "lay_off * 0; undo", third, ("", "*", "* R8")) == []


@pytest.mark.parametrize(("tile", "payer"), [("R6", 0), ("R4", 1)])
def test_each_okey_of_a_run_keeps_its_player_as_the_run_grows(tile, payer):
    third = f"lay_off R3 0; swap {tile} 0"
    racks = "", "*", f"R3 {tile}"
    assert with_okeys("R7 * R5", "lay_off * 0 low", third, racks) == [(payer, 101)]


def test_of_two_okeys_in_a_set_the_first_is_freed():
    racks = "", "*", "G8 K8"
    assert with_okeys("R8 B8 *", "lay_off * 0", "swap K8 0", racks) == [(0, 101)]
    both = with_okeys("R8 B8 *", "lay_off * 0", "swap K8 0; swap G8 0", racks)
    assert both == [(0, 101), (1, 101)]


def test_an_okey_belongs_to_who_put_it_down_last():
    again = "swap R6 0; lay_off * 0"
    assert with_okeys("R5 * R7", f"{again}; swap R8 0", "", ("", "R6 R8", "")) == [(0, 101)]
    assert with_okeys("R5 * R7", again, "swap R8 0", ("", "R6", "R8")) == [(0, 101), (1, 101)]


@pytest.mark.parametrize(
    ("script", "earns"),
    [
        pytest.param(f"lay {HIGH} | R7 B7 G7; lay K4 K5 K6 K7", True, id="151 in two lays"),
        pytest.param(f"lay {HIGH} | R7 B7 G7 | R6 B6 G6; lay_off K7 3", False, id="147, a lay-off"),
        pytest.param(
            f"lay {HIGH} | R7 B7 G7 | R6 B6 G6 | K4 K5 K6; collect", False, id="collected"
        ),
        pytest.param(f"lay {HIGH} | R7 B7 G7 | R6 B6 G6 K6", True, id="153"),
        pytest.param(f"lay {HIGH} | R7 B7 G7 | K6 K7 K8", False, id="150"),
    ],
)
def test_a_big_opening_with_melds(script, earns):
    rack = f"{HIGH} R7 B7 G7 R6 B6 G6 K4 K5 K6 K7 K8 G1"
    hand = position(rack, script=f"{script}; discard G1", big_opening_bonus=True)
    assert charges(hand) == [(0, -101)] * earns


@pytest.mark.parametrize("count", [6, 7])
def test_a_big_opening_with_pairs(count):
    script = f"lay_pairs {pairs('R', count)}; discard G1"
    hand = position(f"{pairs('R', 7)} G1", script=script, big_opening_bonus=True)
    assert charges(hand) == [(0, -101)] * (count == 7)


def limited(script):
    """Seat 0 has opened, with K5 K6 K7 as meld 0, and has laid two tiles off at its high end."""
    rack = f"{HIGH} F K3 K4 K5 K6 K7 K8 K9 K10 * G1"
    script = f"lay K5 K6 K7 | {HIGH}; lay_off K8 0; lay_off K9 0; {script}"
    return position(rack, "B1", "B1", "R1", script=script, lay_off_limit=True)


def test_each_end_takes_two_tiles_a_turn():
    assert refusal(limited(""), "lay_off K10 0") == "end_closed"
    assert refusal(limited("lay_off K4 0; lay_off K3 0"), "lay_off F 0") == "end_closed"
    round_the_table = "discard G1;" + "draw; discard B1;" * 2 + "draw; discard R1; draw"
    assert limited(f"{round_the_table}; lay_off K10 0").board.melds[0].tiles[-1] == "K10"


def test_an_okey_goes_to_the_end_that_is_not_closed():
    assert limited("lay_off * 0").board.melds[0].tiles[0] == "K2"
    assert refusal(limited(""), "lay_off * 0 high") == "end_closed"
    assert refusal(limited("lay_off K4 0; lay_off K3 0"), "lay_off * 0") == "end_closed"


def test_a_tile_that_only_the_limit_keeps_off_is_a_foul_to_throw():
    assert limited("discard K10").board.fouls[0] == ("playable",)


@pytest.mark.parametrize("back", ["undo", f"collect; lay K5 K6 K7 | {HIGH}; lay_off K8 0"])
def test_taking_back_gives_back_the_allowance(back):
    assert refusal(limited(f"{back}; lay_off K9 0"), "lay_off K10 0") == "end_closed"
    assert limited(f"{back}; lay_off * 0").board.melds[0].tiles[-1] == "K2"


@pytest.mark.parametrize("move", ["lay_off R8 0", "swap R6 0"])
def test_lay_offs_and_swaps_wait_for_the_turn_after_the_opening(move):
    racks = f"{HIGH} R5 * R7 R6 R8 G1", "B1", "B1", "R1"
    hand = position(*racks, script=f"lay R5 * R7 | {HIGH}", wait_to_lay_off=True)
    assert refusal(hand, move) == "opened_this_turn"
    hand = after(hand, "discard G1;" + "draw; discard B1;" * 2 + f"draw; discard R1; draw; {move}")
    assert move.split()[1] in hand.board.melds[0].tiles


def going_out(first, melds):
    script = f"{first}; discard K5; draw; lay {melds}"
    return position(f"{HIGH} K5", melds, stock="K6", script=script, strict_from_hand=True)


def test_a_strict_finish_is_from_hand_while_nobody_has_opened():
    assert scores(after(going_out("", LOW), "discard K6")) == [404, -202, 404, 404]


def test_after_anothers_opening_it_is_an_ordinary_finish_and_needs_an_opening():
    assert refusal(going_out(f"lay {HIGH}", LOW), "discard K6") == "melds_short"
    hand = after(going_out(f"lay {HIGH}", f"{SETS} | {LOW[: LOW.index('G4') + 2]}"), "discard K6")
    assert (finish_of(hand.board).from_hand, scores(hand)[1:]) == (False, [-101, 202, 202])


def test_the_twin_is_an_ordinary_tile_in_pairs():
    assert position("K1 R5", script="lay_pairs K1 R5").board.melds
    hand = position("K1 R5 *", no_indicator_pair=True)
    assert refusal(hand, "lay_pairs K1 R5") == "not_a_pair"
    assert after(hand, "lay_pairs K1 *").board.melds


RACKS = [f"{pairs(colour)} {colour}1" for colour in "RBG"] + [f"{pairs('K', 10)} R13"]
THREE_OPEN = "; draw;".join(f"lay_pairs {pairs(colour)}; discard {colour}1" for colour in "RBG")


def fourth(script):
    script = f"{THREE_OPEN}; take; give_back; draw; {script}"
    rules = {"four_pairs_void": True, "give_back_penalty": True}
    return position(*RACKS, stock="B13 G13 *", script=script, **rules)


def test_the_fourth_pairs_openers_discard_voids_the_hand_with_its_fouls_and_charges():
    hand = fourth(f"lay_pairs {pairs('K')}")
    assert not hand.is_over
    for stock in (hand.board.stock, 0):
        ended = after(hand._replace(board=hand.board._replace(stock=stock)), "discard *")
        assert (is_void(ended.board), scores(ended)) == (True, [0] * 4)


def test_a_fourth_opening_that_is_collected_voids_nothing():
    assert not fourth(f"lay_pairs {pairs('K')}; collect; discard R13").is_over


def test_a_fourth_opening_that_finishes_is_scored():
    """With 22 tiles and only pairs on the table no deal gets there, so the rack is cut short."""
    hand = fourth(f"lay_pairs {pairs('K', 10)}")
    hand = after(hand._replace(racks=(*hand.racks[:3], ("R13",))), "discard R13")
    assert (is_void(hand.board), scores(hand)[3]) == (False, -202 + 101)


def test_the_referee_says_that_a_hand_is_void():
    script = f"{THREE_OPEN}; draw; lay_pairs {pairs('K')}; discard R13".split(";")
    actions = [{"seat": (n + 1) // 3, **action_json(action(text))} for n, text in enumerate(script)]
    record = deal_json(deal(*RACKS)) | {"actions": actions}
    assert judge(record) == {"refused": [], "over": False, "scores": None}
    answer = judge(record | {"rules": {"four_pairs_void": True}})
    assert answer == {"refused": [], "over": True, "scores": [0] * 4, "void": True}
