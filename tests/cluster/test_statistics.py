"""Workers count matches of the same players at once, while rulings come in."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.cluster import spread_accounts
from tests.support.server import wait_for

MATCHES = 8


def play_and_rule(player_ids):
    """Every other match ends up annulled."""
    from django.db import connection, transaction

    from game.statistics import counting
    from ratings.ledger.rulings import rule
    from ratings.models import Player
    from ratings.statistics.tasks import keep_periods
    from tests.support.quick_hands import from_hand, play_hands

    def one(number):
        with transaction.atomic():  # Or a server's sweep would play along.
            players = [Player.objects.get(pk=pk) for pk in player_ids]
            hands = [from_hand(0), from_hand(0), from_hand(1)]
            return play_hands(players, hands, partners=number < MATCHES // 2).match

    def meddle(job):
        number, match, is_ruling = job
        if is_ruling:
            rule(match.code, "withdrawal")
            rule(match.code, "annulment" if number % 2 else "restoration")
        else:
            counting.count(match)
            keep_periods()
        connection.close()

    with transaction.atomic():  # So that the workers hear of all at once.
        matches = [one(number) for number in range(MATCHES)]
    jobs = [(*numbered, kind) for numbered in enumerate(matches) for kind in (False, True, False)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(meddle, jobs))


def gain_of(player_id):
    from ratings.models import Player
    from ratings.statistics.gains import Ranking

    own = Ranking("month").place_of(Player.objects.get(pk=player_id))
    return own and own.gained


def test_each_match_counts_once_under_its_last_ruling(cluster):
    accounts = spread_accounts(cluster, 4)
    cluster.webs[0].call(play_and_rule, [account.id for account in accounts])

    def figures():
        found = accounts[1].get(f"/api/players/{accounts[0].name}/stats/").json()
        counts = found["hands"], found["finished"], found["partners"]["won"], found["solo"]["won"]
        return *counts, found["with_you"]["ahead"], len(found["best_hands"])

    wait_for(lambda: figures() == (12, 8, 2, 2, 4, 5))
    wait_for(lambda: cluster.webs[0].call(gain_of, accounts[0].id) == 12)
    listed = accounts[1].get(f"/api/players/{accounts[0].name}/matches/").json()["results"]
    assert [match["standing"] for match in listed] == ["annulment", "restoration"] * 4
