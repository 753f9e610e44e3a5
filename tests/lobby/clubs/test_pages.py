"""What a club's pages, and the lobby, tell each visitor."""

import re

import pytest
from django.utils.html import strip_tags

from lobby.notices.reading import standings_of
from tests.lobby.clubs.test_members import notices_of
from tests.support.clubs import Circle, end_with


@pytest.fixture(autouse=True)
def in_english(settings):
    settings.LANGUAGE_CODE = "en"


def words(html):
    return " ".join(strip_tags(html).split())


def terms(club, who):
    return words(re.search(r'club-terms">(.*?)</p>', who.get(club.page).text, re.S)[1])


def press(club, who):
    """The button as it is now, to be pressed later."""
    html = who.get(f"{club.page}now/").text
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', html))
    return lambda: who.post(f"{club.api}sit/", **fields).json()


def test_the_line_has_the_terms_of_the_table_that_the_button_gives(club, four):
    ayse, burak, cem, _ = four
    club.do(ayse, "rules", hands=3, friendly=False)
    older = club.do(cem, "sit")["id"]
    club.do(ayse, "rules", hands=11, friendly=True)
    assert terms(club, burak) == terms(club, cem) == "3 hands, solo · Rated · 45 s a turn"
    assert "Change the house rules" in terms(club, ayse)
    assert press(club, burak)()["id"] == older
    for seat in 2, 3:
        cem.do("bots", older, seat=seat, level="regular")
    assert terms(club, four[3]) == "11 hands, solo · Friendly · 45 s a turn"


def test_a_line_that_said_friendly_leads_to_no_rated_table(club, four, new_guest):
    ayse, burak, *_ = four
    club.do(ayse, "rules", hands=3, friendly=False)
    club.join(guest := new_guest())
    friendly = press(club, guest)()["id"]
    assert "Friendly" in terms(club, burak)
    stale = press(club, burak)
    guest.do("leave", friendly)
    assert (stale()["code"], burak.table) == ("club_table_rated", None)
    club.do(ayse, "sit")
    assert (stale()["code"], burak.table) == ("club_table_rated", None)


def test_a_guest_is_told_of_the_rated_table_before_sitting_apart(club, four, new_guest):
    club.do(club.owner, "rules", hands=3, friendly=False)
    club.join(guest := new_guest())
    stale = press(club, guest)
    (rated,) = {club.do(one, "sit")["id"] for one in four[:3]}
    assert (stale()["code"], guest.table) == ("club_waits_at_rated", None)
    page = guest.get(f"{club.page}now/").text
    assert "Your friends are waiting at a rated table" in page
    assert f'/accounts/signup/?next={club.page}"' in page
    own = press(club, guest)()["id"]
    assert own != rated
    guest.do("leave", own)
    club.do(four[3], "sit")  # Now an account would get them no seat there.
    assert "Your friends are waiting" not in guest.get(club.page).text


@pytest.mark.parametrize("typed", ["çınar", "ÇINAR", "cinar", "ALTI"])
def test_the_search_ignores_case_and_marks(four, typed):
    for name in "Çınaraltı", "Köşe":
        Circle(four[0], name=name).do(four[0], "settings", listed=True)
    listed = four[1].get(f"/api/clubs/?q={typed}").json()["listed"]
    assert [one["name"] for one in listed] == ["Çınaraltı"]


def test_one_who_is_removed_at_a_table_is_told_so(club, four, stranger):
    burak = four[1]
    club.do(burak, "sit")
    club.do(club.owner, "remove", username="Burak")
    (notice,) = standings_of([burak.player.pk])[burak.player.pk].notices
    assert notice["why"] == "club_removed"
    assert "You were removed from the club" in burak.get(f"{club.page}?from=table").text
    assert "This club is not here" in stranger.get(f"{club.page}?from=table").text


def test_a_replaced_link_still_leads_members_to_the_club(club, four, stranger):
    club.do(club.owner, "new-key")
    assert four[1].get(club.link).url == club.page
    assert stranger.get(club.link).status_code == 404


def test_only_the_latest_new_owner_has_a_notice(club, four):
    ayse, burak, *_ = four
    assert notices_of(ayse) == []
    club.do(ayse, "hand-over", username="Burak")
    assert [notices_of(one) for one in four] == [[], ["club_owned"], [], []]
    club.do(burak, "leave")
    assert [notices_of(one) for one in four] == [["club_owned"], [], [], []]


def test_the_lobby_leads_to_ones_only_club_and_counts_who_waits(club, four):
    ayse, burak, cem, derya = four
    for one in ayse, burak:
        club.do(one, "sit")
    club.start(derya, "regular", "regular", "regular")
    assert f'<a href="{club.page}">My club <small class="muted">2 clubmates' in cem.get("/").text
    assert "1 clubmate is waiting" in ayse.get("/").text
    Circle(cem)
    page = cem.get("/").text
    assert club.page not in page
    assert page.count('href="/clubs/"') == 2  # In the menu and in the strip.


def test_held_seats_and_minus_signs(club, four):
    code = end_with(club.start(*four), [-101, 2, 3, 4])
    four[0].do("rematch", code)
    page = words(four[1].get(club.page).text)
    assert "3 seats are held" in page
    assert "0 seats are free" not in page
    assert "\N{MINUS SIGN}101 \N{MINUS SIGN}101" in page
    assert "\N{MINUS SIGN}3" in page
