import time
from collections import Counter

import pytest

from game.models import Match
from lobby.models import Invitation, Seat


def play(visitor, **wishes):
    answer = visitor.post("/api/quick-play/", **wishes)
    assert answer.status_code == 200, answer.content
    return answer.json()["id"], answer.json()["seat"]


def test_a_dozen_fill_three_tables_whatever_they_say_of_auto_start(visitor):
    crowd = [visitor(f"Oyuncu{n}", rating=900 + 50 * n) for n in range(12)]
    codes = [play(one, auto_start=n % 3 == 0)[0] for n, one in enumerate(crowd)]
    assert list(Counter(codes).values()) == [4, 4, 4]
    assert [crowd[0].card(code)["auto_start"] for code in codes[::4]] == [True, False, False]


def test_only_the_sites_own_quick_play_starts_by_itself(four):
    ayse, burak, _, _ = four
    assert not ayse.card(play(ayse, hands=5)[0])["auto_start"]
    burak.client.post("/quick-play/?hands=7")
    assert burak.card(burak.table)["auto_start"]


def test_rated_comes_before_friendly_and_a_guest_goes_only_there(four, new_guest):
    ayse, burak, cem, derya = four
    friendly, _ = play(new_guest())
    assert ayse.card(friendly)["friendly"]
    assert play(ayse)[0] == friendly
    rated, _ = play(burak, friendly=False)
    assert play(cem)[0] == rated != friendly
    assert play(new_guest("Lale"))[0] == play(derya, friendly=True)[0] == friendly
    refused = new_guest("Nergis").post("/api/quick-play/", friendly=False)
    assert refused.json()["code"] == "account_needed"


def test_a_table_where_some_have_gone_is_better_than_a_new_one(four, visitor):
    ayse, burak, cem, derya = four
    code, _ = play(ayse)
    play(burak)
    Seat.objects.filter(player=ayse.player).update(seen_at=time.time() - 100)
    other = cem.open(friendly=True)
    assert play(derya)[0] == other
    assert play(visitor("Ece"), friendly=False)[0] == code


def test_a_block_keeps_two_apart_also_in_a_held_seat_or_as_a_partner(four, visitor, befriend):
    ayse, burak, cem, derya = four
    befriend(ayse, burak)
    cem.post("/api/friends/Burak/block/")
    burak.post("/api/friends/Derya/block/")
    first, _ = play(cem, partners=True)
    second, _ = play(ayse, partner="Burak")
    cem.do("leave", first)
    assert len({first, second, play(derya)[0]}) == 3
    assert play(cem)[0] == derya.table


@pytest.mark.parametrize("wishes", [{}, {"partner": "Ayşe"}, {"hands": 9}])
def test_a_partner_who_presses_too_sits_across(four, visitor, befriend, wishes):
    ayse, burak, cem, derya = four
    befriend(ayse, burak)
    fuller = cem.open()
    for other in derya, visitor("Ece"):
        other.do("sit", fuller)
    code, _ = play(ayse, partner="burak", hands=5)
    assert ayse.card(code)["seats"][2]["state"] == "held"
    assert play(burak, **wishes) == (code, 2)
    assert Invitation.objects.get().state == "accepted"


def test_pairs_fill_each_others_tables_and_singles_leave_room(four, visitor, befriend):
    ayse, burak, cem, derya = four
    befriend(cem, derya)
    code, _ = play(ayse, partners=True)
    assert play(burak) == (code, 2)
    assert play(cem, partner="Derya") == (code, 1)
    assert play(visitor("Ece"))[0] != code
    assert play(derya) == (code, 3)


def test_a_newcomer_sits_across_from_a_waiting_friend(four, befriend):
    ayse, burak, cem, derya = four
    befriend(burak, derya)
    code = ayse.open(partners=True)
    burak.do("sit", code, seat=1)
    assert play(derya, partners=True) == (code, 3)
    assert play(cem) == (code, 2)


def partner_of(visitor):
    names = visitor.names(visitor.table)
    return names[names.index(visitor.name) - 2]


@pytest.mark.parametrize("order", ["CAB", "ACB", "CADB", "ACDB", "CDAB", "ACBD"])
def test_friends_face_each_other_whoever_came_between(four, befriend, order):
    befriend(*four[:2])
    codes = {play(four["ABCD".index(letter)], partners=True)[0] for letter in order}
    assert (len(codes), partner_of(four[0])) == (1, "Burak")


@pytest.mark.parametrize("wishes", [{"partners": True}, {"partner": "Ayşe"}])
@pytest.mark.parametrize("has_fourth", [False, True])
def test_who_is_moved_keeps_their_wait(four, befriend, wishes, has_fourth):
    ayse, burak, cem, derya = four
    befriend(ayse, burak)
    code = cem.open(partners=True)
    for other in [ayse, derya][: 1 + has_fourth]:
        play(other)
    warm_up = ayse.do("warm-up", code)["id"]
    since = Seat.objects.get(player=ayse.player).taken_at
    assert (play(burak, **wishes)[0], partner_of(ayse)) == (code, "Burak")
    assert (cem.names(code)[0], ayse.card(warm_up)["status"]) == ("Cem", "running")
    assert Seat.objects.get(player=ayse.player).taken_at == since


@pytest.mark.parametrize("tie", ["friends", "by hand", "invited", "held"])
def test_nobody_is_taken_from_a_partner_they_chose(four, befriend, tie):
    ayse, burak, cem, _ = four
    befriend(ayse, burak)
    code, _ = play(ayse, partners=True)
    if tie == "friends":
        befriend(ayse, cem)
    elif tie == "by hand":
        cem.do("sit", code, seat=2)
    else:
        ayse.do("invite", code, username="Cem", seat=2)
    if tie in ("friends", "invited"):
        play(cem)
    assert (play(burak, partners=True)[0], partner_of(ayse)) == (code, "Cem")


def test_a_guest_as_partner_makes_it_friendly(four, new_guest, befriend):
    ayse, burak, _, _ = four
    befriend(ayse, new_guest())
    rated = burak.open(partners=True)
    code, _ = play(ayse, partner="Gül")
    assert code != rated
    assert ayse.card(code)["friendly"]


def test_a_partner_is_a_friend(four, befriend):
    ayse, burak, cem, _ = four
    befriend(ayse, burak)
    cem.post("/api/friends/Ayşe/block/")
    for wishes, why in (
        ({"partner": "Cem"}, "not_a_friend"),
        ({"partner": "Derya"}, "not_a_friend"),
        ({"partner": "Kimse"}, "no_such_player"),
        ({"partner": "Ayşe"}, "own_name"),
        ({"partner": "Burak", "partners": False}, "invalid"),
    ):
        assert ayse.post("/api/quick-play/", **wishes).json()["code"] == why
    assert ayse.table is None


def against_bots(owner, **options):
    code = owner.open(**options)
    for seat in 1, 2, 3:
        owner.do("bots", code, seat=seat, level="regular")
    owner.do("start", code)
    return code


def test_a_bots_seat_comes_after_waiting_tables_and_before_a_new_one(four, visitor, new_guest):
    ayse, burak, cem, derya = four
    running = against_bots(ayse, open_bots=True, partners=True)
    against_bots(visitor("Yalnız"))
    for wishes in {"open_bots": False}, {"friendly": False}, {"hands": 5}:
        code, _ = play(burak, **wishes)
        assert burak.card(code)["status"] == "waiting"
        burak.do("leave", code)
    waiting = burak.open()
    burak.do("warm-up", waiting)
    assert play(cem)[0] == waiting
    assert play(new_guest()) == (running, 2)
    assert play(derya, partners=True) == (running, 1)
    pages = [derya.client.get(f"/tables/{running}/").text for _ in range(2)]
    assert ['id="greeting"' in page for page in pages] == [True, False]


def test_no_match_is_joined_in_its_last_hand_or_once_its_people_have_gone(four, settings):
    ayse, burak, cem, derya = four
    nearly_over = against_bots(ayse, open_bots=True)
    Match.objects.filter(code=nearly_over).update(hands=1)
    assert play(cem)[0] != nearly_over
    deserted = against_bots(burak, open_bots=True, hands=5)
    settings.STAND_IN_SECONDS = 0
    assert play(derya, hands=5)[0] != deserted
