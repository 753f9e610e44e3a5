"""The figures of each release's matches are filled in by a server, unasked."""

from collections import Counter, defaultdict

import httpx
import pytest

from tests.released.databases import old_server
from tests.released.kept import releases_with
from tests.support.server import wait_for

RELEASES = releases_with("varied.json")


def expected_figures():
    """From the whole log, as a room applies it. Runs against the server's database."""
    from game.match.entries import HandEnd
    from game.match.transitions import apply
    from game.models import Match
    from game.storage import log
    from game.storage.loading import empty_state
    from ratings.ledger.rulings import standing_of
    from ratings.models import Player

    found = defaultdict(Counter)
    for match in Match.objects.filter(rated=True, status__in=["finished", "void"]):
        state = empty_state(match)
        for entry in log.read_after(match.pk, 0) if standing_of(match.code) != "annulment" else ():
            apply(state, entry)
            if isinstance(entry, HandEnd) and not entry.result.get("void"):
                board, racks = state.hand.board, state.hand.racks
                for number, seat in enumerate(state.seats):
                    found[seat.player].update(
                        hands=1,
                        opened=int(bool(board.openings[number]) or not racks[number]),
                        finished=int(not racks[number]),
                        fouls=len(board.fouls[number]),
                        penalty=entry.scores[number],
                    )
    players = Player.objects.filter(pk__in=found, is_deleted=False)
    return {player.username: dict(found[player.pk]) for player in players}


@pytest.mark.parametrize("release", [RELEASES[0], RELEASES[-1]], ids=lambda folder: folder.name)
def test_its_rated_hands_are_counted(release, tmp_path):
    with old_server(release, tmp_path, "varied") as server:
        expected = server.call(expected_figures)
        assert expected

        def is_counted(name):
            found = httpx.get(f"{server.url}/api/players/{name}/stats/").json()
            return expected[name].items() <= found.items()

        wait_for(lambda: all(map(is_counted, expected)))
    assert "Traceback" not in server.log
