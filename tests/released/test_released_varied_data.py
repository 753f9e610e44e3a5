"""Each release's second database, which has every kind of row, opens whole and is played on."""

from contextlib import ExitStack

import pytest

from tests.released import community, company, house, shown, varied
from tests.released.conversation import play_script
from tests.released.databases import (
    ended_but_in_rows,
    old_server,
    packing_faults,
    wait_until_packed,
)
from tests.released.kept import (
    assert_none,
    differences,
    each_release_with,
    played_on,
    read,
    releases_with,
)
from tests.released.plain import play
from tests.support.server import wait_for
from tests.support.sockets import Client


def each_release_with_table(name):
    found = [r for r in releases_with("varied.json") if name in read(r / "varied.json")["tables"]]
    return pytest.mark.parametrize("release", found, ids=lambda folder: folder.name, indirect=True)


@pytest.fixture(scope="module", params=releases_with("varied.json"), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def old_site(release, tmp_path_factory):
    with old_server(release, tmp_path_factory.mktemp("varied"), "varied") as server:
        wait_until_packed(server)  # What it showed was recorded from rows.
        yield server
    errors = [line for line in server.log.splitlines() if "ERROR" in line]
    assert all("is damaged" in line for line in errors), server.log


@pytest.fixture(scope="module")
def first_sight(release, old_site):
    """What is shown before anyone plays on."""
    return shown.of_varied(old_site, release)


@pytest.fixture(scope="module")
def people(release, old_site, first_sight):
    return shown.people_of(old_site, release)


@pytest.fixture(scope="module")
def tables(release):
    return read(release / "varied.json")["tables"]


def test_its_ended_matches_are_packed_without_loss(release, old_site, tables):
    assert old_site.call(ended_but_in_rows) == [tables["damaged"]]
    assert_none(packing_faults(release, old_site, "varied"))


@each_release_with("varied_shown.json", indirect=True)
def test_its_pages_api_sockets_and_exports_show_what_they_did(release, first_sight):
    assert_none(shown.faults(read(release / "varied_shown.json"), first_sight))


@each_release_with("varied_frames.json.gz", indirect=True)
def test_its_replays_have_the_same_frames(release, old_site):
    old = read(release / "varied_frames.json.gz")
    assert_none(shown.frame_faults(old, shown.frames_in(old_site, release)))


@played_on("varied.json")
def test_its_match_stopped_in_mid_turn_is_played_to_the_end_and_rated(people, tables):
    accounts = [people[name] for name in varied.CAST["mid_turn"]]
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(each, tables["mid_turn"])) for each in accounts]
        play_script(clients, varied.REST_OF_THE_TURN)
        assert clients[0].view["openings"][1] == {"kind": "melds", "size": 106}
    change = play(accounts, tables["mid_turn"])["outcome"]["changes"][0]

    def profile():
        return accounts[0].get(f"/api/players/{accounts[0].name}/").json()

    wait_for(lambda: profile()["matches_played"] == 1)
    assert profile()["rating"] == 1000 + change


@played_on("varied.json")
def test_its_match_stopped_between_hands_is_dealt_on_with_the_stored_nonce(people, tables):
    names = [*varied.CAST["between_hands"][:2], varied.SUBSTITUTE]
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(people[n], tables["between_hands"])) for n in names]
        for client in clients[1:]:  # The first was ready already.
            client.send(do="ready")
        clients[0].until(lambda view: view["hand"] == 2)
    view = play([people[name] for name in names], tables["between_hands"])
    assert view["results"][1]["proof"]["nonces"] == ["c0ffee", "", "", ""]
    assert [change is None for change in view["outcome"]["changes"]] == [False, False, True, False]


def test_its_silence_and_its_rematch_still_hold(people, tables):
    silenced = people["Berna"]
    with Client(silenced, tables["solo"]) as client:
        assert client.expect(type="rematch")["table"] == tables["rematch"]
        client.send(do="say", text="Merhaba")
        assert client.expect(type="refused")["code"] == "silenced"
    place = silenced.post(f"/api/tables/{tables['solo']}/rematch/").json()
    assert (place["id"], place["seat"]) == (tables["rematch"], 1)


@each_release_with_table("warm_up")
def test_its_guest_its_invitation_and_its_lasting_table_still_hold(people, tables):
    with Client(people[company.GUEST], tables["open_bots"]) as guest:
        assert (guest.seat, guest.view["seats"][2]["guest"]) == (2, True)
    maker, inviting = people[company.MAKER], f"/api/tables/{tables['inviting']}/"
    assert maker.post(f"{inviting}warm-up/").json()["id"] == tables["warm_up"]
    assert people[company.FRIEND].post(f"{inviting}sit/").json()["seat"] == 2
    maker.post(f"/api/tables/{tables['empty']}/move-here/").raise_for_status()
    assert maker.get(f"/api/tables/{tables['empty']}/").json()["owner"] == 0


@each_release_with_table("charged")
def test_its_void_hand_and_its_charge_still_stand(people, tables):
    with Client(people[house.CAST["void_hand"][0]], tables["void_hand"]) as client:
        assert [result.get("void") for result in client.view["results"]] == [True, None]
        assert (client.view["hands"], client.view["unaided"]) == (2, True)
    with Client(people[house.CAST["charged"][0]], tables["charged"]) as client:
        assert client.view["results"][0]["penalties"][0]["charges"] == [house.CHARGE]


@each_release_with_table("in_club")
def test_its_rulings_club_tournaments_and_daily_deal_still_stand(release, people, tables):
    kept, owner = read(release / "varied.json")["community"], people[community.MEMBERS[0]]

    def get(path):
        return owner.get(f"/api/{path}").raise_for_status().json()

    assert get(f"matches/{tables['withdrawn']}/")["standing"] == "withdrawal"
    assert get(f"matches/{tables['annulled']}/")["standing"] == "annulment"
    club = f"clubs/{kept['club']['id']}/"
    assert get(f"{club}seasons/{kept['season']}/")["standings"] == kept["points"]
    joined = people[community.FARMERS[0]].post(f"/api/{club}join/", key=kept["club"]["key"])
    assert joined.json()["role"] == "member"
    assert get(f"daily/?date={kept['day']['date']}")["standings"] == kept["day"]["standings"]
    assert_none(differences(kept["standings"], get(f"tournaments/{kept['played']}/")["standings"]))
    (first,) = owner.post(f"/api/tournaments/{kept['coming']}/start/").json()["schedule"]
    assert (first["commitments"], len(first["tables"])) == (kept["commitments"], 2)
