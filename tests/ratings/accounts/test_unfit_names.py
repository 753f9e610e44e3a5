"""Names that pose as staff or are obscene, and real names that only seem to."""

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import Client

from ratings.accounts.unfit_names.checking import refuse_unfit
from ratings.models import Player
from tests.ratings.accounts.test_signing_in import log_in, sign_up
from tests.ratings.conftest import PASSWORD

POSING = """
    admin ADMİN Admın Adm1n AdmIn Admln 4dmin Adrnin Ädmin a.d.m.i.n admin_ali aliadmin Admin34
    Administrator Yönetici YONETICI y0netici SiteYöneticisi moderator Moderatör görevli Gorevli7
    destek Destek.Ekibi okeydestekhatti mini101 Mini_101 minil0l mini101destek Mod_Ali AliMod
    Staff support Sistem yetkili siteyetkilisi okeydestek Resmi_Hesap GameMaster
"""
OBSCENE = """
    orospu 0r0spu OROSPUÇOCUĞU o.r.o.s.p.u siktir S1kt1r SIKTIR SİKTİR siktirgit hassiktir sik
    Ali_sik sikici ananısikeyim amcık amcik AMCIK amk Ali.amk amına aminakoyim yarrak yaraaak
    göt GÖT gotveren piç Piç34 ibne pezevenk yavsak fuck FuCkYou fuuuck fvck f-u-c-k motherfucker
    fück shit Sh1tHead b1tch cunt asshole BigDick nigger Whore99 sürtük senisikerim gotunusikim
    ananınamı amınoğlu götdeliği götünü amkoyim ananiskm orspu picoglupic bigcock SuckMyDick
"""
REAL = """
    Işık IŞIK Isik Işıl Aşık Asik Sıkı SIKI Sıkıcı SIKIŞIK Eksik Klasik Kamil Samsun Amasya Tamer
    Gotik Götz Picasso Sikke Amine Amina AMINA Yarar Nazım Nazif Nazire Scunthorpe Essex Dickens
    Hancock Cassandra Badminton Modern Penistone Nigar Fukuoka Ufuk Şitil Sikkim Niger Nigeria
    KlasikTiryaki eksiktir Murad.Mine AhmadMinhas Adamcık Götür GoT Pic I_am_Ali Ali455 Mustafa55
    Taş.Akın Yasemini101 Gemini101 Okey101 Mahmod Mood Destekçi Bookworm Assos Titiz Cunda Cunta
    Yoshito Matsushita Cocker Sussex Bokeh Patron İbniSina Kassandra Resmiye Mini Demirtaşsakarya
    ibnehaldun Çamköy Bünyaminoğlu
    Dick FortDick Joe.Root
"""


def code_for(name):
    try:
        refuse_unfit(name)
    except ValidationError as error:
        return error.code


@pytest.mark.parametrize(
    ("names", "code"),
    [(POSING, "name_reserved"), (OBSCENE, "name_obscene"), (REAL, None)],
    ids=["posing", "obscene", "real"],
)
def test_what_is_refused(names, code):
    assert [name for name in names.split() if code_for(name) != code] == []


@pytest.mark.parametrize(
    ("site", "refused", "taken"),
    [
        ("Çınaraltı Kahvesi", "CinaraltiKahvesi çınaraltı_kahvesi1 mini101", "Çınar Kahveci"),
        ("Okey", "okey 0key O.K.E.Y Okey7", "OkeyciAli Okey.Ustası"),
        ("☕ (+)", "mini101", "Ayşe 101"),
    ],
)
def test_the_hosts_own_name(settings, site, refused, taken):
    settings.SITE_NAME = site
    assert set(map(code_for, refused.split())) == {"name_reserved"}
    assert set(map(code_for, taken.split())) == {None}


def test_every_way_to_a_new_name_is_checked(client, db):
    assert "görevlileriyle karıştırılabilir" in sign_up(Client(), "Adm1n").text
    answer = client.post("/api/guests/", {"name": "s1ktir"})
    assert (answer.status_code, answer.json()["code"]) == (400, "name_obscene")
    client.post("/api/guests/", {"name": "Gül"})
    assert "küfür gibi" in sign_up(client, "orospu").text
    assert list(Player.objects.values_list("username", "is_guest")) == [("Gül", True)]


def test_earlier_accounts_and_guests_keep_their_names(client, db):
    old = Player.objects.create_user("Yönetici", password=PASSWORD)
    log_in(client, "Yönetici")
    assert get_user(client) == old
    old.full_clean()
    client.force_login(Player.objects.create_user("mini101", is_guest=True))
    sign_up(client, "mini101")
    assert not Player.objects.get(username="mini101").is_guest


def test_only_the_host_gives_such_a_name_and_only_to_staff(client, ayse):
    call_command("createsuperuser", username="admin", interactive=False, verbosity=0)

    def rename(name, **more):
        form = {"username": name, "is_active": "on", "reason": "gerekli", **more}
        client.post(f"/admin/ratings/player/{ayse.pk}/change/", form)
        return Player.objects.get(pk=ayse.pk).username

    client.force_login(Player.objects.get(username="admin"))
    assert rename("Destek") == "Ayşe"
    assert rename("Destek", is_staff="on") == "Destek"
    assert rename("orospu", is_staff="on") == "Destek"
    ayse.user_permissions.add(Permission.objects.get(codename="change_player"))
    client.force_login(Player.objects.get(pk=ayse.pk))
    assert rename("Yönetici") == "Destek"
