"""The account page: tokens, becoming a bot, the export and deletion. And the admin."""

import re

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.test import Client

from ratings.accounts.tokens import MOST_TOKENS, issue_token
from ratings.ledger.standings import top_ten
from ratings.models import Player, RatingChange, Token
from tests.ratings.conftest import PASSWORD


@pytest.fixture
def client(client, ayse):
    client.force_login(ayse)
    return client


def program(token):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def code_of(answer):
    return answer.status_code, answer.json().get("code")


@pytest.mark.parametrize("page", ["", "email/", "export/", "tokens/", "bot/", "delete/"])
def test_the_account_needs_a_log_in_which_no_token_replaces(ayse, page):
    answer = program(issue_token(ayse, "mine")).get(f"/accounts/{page}")
    assert answer.url.startswith("/accounts/login/")


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(client, ayse, rechecked):
    page = client.post("/accounts/tokens/", {"label": "<b>mine</b>"})
    token = re.search(r"m101_[\w-]+", page.text)[0]
    assert "no-store" in page["Cache-Control"]
    later = client.get("/accounts/tokens/").text
    assert "&lt;b&gt;mine" in later
    assert token not in later + str(Token.objects.values())
    assert program(token).get("/api/seat/").status_code == 200

    path = f"/accounts/tokens/{ayse.tokens.get().pk}/revoke/"
    assert rechecked(lambda: client.post(path)) == {ayse.pk}
    assert code_of(program(token).get("/api/seat/")) == (401, "bad_token")


def test_nobody_revokes_anothers_token(client, four):
    issue_token(four[1], "theirs")
    for number in (Token.objects.get().pk, 10**30):
        page = client.post(f"/accounts/tokens/{number}/revoke/", follow=True)
        assert "Böyle bir anahtarın yok." in page.text
    assert Token.objects.exists()


def test_tokens_are_bounded(client):
    for _ in range(MOST_TOKENS + 1):
        page = client.post("/accounts/tokens/", {"label": "one more"})
    assert "En fazla 10" in page.text
    assert Token.objects.count() == MOST_TOKENS


def test_only_a_bot_account_plays_by_token_and_it_becomes_one_only_unseated(client, ayse):
    bot = program(issue_token(ayse, "mine"))
    assert code_of(bot.post("/api/tables/", {"hands": 3})) == (403, "not_a_bot")

    table = client.post("/api/tables/", {"hands": 3}).json()["id"]
    assert client.post("/accounts/bot/", {"password": PASSWORD}).context["form"].non_field_errors()
    assert not get_user(client).is_bot

    client.post(f"/api/tables/{table}/leave/")
    client.post("/accounts/bot/", {"password": PASSWORD})
    assert bot.post("/api/tables/", {"hands": 3}).status_code == 201


def test_the_export_has_the_players_own_data_and_no_secret(client, four, play):
    play(four, match="abc")
    issue_token(four[0], "mine")
    answer = client.get("/accounts/export/")
    data = answer.json()
    assert (data["account"]["email"], data["account"]["rating"]) == ("ayse@example.org", 1005)
    assert [(row["match"], row["points"]) for row in data["rating_changes"]] == [("abc", 5)]
    assert [token["label"] for token in data["tokens"]] == ["mine"]
    for secret in (four[0].password, Token.objects.get().digest):
        assert secret not in answer.text


def test_deleting_erases_the_person_and_keeps_others_matches(client, four, play, rechecked):
    ayse = four[0]
    play(four)
    token = issue_token(ayse, "mine")
    client.post("/api/tables/", {"hands": 3})
    assert "Şifre yanlış." in client.post("/accounts/delete/", {"password": "a guess"}).text

    assert rechecked(lambda: client.post("/accounts/delete/", {"password": PASSWORD})) == {ayse.pk}
    ayse.refresh_from_db()
    assert not re.search("ayş|ayse", str(Player.objects.values()), re.IGNORECASE)
    assert ayse.display_name == "Silinmiş oyuncu"
    assert not get_user(client).is_authenticated
    assert code_of(program(token).get("/api/seat/")) == (401, "bad_token")
    for name in ("Ayşe", ayse.username):
        assert client.get(f"/players/{name}/").status_code == 404
    assert client.get("/api/tables/").json()["results"] == []
    assert RatingChange.objects.count() == 4
    assert [(place, player.rating) for place, player in top_ten()] == [
        (1, 1003),
        (2, 997),
        (3, 995),
    ]
    assert Player.objects.create_user("Ayşe").rating == 1000


def test_guessing_the_password_on_the_account_page_is_limited(client):
    answers = [client.post("/accounts/delete/", {"password": "a guess"}) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]


def test_staff_suspend_and_reinstate(client, four, play, rechecked):
    Player.objects.filter(username="Ayşe").update(is_staff=True, is_superuser=True)
    play(four)
    suspect = four[2]
    token = issue_token(suspect, "theirs")
    found = client.get("/admin/ratings/player/?q=IŞIK").context["cl"].result_list
    assert list(found) == [suspect]

    def act(action):
        form = {"action": action, "_selected_action": suspect.pk, "reason": "hile"}
        client.post("/admin/ratings/player/", form)

    assert rechecked(lambda: act("suspend")) == {suspect.pk}
    assert code_of(program(token).get("/api/seat/")) == (401, "bad_token")
    assert len(top_ten()) == 3
    act("reinstate")
    assert len(top_ten()) == 4


def test_a_moderator_changes_no_rating_no_ledger_row_and_no_powers(client, four, play):
    Player.objects.filter(username="Ayşe").update(is_staff=True)
    four[0].user_permissions.set(Permission.objects.filter(content_type__app_label="ratings"))
    play(four)
    path = f"/admin/ratings/player/{four[3].pk}/change/"
    form = {"is_active": "on", "rating": 9999, "is_superuser": "on", "reason": "istedi"}
    assert "Bu ad alınmış." in client.post(path, form | {"username": "IŞIK"}).text
    client.post(path, form | {"username": "Canan"})
    renamed = Player.objects.named("CANAN").get()
    assert (renamed.rating, renamed.is_superuser) == (995, False)

    ledger = "/admin/ratings/ratingchange/"
    [row] = client.get(f"{ledger}?q=canan").context["cl"].result_list
    assert client.get(f"{ledger}{row.pk}/change/").status_code == 200
    for action in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
        assert client.post(ledger + action).status_code == 403
