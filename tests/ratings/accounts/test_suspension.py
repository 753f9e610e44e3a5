"""How long a suspension lasts, who is told of it, and what its player can still do."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client
from django.utils import timezone

from config.lib.refusal import Refusal
from ratings.accounts import suspension
from ratings.accounts.lifecycle import delete_account
from ratings.accounts.suspension import set_suspended
from ratings.accounts.tasks import end_suspensions
from ratings.accounts.tokens import issue_token
from ratings.ledger.standings import top_ten
from ratings.models import Player, StaffAction, Suspension
from tests.ratings.accounts.test_signing_in import log_in
from tests.ratings.conftest import PASSWORD

PAGE = "/accounts/suspended/"


def suspend(player, days=None, reason="<b>danışıklı oyun"):
    until = days and timezone.now() + timedelta(days=days)
    set_suspended(player, True, reason=reason, until=until)


def let_pass(days):
    StaffAction.objects.update(until=F("until") - timedelta(days=days))


def actions():
    return list(StaffAction.objects.order_by("pk").values_list("action", flat=True))


def is_active(player):
    return Player.objects.get(pk=player.pk).is_active


def test_only_the_right_password_is_told_why_until_when_and_whom_to_ask(client, ayse, settings):
    settings.SITE_CONTACT = "cay@okey.example"
    until = timezone.now().replace(year=2096, month=3, day=5, hour=9, minute=0)
    set_suspended(ayse, True, reason="<b>danışıklı oyun", until=until)
    told = ("&lt;b&gt;danışıklı oyun", "5 Mar 2096, 12:00", "İtiraz için: cay@okey.example", PAGE)
    page = log_in(client, "AYŞE").text
    assert [words for words in told if words not in page] == []
    others = log_in(client, "Ayşe", "a guess"), *map(client.get, ("/", "/players/Ayşe/"))
    assert not [words for page in others for words in told if words in page.text]


def test_an_open_session_and_a_token_are_told(client, ayse):
    client.force_login(ayse)
    program = Client(headers={"Authorization": f"Bearer {issue_token(ayse, 'mine')}"})
    suspend(ayse)
    assert "süresiz askıya alınmış. Gerekçe: &lt;b&gt;danışıklı" in client.get("/top10/").text
    for caller, code in (client, "not_authenticated"), (program, "bad_token"):
        answer = caller.post("/api/practice/")
        assert (answer.status_code, answer.json()["code"]) == (401, code)
        assert "danışıklı" in answer.json()["message"]
    client.post(PAGE, {"leave": ""})
    assert "danışıklı" not in client.get("/top10/").text


def test_a_session_from_before_a_new_password_is_told_nothing(client, ayse):
    client.force_login(ayse)
    suspend(ayse)
    ayse.set_password("another")
    ayse.save()
    assert "askıya" not in client.get("/top10/").text


def test_the_sweep_ends_what_is_due_once(four, play):
    play(four)
    for player, days in zip(four, (1, 7, None), strict=False):
        suspend(player, days)
    Player.objects.filter(pk=four[3].pk).update(is_active=False)  # as an earlier release left it
    let_pass(2)
    end_suspensions()
    end_suspensions()
    assert list(map(is_active, four)) == [True, False, False, False]
    assert top_ten()[0][1] == four[0]
    assert actions().count("suspension_over") == 1


def test_a_log_in_does_not_wait_for_the_sweep(client, ayse):
    suspend(ayse, 1)
    let_pass(1)
    log_in(client, "Ayşe")
    assert get_user(client) == ayse


def test_a_sweep_that_read_too_early_leaves_a_new_suspension(ayse):
    suspend(ayse, 1)
    seen = Suspension.objects.get().action_id
    suspend(ayse, 7)
    suspension._end(ayse.pk, seen)
    assert not is_active(ayse)


def test_a_repeat_or_a_save_changes_nothing_and_none_is_shortened(ayse):
    set_suspended(ayse, False)
    suspend(ayse, 7)
    suspend(ayse, 7)
    ayse.save()
    with pytest.raises(Refusal, match="suspended_longer"):
        suspend(ayse, 1)
    assert actions() == ["suspend"]
    assert Suspension.objects.get().action.until
    suspend(ayse)
    with pytest.raises(Refusal, match="suspended_longer"):
        suspend(ayse, 30)
    ayse.is_active = True
    ayse.save()
    assert not Suspension.objects.exists()


def test_nothing_brings_a_deleted_account_back(four):
    ayse, staff = four[:2]
    suspend(ayse, 1)
    delete_account(Player.objects.get(pk=ayse.pk))
    let_pass(2)
    end_suspensions()
    with pytest.raises(Refusal, match="account_closed"):
        set_suspended(ayse, False, by=staff)
    assert not is_active(ayse)


def test_the_password_still_downloads_and_deletes(client, ayse):
    proof = {"login": "ayşe", "password": PASSWORD}
    assert "askıda değil" in client.post(PAGE, proof | {"delete": ""}).text
    suspend(ayse)
    assert "şifre yanlış" in client.post(PAGE, proof | {"password": "a guess", "delete": ""}).text
    assert client.post(PAGE, proof).json()["staff_actions"][0]["reason"] == "<b>danışıklı oyun"
    assert not get_user(client).is_authenticated
    client.post(PAGE, proof | {"delete": ""})
    assert Player.objects.get().is_deleted


def test_guessing_there_is_limited_as_at_the_log_in(client, ayse):
    suspend(ayse)
    guess = {"login": "Ayşe", "password": "a guess"}
    assert [client.post(PAGE, guess).status_code for _ in range(11)] == [200] * 10 + [429]


def test_a_guest_is_told_and_served_by_their_session(client, db):
    client.post("/accounts/guest/", {"name": "Gül"})
    suspend(Player.objects.get(), 1)
    assert "danışıklı" in client.get("/").text
    assert Client().post(PAGE, {"delete": ""}).context["form"].has_error("password")
    assert client.post(PAGE).json()["account"]["username"] == "Gül"
    client.post(PAGE, {"delete": ""})
    assert Player.objects.get().is_deleted
