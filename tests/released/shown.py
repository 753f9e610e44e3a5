"""What a server shows of a kept database: pages, the API, sockets, exports and replays."""

import html
import json
import re
import tempfile
from dataclasses import replace
from itertools import accumulate

from tests.released import databases, house, plain, varied
from tests.released.closings import closing_of
from tests.released.conversation import catch_up
from tests.released.kept import differences, read
from tests.support.accounts import Account
from tests.support.sockets import Client

_DATE = re.compile(r"\d+ \w+\.? \d{4}, \d\d:\d\d")
_OF_THE_MOMENT = ("deadline", "paused", "plays_out", "idle", "version", "gains", "last_visit")


def record(release, name, look):
    with (
        tempfile.TemporaryDirectory() as folder,
        databases.old_server(release, folder, name) as server,
    ):
        return look(server, release)


def of_plain(server, release):
    facts = read(release / "facts.json")
    people = {name: plain.log_in(server, name) for name in plain.NAMES[:4]}
    found = {}
    for table in ("finished", "running"):
        found |= _of_match(people["Ayşe"], facts[table], plain.NAMES)
    for name in plain.NAMES:
        found |= _page(people["Ayşe"], f"/players/{name}/matches/", plain.NAMES)
    for account in people.values():
        found |= _of_socket(account, facts["running"])
    return found


def of_varied(server, release):
    tables, people = read(release / "varied.json")["tables"], people_of(server, release)
    staff, found = people[varied.STAFF], {}
    server.call(_settle_pending_ratings)
    for code in tables.values():
        found |= _json(staff, f"/api/tables/{code}/")
    for table, names in (varied.CAST | house.CAST).items():
        if table != "damaged" and table in tables:
            found |= _of_match(staff, tables[table], people)
            for name in sorted({*names} - {varied.SUSPENDED, varied.DELETED}):
                found |= _of_socket(people[name], tables[table])
    found |= _of_socket(people[varied.SUBSTITUTE], tables["between_hands"])
    found |= _of_socket(people["Ali"], tables["rematch"])
    found["the damaged match's socket"] = closing_of(Client(staff, tables["damaged"]))
    found |= _status(staff, f"/matches/{tables['damaged']}/")
    for name, account in people.items():
        export = account.get("/accounts/export/")
        exported = _lasting(export.json()) if export.is_success else export.status_code
        found[f"export of {name}"] = exported
        found |= _json(staff, f"/api/players/{name}/") | _status(staff, f"/players/{name}/")
        found |= _page(account, f"/players/{name}/matches/", people)
    for hand in (1, 2, 3):
        review = f"/matches/{tables['practice']}/hands/{hand}/review/0/"
        found |= _page(staff, review, people) | _json(staff, f"{review}progress/")
    for path in ("/", "/top10/", f"/tables/{tables['rematch']}/", "/admin/lobby/report/1/change/"):
        found |= _status(staff, path)
    for model in ("lobby/report", "lobby/silence", "game/match", "ratings/player"):
        found |= _status(staff, f"/admin/{model}/")
    return found | _json(staff, "/api/top10/")


def people_of(server, release):
    """Everyone in the varied database, by name, with the session that they had."""
    sessions = read(release / "varied.json")["sessions"]
    return {name: Account(server.url, None, name, key) for name, key in sessions.items()}


def faults(old, new):
    """A page may show more than it did, in between, and one that was unreadable may open."""
    for key, was in old.items():
        if key.startswith("status ") and (was, new.get(key)) == (409, 200):
            continue
        if key.startswith("page ") and isinstance(was, str) and isinstance(new.get(key), str):
            words = iter(new[key].split())
            if not all(word in words for word in was.split()):
                yield f"{key} showed `{was}`, and shows `{new[key]}`"
        else:
            yield from differences({key: was}, new)


def frames_in(server, release):
    return server.call(_all_frames)


def frame_faults(old, new):
    """Compares whole views, since a frame holds only what changed."""

    def whole(frames):
        views = accumulate((frame["changes"] for frame in frames), lambda a, b: a | b)
        return [frame | {"changes": view} for frame, view in zip(frames, views, strict=True)]

    for key, frames in old.items():
        if len(frames) != len(new.get(key, ())):
            yield f"{key} had {len(frames)} frames, and has {len(new.get(key, ()))}"
        elif first := next(differences(whole(frames), whole(new[key]), key), None):
            yield first


def _of_match(account, code, names):
    found = _page(account, f"/matches/{code}/", names) | _status(account, f"/tables/{code}/")
    for record in account.get(f"/api/matches/{code}/hands/").json():
        found[f"record {code} {record['hand']}"] = record
        for page in ("", "record/"):
            found |= _status(account, f"/matches/{code}/hands/{record['hand']}/{page}")
    return found


def _of_socket(account, code):
    with Client(account, code) as client:
        client.send(do="history")
        chat = client.expect(type="history")
        catch_up([client])
        snapshot = client.sync()
    kept = {name: snapshot[name] for name in ("seat", "match", "commitment", "starter", "nonce")}
    if view := snapshot["view"]:
        seats = [s | {"state": s["state"].replace("offline", "present")} for s in view["seats"]]
        kept["view"] = _lasting(view) | {"seats": seats}
    return {f"socket of {account.name} at {code}": kept | {"chat": chat}}


def _status(account, path):
    answer = account.get(path)
    if answer.is_redirect and path.startswith("/tables/"):  # To its rematch or its result.
        answer = account.get(answer.headers["Location"])
    return {f"status {path}": answer.status_code}


def _json(account, path):
    answer = account.get(path)
    return {f"json {path}": _lasting(answer.json()) if answer.is_success else answer.status_code}


def _lasting(data):
    if isinstance(data, list):
        return data
    return {name: value for name, value in data.items() if name not in _OF_THE_MOMENT}


def _page(account, path, names):
    """The names and figures in the page's text, in order, whatever its markup."""
    answer = replace(account, session=f"{account.session}; django_language=en").get(path)
    if not answer.is_success:
        return {f"page {path}": answer.status_code}
    main = answer.text.partition("<main")[2].partition("</main>")[0].partition(">")[2]
    text = _DATE.sub("", html.unescape(re.sub(r"<[^>]*>", " ", main)))
    words = "|".join([*names, "Deleted", "Left", "Void"])
    return {f"page {path}": " ".join(re.findall(rf"[+-]?\b\d+\b|\b(?:{words})\b", text))}


# The rest runs against the server's database.


def _settle_pending_ratings():
    from ratings.tasks import sweep

    sweep()


def _all_frames():
    from game.models import Match
    from game.study.frames import frames_of

    frames = {
        f"{match.code} hand {hand}": frames_of(match, hand)
        for match in Match.objects.order_by("pk")
        for hand in range(1, match.log.filter(kind="hand_end").count() + 1)
    }
    return json.loads(json.dumps(frames))
