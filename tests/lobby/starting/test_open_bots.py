"""People take bots' seats, and a table that stays empty starts with such bots."""

import pytest
from django.db.models import F

from config.lib import site_time
from game.commands.referee import judge
from game.engine.actions import parse_action
from game.engine.proof import unfairness
from game.match.duties import next_duty
from game.match.playing import play_action
from game.match.seating import Person, join, void
from game.models import Match
from game.storage import log
from game.storage.loading import load
from lobby.models import Seat, Table
from tests.support.accounts import new_account
from tests.support.matches import open_table, play_until
from tests.support.paper_match import PaperMatch
from tests.support.sockets import Client


def with_bots(owner, seats=(1, 2, 3), **options):
    code = owner.open(**options)
    for seat in seats:
        owner.do("bots", code, seat=seat, level="expert")
    return code


def state_of(code):
    return load(Match.objects.get(code=code))


@pytest.fixture
def open_match(four):
    code = four[0].open()
    four[0].do("start-with-bots", code)
    return code


def test_before_the_start_a_free_seat_goes_first_and_then_a_bots(four):
    code = with_bots(four[0], (1, 2), open_bots=True)
    assert four[1].card(code)["free"] == 3
    assert [four[n].do("sit", code)["seat"] for n in (1, 2)] == [3, 1]
    assert four[3].refusal("sit", code, seat=1) == "seat_taken"
    assert (four[3].card(code)["rated"], four[3].listed("free=true")) == (False, [code])
    four[3].do("sit", code, seat=2)
    assert (four[3].card(code)["rated"], four[3].listed("free=true")) == (True, [])


def test_who_moves_to_a_bots_seat_changes_places_with_it(four):
    code = with_bots(four[0], (2,), open_bots=True)
    four[0].do("sit", code, seat=2)
    assert four[0].names(code) == ["expert", None, "Ayşe", None]


def test_without_the_option_a_bot_keeps_its_seat(four):
    code = with_bots(four[0])
    for _ in ("waiting", "running"):
        assert four[1].refusal("sit", code) == "table_full"
        assert four[1].refusal("sit", code, seat=1) == "seat_taken"
        assert (four[1].card(code)["free"], four[1].listed("free=true")) == (0, [])
        four[0].attempt("start", code)


def test_a_guest_takes_a_bots_rack_and_the_match_stays_unrated(four, new_guest, open_match):
    before, guest = state_of(open_match), new_guest()
    assert (guest.card(open_match)["free"], guest.listed("free=true")) == (3, [open_match])
    assert guest.do("sit", open_match, seat=2) == {"id": open_match, "seat": 2}
    assert four[1].refusal("sit", open_match, seat=2) == "seat_taken"
    assert [four[n].do("sit", open_match)["seat"] for n in (1, 2)] == [1, 3]
    after = state_of(open_match)
    assert [seat.name for seat in after.seats] == ["Ayşe", "Burak", "Gül", "Cem"]
    assert after.hand.racks == before.hand.racks
    assert not after.rated
    assert not guest.card(open_match)["rated"]
    assert not guest.listed("free=true")
    assert four[3].refusal("sit", open_match) == "table_full"


def test_who_left_cannot_come_back_and_their_seat_goes_first(four, open_match):
    four[1].do("sit", open_match, seat=3)
    four[1].do("leave", open_match)
    assert four[1].refusal("sit", open_match, seat=1) == "left_match"
    assert four[2].do("sit", open_match)["seat"] == 3


def test_a_refused_newcomer_leaves_the_bot_in_its_seat(four, visitor, open_match):
    four[1].open()
    assert four[1].refusal("sit", open_match) == "seated_elsewhere"
    assert four[2].refusal("sit", open_match, only_before_start=True) == "already_started"
    assert visitor("Makine", is_bot=True).refusal("sit", open_match) == "table_full"
    assert four[0].names(open_match) == ["Ayşe", "regular", "regular", "regular"]


def test_a_turn_that_a_bot_began_is_the_newcomers_to_end():
    match = PaperMatch(people=1)
    match.state.open_bots = True
    match.play_turn()
    hand = match.state.hand
    match.store(
        play_action(match.state, hand, parse_action({"do": "draw"}), 1, "bot", match.now)[1]
    )
    thinking = next_duty(match.state)
    match.store(join(match.state, Person(2, 1000, False), 1, match.now))
    match.connect(2)
    # The clock drops what a bot has thought of once that is no longer the duty.
    assert (thinking.kind, next_duty(match.state).kind) == ("bot", "time_out")
    match.play_turn()
    assert (match.log[-1].by, match.state.hand.board.turn.seat) == ("player", 2)


def test_the_page_for_sitting_says_whose_seat_it_is(four, open_match):
    path = f"/tables/{open_match}/sit/?seat=2"
    page = four[1].get(path).text
    assert "Botun yerine oturuyor musun?" in page
    assert "Oyun puansız." in page
    four[1].client.post(path, {"substitute": ""})
    assert four[0].names(open_match)[2] == "Burak"


def test_the_offer_is_due_a_minute_after_the_longest_waiting_person_sat_down(four):
    code = four[0].open()
    Seat.objects.update(taken_at=F("taken_at") - 45)
    four[1].do("sit", code)
    assert four[0].card(code)["bots_offered_at"] == pytest.approx(site_time.now() + 15, abs=5)
    for late in four[2:]:
        late.do("sit", code)
    assert four[0].card(code)["bots_offered_at"] is None


def test_the_start_with_bots_is_the_owners_and_happens_once(four):
    code = four[0].open()
    four[1].do("sit", code, seat=2)
    assert four[1].refusal("start-with-bots", code) == "not_owner"
    assert four[0].attempt("start-with-bots", code, level="wizard").status_code == 400
    four[0].do("start-with-bots", code, level="beginner")
    assert four[0].refusal("start-with-bots", code) == "already_started"
    card = four[0].card(code)
    assert (card["status"], card["rated"], card["open_bots"]) == ("running", False, True)
    assert four[0].names(code) == ["Ayşe", "beginner", "Burak", "beginner"]


def test_a_table_that_has_just_filled_is_left_as_it_is(four, full_table):
    assert four[0].refusal("start-with-bots", full_table) == "table_filled"
    card = four[0].card(full_table)
    assert (card["status"], card["rated"], card["open_bots"]) == ("waiting", True, False)


def test_no_bot_is_offered_or_given_a_held_seat(four):
    code = four[0].open()
    Seat.objects.create(table=Table.objects.get(), number=1, held_for=four[1].player)
    assert four[0].card(code)["bots_offered_at"] is None
    assert four[0].refusal("start-with-bots", code) == "someone_invited"
    assert four[0].names(code) == ["Ayşe", "Burak", None, None]


def test_four_people_play_a_rated_rematch(four, open_match):
    for newcomer in four[1:]:
        newcomer.do("sit", open_match)
    match = Match.objects.get(code=open_match)
    log.append(log.Append(match.pk, load(match).seq, void(site_time.now())))
    [rematch] = {player.do("rematch", open_match)["id"] for player in four}
    four[0].do("start", rematch)
    assert state_of(rematch).rated


def test_a_newcomer_plays_on_in_a_bots_seat(server):
    owner, newcomer = new_account(server), new_account(server)
    code = open_table([owner], private=True)
    # Both sockets, and so the room, are older than the option.
    with Client(owner, code) as first, Client(newcomer, code) as second:
        owner.post(f"/api/tables/{code}/start-with-bots/", level="beginner").raise_for_status()
        assert second.until(lambda view: "open_bots" in view)["open_bots"]
        second.send(do="may_sit")
        assert [offer["seat"] for offer in second.expect(type="may_sit")["seats"]] == [1, 2, 3]
        newcomer.post(f"/api/tables/{code}/sit/", seat=2).raise_for_status()
        assert first.expect(kind="join")["changes"]["seats"][2]["name"] == newcomer.name
        assert len(second.expect(type="snapshot", seat=2)["view"]["rack"]) > 0
        play_until([first, second], lambda view: view["sheet"])
    [hand, *_] = owner.get(f"/api/matches/{code}/hands/").json()
    assert judge(hand) == {"refused": [], "over": True, "scores": hand["scores"]}
    assert unfairness(hand) is None
    assert f"Bot 3 → {newcomer.name}" in owner.get(f"/matches/{code}/").text
    for account in (owner, newcomer):
        account.post(f"/api/tables/{code}/leave/").raise_for_status()
