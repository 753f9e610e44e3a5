"""The front page's signs of life, on a site of its own, since they count everyone."""

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.lobby.test_pages import PHONE, button
from tests.support.accounts import new_account
from tests.support.matches import open_table, stage_match
from tests.support.server import Server


def test_an_empty_site_invites_and_comes_to_life_without_moving(tmp_path, open_page):
    with Server(tmp_path) as server:
        ayse, burak, cem = (new_account(server) for _ in range(3))
        page = open_page(server.url, ayse, PHONE)
        expect(page.get_by_text("İlk gelen sensin.")).to_be_visible()
        main_action = button(page, "Bana masa bul")
        expect(main_action).to_be_in_viewport(ratio=1)
        before = main_action.bounding_box()

        watched = stage_match(server, [burak, "regular", "regular", "regular"])
        waiting = open_table([cem], auto_start=True, friendly=True)
        open_table([ayse], private=True)
        with connect(f"ws{server.url[4:]}/ws/me/", additional_headers=burak.headers, proxy=None):
            expect(page.locator(".life-counts")).to_have_text("1 kişi daha 1 oyunda 0 bekliyor")
            expect(page.get_by_text("İlk gelen sensin.")).to_be_hidden()
            assert page.locator("#quick-play").bounding_box() == before
            assert ayse.get("/api/online/").json() == {"people": 2, "playing": 1, "waiting": 1}

            visitor = open_page(server.url, size=PHONE)
            counts = visitor.locator(".life-counts")
            expect(counts).to_have_text("2 kişi burada 1 oyunda 1 bekliyor")
            expect(counts).to_be_in_viewport(ratio=1)
            terms = visitor.locator(f'[data-table="{waiting}"] .badge')
            expect(terms).to_have_text(["Puansız", "45 sn", "Kendiliğinden başlar"])
            visitor.get_by_role("link", name="İzle 1").click()
            expect(visitor.get_by_label("İzlenecek oyun")).to_be_checked()
            card = visitor.locator(".table-card")
            expect(card).to_have_attribute("data-table", watched)
            expect(card.get_by_text("Masada 1 kişi var")).to_be_in_viewport()
        for opened in page, visitor:
            opened.close()  # Their sockets would complain of the server's going.
