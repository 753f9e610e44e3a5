"""The switch and the service worker in Chromium, whose own push service is never called."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.accounts import new_account
from tests.support.browser import assert_accessible, find_chromium
from tests.support.server import wait_for

STAND_IN = """
const given = %s;
const own = () => {
  const key = localStorage.getItem("subscribed with");
  return key && {
    options: { applicationServerKey: new Uint8Array(key.split(",")).buffer },
    toJSON: () => given,
    unsubscribe: async () => localStorage.removeItem("subscribed with"),
  };
};
PushManager.prototype.getSubscription = async () => own();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  if (window.isCutOff) throw new DOMException("No push service", "AbortError");
  localStorage.setItem("subscribed with", applicationServerKey);
  return own();
};
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, data }) => [title, data.url])"""
# Nothing can tap a system's notification, and only a real tap may focus or open a tab.
TAP = """async (title) => {
  const done = [];
  WindowClient.prototype.focus = async function () { done.push("focus", this.url); };
  clients.openWindow = async (url) => { done.push("open", url); };
  const notification = (await registration.getNotifications()).find((one) => one.title === title);
  const event = new NotificationEvent("notificationclick", { notification });
  await new Promise((resolve) => { event.waitUntil = resolve; dispatchEvent(event); });
  return done;
}"""


@pytest.fixture(scope="module")
def browser(launch_chromium):
    with launch_chromium(find_chromium()) as chromium:
        yield chromium


@pytest.fixture
def open_with(open_page, server, push_service):
    """`open_with(path, account, script)`. The page's `device` is what it would subscribe."""

    def open_with(path, account, script=""):
        page = open_page("about:blank", account, size=(390, 664), permissions=["notifications"])
        page.device = push_service.new_device()
        page.add_init_script(STAND_IN % json.dumps(page.device.subscription) + script)
        page.goto(server.url + path)
        return page

    return open_with


def deliver(page, origin, data):
    session, registrations = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: registrations.extend(news["registrations"]),
    )
    session.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("true") and registrations)
    where = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", where | {"data": data})


def test_from_the_offer_to_a_tap_on_an_alert(server, open_with):
    ayse, burak, cem = (new_account(server) for _ in range(3))
    own, other = (
        one.post("/api/tables/", hands=3, private=True).json()["id"] for one in (ayse, cem)
    )
    page = open_with(f"/tables/{own}/", ayse)
    switch, device = page.locator("#push-switch button"), page.device
    expect(switch).to_have_accessible_name("Bildirimleri aç")
    assert page.context.service_workers == [], "nothing happens before a tap"

    page.evaluate("window.isCutOff = true")
    switch.click()
    expect(page.locator("#push-switch [role=alert]")).to_contain_text("Olmadı")
    page.evaluate("window.isCutOff = false")
    switch.click()
    expect(switch).to_have_accessible_name("Bildirimleri kapat")
    assert_accessible(page)

    # Alerts go out in their order, so the second one's arrival shows that the first was held back.
    burak.post(f"/api/friends/{ayse.name}/").raise_for_status()
    expect(page.locator("#notice-bar")).to_contain_text(burak.name)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    cem.post(f"/api/tables/{other}/invite/", username=ayse.name).raise_for_status()
    [push] = wait_for(lambda: device.pushes)
    title, path = f"{cem.name} seni masaya davet ediyor", f"/tables/{other}/"

    [worker] = page.context.service_workers
    deliver(page, server.url, json.dumps(push.message))
    assert wait_for(lambda: page.evaluate(SHOWN)) == [[title, path]]
    assert worker.evaluate(TAP, title) == ["open", server.url + path]
    page.goto(server.url + "/")
    deliver(page, server.url, "not JSON")
    wait_for(lambda: ["mini101", "/"] in page.evaluate(SHOWN))
    assert worker.evaluate(TAP, "mini101") == ["focus", server.url + "/"]

    page.goto(server.url + "/accounts/")
    expect(switch).to_have_accessible_name("Bildirimleri kapat")
    switch.click()
    expect(switch).to_have_accessible_name("Bildirimleri aç")
    assert ayse.get("/accounts/export/").json()["push_subscriptions"] == []


def test_where_push_cannot_work_there_is_no_button(server, open_with):
    ayse = new_account(server)
    code = ayse.post("/api/tables/", hands=3, private=True).json()["id"]
    script = """
    const lacking = location.hash.slice(1);
    const fake = (on, name, value) => Object.defineProperty(on, name, { value });
    if (lacking === "https") fake(window, "isSecureContext", false);
    if (lacking === "leave") fake(Notification, "permission", "denied");
    if (lacking === "install") {
      delete window.PushManager;
      delete window.Notification;
      fake(navigator, "standalone", false);
      fake(navigator, "maxTouchPoints", 5);
    }"""
    page = open_with("/healthz", ayse, script)
    panel = page.locator("#push-switch")
    for lacking, words in ("https", "HTTPS"), ("leave", "engelliyor"), ("install", "Ana Ekrana"):
        page.goto(f"{server.url}/accounts/#{lacking}")
        expect(panel.get_by_text(words)).to_be_visible()
        expect(panel.locator("button")).to_be_hidden()
        page.goto(f"{server.url}/tables/{code}/#{lacking}")
        expect(panel).to_be_visible(visible=lacking == "install")
        expect(panel.locator("button")).to_be_hidden()
