"""Subscribing, and how a subscription ends. No test here sends anything."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils.http import urlsafe_base64_encode

from config.addresses import push_origins
from lobby.push import keys
from lobby.push.limits import DEVICES_A_PLAYER
from lobby.push.models import PushKey, Subscription
from lobby.push.services import service_of
from ratings.accounts.lifecycle import delete_account, export
from ratings.accounts.suspension import set_suspended
from ratings.accounts.tokens import issue_token

KNOWN = [
    "https://fcm.googleapis.com/fcm/send/dA-1:APA91b_x",
    "https://jmt17.google.com/fcm/send/dA-1:APA91b_x",
    "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-_x==",
    "https://web.push.apple.com/QGx-_1",
    "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%2f%3d",
]
UNKNOWN = [
    "http://fcm.googleapis.com/x",
    "https://fcm.googleapis.com:8443/x",
    "https://fcm.googleapis.com",
    "https://fcm.googleapis.com./x",
    "https://fcm.googleapis.com.evil.invalid/x",
    "https://storage.googleapis.com/x",
    "https://a.fcm.googleapis.com/x",
    "https://evilpush.apple.com/x",
    "https://.push.apple.com/x",
    "https://a..push.apple.com/x",
    "https://user:password@fcm.googleapis.com/x",
    "https://fcm.googleapis.com@evil.invalid/x",
    "https://evil.invalid\\@fcm.googleapis.com/x",
    "https://evil.invalid\\.push.apple.com/x",
    "https://evil.invalid#.push.apple.com/x",
    "https://evil.invalid?.push.apple.com/x",
    "https://evil.invalid/.push.apple.com/x",
    "https://evil.invalid%2f.push.apple.com/x",
    "https://evil.invalid／.push.apple.com/x",
    "https://fcm.google\tapis.com/x",
    " https://fcm.googleapis.com/x",
    "https://fcm.googleapis.com/x\n",
    "https://fcm.googleapis.com/x HTTP/1.1\r\nHost: evil.invalid",
    "https://192.0.2.1/x",
    "https://[2001:db8::1]/x",
    "//fcm.googleapis.com/x",
    "file:///x",
]


def endpoints():
    return list(Subscription.objects.order_by("pk").values_list("endpoint", flat=True))


def test_only_the_browsers_services_are_known():
    assert [service_of(one) for one in KNOWN] == ["/".join(one.split("/")[:3]) for one in KNOWN]
    assert [one for one in UNKNOWN if service_of(one)] == []


def test_a_host_adds_exactly_the_origins_that_it_names(monkeypatch):
    monkeypatch.setenv("MINI101_PUSH_ORIGINS", "https://Push.example:443/, http://b.example:81")
    added = push_origins()
    assert service_of("https://push.example/x", added) == "https://push.example"
    assert service_of("http://b.example:81/x", added) == "http://b.example:81"
    for near in ("http://push.example", "https://a.push.example", "http://b.example:811"):
        assert service_of(f"{near}/x", added) is None
    ports = [f"https://push.example:{port}" for port in ("0", "080", "65536", "99999")]
    for typed in ("push.example", "https://push.example/path", "https://*.example", *ports):
        monkeypatch.setenv("MINI101_PUSH_ORIGINS", typed)
        with pytest.raises(ImproperlyConfigured, match="MINI101_PUSH_ORIGINS"):
            push_origins()


def test_the_route_stores_only_known_services(visitor, push_service):
    ayse, keys = visitor("Ayşe"), push_service.new_device().subscription["keys"]
    for endpoint in UNKNOWN:
        answer = ayse.post("/api/push/subscribe/", endpoint=endpoint, keys=keys)
        assert (answer.status_code, answer.json()["code"]) == (400, "unknown_push_service")
    assert endpoints() == []
    for endpoint in KNOWN:
        ayse.post("/api/push/subscribe/", endpoint=endpoint, keys=keys)
        assert endpoints() == [endpoint], "a browser's new endpoint replaces its old one"


def test_bad_keys_are_refused_by_name(visitor, push_service):
    ayse, good = visitor("Ayşe"), push_service.new_device().subscription
    off_the_curve = urlsafe_base64_encode(b"\4" + bytes(range(64)))
    faults = [
        ("endpoint", {"endpoint": good["endpoint"] + "x" * 2000}),
        ("keys", {"keys": "x"}),
        *(
            (f"keys.{name}", {"keys": good["keys"] | {name: value}})
            for name in good["keys"]
            for value in (None, "", "c2hvcnQ", "ş" * 22, off_the_curve)
        ),
    ]
    for field, fault in faults:
        answer = ayse.post("/api/push/subscribe/", **good | fault)
        assert (answer.status_code, answer.json()["field"]) == (400, field)
    assert endpoints() == []


def test_a_subscription_can_be_repeated_and_turned_off(visitor, subscribe):
    ayse = visitor("Ayşe")
    off = {"key": keys.site_key().public, "subscribed": False}
    assert ayse.get("/api/push/").json() == off
    device = subscribe(ayse)
    assert ayse.post("/api/push/subscribe/", **device.subscription).json()["subscribed"]
    assert ayse.get("/api/push/").json()["subscribed"]
    assert endpoints() == [device.endpoint]
    assert [ayse.post("/api/push/unsubscribe/").json() for _ in range(2)] == [off, off]
    assert endpoints() == []


def test_it_takes_a_browser_that_is_logged_in(visitor, client, push_service):
    body = (push_service.new_device().subscription, "application/json")
    assert client.post("/api/push/subscribe/", *body).status_code == 401
    token = {"Authorization": f"Bearer {issue_token(visitor('Ayşe').player, 'x')}"}
    answer = client.post("/api/push/subscribe/", *body, headers=token)
    assert (answer.status_code, answer.json()["code"]) == (403, "browser_needed")


def on_devices(player, count, subscribe):
    """Subscribes so many browsers. The player is left at the last."""
    made = []
    for _ in range(count):
        player.client.cookies.pop("push_device", None)
        made.append(subscribe(player).endpoint)
    return made


def test_one_device_too_many_replaces_the_oldest(visitor, subscribe):
    assert on_devices(visitor("Ayşe"), DEVICES_A_PLAYER + 1, subscribe)[1:] == endpoints()


def test_logging_out_ends_only_that_devices_alerts(visitor, subscribe):
    ayse = visitor("Ayşe")
    phone, _laptop = on_devices(ayse, 2, subscribe)
    ayse.client.post("/accounts/logout/")
    assert endpoints() == [phone]


def test_a_new_password_ends_the_other_devices_alerts(visitor, subscribe):
    ayse = visitor("Ayşe", password="eski-bir-parola")
    _phone, laptop = on_devices(ayse, 2, subscribe)
    new = dict.fromkeys(("password1", "password2"), "yeni-uzun-parola-42")
    ayse.client.post("/accounts/password/change/", {"oldpassword": "eski-bir-parola", **new})
    assert endpoints() == [laptop]


def test_a_guest_who_signs_up_keeps_their_alerts(new_guest, subscribe):
    gul = new_guest()
    subscribe(gul)
    passwords = dict.fromkeys(("password1", "password2"), "yeni-uzun-parola-42")
    gul.client.post("/accounts/signup/", {"username": gul.name, **passwords})
    assert not Subscription.objects.get().player.is_guest
    assert gul.get("/api/push/").json()["subscribed"]


@pytest.mark.parametrize(("name", "left"), [("Ayşe", 1), ("Burak", 0)])
def test_another_players_log_in_ends_the_last_ones_alerts(visitor, subscribe, name, left):
    ayse, _ = (visitor(name, password="bir-uzun-parola") for name in ("Ayşe", "Burak"))
    subscribe(ayse)
    del ayse.client.cookies["sessionid"]
    answer = ayse.client.post("/accounts/login/", {"login": name, "password": "bir-uzun-parola"})
    assert (answer.status_code, len(endpoints())) == (302, left)


@pytest.mark.parametrize("close", [delete_account, lambda player: set_suspended(player, True)])
def test_a_closed_account_has_no_devices(visitor, subscribe, close):
    ayse, other = visitor("Ayşe"), subscribe(visitor("Burak"))
    own = on_devices(ayse, 2, subscribe)
    exported = export(ayse.player)["push_subscriptions"]
    assert [row["endpoint"] for row in exported] == own
    assert exported[0].keys() == {"endpoint", "language", "created_at"}
    close(ayse.player)
    assert endpoints() == [other.endpoint]


def test_migrating_made_the_key_and_a_late_maker_gets_the_same(db):
    assert keys._make_site_key().private == PushKey.objects.get().private


def test_a_host_can_turn_it_off(visitor, settings, push_service):
    ayse = visitor("Ayşe")
    pages = ["/accounts/", f"/tables/{ayse.open()}/"]
    assert all(b"push-switch" in ayse.get(page).content for page in pages)
    settings.SENDS_PUSH = False
    assert not any(b"push-switch" in ayse.get(page).content for page in pages)
    assert ayse.get("/api/push/").json() == {"key": None, "subscribed": False}
    answer = ayse.post("/api/push/subscribe/", **push_service.new_device().subscription)
    assert (answer.status_code, answer.json()["code"]) == (409, "push_off")
