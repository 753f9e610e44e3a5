import time
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import translation

from game.models import Server
from lobby.invitations import limits
from lobby.invitations.tasks import prune_invitations
from lobby.models import Invitation, Notice, Seat
from lobby.notices.reading import standings_of
from lobby.notices.signals import alerted
from lobby.notices.wording import worded_notice
from lobby.tables.limits import HOLD_SECONDS, IDLE_SECONDS, INVITED_HOLD_SECONDS
from lobby.tables.tasks import free_idle_seats
from ratings.accounts.guests.signing_up import sign_up
from ratings.accounts.lifecycle import delete_account
from ratings.accounts.signals import exporting
from ratings.accounts.suspension import set_suspended
from ratings.models import Player


def notices(visitor):
    found = standings_of([visitor.player.pk])[visitor.player.pk].notices
    return [(notice["kind"], notice["table"], notice.get("by")) for notice in found]


def words(visitor):
    (notice,) = standings_of([visitor.player.pk])[visitor.player.pk].notices
    with translation.override("en"):
        return worded_notice(notice)["message"]


def age_holds(seconds):
    Seat.objects.filter(player=None).update(seen_at=F("seen_at") - seconds)
    Server.objects.create(seen_at=time.time(), up_since=1)
    free_idle_seats()


@pytest.fixture
def alerts():
    sent = []

    def note(kind, facts, **_):
        if kind == "invited":
            sent.append(facts)

    alerted.connect(note)
    yield sent
    alerted.disconnect(note)


def test_an_invitation_holds_a_seat_only_if_one_is_named(four, alerts):
    ayse, burak, cem, derya = four
    code = ayse.open(private=True)
    ayse.do("invite", code, username="burak")
    assert ayse.names(code) == ["Ayşe", None, None, None]
    burak.do("sit", code)
    burak.do("invite", code, username="Cem", seat=3)
    assert (notices(burak), notices(cem)) == ([], [("invited", code, "Burak")])
    assert alerts == [{"table": code, "by": "Ayşe"}, {"table": code, "by": "Burak"}]
    assert derya.refusal("sit", code, seat=3) == "seat_held"
    assert cem.do("sit", code) == {"id": code, "seat": 3}
    assert notices(cem) == []


def test_what_makes_no_sense_is_refused(four, visitor):
    ayse, burak, _, _ = four
    code = ayse.open()
    assert burak.refusal("invite", code, username="Cem") == "not_seated"
    burak.do("sit", code)
    ayse.do("invite", code, username="Derya", seat=2)
    for body, why in (
        ({}, "invalid"),
        ({"username": ["Cem"]}, "invalid"),
        ({"username": "Cem", "seat": 4}, "invalid"),
        ({"username": "Kimse"}, "no_such_player"),
        ({"username": "Ayşe"}, "own_name"),
        ({"username": "Burak"}, "already_here"),
        ({"username": "Cem", "seat": 1}, "seat_taken"),
        ({"username": "Cem", "seat": 2}, "seat_held"),
    ):
        assert ayse.refusal("invite", code, **body) == why
    visitor("Ece").do("sit", code)
    assert ayse.refusal("invite", code, username="Cem") == "table_full"
    assert Invitation.objects.count() == 1


def test_a_decline_frees_the_seat_and_tells_the_sender(four):
    ayse, burak, _, _ = four
    code = ayse.open()
    ayse.do("invite", code, username="Burak", seat=2)
    for _ in range(2):
        burak.do("decline", code)
    assert (notices(burak), notices(ayse)) == ([], [("declined", code, "Burak")])
    assert ayse.card(code)["free"] == 3


def test_it_outlives_its_hold_and_still_leads_to_that_seat(four):
    ayse, burak, _, _ = four
    code = ayse.open(partners=True)
    ayse.do("invite", code, username="Burak", seat=2)
    age_holds(HOLD_SECONDS + 1)
    ayse.do("invite", code, username="Burak", seat=2)  # This renews nothing.
    assert ayse.names(code)[2] == "Burak"
    age_holds(INVITED_HOLD_SECONDS - HOLD_SECONDS)
    assert (ayse.names(code)[2], notices(burak)) == (None, [("invited", code, "Ayşe")])
    assert burak.do("sit", code)["seat"] == 2


def test_a_hold_ends_with_its_senders_seat_and_the_owner_can_withdraw_one(four):
    ayse, burak, cem, derya = four
    code = ayse.open()
    burak.do("sit", code)
    burak.do("invite", code, username="Cem", seat=2)
    burak.do("invite", code, username="Derya", seat=3)
    ayse.do("remove", code, seat=2)
    burak.do("leave", code)
    assert ayse.card(code)["free"] == 3
    assert (notices(cem), notices(derya)) == ([], [("invited", code, "Burak")])


def test_it_says_whether_it_is_as_partner_and_rated(four, befriend):
    ayse, burak, cem, _ = four
    befriend(ayse, burak)
    code = ayse.post("/api/quick-play/", partner="Burak", auto_start=True).json()["id"]
    assert words(burak) == "Ayşe invites you to play as partners. It is rated. It starts when full."
    ayse.do("invite", code, username="Cem", seat=1)
    ayse.do("bots", code, seat=3, level="regular")
    assert words(cem) == "Ayşe invites you to a table. It is unrated. It starts when full."


def test_it_ends_with_the_tables_last_person_unless_the_maker_only_slept(four):
    ayse, burak, _, _ = four
    code = ayse.open(private=True, friendly=True)
    ayse.do("invite", code, username="Burak")
    ayse.do("leave", code)
    ayse.do("sit", code)
    assert notices(burak) == []
    ayse.do("invite", code, username="Burak")
    for wakes_to, left in (lambda: ayse.do("sit", code), 1), (ayse.open, 0):
        Seat.objects.update(seen_at=time.time() - IDLE_SECONDS - 1)
        age_holds(0)
        assert "is away from the table" in words(burak)
        wakes_to()
        assert len(notices(burak)) == left


def test_moving_gives_up_the_old_seat_only_for_a_new_one(four, visitor):
    ayse, burak, cem, derya = four
    code, ece = ayse.open(), visitor("Ece")
    own = ece.open()
    ayse.do("invite", code, username="Ece")
    assert ece.refusal("sit", code) == "seated_elsewhere"
    for other in burak, cem, derya:
        other.do("sit", code)
    assert ece.refusal("move-here", code) == "table_full"
    assert (ece.table, ece.card(own)["owner"], notices(ece)) == (own, 0, [])
    derya.do("leave", code)
    assert notices(ece) == [("invited", code, "Ayşe")]
    assert ece.do("move-here", code) == {"id": code, "seat": 3}
    assert derya.refusal("move-here", own) == "no_such_table"


def test_it_makes_no_substitute_and_disturbs_no_match(four, full_table, visitor, alerts):
    ayse, burak, _, derya = four
    ece = visitor("Ece")
    derya.do("leave", full_table)
    ayse.do("invite", full_table, username="Ece")
    derya.do("sit", full_table)
    ayse.do("start", full_table)
    derya.do("leave", full_table)
    assert notices(ece) == []
    assert ece.refusal("move-here", full_table) == "already_started"
    assert ayse.refusal("invite", full_table, username="Ece") == "already_started"
    code = ece.open()
    ece.do("invite", code, username="Burak", seat=1)
    assert burak.refusal("move-here", code) == "seated_elsewhere"
    assert (burak.table, len(alerts)) == (full_table, 1)


def test_the_sender_learns_that_a_friend_plays_and_bots_hold_back_no_alert(four, befriend, alerts):
    ayse, burak, cem, _ = four
    befriend(ayse, burak)
    code = ayse.open()
    for other, is_told in (burak, True), (cem, False):
        other.post("/api/practice/")
        answer = ayse.do("invite", code, username=other.name.lower())
        assert (answer["username"], answer["in_match"]) == (other.name, is_told)
    assert len(alerts) == 2


def test_it_opens_no_door_but_the_owners_lifts_a_removal(four, new_guest):
    ayse, burak, cem, derya = four
    code = ayse.open()
    burak.do("sit", code)
    cem.do("sit", code)
    ayse.do("remove", code, seat=2)
    assert burak.refusal("invite", code, username="Cem", seat=2) == "removed"
    ayse.do("invite", code, username="Cem")
    cem.do("sit", code)
    answer = ayse.attempt("invite", code, username=new_guest().name).json()
    assert (answer["code"], answer["message"][:14]) == ("account_needed", "Gül is a guest")
    burak.do("invite", code, username="Derya", seat=3)
    ayse.do("min-rating", code, min_rating=1200)
    assert derya.refusal("sit", code) == "rating_too_low"
    derya.do("decline", code)
    assert ayse.refusal("invite", code, username="Derya") == "rating_too_low"


def test_a_block_ends_it_and_is_not_told_from_being_declined(four):
    ayse, burak, cem, _ = four
    code = ayse.open()
    ayse.do("invite", code, username="Burak", seat=1)
    burak.post("/api/friends/Ayşe/block/")
    assert (notices(burak), ayse.card(code)["free"]) == ([], 3)
    for _ in range(limits.TO_OTHERS.declines_by_one):
        ayse.do("invite", code, username="Cem")
        cem.do("decline", code)
    for name in "Burak", "Cem":
        assert ayse.refusal("invite", code, username=name) == "cannot_invite"
    assert burak.refusal("invite", burak.open(), username="Ayşe") == "unblock_first"


@pytest.mark.parametrize("kind", ["TO_FRIENDS", "TO_OTHERS", "FROM_GUEST_TO_OTHERS"])
def test_new_tables_raise_no_flood(visitor, befriend, alerts, kind):
    sender, burak = visitor("Ayşe", is_guest="GUEST" in kind), visitor("Burak")
    if kind == "TO_FRIENDS":
        befriend(sender, burak)
    for _ in range(getattr(limits, kind).to_one):
        code = sender.open(private=True, friendly=True)
        for _ in range(2):
            sender.do("invite", code, username="Burak")
        assert notices(burak) == [("invited", code, "Ayşe")]
        sender.do("leave", code)
    code = sender.open(friendly=True)
    assert sender.refusal("invite", code, username="Burak") == "too_many_invitations"
    assert len(alerts) == 1
    Invitation.objects.update(sent_at=F("sent_at") - timedelta(seconds=limits.PERIOD_SECONDS))
    sender.do("invite", code, username="Burak")


def test_one_cannot_ask_everyone_nor_everyone_one(visitor, new_guest, befriend):
    guest = new_guest()
    code = guest.open(friendly=True)
    others = [visitor(f"Oyuncu{number}") for number in range(limits.STANDING_FROM_OTHERS + 1)]
    for other in others[: limits.FROM_GUEST_TO_OTHERS.in_all]:
        guest.do("invite", code, username=other.name)
    assert guest.refusal("invite", code, username=others[-1].name) == "too_many_invitations"
    *welcome, late = others
    for other in welcome:
        other.do("invite", other.open(friendly=True), username="Gül")
    code = late.open(friendly=True)
    assert late.refusal("invite", code, username="Gül") == "cannot_invite"
    befriend(late, guest)
    late.do("invite", code, username="Gül")


def test_holds_cannot_lock_a_public_table(four):
    ayse = four[0]
    code = ayse.open()
    for _ in range(limits.UNTAKEN_HOLDS):
        ayse.do("invite", code, username="Burak", seat=1)
        age_holds(INVITED_HOLD_SECONDS + 1)
    assert ayse.refusal("invite", code, username="Cem", seat=1) == "too_many_holds"
    assert notices(four[2]) == []
    ayse.do("invite", code, username="Cem")


def test_export_deletion_suspension_and_pruning(four):
    ayse, burak, cem, derya = four
    code = ayse.open()
    for name, seat in ("Burak", 1), ("Cem", 2), ("Derya", 3):
        ayse.do("invite", code, username=name, seat=seat)
    burak.do("decline", code)
    parts = [part for _, part in exporting.send(Player, player=burak.player)]
    ((exported,),) = (part["invitations"] for part in parts if "invitations" in part)
    assert (exported["from"], exported["table"], exported["state"]) == ("Ayşe", code, "declined")
    delete_account(burak.player)
    assert (notices(ayse), Invitation.objects.count()) == ([], 2)
    cem.do("decline", code)
    Invitation.objects.update(sent_at=F("sent_at") - timedelta(days=2))
    prune_invitations()
    assert Invitation.objects.get().invited == derya.player
    cem.do("sit", code)
    set_suspended(ayse.player, True)
    assert (notices(derya), derya.card(code)["free"]) == ([], 3)


def test_a_bot_that_gives_way_does_so_for_a_hold(four):
    ayse, burak, cem, _ = four
    code, strict = ayse.open(open_bots=True), cem.open()
    cem.do("bots", strict, seat=1, level="expert")
    assert cem.refusal("invite", strict, username="Burak", seat=1) == "seat_taken"
    for seat, level in (1, "beginner"), (2, "regular"), (3, "expert"):
        ayse.do("bots", code, seat=seat, level=level)
    ayse.do("invite", code, username="Burak", seat=1)
    ayse.do("invite", code, username="Burak", seat=2)
    bots = Seat.objects.filter(table__match__code=code).exclude(bot="")
    assert dict(bots.values_list("number", "bot")) == {1: "regular", 3: "expert"}
    assert burak.do("sit", code) == {"id": code, "seat": 2}


@pytest.mark.parametrize("kind", ["declined", "joined"])
def test_a_notice_follows_a_guests_new_name_and_goes_with_the_account(four, kind):
    ayse, burak, _, _ = four
    Player.objects.filter(pk=burak.player.pk).update(is_guest=True)
    code = ayse.open(private=True, friendly=True)
    if kind == "declined":
        ayse.do("invite", code, username="Burak")
        burak.do("decline", code)
    else:
        ayse.do("leave", code)
        burak.do("sit", code)
    sign_up(burak.player, "Bora", "demlik-101-cay")
    assert notices(ayse) == [(kind, code, "Bora")]
    delete_account(burak.player)  # As a request that began before the sign-up would.
    assert not Notice.objects.exists()
