"""A guest who signs up, across two servers and against other changes."""

import secrets
from dataclasses import replace

import httpx
import pytest

from tests.support.account_races import race, race_for_an_invitation
from tests.support.accounts import new_account
from tests.support.matches import open_table
from tests.support.sockets import Client


def test_signing_up_in_mid_match_keeps_the_sockets_on_another_server(cluster):
    here, there = cluster.webs[:2]
    guest, name = new_account(here, is_guest=True), f"uye{secrets.token_hex(4)}"
    code = open_table([guest, "beginner", "beginner", "beginner"], friendly=True)
    guest.post(f"/api/tables/{code}/start/").raise_for_status()
    with Client(guest, code, there.url) as own, Client(here.url, code) as onlooker:
        assert own.view["seats"][0]["guest"]
        form = {"username": name, "password1": "demlik-101-cay", "password2": "demlik-101-cay"}
        answer = httpx.post(f"{here.url}/accounts/signup/", data=form, headers=guest.headers)
        assert answer.status_code == 302
        for client in own, onlooker:
            seat = client.until(lambda view: view["seats"][0]["name"] == name)["seats"][0]
            assert (seat.get("guest"), seat["rating"]) == (None, 1000)
        own.send(do="say", text="üye oldum")
        assert onlooker.expect(type="chat")["line"]["name"] == name
        assert own.sync()["seat"] == 0
    replace(guest, url=there.url).post(f"/api/tables/{code}/leave/").raise_for_status()


@pytest.mark.parametrize(
    ("first", "second", "outcome", "is_kept"),
    [
        ("sign_up", "sign_up", "signed_up_already", True),
        ("sign_up", "end_guest", None, True),
        ("end_guest", "sign_up", "account_closed", False),
    ],
)
def test_a_race_over_a_guest_has_one_winner(cluster, first, second, outcome, is_kept):
    guest = new_account(cluster.webs[0], is_guest=True)
    assert cluster.webs[0].call(race, (first, guest.id), (second, guest.id)) == outcome
    assert guest.get("/api/seat/").is_success == is_kept


@pytest.mark.parametrize(("uses", "outcome"), [(1, "spent"), (2, None)])
def test_two_at_once_spend_no_more_than_an_invitation_has(cluster, uses, outcome):
    guests = [new_account(cluster.webs[0], is_guest=True).id for _ in range(2)]
    assert cluster.webs[0].call(race_for_an_invitation, uses, *guests) == (outcome, uses)
