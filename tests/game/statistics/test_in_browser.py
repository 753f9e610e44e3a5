"""A server counts a match as it ends, and its pages fit a phone."""

from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.browser import assert_accessible, assert_fits
from tests.support.server import wait_for


def play_both_ways(player_ids):
    from django.db import transaction

    from ratings.models import Player
    from tests.support.quick_hands import from_hand, play_hands, with_a_partner_who_opened

    players = [Player.objects.get(pk=pk) for pk in player_ids]
    for partners in (True, False):
        with transaction.atomic():  # Or the server's sweep would play along.
            hands = [from_hand(0, last="*"), with_a_partner_who_opened(), from_hand(0)]
            play_hands(players, hands, partners=partners)


def test_from_the_weeks_list_to_the_replay_of_a_best_hand(server, open_page):
    accounts = [new_account(server, letter * 19 + "1") for letter in "WMKH"]
    server.call(play_both_ways, [account.id for account in accounts])
    winner, viewer = accounts[:2]
    wait_for(lambda: viewer.get(f"/api/players/{winner.name}/stats/").json()["hands"] == 6)
    wait_for(lambda: winner.get(f"/api/players/{winner.name}/").json()["matches_played"] == 2)

    def check():
        assert_fits(page)
        assert_accessible(page)

    page = open_page(f"{server.url}/top10/", winner, size=(360, 640))
    page.get_by_role("link", name="Bu hafta").click()
    expect(page.locator("#own-place")).to_contain_text("+6")
    check()

    page = open_page(f"{server.url}/players/{winner.name}/", viewer, size=(360, 640))
    expect(page.locator("#with-you")).to_contain_text("Sen 0")
    expect(page.locator("#best-partner")).to_contain_text(accounts[2].name)
    expect(page.locator("#figures")).to_contain_text("Bittiği eller 4 (%67)")
    check()
    page.locator("#best-hands li", has_text="Elden, okeyle").first.get_by_role("link").click()
    page.wait_for_url("**/hands/1/?seat=0*")
