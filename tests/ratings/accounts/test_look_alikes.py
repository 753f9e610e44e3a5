"""A new name that looks like another is refused, and a different real one is not."""

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from ratings.models import Player
from tests.ratings.accounts.test_signing_in import log_in, sign_up
from tests.ratings.conftest import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("existing", "new"),
    [
        *[("Selim", name) for name in ("SeIim", "Se1im", "SELlM", "Selirn", "Selím", "Selim.")],
        *[("SELİM", "seIim"), ("SeIim", "Selim"), ("ırmak", "lrmak"), ("Onur", "0nur")],
        *[("Gül", "Gűl"), ("Emre1", "Emrel"), ("Ali10", "AliIO")],
    ],
)
def test_a_look_alike_is_refused(client, existing, new):
    Player.objects.create_user(existing)
    assert "çok benziyor" in sign_up(client, new).context["form"].errors["username"][0]


@pytest.mark.parametrize("name", ["B0t", "Bot_l", "Acerni.Bot", "SiIinmiş.0yuncu", "DeIeted"])
def test_a_look_alike_of_a_reserved_name_is_refused(client, name):
    assert "botla" in sign_up(client, name).context["form"].errors["username"][0]


def test_different_real_names_all_get_in():
    names = "Sila Şila Gul Gül Can Çan Ilker Liker Emre1 Emre2 Anil Anli Aida Alda DAMIA Damla Boti"
    names += " Lana Iana Havva Hawa"
    assert [name for name in names.split() if sign_up(Client(), name).status_code != 302] == []


def test_createsuperuser_refuses_a_look_alike():
    Player.objects.create_user("Selim")
    with pytest.raises(CommandError, match="çok benziyor"):
        call_command("createsuperuser", username="SeIim", interactive=False)


def test_earlier_look_alikes_log_in_and_are_edited_but_nobody_is_renamed_to_one(client, ayse):
    Player.objects.update(is_staff=True, is_superuser=True)
    client.force_login(ayse)

    def edit(player, name):
        form = {"username": name, "is_active": "on", "is_staff": "on", "reason": "istedi"}
        return client.post(f"/admin/ratings/player/{player.pk}/change/", form)

    earlier = [Player.objects.create_user(n, password=PASSWORD) for n in ("Selim", "SeIim", "B0t")]
    for player in earlier:
        device = Client()
        log_in(device, player.username)
        assert get_user(device) == player
        assert edit(player, player.username).status_code == 302
    assert "çok benziyor" in edit(earlier[2], "Se1im").text
    assert edit(earlier[2], "Onur").status_code == 302
    assert "çok benziyor" in sign_up(Client(), "0nur").text
